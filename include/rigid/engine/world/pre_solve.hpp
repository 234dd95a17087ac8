#pragma once

#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

/// Shows each awake contact to the game's pre-solve hook, and applies what it says for this step.
void run_pre_solve(State& state);
/// Whether that hook would let two pieces collide that a sweep has found to meet here.
[[nodiscard]] bool pre_solve_blocks(State& state, Index piece_a, Index piece_b, Vec2 point, Vec2 normal);

}  // namespace rigid::inline v1::detail
