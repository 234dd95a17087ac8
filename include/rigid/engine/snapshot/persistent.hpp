// The part of a snapshot's bytes that every later release must open: what the game has put in, and where it all is.
#pragma once

#include <rigid/engine/snapshot/archives.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

using WholeTouch = std::pair<TouchRecord, Parties>;

/// What has no place in a world until its caches are read or rebuilt.
struct PersistentState {
    std::vector<Index> colliders{};     ///< Body by body, each body's in its own order.
    std::vector<WholeTouch> touches{};  ///< That owe an end event.
};

void write_persistent(Writer& writer, const State& state);
/// Leaves the object store without pieces, and nothing in the simulation.
[[nodiscard]] PersistentState read_persistent(Reader& reader, State& state);

void write_touches(Writer& writer, const ObjectStore& objects, const TouchList& list);
[[nodiscard]] std::vector<WholeTouch> read_touches(Reader& reader);

}  // namespace rigid::inline v1::detail
