#pragma once

#include <rigid/arcade/detail/cast.hpp>
#include <rigid/memory.hpp>

#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Whether a pair is one that events tell of.
[[nodiscard]] inline bool is_reported(const BodyRecord& body, const BodyRecord* other, const TileKind* kind) {
    if (!body.def.events) return false;
    return other != nullptr ? other->def.events : kind == nullptr || kind->events.value_or(true);
}

/// With the body, which is at `position`, as a. The normal is out of the other side.
[[nodiscard]] inline Touch touch_of(const Model& model, const BodyRecord& body, Point position, const Ref& ref,
                                    Point normal) {
    Touch touch{
        .a = body.id, .b = ref, .user_data_a = body.def.user_data, .normal = narrow(-normal), .step = model.step_count};
    const auto toward = [](double sign, double size) { return sign > 0 ? -size : size; };
    Point point = position - body.form.radius * normal;
    if (normal.x != 0) point.x += toward(normal.x, body.form.half.x);
    if (normal.y != 0) point.y += toward(normal.y, body.form.half.y);

    Box other{point, point};
    if (ref.kind == Kind::Body) {
        const BodyRecord& second = model.bodies[slot_of(ref.id)];
        touch.user_data_b = second.def.user_data;
        other = second.form.radius > 0 ? Box::around(second.form.position + second.form.radius * normal, {})
                                       : second.form.box();
    } else if (ref.kind == Kind::Tile) {
        const TileGrid& grid = model.layer(ref.id)->map.grid();
        touch.tile = grid.at(ref.column, ref.row);
        touch.user_data_b = grid.kind(touch.tile).user_data.value_or(0);
        other = wide(grid.geometry(touch.tile).bounds).moved(wide(grid.cell_bounds(ref.column, ref.row).min));
    }
    touch.point = narrow(lower(upper(point, other.low), other.high));
    return touch;
}

/// Of two bodies a sensor is a, and otherwise the one with the lower id.
[[nodiscard]] inline Touch in_order(Touch touch, const BodyRecord& body) {
    if (touch.b.kind == Kind::Body && (touch.sensor ? !body.def.sensor : touch.b.id < touch.a)) {
        std::swap(touch.a, touch.b.id);
        std::swap(touch.user_data_a, touch.user_data_b);
        touch.normal = -touch.normal;
    }
    return touch;
}

/// What happened in the course of one step.
struct Journal {
    explicit Journal(pmr::memory_resource* memory) : met(memory), hits(memory), crushes(memory) {}

    pmr::vector<Touch> met;  ///< A pair may be there many times.
    pmr::vector<Touch> hits, crushes;

    void clear() {
        met.clear();
        hits.clear();
        crushes.clear();
    }

    /// `fresh` is whether it is an impact, and not just pressing.
    void collision(const Model& model, const BodyRecord& body, const Hit& hit, double speed, bool fresh) {
        if (!is_reported(body, hit.body != nobody ? &model.bodies[hit.body] : nullptr, hit.kind)) return;
        Touch touch = in_order(touch_of(model, body, body.form.position, hit.ref, hit.normal), body);
        touch.approach_speed = narrow(maximum(speed, 0.0));
        met.push_back(touch);
        if (fresh && speed > wide(model.settings.hit_threshold)) hits.push_back(touch);
    }

    /// Notes it if a motion from `start` enters an obstacle, where one of the two is a sensor.
    void crossing(const Model& model, const BodyRecord& body, Point start, const Obstacle& obstacle, Point motion) {
        if (!is_reported(body, obstacle.body, obstacle.kind)) return;
        const std::optional<Entry> entry = enter(obstacle.figure, motion, overlap_limit(body, obstacle));
        if (!entry || entry->time < 0 || entry->time > 1) return;
        const Point path = entry->time * motion;
        const Point normal = entry->round ? direction_of(path - entry->pivot) : entry->normal;
        Touch touch = touch_of(model, body, start + path, obstacle.ref, normal);
        touch.sensor = true;
        touch.approach_speed = narrow(-dot(motion, normal) / dt);
        met.push_back(in_order(touch, body));
    }

    void crush(const Model& model, BodyRecord& body, const Ref& by, Point normal, double depth) {
        body.unsettled = true;
        if (std::exchange(body.crushed, true) || body.was_crushed || !body.def.events) return;
        crushes.push_back(touch_of(model, body, body.form.position, by, normal));
        crushes.back().depth = narrow(depth);
    }

    double dt = 1;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
