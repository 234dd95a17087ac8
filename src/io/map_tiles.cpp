// From tile and IntGrid layers to tile maps.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/map_conventions.hpp"
#include "io/map_shapes.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

using arcade::Tile;

constexpr std::size_t most_kinds_in_a_cell = 64;

bool applies(const TileRule& rule, const MapLayer& layer, const MapTile& tile) {
    const bool in_layer = rule.layer == layer.name || rule.layer == layer.path || rule.layer == layer.class_name;
    const bool of_class = rule.class_name == tile.class_name ||
                          std::find(tile.tags.begin(), tile.tags.end(), rule.class_name) != tile.tags.end();
    return (rule.layer.empty() || in_layer) && (rule.class_name.empty() || of_class) &&
           (rule.property.empty() || tile.properties.flag(rule.property) == true) &&
           rule.value.value_or(tile.id) == tile.id;
}

std::optional<Tile> own_role(Conversion& conversion, const MapTile& tile) {
    return stated_role(conversion, tile.properties, tile.class_name, tile.tags);
}

bool marks_a_tile(Conversion& conversion, const MapLayer& layer, std::vector<bool>& seen) {
    for (const MapCell& cell : layer.cells) {
        const MapTile* tile = conversion.tile(cell.tile);
        if (tile == nullptr || seen[cell.tile]) continue;
        seen[cell.tile] = true;
        conversion.focus(layer, tile);
        const std::optional<Tile> role = own_role(conversion, *tile);
        if (role ? role == Tile::Solid : !tile->shapes.empty()) return true;
    }
    return false;
}

/// What happens to the tiles that nothing speaks of: they are solid, unless the game or the map marks others as solid.
struct Unmarked {
    bool tiles_collide = true, values_collide = true;
};

Unmarked unmarked_in(Conversion& conversion) {
    for (const TileRule& rule : conversion.def.rules) {
        if (rule.role == TileRole{Tile::Solid}) return {false, false};
    }
    Unmarked unmarked;
    std::vector<bool> seen(conversion.map.tiles.size());
    for (const MapLevel& level : conversion.map.levels) {
        for (const MapLayer& layer : level.layers) {
            if (layer.cells.empty() && layer.objects.empty()) continue;
            conversion.focus(layer);
            const bool marked = stated_role(conversion, layer) == Tile::Solid,
                       values = layer.kind == LayerKind::IntGrid;
            if (marked && values) return {false, false};
            if (marked || values || marks_a_tile(conversion, layer, seen)) unmarked.tiles_collide = false;
        }
    }
    return unmarked;
}

/// Says it with heights where they can, so that a square is Tile::Solid and a slope is a slope.
void prefer_heights(TileKind& kind, Vec2 cell) {
    if (kind.shapes.size() != 1 || kind.shapes[0].kind() != ShapeKind::Hull || kind.shapes[0].radius() != 0) return;
    const Points points = kind.shapes[0].points();
    const auto has = [&](Vec2 point) { return std::find(points.begin(), points.end(), point) != points.end(); };
    const bool stands = has({0, cell.y}) && has(cell);
    if (!stands && !(has({0, 0}) && has({cell.x, 0}))) return;
    float left = 0, right = 0;
    for (const Vec2 point : points) {
        if ((point.x != 0 && point.x != cell.x) || point.y < 0 || point.y > cell.y) return;
        float& height = point.x == 0 ? left : right;
        height = maximum(height, stands ? 1 - point.y / cell.y : point.y / cell.y);
    }
    kind.shapes.clear();
    std::tie(kind.left, kind.right, kind.ceiling) = std::tuple{left, right, !stands};
}

class LayerConverter {
public:
    LayerConverter(Conversion& conversion, const MapLevel& level, const MapLayer& layer, Unmarked unmarked)
        : conversion_(conversion),
          level_(level),
          layer_(layer),
          cell_(conversion.scale * layer.tile_size),
          layer_role_(stated_role(conversion, layer)),
          all_collide_(layer.kind == LayerKind::IntGrid ? unmarked.values_collide : unmarked.tiles_collide) {
        while (kinds_.size() < standard_kinds) kinds_.push_back(standard_kind(static_cast<Tile>(kinds_.size())));
    }

    void convert(std::vector<LayerTiles>& maps) {
        if (!conversion_.require([&](const Call& call) { check_grid(call, 0, 0, cell_, {}); })) return;
        const std::optional<LayerTiles> blank = blank_map();
        if (!blank) return;
        const std::size_t first = maps.size();
        for (const MapCell& cell : layer_.cells) {
            for (const Tile tile : tiles_for(cell)) {
                const int column = cell.column - blank->first_cell.column, row = cell.row - blank->first_cell.row;
                const auto is_taken = [&](Tile there) { return there != Tile::Empty && there != tile; };
                std::size_t index = first;
                while (index < maps.size() && is_taken(maps[index].tiles.at(column, row))) ++index;
                if (index - first == most_kinds_in_a_cell) {
                    return refuse(fmt::format("cell ({}, {}) has more than {} kinds of tile", cell.column, cell.row,
                                              most_kinds_in_a_cell));
                }
                if (index == maps.size()) maps.push_back(*blank);
                if (Allowance& memory = conversion_.load.expanded_bytes;
                    !memory.take(bytes_to_fill(maps[index].tiles.grid(), column, row, static_cast<TileId>(tile)))) {
                    return refuse(fmt::format(
                        "the tiles are so scattered or so detailed that they would take over {} bytes", memory.limit));
                }
                maps[index].tiles.set(column, row, tile);
            }
        }
    }

private:
    void refuse(std::string_view problem) { conversion_.fail(problem, ErrorCode::LimitExceeded); }

