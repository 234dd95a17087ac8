// Pairs, contacts and joints in the caches.
#pragma once

#include <rigid/engine/snapshot/archives.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

void write_constraints(Writer& writer, const State& state);
/// The moving bodies must be in place.
void read_constraints(Reader& reader, State& state);

}  // namespace rigid::inline v1::detail
