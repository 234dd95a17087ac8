// A grid's tiles as convex pieces in a body's frame, chunk by chunk.
#pragma once

#include <rigid/collider.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <array>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail {

/// One piece of one tile, or a block of like tiles that are merged into one piece.
struct TilePart {
    /// Within one chunk, parts with the same key are the same piece, and the keys rise.
    struct Key {
        std::uint8_t slot = 0;  ///< Of its top left cell.
        std::uint8_t columns = 1, rows = 1;
        TileId id = 0;
        Index number = 0;  ///< Among the pieces of its kind.
        friend auto operator<=>(const Key&, const Key&) = default;
    };

    Key key{};
    Index first_corner = 0;
    std::uint16_t count = 0;
    float radius = 0;
    Index piece = no_index;  ///< In the object store.
};

/// It follows from the chunk's cells and their kinds alone, but for the indices of the pieces. It is replaced whole and
/// never changed, since the object store's pieces point into it.
struct TileMesh {
    std::vector<TilePart> parts{};
    std::vector<Corner> corners{};  ///< Padded as a Shape's are.
    std::uint64_t fingerprint = 0;  ///< Of the chunk's place and cells.

    [[nodiscard]] Piece piece(const TilePart& part) const {
        return {{&corners[part.first_corner], part.count}, part.radius};
    }
};

/// What makes a body one of tiles. A copy shares the chunks of both tables.
struct TileRecord {
    TileGrid grid;
    YAxis y_axis = YAxis::Down;
    ColliderDef defaults{};
    std::vector<Index> colliders{no_index};  ///< By kind.
    ChunkTable<TileMesh> meshes{grid.columns() / chunk_side};
    std::uint64_t fingerprint = 0;  ///< The sum of the meshes', so that a hash need not go over the cells.

    /// From the grid's coordinates to the body's, and back.
    [[nodiscard]] Vec2 mirrored(Vec2 point) const {
        return y_axis == YAxis::Down ? point : Vec2{point.x, grid.origin().y - (point.y - grid.origin().y)};
    }
    [[nodiscard]] Aabb mirrored(const Aabb& box) const {
        const Vec2 a = mirrored(box.min), b = mirrored(box.max);
        return {minimum(a, b), maximum(a, b)};
    }

    /// What the collider of a kind is made with.
    [[nodiscard]] ColliderDef def_of(TileId id) const;
    /// The reverse: has the kind say whatever it takes for def_of to give this.
    void adopt(TileId id, const ColliderDef& def);

    /// Of the tiles of a kind, the nearest to a point in the body's frame, within a cell's length.
    [[nodiscard]] std::optional<TileCell> nearest_cell(TileId id, Vec2 point) const;
    /// Of a kind, or of any if it is 0. The point is in the body's frame.
    [[nodiscard]] bool contains(TileId id, Vec2 point) const;

    /// Calls visit(mesh) for each that may reach into a box in the body's frame.
    template <class Visit>
    void for_each_mesh_near(const Aabb& box, Visit visit) const {
        const TileRect cells = grid.cells_near(expanded(mirrored(box), 0.5f * grid.tile_size().y));
        for_each_chunk(meshes, cells, [&](int, int, const TileMesh& mesh) { visit(mesh); });
    }

    /// Calls visit(x, y, chunk) for each that has some of these cells, which must lie in the grid.
    template <class Chunk, class Visit>
    static void for_each_chunk(const ChunkTable<Chunk>& table, TileRect cells, Visit visit) {
        if (cells.columns == 0 || cells.rows == 0) return;
        table.for_each(cells.column / chunk_side, cells.row / chunk_side,
                       (cells.column + cells.columns - 1) / chunk_side, (cells.row + cells.rows - 1) / chunk_side,
                       [&](int x, int y, const Chunk& chunk) {
                           visit(x, y, chunk);
                           return true;
                       });
    }
};

/// The bounds of a box once it is turned and shifted.
[[nodiscard]] inline Aabb transformed_bounds(const Aabb& box, const Transform& frame) {
    const std::array corners{Corner{box.min}, Corner{{box.max.x, box.min.y}}, Corner{box.max},
                             Corner{{box.min.x, box.max.y}}};
    return bounds(Piece{corners}, frame);
}

/// Fills `mesh`, whose storage is reused, for the chunk at (x, y). Its parts have no pieces yet.
void make_mesh(const TileRecord& tiles, int x, int y, TileMesh& mesh);

}  // namespace rigid::inline v1::detail
