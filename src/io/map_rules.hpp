// What collides, as docs/levels.md lists it.
#pragma once

#include <map>

#include "io/map_conversion.hpp"

namespace rigid::inline v1::io::detail {

/// What the properties and the names of a layer, a tile or an object say about it.
struct Mark {
    std::optional<bool> collides{};           ///< By a property or a whole name.
    arcade::Tile form = arcade::Tile::Solid;  ///< What it is, if it collides.
    bool by_property = false, sensor = false, parallax = false;
    bool scenery = false;     ///< A guess, from a word in a name.
    bool foreground = false;  ///< That word is also a name for the ground.
};

[[nodiscard]] Mark mark_of(Conversion& conversion, const Properties& properties, std::string_view class_name,
                           const std::vector<std::string>& tags);
[[nodiscard]] Mark mark_of(Conversion& conversion, const MapLayer& layer);
[[nodiscard]] inline arcade::Tile form_of(const Mark& layer, const Mark& own) {
    return own.form != arcade::Tile::Solid ? own.form : layer.form;
}

/// The rules that tiles and objects share. `otherwise` holds if none of them applies.
[[nodiscard]] Verdict judge(const Mark& layer, const Mark& own, bool has_shapes, Verdict otherwise);

class TileRules {
public:
    explicit TileRules(Conversion& conversion);

    [[nodiscard]] const Mark& mark(std::uint32_t tile);  ///< Of one of the map's tiles.
    [[nodiscard]] Verdict verdict(const MapLevel& level, const MapLayer& layer, const Mark& layer_mark,
                                  std::uint32_t tile);

private:
    /// Cells that nothing marks are solid on the layers of the highest rank that their file has.
    enum class Rank { Foreground, Tiles, IntGrid, Marked };

    [[nodiscard]] static Rank rank_of(const MapLayer& layer, const Mark& mark);
    [[nodiscard]] Verdict verdict(Rank highest, const MapLayer& layer, Mark layer_mark, std::uint32_t tile);
    /// What a layer's cells or objects call for. `seen` has the last layer on which each tile was found.
    [[nodiscard]] Rank rank_claimed(const MapLayer& layer, std::vector<const MapLayer*>& seen);

    Conversion& conversion_;
    std::vector<std::optional<Mark>> marks_;
    std::map<std::size_t, Rank> highest_;  ///< By MapLevel::file.
};

}  // namespace rigid::inline v1::io::detail
