// From tile and IntGrid layers to tile maps.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/map_parts.hpp"
#include "io/reshaping.hpp"

namespace rigid::inline v1::io::detail {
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
    LayerConverter(Conversion& conversion, TileTables& tables, const MapLevel& level, const MapLayer& layer)
        : conversion_(conversion),
          tables_(tables),
          level_(level),
          layer_(layer),
          cell_(conversion.scale * layer.tile_size),
          mark_(mark_of(conversion, layer)) {
        while (kinds_.size() < standard_kinds) kinds_.push_back(standard_kind(static_cast<Tile>(kinds_.size())));
    }

    void convert(std::vector<LayerTiles>& maps) {
        if (!conversion_.require([&](const Call& call) { check_grid(call, 0, 0, cell_, {}); })) return;
        const std::optional<LayerTiles> blank = blank_map();
        if (blank) fill(*blank, maps);
        for (const Placed& placed : placed_) {
            conversion_.record(placed.verdict);
            tables_.numbers[placed.key] = 0;
        }
    }

private:
    struct Role {
        TileKind kind{};
        Reason reason = Reason::Game;
    };

    /// A tile with one set of flips.
    struct Placed {
        std::size_t key = 0;
        std::vector<Tile> tiles{};
        Verdict verdict{};
    };

    void fill(const LayerTiles& blank, std::vector<LayerTiles>& maps) {
        const std::size_t first = maps.size();
        for (const MapCell& cell : layer_.cells) {
            for (const Tile tile : placed_in(cell).tiles) {
                const int column = cell.column - blank.first_cell.column, row = cell.row - blank.first_cell.row;
                const auto is_taken = [&](Tile there) { return there != Tile::Empty && there != tile; };
                std::size_t index = first;
                while (index < maps.size() && is_taken(maps[index].tiles.at(column, row))) ++index;
                if (index - first == most_kinds_in_a_cell) {
                    return refuse(fmt::format("cell ({}, {}) has more than {} kinds of tile", cell.column, cell.row,
                                              most_kinds_in_a_cell));
                }
                if (index == maps.size()) maps.push_back(blank);
                if (Allowance& memory = conversion_.load.expanded_bytes;
                    !memory.take(bytes_to_fill(maps[index].tiles.grid(), column, row, static_cast<TileId>(tile)))) {
                    return refuse(fmt::format(
                        "the tiles are so scattered or so detailed that they would take over {} bytes", memory.limit));
                }
                maps[index].tiles.set(column, row, tile);
            }
        }
    }

    void refuse(std::string_view problem) { conversion_.fail(problem, ErrorCode::LimitExceeded); }

