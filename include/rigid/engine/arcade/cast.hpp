// What stops a moving body first.
#pragma once

#include <rigid/engine/arcade/space.hpp>

#include <optional>

namespace rigid::inline v1::detail::arcade_engine {

struct Hit : Impact {
    Ref ref{};
    Index body = no_index;
    const TileKind* kind = nullptr;
    double distance_squared = 0;  ///< Breaks ties, so that a body stands on the tile under its middle.

    Hit(const Impact& impact, const Obstacle& obstacle)
        : Impact(impact),
          ref(obstacle.ref),
          body(obstacle.body != nullptr ? slot_of(ref.id) : no_index),
          kind(obstacle.kind),
          distance_squared(dot(obstacle.sum.offset, obstacle.sum.offset)) {}

    [[nodiscard]] bool precedes(const std::optional<Hit>& other) const {
        if (!other) return true;
        if (rank != other->rank) return rank < other->rank;
        return distance_squared != other->distance_squared ? distance_squared < other->distance_squared
                                                           : ref < other->ref;
    }
};

/// Deeper than this, a pair overlaps rather than touches.
[[nodiscard]] inline double overlap_limit(const BodyRecord& body, const Obstacle& obstacle) {
    return 2 * (obstacle.body != nullptr ? maximum(body.skin, obstacle.body->skin) : body.skin);
}

/// Whether a pair is solid where the obstacle has this normal and they overlap by this much.
[[nodiscard]] inline bool is_solid(const BodyRecord& body, const Obstacle& obstacle, DVec2 normal, double depth) {
    if (!obstacle.one_way() && !body.def.one_way) return true;
    // A one-way body is in turn solid only for other bodies, not for the level.
    const bool from_above = normal.y < -0.1, from_below = normal.y > 0.1;
    if (!obstacle.one_way() && body.dynamic() && !obstacle.dynamic()) return true;
    if (depth > overlap_limit(body, obstacle)) return false;
    return (obstacle.one_way() && from_above) || (body.def.one_way && obstacle.dynamic() && from_below);
}

/// Dynamic bodies that overlap pass through each other, until they have been separated.
[[nodiscard]] inline std::optional<Impact> impact_on(const BodyRecord& body, const Obstacle& obstacle, DVec2 motion) {
    if (obstacle.sensor()) return std::nullopt;
    const std::optional<Impact> impact = sweep(obstacle.sum, motion, body.skin);
    if (!impact || !is_solid(body, obstacle, impact->normal, impact->depth)) return std::nullopt;
    if (obstacle.body != nullptr && obstacle.one_way()) {
        // One that has already gone down in this step must not catch what was on its way through.
        Minkowski earlier = obstacle.sum;
        earlier.offset = obstacle.body->previous - body.previous;
        if (separation_of(earlier).size < -overlap_limit(body, obstacle)) return std::nullopt;
    }
    const bool merged = impact->rank < 0 && body.dynamic() && obstacle.dynamic();
    return merged && impact->depth > overlap_limit(body, obstacle) ? std::nullopt : impact;
}

/// The motion is not zero.
[[nodiscard]] inline std::optional<Hit> cast(Space& space, Index index, DVec2 motion) {
    const BodyRecord& body = space.model.bodies[index];
    std::optional<Hit> first, corner;
    double limit = unbounded;
    bool passing = false;
    space.for_each_obstacle_along(index, motion, limit, [&](const Obstacle& obstacle) {
        const bool one_way = obstacle.one_way() && !obstacle.sensor();
        passing = passing || (one_way && separation_of(obstacle.sum).size < -overlap_limit(body, obstacle));
        const std::optional<Impact> impact = impact_on(body, obstacle, motion);
        if (!impact) return;
        const Hit hit{*impact, obstacle};
        if (one_way && !hit.real) {
            // A corner catches what comes down on it or walks over it, not what enters from the side.
            const bool lands = body.ground_state == GroundState::Ground || motion.y > absolute(motion.x);
            if (hit.normal.y < (lands ? -0.5 : -0.95) && hit.precedes(corner)) corner = hit;
        } else if (hit.precedes(first)) {
            first = hit;
            limit = hit.rank;
        }
    });
    // On its way through a one-way row, a body must not catch on the corners of the next tiles.
    return corner && !passing && corner->precedes(first) ? corner : first;
}

[[nodiscard]] inline bool is_rising(const BodyRecord& body) {
    return body.ground_state == GroundState::Air && body.velocity.y < 0;
}

/// Whether two bodies, or a body and a tile, rest against each other. Meeting at a sharp corner is not touching.
[[nodiscard]] inline bool rests_against(const BodyRecord& body, const Obstacle& obstacle, const Separation& gap) {
    const double limit = overlap_limit(body, obstacle);
    if (gap.size > limit / 2 || !is_solid(body, obstacle, gap.normal, -gap.size)) return false;
    if (obstacle.one_way() && !obstacle.dynamic() && is_rising(body)) return false;
    return gap.size < -limit || obstacle.sum.radius > 0 || enter(obstacle.sum, gap.normal, body.skin);
}

/// The sides of a body on which something with this normal lies. Ground is below, however it slopes.
[[nodiscard]] inline SideSet sides_of(const BodyRecord& body, DVec2 normal) {
    const SideSet level = normal.y < 0 ? bottom_side : top_side, aside = normal.x < 0 ? right_side : left_side;
    if (normal.y * body.down < 0 && body.def.max_slope > 0) return -normal.y * body.down >= body.min_up ? level : aside;
    return static_cast<SideSet>((absolute(normal.y) > 0.38 ? level : 0) | (absolute(normal.x) > 0.38 ? aside : 0));
}

}  // namespace rigid::inline v1::detail::arcade_engine
