// The parts of a Tiled file that have an encoding of their own: cells and outlines.
#pragma once

#include <rigid/io/map.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

/// As a layer states it, for its chunks too.
struct Packing {
    Value encoding{}, compression{};
};

/// The `count` GIDs of a Tiled layer or chunk, row by row.
[[nodiscard]] std::vector<std::uint32_t> read_gids(Value data, const Packing& packing, std::size_t count);
/// Sets the kind and the points, as far as the node states them.
void read_outline(Value node, MapObject& object);

}  // namespace rigid::inline v1::io::detail
