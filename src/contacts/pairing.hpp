// Which overlapping pieces become a pair.
#pragma once

#include "contacts/contacts.hpp"

namespace rigid::inline v1::detail {

[[nodiscard]] bool can_collide(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b);

/// Adds the pair if its pieces can collide. It must not exist yet.
void add_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b);
/// The same where it may exist, as it can after an edit.
void ensure_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b);

}  // namespace rigid::inline v1::detail
