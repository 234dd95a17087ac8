#pragma once

#include "world/state.hpp"

namespace rigid::inline v1::detail {

/// With its ground. It lies in the memory of the settings, which must be given.
[[nodiscard]] State* create_state(const WorldDef& settings);
/// If it is stepping, that is left to the step.
void destroy_state(State* state) noexcept;
/// Empties all that a snapshot fills or that follows from it, whatever condition it is in. If that fails, it can be
/// tried again.
void scrap_contents(State& state);

}  // namespace rigid::inline v1::detail
