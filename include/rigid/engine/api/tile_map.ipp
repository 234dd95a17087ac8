#include <rigid/engine/support/call.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/tile_map.hpp>

#include <fmt/format.h>

#include <array>

namespace rigid::inline v1 {
namespace {

bool admits(const TileFilter& filter, const TileKind& kind) {
    return (kind.filter.value_or(Filter{}).category & filter.mask) != 0 &&
           (filter.sensors || !kind.sensor.value_or(false)) && (filter.one_way || !kind.one_way);
}

template <class... Area>
void visit_touching(const TileMap& map, const TileFilter& filter, detail::Sink<TileRef>& sink, const Area&... area) {
    const detail::IeeeScope ieee;
    map.for_each(map.grid().cells_near(area...), [&](TileRef ref) {
        return !admits(filter, map.kind(ref.tile)) || !map.grid().touches({ref.column, ref.row}, area...) ||
               sink.take(ref);
    });
}

}  // namespace

TileMap::TileMap(int columns, int rows, Vec2 tile_size, Vec2 origin) : grid_(columns, rows, tile_size, origin) {
    for (const TileKind& kind : {TileKind{}, {.one_way = true}, {.right = 0}, {.left = 0}}) grid_.add_kind(kind);
}

TileMap TileMap::from_rows(std::span<const std::string> rows, Vec2 tile_size, const std::vector<TileSymbol>& legend) {
    const auto refuse = [](std::size_t row, std::size_t column, const std::string& problem) {
        detail::Call{"TileMap::from_rows"}.complain(fmt::format("row {}, column {}: {}", row, column, problem));
    };
    const auto side = [](std::size_t cells) { return static_cast<int>(minimum<std::size_t>(cells, 0x7fff'ffff)); };
    const std::size_t width = rows.empty() ? 0 : rows[0].size();
    TileMap map{side(width), side(rows.size()), tile_size};

    std::array<std::optional<Tile>, 256> meanings{};
    const auto meaning = [&](char symbol) -> auto& { return meanings[static_cast<unsigned char>(symbol)]; };
    meaning('.') = meaning(' ') = Tile::Empty;
    meaning('#') = Tile::Solid;
    meaning('-') = Tile::OneWay;
    meaning('\\') = Tile::SlopeLeft;
    meaning('/') = Tile::SlopeRight;
    for (const TileSymbol& entry : legend) meaning(entry.symbol) = map.add_kind(entry.kind);

    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string& text = rows[row];
        if (text.size() != width)
            refuse(row, minimum(text.size(), width),
                   fmt::format("the row has {} characters, and the first has {}", text.size(), width));
        for (std::size_t column = 0; column < width; ++column) {
            const char symbol = text[column];
            if (const std::optional<Tile> tile = meaning(symbol)) {
                map.set(static_cast<int>(column), static_cast<int>(row), *tile);
                continue;
            }
            const std::string shown = symbol > ' ' && symbol <= '~'
                                          ? fmt::format("'{}'", symbol)
                                          : fmt::format("byte {}", static_cast<unsigned char>(symbol));
            refuse(row, column, shown + " is not one of # - / \\ . or a space, and is not in the legend");
        }
    }
    return map;
}

void TileMap::visit_ray(Vec2 from, Vec2 to, const TileFilter& filter, detail::Sink<TileHit>&& sink) const {
    const detail::IeeeScope ieee;
    for (auto hit = grid_.raycast(from, to); hit; hit = grid_.raycast(from, to, hit)) {
        const auto [column, row] = hit->cell;
        const Tile tile = at(column, row);
        if (admits(filter, kind(tile)) && !sink.take({column, row, tile, hit->point, hit->normal, hit->fraction}))
            return;
    }
}

void TileMap::visit_aabb(const Aabb& area, const TileFilter& filter, detail::Sink<TileRef>&& sink) const {
    detail::Call{"TileMap::query_aabb"}.box("the area", area);
    visit_touching(*this, filter, sink, area);
}

void TileMap::visit_circle(std::string_view call_name, Vec2 center, float radius, const TileFilter& filter,
                           detail::Sink<TileRef>&& sink) const {
    const detail::Call call{call_name};
    call.finite("the point", center);
    call.not_negative("radius", radius);
    visit_touching(*this, filter, sink, center, radius);
}

std::optional<TileHit> TileMap::raycast(Vec2 from, Vec2 to, const TileFilter& filter) const {
    std::optional<TileHit> nearest;
    raycast_all(from, to, filter, [&](const TileHit& hit) {
        nearest = hit;
        return false;
    });
    return nearest;
}

}  // namespace rigid::inline v1
