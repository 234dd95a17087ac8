// Events as the game gets them.
#pragma once

#include "world/state.hpp"

namespace rigid::inline v1::detail {

/// What a View shows.
enum class List { Begun, Ended, Hits, Touches, Broken, Moved, FellAsleep, Woke };

[[nodiscard]] Contact contact_of(const State& state, const TouchRecord& touch, const Parties& parties);
[[nodiscard]] Contact contact_of(const State& state, const TouchList& list, Index index);
[[nodiscard]] JointBreak break_of(const State& state, const BrokenJoint& broken);

/// All that touched during the last step. The first call after it does the work.
[[nodiscard]] const TouchList& touches_of(const State& state);

/// Adds the last step's moved, sleeping and waking bodies to the log.
void log_bodies(State& state);
/// Leaves each body once among those that the call moved.
void merge_moved(State& state, Index first);

void notify_before_step(State& state, float dt);
void notify_after_step(State& state);

}  // namespace rigid::inline v1::detail
