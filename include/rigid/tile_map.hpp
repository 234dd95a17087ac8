// Tile maps, for a World and for the arcade world. See docs/tile_maps.md.
#pragma once

#include <rigid/geometry/tile_grid.hpp>
#include <rigid/query.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rigid::inline v1 {

/// A kind of tile. A new map has these five, and TileMap::add_kind makes more. A slope is named for the side on which
/// it is high.
enum class Tile : std::uint16_t { Empty, Solid, OneWay, SlopeLeft, SlopeRight };

/// One more character for TileMap::from_rows, or a new meaning for one.
struct TileSymbol {
    char symbol = 0;
    TileKind kind{};
};

struct TileRef {
    int column = 0, row = 0;
    Tile tile = Tile::Empty;
    friend constexpr bool operator==(TileRef, TileRef) = default;
};

struct TileHit {
    int column = 0, row = 0;
    Tile tile = Tile::Empty;
    Vec2 point{}, normal{};
    float fraction = 0;

    friend bool operator==(const TileHit&, const TileHit&) = default;
};

/// Which kinds a map's queries find. A kind that has no filter is of category 1.
struct TileFilter {
    std::uint64_t mask = ~std::uint64_t{0};
    bool sensors = false;
    bool one_way = true;

    friend bool operator==(const TileFilter&, const TileFilter&) = default;
};

namespace detail {
/// The results of a query that takes a visitor.
template <class Item, class Query>
[[nodiscard]] std::vector<Item> collect(const Query& query) {
    std::vector<Item> found;
    query([&](const Item& item) { found.push_back(item); });
    return found;
}
}  // namespace detail

/// Rows of tiles. y points down, and the origin is the top left corner of tile (0, 0). It is a value: a copy is cheap
/// and shares what neither side has changed, and empty stretches take no memory.
class TileMap {
public:
    TileMap(int columns, int rows, Vec2 tile_size, Vec2 origin = {});
    /// With the grid's kinds, as they are.
    explicit TileMap(TileGrid grid) : grid_(std::move(grid)) {}

    /// '#' solid, '-' one-way, '/' and '\' slopes, '.' or ' ' empty. The legend's kinds are added in order, so its
    /// first is Tile{5}. A ragged row or an unknown character is an error that gives the row and the column.
    [[nodiscard]] static TileMap from_rows(std::span<const std::string> rows, Vec2 tile_size,
                                           const std::vector<TileSymbol>& legend = {});
    [[nodiscard]] static TileMap from_rows(std::initializer_list<std::string> rows, Vec2 tile_size,
                                           const std::vector<TileSymbol>& legend = {}) {
        return from_rows(std::span(rows.begin(), rows.size()), tile_size, legend);
    }

    [[nodiscard]] int columns() const { return grid_.columns(); }
    [[nodiscard]] int rows() const { return grid_.rows(); }
    [[nodiscard]] TileRect cells() const { return grid_.cells(); }
    [[nodiscard]] Vec2 tile_size() const { return grid_.tile_size(); }
    [[nodiscard]] Vec2 origin() const { return grid_.origin(); }
    void set_origin(Vec2 origin) { grid_.set_origin(origin); }
    [[nodiscard]] const TileGrid& grid() const { return grid_; }

    // ---- Cells ----

    [[nodiscard]] bool has_cell(int column, int row) const { return grid_.has_cell(column, row); }
    [[nodiscard]] Tile at(int column, int row) const { return Tile{grid_.at(column, row)}; }  ///< Empty outside.
    /// A cell outside the map is an error.
    void set(int column, int row, Tile tile) { grid_.set(column, row, static_cast<TileId>(tile)); }
    /// What lies outside the map is left out.
    void fill(TileRect area, Tile tile) { grid_.fill(area, static_cast<TileId>(tile)); }

    /// Visits the cells that are not Empty, in time for their number. If it changes the map, it sees the map as it was.
    template <VisitorOf<TileRef> Visit>
    void for_each(TileRect area, Visit visit) const {
        detail::SinkOf<TileRef, Visit> sink{visit};
        TileGrid{grid_}.for_each(area,
                                 [&](int column, int row, TileId id) { return sink.take({column, row, Tile{id}}); });
    }

    // ---- Kinds. References last until the next change to any kind. ----

