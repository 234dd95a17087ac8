#pragma once

#include <rigid/collision/cast_hit.hpp>
#include <rigid/fwd.hpp>
#include <rigid/geometry/detail/chunk_table.hpp>
#include <rigid/geometry/tile_kind.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace rigid::inline v1 {

/// The number of a kind in its grid. Kind 0 is empty.
using TileId = std::uint16_t;

/// Which way y points in a world, as seen on the screen. With Up, rows run toward -y.
enum class YAxis { Down, Up };

struct TileCell {
    int column = 0, row = 0;
    friend constexpr bool operator==(TileCell, TileCell) = default;
};

/// A block of cells, by its top left one and its size.
struct TileRect {
    int column = 0, row = 0, columns = 0, rows = 0;
    friend constexpr bool operator==(TileRect, TileRect) = default;
};

struct GridHit : CastHit {
    TileCell cell{};
};

namespace detail {

inline constexpr int chunk_side = 16;

struct TileChunk {
    std::array<TileId, std::size_t{chunk_side} * chunk_side> cells{};
    int filled = 0;

    [[nodiscard]] static constexpr std::size_t slot_of(int column, int row) {
        return static_cast<std::size_t>(row) % chunk_side * chunk_side + static_cast<std::size_t>(column) % chunk_side;
    }
};

/// The blocks of 16 by 16 cells that hold anything.
[[nodiscard]] inline const ChunkTable<TileChunk>& chunks_of(const TileGrid& grid);

}  // namespace detail

/// Rows of tiles, and the kinds that they are of. y runs down, and the origin is the top left corner of cell (0, 0).
///
/// It is a value. A copy is cheap and shares what neither side has changed, and empty stretches take no memory.
/// TileMap is the form for games, and the name in errors; this is the one that a World keeps.
class TileGrid {
public:
    /// All empty, with the empty kind alone. It must lie within max_coordinate of zero.
    TileGrid(int columns, int rows, Vec2 tile_size, Vec2 origin = {});

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] TileRect cells() const { return {0, 0, columns_, rows_}; }
    [[nodiscard]] Vec2 tile_size() const { return tile_size_; }
    [[nodiscard]] Vec2 origin() const { return origin_; }
    void set_origin(Vec2 origin);

    // ---- Cells ----

    [[nodiscard]] bool has_cell(int column, int row) const {
        return column >= 0 && column < columns_ && row >= 0 && row < rows_;
    }
    /// 0 outside the grid.
    [[nodiscard]] TileId at(int column, int row) const {
        if (!has_cell(column, row)) return 0;
        const detail::TileChunk* chunk = chunks_.find(column / detail::chunk_side, row / detail::chunk_side);
        return chunk != nullptr ? chunk->cells[detail::TileChunk::slot_of(column, row)] : TileId{0};
    }
    void set(int column, int row, TileId id);  ///< A cell outside the grid is an error.
    void fill(TileRect area, TileId id);       ///< What lies outside the grid is left out.
    [[nodiscard]] TileRect clipped(TileRect area) const;

    /// Calls visit(column, row, id) for the cells that are not empty until it returns false; returns whether it never
    /// did. It goes block by block, in an order that follows from the coordinates. The grid must not change meanwhile.
    template <class Visit>
    bool for_each(TileRect area, Visit visit) const {  // NOLINT(*-nodiscard)
        constexpr int side = detail::chunk_side;
        area = clipped(area);
        if (area.columns == 0) return true;
        const int right = area.column + area.columns - 1, bottom = area.row + area.rows - 1;
        const auto visit_chunk = [&](int x, int y, const detail::TileChunk& chunk) {
            const int last_column = minimum(right, x * side + side - 1),
                      last_row = minimum(bottom, y * side + side - 1);
            for (int row = maximum(area.row, y * side); row <= last_row; ++row) {
                for (int column = maximum(area.column, x * side); column <= last_column; ++column) {
                    const TileId id = chunk.cells[detail::TileChunk::slot_of(column, row)];
                    if (id != 0 && !visit(column, row, id)) return false;
                }
            }
            return true;
        };
        return chunks_.for_each(area.column / side, area.row / side, right / side, bottom / side, visit_chunk);
    }

    // ---- Kinds. References last until the next change to any kind. ----

    [[nodiscard]] int kind_count() const { return palette_ ? static_cast<int>(palette_->size()) : 1; }
    [[nodiscard]] const TileKind& kind(TileId id) const { return entry(id).kind; }
    [[nodiscard]] const TileGeometry& geometry(TileId id) const { return entry(id).geometry; }
    TileId add_kind(const TileKind& kind);
    void set_kind(TileId id, const TileKind& kind);  ///< Any but the empty one.
    /// In cell coordinates, the box that holds the cell and the shapes of every kind.
    [[nodiscard]] Aabb reach() const { return reach_; }

    // ---- Places ----

    [[nodiscard]] Aabb bounds() const;  ///< Of the cells, without overhangs.
    /// Outside the grid too. Cells that meet have exactly the same edge.
    [[nodiscard]] Aabb cell_bounds(int column, int row) const;
    [[nodiscard]] Vec2 cell_center(int column, int row) const;
    /// Outside the grid too. A cell has its top and left edge.
    [[nodiscard]] TileCell cell_at(Vec2 point) const;
    /// The cells of the grid whose tiles could touch an area, overhangs included.
    [[nodiscard]] TileRect cells_near(const Aabb& area) const;
    [[nodiscard]] TileRect cells_near(Vec2 center, float radius) const;

    // ---- Exact shapes. The surface counts as inside. ----

    [[nodiscard]] bool touches(TileCell cell, const Aabb& area) const;
    [[nodiscard]] bool touches(TileCell cell, Vec2 center, float radius) const;
    /// The first tile that a ray enters, or the next `after` an earlier hit of the same ray. It ignores a tile that it
    /// starts inside.
    [[nodiscard]] std::optional<GridHit> raycast(Vec2 from, Vec2 to, const std::optional<GridHit>& after = {}) const;

    [[nodiscard]] bool operator==(const TileGrid& other) const;

private:
    friend const detail::ChunkTable<detail::TileChunk>& detail::chunks_of(const TileGrid& grid);

    struct Entry {
        TileKind kind{};
        TileGeometry geometry{};
    };

    [[nodiscard]] const Entry& entry(TileId id) const {
        return palette_ && id < palette_->size() ? (*palette_)[id] : missing_entry(id);
    }
    [[nodiscard]] static const Entry& missing_entry(TileId id);
    std::vector<Entry>& own_palette();
    void put(int column, int row, TileId id);

    int columns_, rows_;
    Vec2 tile_size_, origin_;
    Aabb reach_;
    detail::ChunkTable<detail::TileChunk> chunks_;
    std::shared_ptr<std::vector<Entry>> palette_{};  ///< Null while there is only the empty kind.
};

inline const detail::ChunkTable<detail::TileChunk>& detail::chunks_of(const TileGrid& grid) { return grid.chunks_; }

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::TileCell> {
    std::size_t operator()(rigid::TileCell cell) const noexcept {
        return static_cast<std::size_t>(cell.row) * 0x9e37'79b1U + static_cast<std::size_t>(cell.column);
    }
};
