// Which overlapping pieces become a pair.
#pragma once

#include "contacts/contacts.hpp"

namespace rigid::inline v1::detail {

/// Whether a piece may have neighbours that bury part of it.
[[nodiscard]] bool is_seamed(const Catalog& catalog, const Movers& movers, Index index);

[[nodiscard]] bool can_collide(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b);

[[nodiscard]] Pair pair_of_pieces(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b);

/// Adds the pair if its pieces can collide, or returns no_index. It must not exist yet.
Index add_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b);
/// The same where it may exist, as it can after an edit.
Index ensure_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b);

}  // namespace rigid::inline v1::detail
