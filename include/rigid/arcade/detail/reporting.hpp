// From what a step did to events, and from events to listeners.
#pragma once

#include <rigid/arcade/detail/engine.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Sensors see all but sensors. Solid things meet only if one of them is dynamic.
[[nodiscard]] inline bool can_touch(const BodyRecord& body, const Obstacle& obstacle) {
    if (body.def.sensor || obstacle.sensor()) return body.def.sensor != obstacle.sensor();
    return body.dynamic() || obstacle.dynamic();
}

/// Paths through sensors that moved. Both sides are taken to have gone in a straight line.
inline void find_crossings(Engine& engine) {
    const Model& model = engine.model;
    const auto way_of = [](const BodyRecord& body) { return body.form.position - body.previous; };
    const auto flies = [](const BodyRecord& body) {
        return body.active && body.def.sensor && body.velocity != Point{};
    };
    if (std::none_of(model.bodies.begin(), model.bodies.end(), flies)) return;
    for (Index index = 0; index < model.slots(); ++index) {
        const BodyRecord& body = model.bodies[index];
        if (body.active) engine.space.cover(index, body.form.box().swept(-way_of(body)));
    }
    for (const BodyRecord& sensor : model.bodies) {
        if (!flies(sensor)) continue;
        const Form start{sensor.previous, sensor.form.half, sensor.form.radius};
        engine.space.hash.for_each(start.box().swept(way_of(sensor)), [&](Index index) {
            const BodyRecord& other = model.bodies[index];
            const Point motion = way_of(sensor) - way_of(other);
            if (other.def.sensor || motion == Point{} || !can_meet(sensor.def.filter, other.def.filter)) return;
            const Figure figure = figure_of({other.previous, other.form.half, other.form.radius}, start);
            engine.journal.crossing(model, sensor, start.position, {other.ref(), figure, &other}, motion);
        });
        const auto cross_tile = [&](const PlacedTile& tile) {
            if (tile.sensor() || !can_meet(sensor.def.filter, tile.filter())) return;
            tile.for_each_figure(start, [&](const Figure& figure) {
                engine.journal.crossing(model, sensor, start.position, {tile.ref, figure, nullptr, tile.kind},
                                        way_of(sensor));
            });
        };
        if (way_of(sensor) == Point{}) continue;
        for (const Layer& layer : model.layers)
            for_each_tile_along(layer, start.box(), way_of(sensor), endless, cross_tile);
    }
}

/// Fills `found` with the pairs that touch now, in order.
inline void find_touches(Engine& engine) {
    const Model& model = engine.model;
    engine.found.clear();
    for (Index index = 0; index < model.slots(); ++index) {
        const BodyRecord& body = model.bodies[index];
        if (!body.moves || !body.def.events) continue;
        engine.space.for_each_obstacle(index, body.form.box().grown(body.skin), [&](const Obstacle& obstacle) {
            // Of two that move, the one with the thicker skin speaks, as it finds all that the other would.
            if (!obstacle.stationary() && std::tie(body.skin, obstacle.ref.id) < std::tie(obstacle.body->skin, body.id))
                return;
            if (!can_touch(body, obstacle) || !is_reported(body, obstacle.body, obstacle.kind)) return;
            const Gap gap = gap_to(obstacle.figure);
            const bool sensor = body.def.sensor || obstacle.sensor(), deep = gap.size < -overlap_limit(body, obstacle);
            if (sensor ? !deep : gap.size > body.skin || !rests_against(body, obstacle, gap)) return;
            Touch touch = touch_of(model, body, body.form.position, obstacle.ref, gap.normal);
            touch.sensor = sensor;
            touch.depth = deep ? narrow(-gap.size) : 0;
            engine.found.push_back(in_order(touch, body));
        });
    }
}

/// Sorts by pair, and keeps of each the fastest and then the deepest. The rest of the key only makes the order total.
inline void keep_one_per_pair(pmr::vector<Touch>& touches) {
    const auto strength = [](const Touch& of) {
        return std::tie(of.approach_speed, of.depth, of.normal.x, of.normal.y, of.point.x, of.point.y);
    };
    std::sort(touches.begin(), touches.end(), [&](const Touch& x, const Touch& y) {
        const std::strong_ordering order = order_of(x, y);
        return order == std::strong_ordering::equal ? strength(x) > strength(y) : std::is_lt(order);
    });
    const auto same = [](const Touch& x, const Touch& y) { return order_of(x, y) == std::strong_ordering::equal; };
    touches.erase(std::unique(touches.begin(), touches.end(), same), touches.end());
}

/// Finds touches in a sorted list, for pairs that are asked for in order.
class Cursor {
public:
    explicit Cursor(std::span<const Touch> touches) : rest_(touches) {}
    [[nodiscard]] const Touch* find(const Touch& pair) {
        while (!rest_.empty() && std::is_lt(order_of(rest_[0], pair))) rest_ = rest_.subspan(1);
        return !rest_.empty() && order_of(rest_[0], pair) == std::strong_ordering::equal ? rest_.data() : nullptr;
    }

private:
    std::span<const Touch> rest_;
};

