// Characters in a step, and the edits that need their casts.
#pragma once

#include <rigid/engine/world/state.hpp>

#include <optional>

namespace rigid::inline v1::detail::character {

/// Once the kinematic bodies have their velocities. Each character's body gets the target that it reaches in the step.
void move_characters(State& state, float dt);
void retire_characters(State& state);

/// How far its centre must move for a new size to fit.
[[nodiscard]] std::optional<Vec2> find_room(State& state, const CharacterState& character, const Piece& core,
                                            Vec2 new_size);
/// How far it gets, if it slides along what is in the way.
[[nodiscard]] Vec2 free_shift(State& state, const CharacterState& character, Vec2 offset);

}  // namespace rigid::inline v1::detail::character
