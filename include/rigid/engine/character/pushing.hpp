// What passes between a character and dynamic bodies. To the solver the character is kinematic, and so infinitely
// heavy. It therefore moves into a dynamic body only if it has the strength for all that the solver would then push.
// Otherwise it stops, pushes with impulses, and gives way by its own mass.
#pragma once

#include <rigid/engine/character/obstacles.hpp>

namespace rigid::inline v1::detail::character {

[[nodiscard]] Vec2 velocity_at(const State& state, Index body, Vec2 point);
/// How heavy a dynamic body feels at a point, along a unit direction.
[[nodiscard]] float mass_at(const State& state, Index body, Vec2 point, Vec2 direction);
/// Of a face that the character touches, the point most nearly in line with the body's centre, so as not to tip it.
[[nodiscard]] Vec2 point_to_push(const State& state, const ObstacleCache& obstacles, const Hit& hit, Vec2 position);
/// It wakes nothing.
void apply_impulse(State& state, Index body, Vec2 impulse, Vec2 point);

/// Brings a point of a body up to a speed along a direction, as far as the budget of impulse goes.
void push(State& state, Index body, Vec2 point, Vec2 direction, float speed, float& budget);
/// Whether the budget will do to bring a body, and all that is in its way, up to that speed. If so, it pays.
[[nodiscard]] bool try_shove(State& state, Index pusher, Index body, Vec2 direction, float speed, float& budget);

/// The change of velocity from the strongest impact of a dynamic body in this step: to the speed that the two
/// would share. The solver then does the other half, with its own bounce and events, as the body meets the character's.
[[nodiscard]] Vec2 strongest_impact(const State& state, ObstacleCache& obstacles, const CharacterState& character,
                                    float dt);

}  // namespace rigid::inline v1::detail::character
