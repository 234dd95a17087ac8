#pragma once

#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

/// Shows each awake contact to the game's pre-solve hook, and applies what it says for this step.
void run_pre_solve(State& state);
/// What that hook makes of two pieces that a sweep has found to meet here. Nothing if they may not collide.
[[nodiscard]] std::optional<Blend> pre_solve_impact(State& state, Index piece_a, Index piece_b, Vec2 point,
                                                    Vec2 normal);

}  // namespace rigid::inline v1::detail
