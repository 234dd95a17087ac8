// Shapes and tile grids in a snapshot's bytes. The readers never raise: they give nothing, and leave the reason in
// `in`.
#pragma once

#include <rigid/detail/bytes.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <optional>

namespace rigid::inline v1::detail {

/// With its pieces and their normals, so that it collides to the same bits, and whatever a later release would cut it
/// into. Not for ShapeKind::TileGrid.
void write_shape(ByteWriter& out, const Shape& shape);
[[nodiscard]] std::optional<Shape> read_shape(ByteReader& in);

/// Takes room for the blocks of cells that hold anything.
void write_grid(ByteWriter& out, const TileGrid& grid);
[[nodiscard]] std::optional<TileGrid> read_grid(ByteReader& in);

}  // namespace rigid::inline v1::detail
