#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/tree.hpp"

namespace rigid::inline v1::io::detail {

/// The `count` GIDs of a Tiled layer or chunk, row by row. `layer` states their encoding.
[[nodiscard]] std::vector<std::uint32_t> read_gids(Value data, Value layer, std::size_t count);

}  // namespace rigid::inline v1::io::detail
