// Pieces follow from the colliders. Their indices and their order follow from the world's history, and break ties in a
// step, so the caches hold those.
#pragma once

#include <rigid/engine/snapshot/archives.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

void write_piece_order(Writer& writer, const ObjectStore& objects);

// `colliders` are body by body.
[[nodiscard]] bool make_pieces_in_order(Reader& reader, State& state, std::span<const Index> colliders);
void make_pieces_afresh(State& state, std::span<const Index> colliders);

}  // namespace rigid::inline v1::detail
