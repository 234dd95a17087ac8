// What passes between a character and dynamic bodies. To the solver the character is kinematic, and so infinitely
// heavy. It therefore never moves into a dynamic body, but pushes it with impulses, and gives way by its own mass.
#pragma once

#include <rigid/engine/character/obstacles.hpp>

namespace rigid::inline v1::detail::character {

/// How heavy a dynamic body feels at a point, along a unit direction.
inline float mass_at(Body body, Vec2 point, Vec2 direction) {
    const float arm = cross(point - body.center_of_mass(), direction), inertia = body.inertia();
    return 1 / (1 / body.mass() + (inertia > 0 ? arm * arm / inertia : 0));
}

/// Of a face that the character touches, the point most nearly in line with the body's centre, so as not to tip it.
inline Vec2 point_to_push(const ObstacleCache& obstacles, const Hit& hit, Vec2 position) {
    const Placed& placed = hit.obstacle.placed;
    const Manifold face =
        collide(placed.piece, placed.transform, obstacles.core(), {position, {}}, 4 * obstacles.skin());
    if (face.count < 2) return hit.point;
    return nearest_on_segment(face.points[0].point, face.points[1].point, hit.obstacle.body.center_of_mass());
}

/// Within what the engine takes, since a move must not be refused halfway.
inline void apply_impulse(Body body, Vec2 impulse, Vec2 point) {
    const float most = minimum(max_magnitude, 1e-3f * max_magnitude * mass_at(body, point, normalized(impulse))) / 2;
    body.apply_impulse(clamp_components(impulse, most), clamp_position(point));
}

/// Brings a point of a body up to a speed along a direction, as far as the budget of impulse goes.
inline void push(Body body, Vec2 point, Vec2 direction, float speed, float& budget) {
    const float lacking = speed - dot(body.velocity_at(point), direction);
    const float impulse = rigid::clamp(lacking * mass_at(body, point, direction), 0, budget);
    budget -= impulse;
    apply_impulse(body, impulse * direction, point);
}

/// The change of velocity from the strongest impact of a dynamic body in this step: to the speed that the two
/// would share. The solver then does the other half, with its own bounce and events, as the body meets the character's.
inline Vec2 strongest_impact(ObstacleCache& obstacles, const CharacterState& state, Vec2 position, float dt,
                             float margin) {
    Vec2 hardest{};
    for (const Obstacle& obstacle : obstacles.along(position)) {
        if (!obstacle.dynamic() || obstacle.body.id() == state.ground.body) continue;
        const Separation apart = obstacles.gap_to(obstacle, position);
        if (apart.distance > margin || !ObstacleCache::is_solid_along(obstacle, apart.normal)) continue;
        if (obstacle.one_way() && apart.distance < 0) continue;

        const Vec2 point = point_to_push(obstacles, {obstacle, apart.point_a, apart.normal}, position);
        const float coming = dot(obstacle.motion.velocity_at(point) - state.carried, apart.normal);
        const float closing = coming - dot(state.own_velocity, apart.normal);
        // One that hardly moves is not hitting the character, but being pushed by it.
        if (coming * dt < 0.1f * obstacles.skin() || closing * dt <= maximum(apart.distance, 0)) continue;
        const float mass = mass_at(obstacle.body, point, apart.normal);
        const float change = closing * mass / (mass + *state.settings.mass);
        if (change > length(hardest)) hardest = change * apart.normal;
    }
    return hardest;
}

}  // namespace rigid::inline v1::detail::character
