#pragma once

#include <rigid/engine/arcade/reporting.hpp>

#include <algorithm>
#include <utility>

namespace rigid::inline v1::detail::arcade_engine {

/// Whether a body may go on standing on what it stood on.
[[nodiscard]] inline bool keeps_ground(const Model& model, const BodyRecord& body) {
    if (body.ground_normal.y * body.down >= 0) return false;  // Its gravity has turned.
    if (body.ground.kind != Kind::Body) return true;
    const Index slot = model.find(body.ground.id);
    if (slot == no_index) return false;
    const BodyRecord& ground = model.bodies[slot];
    return ground.active && !ground.warped && !ground.def.sensor && can_meet(body.def.filter, ground.def.filter);
}

/// Forgets the last step. Returns whether any body may overlap something.
inline bool prepare(Model& model) {
    bool may_overlap = false;
    for (BodyRecord& body : model.bodies) {
        body.changed_before = std::exchange(body.changed, false);
        if (body.changed_before) body.previous = body.shape.position;
        body.warped = std::exchange(body.teleported, false);
        body.listed = !body.collides;
        const SideSet touched = std::exchange(body.touched, {});  // A static body is hit too.
        if (!body.moves) continue;
        body.was_crushed = std::exchange(body.crushed, false);
        body.touched_before = touched;
        body.blocked = body.held = body.pushes = 0;

        may_overlap = may_overlap || body.may_overlap;
        if (body.may_overlap || body.velocity != DVec2{}) body.rests_on = 0;
        if (body.rests_on != 0) continue;
        const double weight = to_double(model.settings.gravity.y) * to_double(body.def.gravity_scale);
        body.down = static_cast<std::int8_t>((weight > 0 ? 1 : 0) - (weight < 0 ? 1 : 0));
        body.update_skin();
    }
    return may_overlap;
}

/// Gives each body its motion for the step. Sensors, which nothing stops, make theirs at once.
inline void integrate_velocities(Space& space, double dt, int steps_left) {
    Model& model = space.model;
    for (Index index = 0; index < model.slots(); ++index) {
        BodyRecord& body = model.bodies[index];
        if (!body.moves) continue;
        body.turn = Turn::Waiting;
        body.idle = body.rests_on != 0 && model.has_still_supports(body);
        if (body.idle) continue;
        body.rests_on = 0;
        if (body.down == 0 || (body.ground_state == GroundState::Ground && !keeps_ground(model, body)))
            body.leave_ground();
        if (body.has_target) {
            body.pending = (body.one_step_target ? 1 : 1.0 / steps_left) * (body.target - body.shape.position);
            body.velocity = within((1 / dt) * body.pending, {max_speed, max_speed});
        } else {
            accelerate(model, body, dt);
        }
        if (const DVec2 end = body.shape.position + body.pending; longer_side(end) > max_travel)
            body.pending = within(end, {max_travel, max_travel}) - body.shape.position;
        if (body.ground.kind == Kind::Body) body.anchor = model.bodies[slot_of(body.ground.id)].shape.position;
        if (!body.def.sensor) continue;
        body.turn = Turn::Done;
        if (body.pending != DVec2{}) space.move(index, std::exchange(body.pending, {}));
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
        body.has_target = steps_left > 1 && !body.one_step_target;
        engine.has_targets = engine.has_targets || body.has_target;
        if (!body.has_target) body.velocity = body.target = {};
    }
}

/// Puts back, stops and disables the bodies that have gone too far.
inline void disable_out_of_range(Engine& engine) {
    constexpr double farthest = to_double(max_coordinate);
    Model& model = engine.model;
    for (Index index = 0; index < model.slots(); ++index) {
        BodyRecord& body = model.bodies[index];
        if (!body.changed || !body.active || longer_side(body.shape.position) <= farthest) continue;
        body.shape.position = body.previous = within(body.previous, {farthest, farthest});
        body.velocity = body.target = {};
        body.has_target = body.def.enabled = false;
        engine.placed(index);
        model.log.bodies[EventKind::OutOfRange].push_back(body.id);
    }
}

inline void begin_call(Engine& engine) {
    for_each_log_list([](EventKind /*kind*/, auto& list) { list.clear(); }, engine.model.log);
}

inline void run_step(Engine& engine, float seconds) {
    Model& model = engine.model;
    const double dt = to_double(seconds);
    const int steps_left = engine.clock.steps_left--;
    LogMarks marks{model.log};
    model.time += dt;
    ++model.step_count;
    engine.recorder.clear();
    engine.recorder.dt = dt;
    engine.move_solver.begin_step(has_sensors(model));
    if (prepare(model)) engine.depenetration.resolve();
    integrate_velocities(engine.space, dt, steps_left);
    engine.move_solver.move_all();
    disable_out_of_range(engine);
    log_step(engine, marks);
    stop_at_targets(engine, steps_left);
    notify_after_step(engine, marks);
}

/// No input lasts for just one call.
inline void end_call(Engine& /*engine*/, float /*dt*/) {}

}  // namespace rigid::inline v1::detail::arcade_engine
