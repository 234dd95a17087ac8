// The stages from a map's layers to what a world takes.
#pragma once

#include "io/map_rules.hpp"

namespace rigid::inline v1::io::detail {

struct MapParts {
    std::vector<LayerTiles> layers{};
    std::vector<std::pair<const MapObject*, ObjectBody>> bodies{};
};

/// What the tile layers of one conversion share.
struct TileTables {
    TileRules rules;
    /// For each tile and each of its eight flips, a number that the layer under way has given it, or else zero.
    std::vector<std::uint32_t> numbers{};
};

void convert_tiles(Conversion& conversion, TileTables& tables, const MapLevel& level, const MapLayer& layer,
                   MapParts& parts);
/// Fails if a world would need too much memory or time for them.
void check_cost(Conversion& conversion, const MapParts& parts);

}  // namespace rigid::inline v1::io::detail