/// Compares the touches before the step, those met on the way, and those after it.
inline void log_contacts(Engine& engine) {
    EventLog& log = engine.log;
    auto &before = engine.model.touches, &met = engine.journal.met, &after = engine.found;
    find_touches(engine);
    keep_one_per_pair(after);
    keep_one_per_pair(met);
    log.touches.clear();
    log.stays.clear();

    Cursor remains{after};
    for (const Touch& touch : before) {
        if (remains.find(touch) == nullptr) log.ended.push_back(Handles::contact(engine, touch));
    }
    Cursor known{before}, impacts{met};
    for (Touch& touch : after) {
        const Touch *old = known.find(touch), *first = old != nullptr ? old : impacts.find(touch);
        if (first != nullptr) touch.approach_speed = first->approach_speed;
        if (old != nullptr) log.stays.push_back(static_cast<Index>(log.touches.size()));
        log.touches.push_back(Handles::contact(engine, touch));
        if (old == nullptr) log.begun.push_back(log.touches.back());
    }
    const std::size_t lasting_ends = log.ended.size();
    Cursor earlier{before}, later{after};
    for (const Touch& touch : met) {
        if (later.find(touch) != nullptr) continue;
        log.touches.push_back(Handles::contact(engine, touch));
        if (earlier.find(touch) != nullptr) continue;
        log.begun.push_back(log.touches.back());
        log.ended.push_back(log.touches.back());
    }
    log.brief = log.ended.size() - lasting_ends;
    before = after;
}

inline void log_moves(Engine& engine) {
    EventLog& log = engine.log;
    log.moved_now.clear();
    for (const BodyRecord& body : engine.model.bodies) {
        if (body.alive && (body.jumped || body.form.position != body.previous))
            log.moved_now.push_back(Handles::body(engine, body.id));
    }
    const bool merges = !log.moved.empty();
    log.moved.insert(log.moved.end(), log.moved_now.begin(), log.moved_now.end());
    if (!merges) return;
    std::sort(log.moved.begin(), log.moved.end());
    log.moved.erase(std::unique(log.moved.begin(), log.moved.end()), log.moved.end());
}

/// For the first look at the events: catches up on the last step.
inline void start_reporting(Engine& engine) {
    if (std::exchange(engine.model.reporting, true) || !engine.log.stepped) return;
    engine.journal.met = engine.journal.hits;
    log_contacts(engine);
    log_moves(engine);
}

/// Where the lists of the log stood before a step.
struct LogMarks {
    explicit LogMarks(const EventLog& log)
        : begun(log.begun.size()), ended(log.ended.size()), hits(log.hits.size()), crushes(log.crushes.size()) {}
    std::size_t begun, ended, hits, crushes;
};

inline void log_step(Engine& engine) {
    EventLog& log = engine.log;
    log.stepped = true;
    log.brief = 0;
    log.moved_now.clear();
    keep_one_per_pair(engine.journal.hits);
    for (const Touch& touch : engine.journal.hits) log.hits.push_back(Handles::contact(engine, touch));
    for (const Touch& touch : engine.journal.crushes) log.crushes.push_back(Handles::contact(engine, touch));
    if (engine.model.reporting) {
        find_crossings(engine);
        log_contacts(engine);
    }
    if (engine.model.reporting || engine.listeners->wants(Signal::Moved)) log_moves(engine);
}

/// To the world's listeners, then to those of each body.
inline void announce(Listeners& listeners, Signal signal, ArcadeContact contact) {
    using Signature = void(const ArcadeContact&);
    listeners.call<Signature>(signal, 0, contact);
    listeners.call<Signature>(signal, static_cast<std::uint64_t>(contact.a.id()), contact);
    if (contact.b != ArcadeBody{} && signal != Signal::Crush)
        listeners.call<Signature>(signal, static_cast<std::uint64_t>(contact.b.id()), contact.seen_from(contact.b));
}

inline void notify_after_step(Engine& engine, const LogMarks& marks) {
    Listeners& listeners = *engine.listeners;
    const EventLog& log = engine.log;
    const auto announce_all = [&](Signal signal, const auto& list, std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end && listeners.wants(signal); ++i) announce(listeners, signal, list[i]);
    };
    const std::size_t leavers = engine.removed.size(), ends = log.ended.size(), brief = ends - log.brief;
    listeners.begin_round();
    announce_all(Signal::End, log.ended, marks.ended, brief);
    announce_all(Signal::Begin, log.begun, marks.begun, log.begun.size());
    announce_all(Signal::Hit, log.hits, marks.hits, log.hits.size());
    for (std::size_t i = 0; i < log.stays.size() && listeners.wants(Signal::Stay); ++i)
        announce(listeners, Signal::Stay, log.touches[log.stays[i]]);
    announce_all(Signal::End, log.ended, brief, ends);
    announce_all(Signal::Crush, log.crushes, marks.crushes, log.crushes.size());
    for (std::size_t i = 0; i < log.moved_now.size() && listeners.wants(Signal::Moved); ++i) {
        const ArcadeBody body = log.moved_now[i];
        listeners.call<void(ArcadeBody)>(Signal::Moved, 0, body);
        listeners.call<void(ArcadeBody)>(Signal::Moved, static_cast<std::uint64_t>(body.id()), body);
    }
    listeners.call<void()>(Signal::Step, 0);
    for (std::size_t i = 0; i < leavers; ++i) {
        if (engine.model.find(engine.removed[i]) == nobody) listeners.forget(engine.removed[i]);  // Unless restored.
    }
    engine.removed.erase(engine.removed.begin(), engine.removed.begin() + static_cast<std::ptrdiff_t>(leavers));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
