// A world's state, set aside. The catalog is shared with the world page by page, so a save or a restore costs time for
// what moves and for what was edited, and none for the rest of a level.
#pragma once

#include "snapshot/packing.hpp"
#include "world/state.hpp"

namespace rigid::inline v1::detail {

struct Image {
    Catalog catalog{pmr::new_delete_resource()};  ///< Without hooks.
    std::vector<BrokenJoint> broken{};
    Bytes arrays{};
};

/// If it fails, the image is as it was.
void save(const State& state, Image& image);
void restore(State& state, const Image& image);

}  // namespace rigid::inline v1::detail
