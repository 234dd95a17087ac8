#pragma once

#include <rigid/arcade/detail/notifier.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Whether a body may go on standing on what it stood on.
[[nodiscard]] inline bool keeps_ground(const Model& model, const BodyRecord& body) {
    if (body.ground_normal.y * body.down >= 0) return false;  // Its gravity has turned.
    if (body.ground.kind != Kind::Body) return true;
    const Index slot = model.find(body.ground.id);
    if (slot == nobody) return false;
    const BodyRecord& ground = model.bodies[slot];
    return ground.active && !ground.jumped && !ground.def.sensor && can_meet(body.def.filter, ground.def.filter);
}

/// Forgets the last step. Returns whether any body needs settling.
inline bool prepare(Model& model) {
    bool unsettled = false;
    for (BodyRecord& body : model.bodies) {
        body.stirred_before = std::exchange(body.stirred, false);
        if (body.stirred_before) body.previous = body.form.position;
        body.jumped = std::exchange(body.displaced, false);
        body.listed = !body.collides;
        if (!body.moves) continue;
        body.was_crushed = std::exchange(body.crushed, false);
        body.touched_before = std::exchange(body.touched, {});
        body.blocked = body.held = body.pushes = 0;

        unsettled = unsettled || body.unsettled;
        if (body.unsettled || body.velocity != Point{}) body.rests_on = 0;
        if (body.rests_on != 0) continue;
        const double weight = wide(model.settings.gravity.y) * wide(body.def.gravity_scale);
        body.down = static_cast<std::int8_t>((weight > 0 ? 1 : 0) - (weight < 0 ? 1 : 0));
        body.update_skin();
    }
    return unsettled;
}

/// Gives each body its motion for the step. Sensors, which nothing stops, make theirs at once.
inline void launch(Space& space, double dt, int steps_left) {
    Model& model = space.model;
    for (Index index = 0; index < model.slots(); ++index) {
        BodyRecord& body = model.bodies[index];
        if (!body.moves) continue;
        body.turn = Turn::Waiting;
        body.idle = body.rests_on != 0 && model.has_still_props(body);
        if (body.idle) continue;
        body.rests_on = 0;
        if (body.down == 0 || (body.footing == Footing::Ground && !keeps_ground(model, body))) body.lose_footing();
        if (body.has_target) {
            body.pending = (body.hurried ? 1 : 1.0 / steps_left) * (body.target - body.form.position);
            body.velocity = within((1 / dt) * body.pending, {top_speed, top_speed});
        } else {
            accelerate(model, body, dt);
        }
        if (const Point end = body.form.position + body.pending; longer_side(end) > farthest_travel)
            body.pending = within(end, {farthest_travel, farthest_travel}) - body.form.position;
        if (body.ground.kind == Kind::Body) body.anchor = model.bodies[slot_of(body.ground.id)].form.position;
        if (!body.def.sensor) continue;
        body.turn = Turn::Done;
        if (body.pending != Point{}) space.move(index, std::exchange(body.pending, {}));
    }
}

[[nodiscard]] inline bool has_sensors(const Model& model) {
    for (const Layer& layer : model.layers) {
        for (int id = 1; id < layer.map.kind_count(); ++id) {
            if (layer.map.grid().kind(static_cast<TileId>(id)).sensor.value_or(false)) return true;
        }
    }
    return std::any_of(model.bodies.begin(), model.bodies.end(),
                       [](const BodyRecord& body) { return body.active && !body.collides && body.def.sensor; });
}

inline void stop_at_targets(Engine& engine, int steps_left) {
    if (!std::exchange(engine.has_targets, false)) return;
    for (BodyRecord& body : engine.model.bodies) {
        if (!body.has_target) continue;
        body.has_target = steps_left > 1 && !body.hurried;
        engine.has_targets = engine.has_targets || body.has_target;
        if (!body.has_target) body.velocity = body.target = {};
    }
}

/// Puts back, stops and disables the bodies that have gone too far.
inline void retire_strays(Engine& engine) {
    constexpr double farthest = wide(max_coordinate);
    Model& model = engine.model;
    for (Index index = 0; index < model.slots(); ++index) {
        BodyRecord& body = model.bodies[index];
        if (!body.stirred || !body.active || longer_side(body.form.position) <= farthest) continue;
        body.form.position = body.previous = within(body.previous, {farthest, farthest});
        body.velocity = body.target = {};
        body.has_target = body.def.enabled = false;
        engine.placed(index);
        model.log.out_of_range.push_back(body.id);
    }
}

inline void advance(Engine& engine, double dt, int steps_left, LogMarks& marks) {
    Model& model = engine.model;
    model.time += dt;
    ++model.step_count;
    engine.journal.clear();
    engine.journal.dt = dt;
    engine.mover.begin_step(has_sensors(model));
    if (prepare(model)) engine.settler.settle();
    launch(engine.space, dt, steps_left);
    engine.mover.move_all();
    retire_strays(engine);
    log_step(engine, marks);
    stop_at_targets(engine, steps_left);
}

/// One call of step() or update().
class Stepping {
public:
    explicit Stepping(const WorldEdit& call) : engine_(call.engine.shared_from_this()) {
        if (engine_->stepping) call.fail(ErrorCode::Reentrant, "a listener cannot step its own world");
        engine_->stepping = true;
        engine_->model.log.clear();
        engine_->views.begin_call();
    }
    ~Stepping() { engine_->stepping = false; }
    Stepping(const Stepping&) = delete;
    Stepping(Stepping&&) = delete;
    Stepping& operator=(const Stepping&) = delete;
    Stepping& operator=(Stepping&&) = delete;

    /// Returns whether another may follow. What a listener throws leaves here, once the others have run.
    bool run(float dt, int steps_left) {
        Engine& engine = *engine_;
        Guard guard;
        Notifier{engine, guard}.before_step(dt);
        if (!engine.damaged) {
            engine.views.begin_step();
            LogMarks marks{engine.model.log};
            engine.change([&] { advance(engine, wide(dt), steps_left, marks); });
            Notifier{engine, guard}.after_step(marks);
        }
        guard.rethrow();
        return !engine.damaged;
    }

private:
    std::shared_ptr<Engine> engine_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