    /// With all kinds, and room for all cells that collide; none if there are none.
    std::optional<LayerTiles> blank_map() {
        std::int64_t left = 0, top = 0, right = 0, bottom = 0;
        bool any = false;
        for (const MapCell& cell : layer_.cells) {
            if (conversion_.tile(cell.tile) == nullptr || conversion_.load.failed()) break;
            Verdict& verdict = placed_in(cell).verdict;
            ++verdict.count;
            if (!verdict.collides) continue;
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

    Placed& placed_in(const MapCell& cell) {
        const auto [diagonal, horizontal, vertical] = cell.flips;
        const std::size_t key =
            8 * std::size_t{cell.tile} + (diagonal ? 4 : 0) + (horizontal ? 2 : 0) + (vertical ? 1 : 0);
        if (const std::uint32_t number = tables_.numbers[key]; number > 0) return placed_[number - 1];

        Placed& placed = placed_.emplace_back(Placed{key});
        tables_.numbers[key] = static_cast<std::uint32_t>(placed_.size());
        const MapTile& tile = conversion_.map.tiles[cell.tile];
        conversion_.focus(layer_, &tile);
        if (!conversion_.admit(8 * sizeof(Property))) return placed;
        if (!roles_.contains(cell.tile)) roles_.emplace(cell.tile, role_of(cell.tile));
        const Role& role = roles_[cell.tile];
        for (const TileKind& kind : kinds_of(tile, cell.flips, role.kind)) placed.tiles.push_back(id_of(kind));
        placed.verdict = {role.reason, !placed.tiles.empty()};
        return placed;
    }

    Role role_of(std::uint32_t index) {
        const MapTile& tile = conversion_.map.tiles[index];
        const MapDef& def = conversion_.def;
        if (const std::optional<TileRole> role = def.tile_role ? def.tile_role(layer_, tile) : std::nullopt)
            return {kind_of(*role)};
        for (const TileRule& rule : def.rules) {
            if (applies(rule, layer_, tile)) return {kind_of(rule.role)};
        }
        const Verdict verdict = tables_.rules.verdict(level_, layer_, mark_, index);
        return {kind_of(verdict.collides ? form_of(mark_, tables_.rules.mark(index)) : Tile::Empty), verdict.reason};
    }

    TileKind kind_of(const TileRole& role) {
        if (const auto* kind = std::get_if<TileKind>(&role)) {
            const auto is_sound = [&](const Call& call) { check_kind(call, TileGrid{0, 0, cell_}, 1, *kind); };
            return conversion_.require(is_sound, ErrorCode::InvalidArgument) ? *kind : kinds_[0];
        }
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
            const Mark own = mark_of(conversion_, figure.properties, figure.class_name, {});
            if (own.collides == false || conversion_.load.failed()) continue;
            TileKind kind = role;
            kind.one_way = role.one_way || own.form == Tile::OneWay;
            Settings(conversion_, {&figure.properties, &tile.properties, &layer_.properties}).complete(kind);
            const auto index = static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), kind) - kinds.begin());
            if (index == most_kinds_in_a_cell) refuse("its shapes are of too many materials");
            if (index == kinds.size()) kinds.push_back(kind), shapes.emplace_back();

            const Vec2 scale{conversion_.scale, conversion_.scale};
            append(shapes[index], by_heights ? conversion_.shapes_for(figure, frame.after(frame_of(figure)), scale)
                                             : flipped(role.shapes, flips));
        }
        for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i].shapes = std::move(shapes[i]);
        std::erase_if(kinds, [](const TileKind& kind) { return kind.shapes.empty(); });
        for (TileKind& kind : kinds) {
            std::tie(kind.left, kind.right, kind.ceiling) = std::tuple{1.f, 1.f, false};
            prefer_heights(kind, cell_);
        }
        return kinds;
    }

    void append(std::vector<Shape>& shapes, const std::vector<Shape>& more) {
        for (const Shape& shape : more) {
            if (rigid::detail::overhangs_too_far(shape, cell_))
                refuse(fmt::format("it reaches more than {} cells beyond its own", max_tile_overhang));
            shapes.push_back(shape);
        }
    }

    /// Of the game's own shapes, which are in cell coordinates already.
    std::vector<Shape> flipped(std::vector<Shape> shapes, Flips flips) {
        if (flips == Flips{}) return shapes;
        const Affine frame = tile_frame({}, cell_, flips, cell_, {0, cell_.y});
        for (Shape& shape : shapes) {
            const Result<Shape> made =
                try_shape(with_points(def_of(shape), [&](Vec2 point) { return frame.point(point); }));
            if (made) {
                shape = *made;
            } else {
                conversion_.fail(made.error().what(), made.error().code());
            }
        }
        return shapes;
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
    TileTables& tables_;
    const MapLevel& level_;
    const MapLayer& layer_;
    Vec2 cell_;  ///< In world units.
    Mark mark_;
    std::vector<TileKind> kinds_;
    std::map<std::uint32_t, Role> roles_;
    std::vector<Placed> placed_;
};

}  // namespace

void convert_tiles(Conversion& conversion, TileTables& tables, const MapLevel& level, const MapLayer& layer,
                   MapParts& parts) {
    tables.numbers.resize(8 * conversion.map.tiles.size());
    LayerConverter(conversion, tables, level, layer).convert(parts.layers);
}

}  // namespace rigid::inline v1::io::detail
