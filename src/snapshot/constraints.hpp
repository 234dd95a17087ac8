// Pairs, contacts and joints in the caches.
#pragma once

#include "snapshot/archives.hpp"
#include "world/state.hpp"

namespace rigid::inline v1::detail {

void write_constraints(Writer& writer, const State& state);
/// The movers must be in place.
void read_constraints(Reader& reader, State& state);

}  // namespace rigid::inline v1::detail
