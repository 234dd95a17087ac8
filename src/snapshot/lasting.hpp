// The part of a snapshot's bytes that every later release must open: what the game has put in, and where it all is.
#pragma once

#include "snapshot/archives.hpp"
#include "world/state.hpp"

namespace rigid::inline v1::detail {

using WholeTouch = std::pair<TouchRecord, Parties>;

/// What has no place in a world until its caches are read or rebuilt.
struct Lasting {
    std::vector<Index> colliders{};     ///< Body by body, each body's in its own order.
    std::vector<WholeTouch> touches{};  ///< That owe an end event.
};

void write_lasting(Writer& writer, const State& state);
/// Leaves the catalog without pieces, and nothing in the simulation.
[[nodiscard]] Lasting read_lasting(Reader& reader, State& state);

void write_touches(Writer& writer, const Catalog& catalog, const TouchList& list);
[[nodiscard]] std::vector<WholeTouch> read_touches(Reader& reader);

}  // namespace rigid::inline v1::detail
