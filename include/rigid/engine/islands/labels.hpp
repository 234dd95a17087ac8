#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/joints/joints.hpp>

#include <vector>

namespace rigid::inline v1::detail {

/// For each awake slot, the lowest body index in its island. For tools: a step finds only the islands that can sleep.
[[nodiscard]] std::vector<Index> label_islands(const ObjectStore& objects, const BodyArrays& bodies,
                                               const Contacts& contacts, const Joints& joints);

}  // namespace rigid::inline v1::detail
