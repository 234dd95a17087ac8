// The pieces of a collider that lie about a region.
#pragma once

#include <rigid/collision/placed.hpp>
#include <rigid/tile_body.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace rigid::inline v1::detail::character {

/// The piece with y negated. Its corners are appended to `storage`.
inline Piece mirrored(const Piece& piece, std::vector<Corner>& storage) {
    const std::size_t count = piece.corners.size();
    for (std::size_t i = count; i-- > 0;) {
        const Vec2 point = piece.corners[i].point, normal = piece.corners[previous_index(i, count)].normal;
        storage.push_back({{point.x, -point.y}, {normal.x, -normal.y}});
    }
    return {std::span<const Corner>(storage).last(count), piece.radius};
}

/// Goes by cells, since the shape of a tile collider is that of the whole map.
template <class Visit>
void for_each_tile_piece(TileBody tiles, Collider collider, const Aabb& region, std::vector<Corner>& storage,
                         Visit visit) {
    const TileGrid grid = tiles.grid();
    const TileId kind = tiles.kind_of(collider);
    const Transform frame = tiles.transform();
    const bool y_up = tiles.y_axis() == YAxis::Up;
    // Between the grid's coordinates and the body's, either way.
    const auto flipped = [&](Vec2 at) { return y_up ? Vec2{at.x, grid.origin().y - (at.y - grid.origin().y)} : at; };

    std::array<Corner, 4> outline{
        {{region.min}, {{region.max.x, region.min.y}}, {region.max}, {{region.min.x, region.max.y}}}};
    for (Corner& corner : outline) corner.point = flipped(untransform_point(frame, corner.point));

    grid.for_each(grid.cells_near(bounds(Piece{outline})), [&](int column, int row, TileId id) {
        if (id != kind) return true;
        const Transform cell{transform_point(frame, flipped(grid.cell_bounds(column, row).min)), frame.rotation};
        for (const Piece& piece : grid.geometry(id).pieces)
            visit(Placed{y_up ? mirrored(piece, storage) : piece, cell});
        return true;
    });
}

/// Visits at least those that touch the region. They point into the world, or into `storage` until that grows.
template <class Visit>
void for_each_piece(Collider collider, const Transform& frame, const Aabb& region, std::vector<Corner>& storage,
                    Visit visit) {
    if (const TileBody tiles{collider.body()}) return for_each_tile_piece(tiles, collider, region, storage, visit);
    const Shape shape = collider.shape();
    for (const Piece& piece : shape.pieces()) visit(Placed{piece, frame});
}

}  // namespace rigid::inline v1::detail::character