    /// With all kinds, and room for all cells that collide; none if there are none.
    std::optional<LayerTiles> blank_map() {
        std::int64_t left = 0, top = 0, right = 0, bottom = 0;
        bool any = false;
        for (const MapCell& cell : layer_.cells) {
            if (conversion_.load.failed() || tiles_for(cell).empty()) continue;
            if (!std::exchange(any, true)) left = right = cell.column, top = bottom = cell.row;
            left = minimum<std::int64_t>(left, cell.column), right = maximum(right, cell.column + std::int64_t{1});
            top = minimum<std::int64_t>(top, cell.row), bottom = maximum(bottom, cell.row + std::int64_t{1});
        }
        conversion_.focus(layer_);
        // It covers the level too, so that its cells are the editor's and a game can fill any of them.
        const auto cover = [](std::int64_t& low, std::int64_t& high, float cells) {
            const auto from = minimum<std::int64_t>(low, 0);
            const std::int64_t to =
                maximum(high, static_cast<std::int64_t>(cells > 0 ? minimum(cells + 0.999f, 1e9f) : 0));
            if (to - from <= max_grid_side) low = from, high = to;
        };
        cover(left, right, level_.size.x / layer_.tile_size.x);
        cover(top, bottom, level_.size.y / layer_.tile_size.y);
        if (maximum(right - left, bottom - top) > max_grid_side) {
            refuse(fmt::format("it spans {} by {} cells; the most is {}", right - left, bottom - top, max_grid_side));
        }
        if (!any || conversion_.load.failed()) return std::nullopt;

        const auto columns = static_cast<int>(right - left), rows = static_cast<int>(bottom - top);
        const Vec2 corner{static_cast<float>(left) * layer_.tile_size.x, static_cast<float>(top) * layer_.tile_size.y};
        const Vec2 origin = in_world(conversion_.def, level_.origin + layer_.offset + corner);
        const auto fits = [&](const Call& call) { check_grid(call, columns, rows, cell_, origin); };
        if (!conversion_.require(fits, ErrorCode::LimitExceeded)) return std::nullopt;
        LayerTiles blank{&layer_, {columns, rows, cell_, origin}, {static_cast<int>(left), static_cast<int>(top)}};
        const auto fits_mirrored = [&](const Call& call) { check(call, blank.tiles.grid(), conversion_.def.y_axis); };
        if (!conversion_.require(fits_mirrored, ErrorCode::LimitExceeded)) return std::nullopt;
        for (const TileKind& kind : std::span(kinds_).subspan(standard_kinds)) blank.tiles.add_kind(kind);
        return blank;
    }

    const std::vector<Tile>& tiles_for(const MapCell& cell) {
        const auto [entry, is_new] =
            tiles_.try_emplace({cell.tile, cell.flips.diagonal, cell.flips.horizontal, cell.flips.vertical});
        if (const MapTile* tile = is_new ? conversion_.tile(cell.tile) : nullptr) {
            conversion_.focus(layer_, tile);
            if (!roles_.contains(cell.tile)) roles_.emplace(cell.tile, kind_of(role_of(*tile)));
            for (const TileKind& kind : kinds_of(*tile, cell.flips, roles_[cell.tile]))
                entry->second.push_back(id_of(kind));
        }
        return entry->second;
    }

    TileRole role_of(const MapTile& tile) {
        const MapDef& def = conversion_.def;
        if (const std::optional<TileRole> role = def.tile_role ? def.tile_role(layer_, tile) : std::nullopt)
            return *role;
        for (const TileRule& rule : def.rules) {
            if (applies(rule, layer_, tile)) return rule.role;
        }
        if (layer_role_ == Tile::Empty) return Tile::Empty;
        const std::optional<Tile> own = own_role(conversion_, tile);
        if (own == Tile::Solid && layer_role_ == Tile::OneWay) return Tile::OneWay;
        return own.value_or(layer_role_.value_or(all_collide_ || !tile.shapes.empty() ? Tile::Solid : Tile::Empty));
    }

    bool is_sound(const TileKind& kind, ErrorCode code) {
        return conversion_.require([&](const Call& call) { check_kind(call, TileGrid{0, 0, cell_}, 1, kind); }, code);
    }

