#pragma once

#include <rigid/engine/arcade/cast.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace rigid::inline v1::detail::arcade_engine {

/// Whether a pair is one that events tell of.
[[nodiscard]] inline bool is_reported(const BodyRecord& body, const BodyRecord* other, const TileKind* kind) {
    if (!body.def.events) return false;
    return other != nullptr ? other->def.events : kind == nullptr || kind->events.value_or(true);
}

/// With the body, which is at `position`, as a. The normal is out of the other side.
[[nodiscard]] inline Touch touch_of(const Model& model, const BodyRecord& body, DVec2 position, const Ref& ref,
                                    DVec2 normal) {
    Touch touch{.a = body.id,
                .b = ref,
                .user_data_a = body.def.user_data,
                .normal = to_float(-normal),
                .step = model.step_count};
    const auto toward = [](double sign, double size) { return sign > 0 ? -size : size; };
    DVec2 point = position - body.shape.radius * normal;
    if (normal.x != 0) point.x += toward(normal.x, body.shape.half.x);
    if (normal.y != 0) point.y += toward(normal.y, body.shape.half.y);

    DAabb other{point, point};
    if (ref.kind == Kind::Body) {
        const BodyRecord& second = model.bodies[slot_of(ref.id)];
        touch.user_data_b = second.def.user_data;
        other = second.shape.radius > 0 ? DAabb::around(second.shape.position + second.shape.radius * normal, {})
                                        : second.shape.box();
    } else if (ref.kind == Kind::Tile) {
        const TileGrid& grid = model.layer(ref.id)->map.grid();
        touch.tile = grid.at(ref.column, ref.row);
        touch.user_data_b = grid.kind(touch.tile).user_data.value_or(0);
        other = to_double(grid.geometry(touch.tile).bounds).moved(to_double(grid.cell_bounds(ref.column, ref.row).min));
    }
    touch.point = to_float(lower(upper(point, other.low), other.high));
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

/// Sorts by pair, and keeps of each the fastest and then the deepest. The rest of the key only makes the order total.
inline void keep_one_per_pair(Array<Touch>& touches) {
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

/// Leaves room for as many again. So a step that is played a second time allocates nothing, wherever the list fills up.
inline void compact(Array<Touch>& touches) {
    keep_one_per_pair(touches);
    if (2 * touches.size() > touches.capacity()) touches.reserve(2 * touches.size() + touches.size() / 4);
}

/// A jam meets the same pairs hundreds of times in a step, so a list that is full drops those before it grows.
inline void note_touch(Array<Touch>& touches, const Touch& touch) {
    if (touches.size() == touches.capacity()) compact(touches);
    touches.push_back(touch);
}

/// What happened in the course of one step.
struct ContactRecorder {
    explicit ContactRecorder(Memory* memory) : met(memory), hits(memory), crushes(memory) {}

    Array<Touch> met;  ///< A pair may be there many times.
    Array<Touch> hits, crushes;

    void clear() {
        met.clear();
        hits.clear();
        crushes.clear();
    }

    /// `fresh` is whether it is an impact, and not just pressing.
    void collision(const Model& model, const BodyRecord& body, const Hit& hit, double speed, bool fresh) {
        if (!is_reported(body, hit.body != no_index ? &model.bodies[hit.body] : nullptr, hit.kind)) return;
        Touch touch = in_order(touch_of(model, body, body.shape.position, hit.ref, hit.normal), body);
        touch.approach_speed = to_float(maximum(speed, 0.0));
        note_touch(met, touch);
        if (fresh && speed > to_double(model.settings.hit_threshold)) note_touch(hits, touch);
    }

    /// Notes it if a motion from `start` enters an obstacle, where one of the two is a sensor.
    void crossing(const Model& model, const BodyRecord& body, DVec2 start, const Obstacle& obstacle, DVec2 motion) {
        if (!is_reported(body, obstacle.body, obstacle.kind)) return;
        const std::optional<Entry> entry = enter(obstacle.sum, motion, overlap_limit(body, obstacle));
        if (!entry || entry->time < 0 || entry->time > 1) return;
        const DVec2 path = entry->time * motion;
        const DVec2 normal = entry->round ? direction_of(path - entry->pivot) : entry->normal;
        Touch touch = touch_of(model, body, start + path, obstacle.ref, normal);
        touch.sensor = true;
        touch.approach_speed = to_float(-dot(motion, normal) / dt);
        note_touch(met, in_order(touch, body));
    }

    void crush(const Model& model, BodyRecord& body, const Ref& by, DVec2 normal, double depth) {
        body.may_overlap = true;
        if (std::exchange(body.crushed, true) || body.was_crushed || !body.def.events) return;
        crushes.push_back(touch_of(model, body, body.shape.position, by, normal));
        crushes.back().depth = to_float(depth);
    }

    double dt = 1;
};

}  // namespace rigid::inline v1::detail::arcade_engine
