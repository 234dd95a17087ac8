// The tiles of a layer near an area or along a path, as Minkowski sums.
#pragma once

#include <rigid/engine/arcade/model.hpp>

namespace rigid::inline v1::detail::arcade_engine {

struct PlacedTile {
    Ref ref;
    TileId id;
    DVec2 corner;
    const TileKind* kind;
    const TileGeometry* geometry;

    [[nodiscard]] Filter filter() const { return kind->filter.value_or(Filter{}); }
    [[nodiscard]] bool sensor() const { return kind->sensor.value_or(false); }
    [[nodiscard]] DAabb box() const { return to_double(geometry->bounds).moved(corner); }

    template <class Visit>
    void for_each_sum(const Primitive& subject, Visit visit) const {
        if (geometry->box) {
            const DAabb local = to_double(geometry->bounds);
            return visit(
                minkowski_sum({corner + 0.5 * (local.low + local.high), 0.5 * (local.high - local.low)}, subject));
        }
        for (const Piece& piece : geometry->pieces)
            visit(Minkowski{corner - subject.position, subject.half, subject.radius + to_double(piece.radius),
                            piece.corners});
    }
};

/// What the tiles of some cells can cover.
[[nodiscard]] inline DAabb reach_of(const TileGrid& grid, TileRect cells) {
    const DVec2 size = to_double(grid.tile_size());
    const DVec2 first = to_double(grid.origin()) + DVec2{size.x * cells.column, size.y * cells.row};
    return to_double(grid.reach()).moved(first).swept({size.x * (cells.columns - 1), size.y * (cells.rows - 1)});
}

/// Visits each tile whose bounds meet the area.
template <class Visit>
void for_each_tile(const Layer& layer, const DAabb& area, Visit visit) {
    const TileGrid& grid = layer.map.grid();
    const DVec2 size = to_double(grid.tile_size()), origin = to_double(grid.origin());
    const DVec2 low = area.low - origin - to_double(grid.reach().max),
                high = area.high - origin - to_double(grid.reach().min);
    constexpr double spare = 1e-6;  // So that rounding loses no tile that only touches.
    const int left = -cell_index(spare - low.x / size.x), right = cell_index(spare + high.x / size.x);
    const int top = -cell_index(spare - low.y / size.y), bottom = cell_index(spare + high.y / size.y);
    grid.for_each({left, top, right - left + 1, bottom - top + 1}, [&](int column, int row, TileId id) {
        const PlacedTile tile{{Kind::Tile, layer.id, row, column},
                              id,
                              origin + DVec2{size.x * column, size.y * row},
                              &grid.kind(id),
                              &grid.geometry(id)};
        if (!tile.geometry->pieces.empty() && tile.box().meets(area)) visit(tile);
        return true;
    });
}

/// Visits at least the tiles that a moving box meets by the time `limit`, some more than once. The visitor may lower
/// the limit. A long path is taken in stretches, so the cost follows its length and not the area that it spans.
template <class Visit>
void for_each_tile_along(const Layer& layer, const DAabb& start, DVec2 motion, const double& limit, Visit visit) {
    const TileGrid& grid = layer.map.grid();
    const double stretch = 4 * longer_side(to_double(grid.tile_size())) + longer_side(start.high - start.low);
    if (longer_side(motion) <= stretch) return for_each_tile(layer, start.swept(motion), visit);

    const DAabb whole = reach_of(grid, grid.cells()).grown(stretch);
    const DVec2 offset = 0.5 * (whole.low + whole.high - start.low - start.high), half = 0.5 * (whole.high - whole.low);
    const std::optional<Entry> in = enter_box(offset, half, motion), out = enter_box(offset, half, -motion);
    if (!in || !out) return;
    const double first = maximum(in->time, 0.0), last = minimum(-out->time, 1.0), step = stretch / longer_side(motion);
    for (std::int64_t i = 0;; ++i) {
        const double time = first + step * static_cast<double>(i);
        if (time > last || (i > 0 && time > limit)) return;
        const DAabb part = start.moved(time * motion).swept(minimum(step, 1 - time) * motion);
        for_each_tile(layer, part.grown(stretch * 1e-6), visit);
    }
}

}  // namespace rigid::inline v1::detail::arcade_engine
