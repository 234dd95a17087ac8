#pragma once

#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

// What makes a State Steppable.
void begin_call(State& state);
void run_step(State& state, float dt);
void end_call(State& state, float dt);

}  // namespace rigid::inline v1::detail