    [[nodiscard]] int kind_count() const { return grid_.kind_count(); }
    [[nodiscard]] const TileKind& kind(Tile tile) const { return grid_.kind(static_cast<TileId>(tile)); }
    /// Its convex pieces in cell coordinates, and whether it is a plain full cell.
    [[nodiscard]] const TileGeometry& geometry(Tile tile) const { return grid_.geometry(static_cast<TileId>(tile)); }
    Tile add_kind(const TileKind& kind) { return Tile{grid_.add_kind(kind)}; }
    void set_kind(Tile tile, const TileKind& kind) { grid_.set_kind(static_cast<TileId>(tile), kind); }
    /// In cell coordinates, the box that holds the cell and the shapes of every kind.
    [[nodiscard]] Aabb reach() const { return grid_.reach(); }

    // ---- Places. Cells outside the map have them too. ----

    [[nodiscard]] Aabb bounds() const { return grid_.bounds(); }
    [[nodiscard]] Aabb cell_bounds(int column, int row) const { return grid_.cell_bounds(column, row); }
    [[nodiscard]] Vec2 cell_center(int column, int row) const { return grid_.cell_center(column, row); }
    [[nodiscard]] TileCell cell_at(Vec2 point) const { return grid_.cell_at(point); }
    /// The cells of the map whose tiles could touch an area, overhangs included.
    [[nodiscard]] TileRect cells_near(const Aabb& area) const { return grid_.cells_near(area); }

    // ---- Queries. They test exact shapes. The visitor forms allocate nothing. ----

    /// The nearest hit. A ray ignores a tile that it starts inside.
    [[nodiscard]] std::optional<TileHit> raycast(Vec2 from, Vec2 to, const TileFilter& filter = {}) const;
    [[nodiscard]] bool raycast_any(Vec2 from, Vec2 to, const TileFilter& filter = {}) const {
        return raycast(from, to, filter).has_value();
    }
    /// Every tile that the ray enters, nearest first.
    [[nodiscard]] std::vector<TileHit> raycast_all(Vec2 from, Vec2 to, const TileFilter& filter = {}) const {
        return detail::collect<TileHit>([&](auto add) { this->raycast_all(from, to, filter, add); });
    }
    [[nodiscard]] std::vector<TileRef> query_point(Vec2 point, const TileFilter& filter = {}) const {
        return detail::collect<TileRef>([&](auto add) { this->query_point(point, filter, add); });
    }
    [[nodiscard]] std::vector<TileRef> query_aabb(const Aabb& area, const TileFilter& filter = {}) const {
        return detail::collect<TileRef>([&](auto add) { this->query_aabb(area, filter, add); });
    }
    [[nodiscard]] std::vector<TileRef> query_circle(Vec2 center, float radius, const TileFilter& filter = {}) const {
        return detail::collect<TileRef>([&](auto add) { this->query_circle(center, radius, filter, add); });
    }

    template <VisitorOf<TileHit> Visit>
    void raycast_all(Vec2 from, Vec2 to, const TileFilter& filter, Visit visit) const {
        visit_ray(from, to, filter, detail::SinkOf<TileHit, Visit>{visit});
    }
    template <VisitorOf<TileRef> Visit>
    void query_point(Vec2 point, const TileFilter& filter, Visit visit) const {
        visit_circle("TileMap::query_point", point, 0, filter, detail::SinkOf<TileRef, Visit>{visit});
    }
    template <VisitorOf<TileRef> Visit>
    void query_aabb(const Aabb& area, const TileFilter& filter, Visit visit) const {
        visit_aabb(area, filter, detail::SinkOf<TileRef, Visit>{visit});
    }
    template <VisitorOf<TileRef> Visit>
    void query_circle(Vec2 center, float radius, const TileFilter& filter, Visit visit) const {
        visit_circle("TileMap::query_circle", center, radius, filter, detail::SinkOf<TileRef, Visit>{visit});
    }

    [[nodiscard]] bool operator==(const TileMap& other) const { return grid_ == other.grid_; }

private:
    void visit_ray(Vec2 from, Vec2 to, const TileFilter& filter, detail::Sink<TileHit>&& sink) const;
    void visit_aabb(const Aabb& area, const TileFilter& filter, detail::Sink<TileRef>&& sink) const;
    void visit_circle(std::string_view call_name, Vec2 center, float radius, const TileFilter& filter,
                      detail::Sink<TileRef>&& sink) const;

    TileGrid grid_;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::TileRef> {
    std::size_t operator()(rigid::TileRef ref) const noexcept {
        return std::hash<rigid::TileCell>{}({ref.column, ref.row}) * 31 + static_cast<std::size_t>(ref.tile);
    }
};
