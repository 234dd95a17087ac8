#pragma once

#include <span>

#include <rigid/engine/support/array.hpp>

namespace rigid::inline v1::detail {

/// The find of union-find, which halves the path as it goes.
inline Index root_of_set(std::span<Index> parent, Index item) {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
}

}  // namespace rigid::inline v1::detail
