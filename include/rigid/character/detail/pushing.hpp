// What passes between a character and dynamic bodies. To the solver the character is kinematic, and so infinitely
// heavy. It therefore never moves into a dynamic body, but pushes it with impulses, and gives way by its own mass.
#pragma once

#include <rigid/character/detail/surroundings.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character {

/// How heavy a dynamic body feels at a point, along a unit direction.
[[nodiscard]] inline float mass_at(Body body, Vec2 point, Vec2 direction) {
    const float arm = cross(point - body.center_of_mass(), direction), inertia = body.inertia();
    return 1 / (1 / body.mass() + (inertia > 0 ? arm * arm / inertia : 0));
}

/// Of a face that the character touches, the point most nearly in line with the body's centre, so as not to tip it.
[[nodiscard]] inline Vec2 point_to_push(const Surroundings& around, const Hit& hit, Vec2 position) {
    const Placed& placed = hit.obstacle.placed;
    const Manifold face = collide(placed.piece, placed.transform, around.core(), {position, {}}, 4 * around.skin());
    if (face.count < 2) return hit.point;
    return nearest_on_segment(face.points[0].point, face.points[1].point, hit.obstacle.body.center_of_mass());
}

/// Within what the engine takes, since a move must not be refused halfway.
inline void strike(Body body, Vec2 impulse, Vec2 point) {
    const float most = minimum(max_magnitude, 1e-3f * max_magnitude * mass_at(body, point, normalized(impulse))) / 2;
    body.apply_impulse(within(impulse, most), in_range(point));
}

/// Brings a point of a body up to a speed along a direction, as far as the budget of impulse goes.
inline void push(Body body, Vec2 point, Vec2 direction, float speed, float& budget) {
    const float lacking = speed - dot(body.velocity_at(point), direction);
    const float impulse = clamp(lacking * mass_at(body, point, direction), 0, budget);
    budget -= impulse;
    strike(body, impulse * direction, point);
}

/// The change of velocity from the hardest blow that a dynamic body will deal in this step: to the speed that the two
/// would share. The solver then does the other half, with its own bounce and events, as the body meets the character's.
[[nodiscard]] inline Vec2 hardest_blow(Surroundings& around, const CharacterState& state, Vec2 position, float dt,
                                       float margin) {
    Vec2 hardest{};
    for (const Obstacle& obstacle : around.along(position)) {
        if (!obstacle.dynamic() || obstacle.body.id() == state.ground.body) continue;
        const Separation apart = around.gap_to(obstacle, position);
        if (apart.distance > margin || !Surroundings::is_solid_along(obstacle, apart.normal)) continue;
        if (obstacle.one_way() && apart.distance < 0) continue;

        const Vec2 point = point_to_push(around, {obstacle, apart.point_a, apart.normal}, position);
        const float coming = dot(obstacle.course.velocity_at(point) - state.carried, apart.normal);
        const float closing = coming - dot(state.own_velocity, apart.normal);
        // One that hardly moves is not hitting the character, but being pushed by it.
        if (coming * dt < 0.1f * around.skin() || closing * dt <= maximum(apart.distance, 0)) continue;
        const float mass = mass_at(obstacle.body, point, apart.normal);
        const float change = closing * mass / (mass + *state.settings.mass);
        if (change > length(hardest)) hardest = change * apart.normal;
    }
    return hardest;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character
