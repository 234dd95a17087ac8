// What a body rests against between steps.
#pragma once

#include <rigid/engine/arcade/cast.hpp>

namespace rigid::inline v1::detail::arcade_engine {

/// Visits what rests against a body now. Unlike the step's searches, it writes nothing.
template <class Visit>
void for_each_neighbour(const Space& space, Index index, Visit visit) {
    const BodyRecord& body = space.model.bodies[index];
    if (!body.active || body.def.sensor) return;
    space.for_each_obstacle_uncached(index, body.shape.box().grown(body.skin), [&](const Obstacle& obstacle) {
        if (obstacle.sensor() || !(body.dynamic() || obstacle.dynamic())) return;
        const Separation gap = separation_of(obstacle.sum);
        if (gap.size <= body.skin && rests_against(body, obstacle, gap)) visit(obstacle, gap);
    });
}

[[nodiscard]] inline arcade::Sides sides_around(const Space& space, Index index, bool any) {
    const BodyRecord& body = space.model.bodies[index];
    unsigned sides = any ? body.touched : body.blocked;
    for_each_neighbour(space, index, [&](const Obstacle& obstacle, const Separation& gap) {
        if (any || !obstacle.dynamic()) sides |= sides_of(body, gap.normal);
    });
    return {(sides & left_side) != 0, (sides & right_side) != 0, (sides & top_side) != 0, (sides & bottom_side) != 0};
}

/// Sinks a body just past the surface of the one-way things under it, after which they no longer hold it.
inline void drop_through(Space& space, Index index) {
    BodyRecord& body = space.model.bodies[index];
    double depth = 0, speed = body.velocity.y;
    for_each_neighbour(space, index, [&](const Obstacle& obstacle, const Separation& gap) {
        if (!obstacle.one_way() || gap.normal.y >= 0) return;
        depth = maximum(depth, -2 * overlap_limit(body, obstacle) / gap.normal.y);
        if (obstacle.body != nullptr) speed = maximum(speed, obstacle.body->velocity.y);  // Or a lift would catch it.
    });
    if (depth == 0 || !body.collides) return;
    bool stopped = false;
    space.for_each_obstacle_along(index, {0, depth}, unbounded, [&](const Obstacle& obstacle) {
        stopped = stopped || (!obstacle.one_way() && impact_on(body, obstacle, {0, depth}));
    });
    if (stopped) return;
    space.move(index, {0, depth});
    body.velocity.y = speed;
    body.leave_ground();
    body.blocked = body.touched = 0;
}

}  // namespace rigid::inline v1::detail::arcade_engine