    TileKind kind_of(const TileRole& role) {
        if (const auto* kind = std::get_if<TileKind>(&role))
            return is_sound(*kind, ErrorCode::InvalidArgument) ? *kind : kinds_[0];
        const auto id = static_cast<std::size_t>(*std::get_if<Tile>(&role));
        if (id < standard_kinds) return kinds_[id];
        conversion_.fail(fmt::format("its role is Tile{{{}}}; give one of the five, or a TileKind", id),
                         ErrorCode::InvalidArgument);
        return kinds_[0];
    }

    /// One for each material among its shapes.
    std::vector<TileKind> kinds_of(const MapTile& tile, Flips flips, const TileKind& role) {
        const bool by_heights = role.shapes.empty();
        if (by_heights && role.left == 0 && role.right == 0) return {};
        const Vec2 image = tile.size.x > 0 && tile.size.y > 0 ? tile.size : layer_.tile_size;
        const Affine frame =
            tile_frame(tile, image, flips, tile.fits_grid ? layer_.tile_size : image, {0, layer_.tile_size.y});

        const std::vector<MapObject> outline{outline_of(role, image)};
        const bool drawn = by_heights && role.left == 1 && role.right == 1 && !tile.shapes.empty();
        std::vector<TileKind> kinds;
        std::vector<std::vector<Shape>> shapes;
        for (const MapObject& figure : drawn ? tile.shapes : outline) {
            const std::optional<Tile> own = stated_role(conversion_, figure.properties, figure.class_name, {});
            if (own == Tile::Empty || conversion_.load.failed()) continue;
            TileKind kind = role;
            kind.one_way = role.one_way || own == Tile::OneWay;
            Settings(conversion_, {&figure.properties, &tile.properties, &layer_.properties}).complete(kind);
            is_sound(kind, ErrorCode::BadData);
            const auto index = static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), kind) - kinds.begin());
            if (index == most_kinds_in_a_cell) refuse("its shapes are of too many materials");
            if (index == kinds.size()) kinds.push_back(kind), shapes.emplace_back();

            const Vec2 scale{conversion_.scale, conversion_.scale};
            append(shapes[index], figure,
                   by_heights ? shapes_of(figure, frame.after(frame_of(figure)), scale) : flipped(role.shapes, flips));
        }
        for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i].shapes = std::move(shapes[i]);
        std::erase_if(kinds, [](const TileKind& kind) { return kind.shapes.empty(); });
        for (TileKind& kind : kinds) {
            std::tie(kind.left, kind.right, kind.ceiling) = std::tuple{1.f, 1.f, false};
            prefer_heights(kind, cell_);
        }
        return kinds;
    }

    void append(std::vector<Shape>& shapes, const MapObject& figure, Result<std::vector<Shape>> more) {
        for (const Shape& shape : conversion_.accept(figure, std::move(more))) {
            if (rigid::detail::overhangs_too_far(shape, cell_)) {
                refuse(fmt::format("it reaches more than {} cells beyond its own", max_tile_overhang));
            }
            shapes.push_back(shape);
        }
    }

    /// Of the game's own shapes, which are in cell coordinates already.
    [[nodiscard]] Result<std::vector<Shape>> flipped(const std::vector<Shape>& shapes, Flips flips) const {
        return flips == Flips{} ? shapes : mapped(shapes, tile_frame({}, cell_, flips, cell_, {0, cell_.y}));
    }

    Tile id_of(const TileKind& kind) {
        // Sharing is only a saving, so the search is kept short.
        const auto end = kinds_.begin() + static_cast<std::ptrdiff_t>(minimum(kinds_.size(), std::size_t{256}));
        if (const auto same = std::find(kinds_.begin(), end, kind); same != end)
            return static_cast<Tile>(same - kinds_.begin());
        if (kinds_.size() == max_tile_kinds)
            refuse(fmt::format("the layer has more than {} kinds of tile", max_tile_kinds));
        kinds_.push_back(kind);
        return static_cast<Tile>(kinds_.size() - 1);
    }

    Conversion& conversion_;
    const MapLevel& level_;
    const MapLayer& layer_;
    Vec2 cell_;  ///< In world units.
    std::optional<Tile> layer_role_;
    bool all_collide_;
    std::vector<TileKind> kinds_;
    std::map<std::uint32_t, TileKind> roles_;
    std::map<std::tuple<std::uint32_t, bool, bool, bool>, std::vector<Tile>> tiles_;
};

}  // namespace
}  // namespace detail

Result<std::vector<LayerTiles>> to_tile_maps(const Map& map, const MapDef& def) {
    detail::Conversion conversion{map, def};
    const std::vector<const MapLevel*> levels = conversion.chosen_levels();
    const detail::Unmarked unmarked = detail::unmarked_in(conversion);

    std::vector<LayerTiles> maps;
    for (const MapLevel* level : levels) {
        for (const MapLayer& layer : level->layers) {
            if (layer.cells.empty() || conversion.load.failed()) continue;
            conversion.focus(layer);
            detail::LayerConverter(conversion, *level, layer, unmarked).convert(maps);
        }
    }
    return conversion.load.finish(std::move(maps));
}

}  // namespace rigid::inline v1::io
