// The invariants of a world between steps. Each group relies on those before it.
#pragma once

#include <rigid/engine/support/findings.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

void validate_objects(const ObjectStore& objects, Findings& findings);
void validate_body_arrays(const State& state, Findings& findings);
void validate_proxies(const State& state, Findings& findings);
void validate_pairs(const State& state, Findings& findings);
void validate_joints(const State& state, Findings& findings);

/// All of those.
void validate_state(const State& state, Findings& findings);
/// It holds only in a world without a pair filter, and a snapshot does not say whether there was one.
void validate_no_pair_is_missing(const State& state, Findings& findings);

}  // namespace rigid::inline v1::detail
