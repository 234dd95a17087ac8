// The part of a snapshot's bytes that only the same release can use: all that it takes to go on to the bit.
//
// No link is read. Lists, tables and colours are built again by the calls that a step uses, from an order that gives
// the same ones, so the most that wrong data can do is be refused or make a different but sound world.
#pragma once

#include <rigid/engine/snapshot/archives.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

void write_caches(Writer& writer, const State& state);
/// The object store must be whole.
void read_caches(Reader& reader, State& state);

}  // namespace rigid::inline v1::detail
