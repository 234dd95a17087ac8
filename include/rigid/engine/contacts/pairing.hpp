// Which overlapping pieces become a pair.
#pragma once

#include <rigid/engine/contacts/contacts.hpp>

namespace rigid::inline v1::detail {

/// Whether a piece may have neighbours that bury part of it.
[[nodiscard]] bool is_seamed(const ObjectStore& objects, const BodyArrays& bodies, Index index);

/// By their bodies' types and whether they are sensors. Filters, joints and hooks may still keep them apart.
[[nodiscard]] bool kinds_can_pair(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b);
[[nodiscard]] bool can_collide(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b);

[[nodiscard]] Pair pair_of_pieces(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b);

/// Adds the pair if its pieces can collide, or returns no_index. It must not exist yet.
Index add_pair(Contacts& contacts, const ObjectStore& objects, BodyArrays& bodies, Index piece_a, Index piece_b);
/// The same where it may exist, as it can after an edit.
Index ensure_pair(Contacts& contacts, const ObjectStore& objects, BodyArrays& bodies, Index piece_a, Index piece_b);

}  // namespace rigid::inline v1::detail
