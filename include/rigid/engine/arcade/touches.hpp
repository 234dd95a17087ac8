// Finds what touches at the end of a step, and what passed through sensors on the way.
#pragma once

#include <rigid/engine/arcade/contact_recorder.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace rigid::inline v1::detail::arcade_engine {

/// Sensors see all but sensors. Solid things meet only if one of them is dynamic.
[[nodiscard]] inline bool can_touch(const BodyRecord& body, const Obstacle& obstacle) {
    if (body.def.sensor || obstacle.sensor()) return body.def.sensor != obstacle.sensor();
    return body.dynamic() || obstacle.dynamic();
}

/// Paths through sensors that moved. Both sides are taken to have gone in a straight line.
inline void find_crossings(Space& space, ContactRecorder& recorder) {
    const Model& model = space.model;
    const auto way_of = [](const BodyRecord& body) { return body.shape.position - body.previous; };
    const auto flies = [](const BodyRecord& body) {
        return body.moves && !body.collides && body.def.sensor && body.velocity != DVec2{};
    };
    if (std::none_of(model.bodies.begin(), model.bodies.end(), flies)) return;
    for (Index index = 0; index < model.slots(); ++index) {
        const BodyRecord& body = model.bodies[index];
        if (body.active) space.cover(index, body.shape.box().swept(-way_of(body)));
    }
    for (const BodyRecord& sensor : model.bodies) {
        if (!flies(sensor)) continue;
        const Primitive start{sensor.previous, sensor.shape.half, sensor.shape.radius};
        space.hash.for_each(start.box().swept(way_of(sensor)), [&](Index index) {
            const BodyRecord& other = model.bodies[index];
            const DVec2 motion = way_of(sensor) - way_of(other);
            if (other.def.sensor || motion == DVec2{} || !can_meet(sensor.def.filter, other.def.filter)) return;
            const Minkowski sum = minkowski_sum({other.previous, other.shape.half, other.shape.radius}, start);
            recorder.crossing(model, sensor, start.position, {other.ref(), sum, &other}, motion);
        });
        const auto cross_tile = [&](const PlacedTile& tile) {
            if (tile.sensor() || !can_meet(sensor.def.filter, tile.filter())) return;
            tile.for_each_sum(start, [&](const Minkowski& sum) {
                recorder.crossing(model, sensor, start.position, {tile.ref, sum, nullptr, tile.kind}, way_of(sensor));
            });
        };
        if (way_of(sensor) == DVec2{}) continue;
        for (const Layer& layer : model.layers)
            for_each_tile_along(layer, start.box(), way_of(sensor), unbounded, cross_tile);
    }
}

/// Looks again only at pairs of which a side has changed, so that a pile at rest costs little. What it remembers
/// decides only how long that takes, never what it finds.
class TouchFinder {
public:
    TouchFinder(Space& where, Memory* memory)
        : space_(where), model_(where.model), poses_(memory), marks_(memory), fresh_(memory), all_(memory) {}

    /// After an edit to a body.
    void forget(Index index) {
        if (index < poses_.size()) poses_[index] = {};
    }
    /// After an edit to the level, or a restore.
    void forget_all() { poses_.clear(); }

    /// The pairs that touch now, in order. Null if they are still the model's.
    [[nodiscard]] Array<Touch>* find() {
        if (!mark_changes()) return nullptr;
        fresh_.clear();
        for (Index index = 0; index < model_.slots(); ++index) {
            if (marks_[index] != Mark::Unchanged) search(index);
        }
        keep_one_per_pair(fresh_);

        all_.clear();
        auto next = fresh_.begin();
        for (const Touch& old : model_.touches) {
            if (has_changed(old.a) || (old.b.kind == Kind::Body && has_changed(old.b.id))) continue;
            for (; next != fresh_.end() && std::is_lt(order_of(*next, old)); ++next) all_.push_back(*next);
            all_.push_back(old);
        }
        all_.insert(all_.end(), next, fresh_.end());
        return &all_;
    }

private:
    /// What a step can change of all that decides a body's touches.
    struct CachedPose {
        std::uint64_t id = 0;
        DVec2 position{};
        double skin = 0;
        bool rising = false;

        friend bool operator==(const CachedPose&, const CachedPose&) = default;
    };
    enum class Mark : std::uint8_t { Unchanged, NearAChange, Changed };

    [[nodiscard]] bool has_changed(std::uint64_t id) const { return marks_[slot_of(id)] == Mark::Changed; }

    /// Returns whether there are any.
    bool mark_changes() {
        poses_.resize(model_.slots());
        marks_.resize(model_.slots());
        std::size_t changes = 0;
        for (Index index = 0; index < model_.slots(); ++index) {
            const BodyRecord& body = model_.bodies[index];
            const CachedPose now{body.id, body.shape.position, body.skin, is_rising(body)};
            const bool changed = now != poses_[index];
            if (changed) poses_[index] = now;
            marks_[index] = changed ? Mark::Changed : Mark::Unchanged;
            changes += changed ? 1 : 0;
        }
        if (changes == 0) return false;

        const auto alert = [this](Index index) {
            if (marks_[index] == Mark::Unchanged) marks_[index] = Mark::NearAChange;
        };
        const bool most = 2 * changes > marks_.size();  // To find who is near would then save nothing.
        for (Index index = 0; index < model_.slots(); ++index) {
            const BodyRecord& body = model_.bodies[index];
            if (most) {
                alert(index);
            } else if (marks_[index] == Mark::Changed && body.active) {
                space_.hash.for_each_near(index, body.shape.box(), alert);
            }
        }
        return true;
    }

    void search(Index index) {
        const BodyRecord& body = model_.bodies[index];
        if (!body.moves || !body.def.events) return;
        const DAabb area = body.shape.box().grown(body.skin);
        if (marks_[index] == Mark::Changed)
            return space_.for_each_obstacle(index, area, [&](const Obstacle& obstacle) { test(body, obstacle); });
        space_.for_each_body(index, area, [&](const Obstacle& obstacle) {
            if (has_changed(obstacle.ref.id)) test(body, obstacle);
        });
    }

    void test(const BodyRecord& body, const Obstacle& obstacle) {
        // Of two that move, the one with the thicker skin reports, as it finds all that the other would.
        if (!obstacle.stationary() && std::tie(body.skin, obstacle.ref.id) < std::tie(obstacle.body->skin, body.id))
            return;
        if (!can_touch(body, obstacle) || !is_reported(body, obstacle.body, obstacle.kind)) return;
        const Separation gap = separation_of(obstacle.sum);
        const bool sensor = body.def.sensor || obstacle.sensor(), deep = gap.size < -overlap_limit(body, obstacle);
        if (sensor ? !deep : gap.size > body.skin || !rests_against(body, obstacle, gap)) return;
        // Until they have been parted they pass through each other, and a crowd of n would make n² touches.
        if (deep && !sensor && body.dynamic() && obstacle.dynamic()) return;
        Touch touch = touch_of(model_, body, body.shape.position, obstacle.ref, gap.normal);
        touch.sensor = sensor;
        touch.depth = deep ? to_float(-gap.size) : 0;
        fresh_.push_back(in_order(touch, body));
    }

    Space& space_;
    const Model& model_;
    Array<CachedPose> poses_;  ///< As they were when the model's touches were found.
    Array<Mark> marks_;
    Array<Touch> fresh_, all_;
};

}  // namespace rigid::inline v1::detail::arcade_engine
