#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/geometry/tile_checks.hpp>
#include <rigid/fields.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {
namespace {

constexpr float min_tile_size = 1e-4f;

void exceed_limit(const Call& call, std::string_view problem) {
    if (call.noted == nullptr) call.fail(ErrorCode::LimitExceeded, problem);
    call.complain(problem);
}

void check_grid_side(const Call& call, std::string_view field, int cells) {
    if (cells >= 0 && cells <= max_grid_side) return;
    const std::string problem = fmt::format("{} is {}; it must be from 0 to {}", field, cells, max_grid_side);
    cells < 0 ? call.complain(problem) : exceed_limit(call, problem);
}

}  // namespace

void check_grid(const Call& call, int columns, int rows, Vec2 tile_size, Vec2 origin) {
    check_grid_side(call, "columns", columns);
    check_grid_side(call, "rows", rows);
    call.within("tile_size.x", tile_size.x, min_tile_size, max_coordinate);
    call.within("tile_size.y", tile_size.y, min_tile_size, max_coordinate);
    call.position("origin", origin);
    call.position("the far corner",
                  origin + Vec2{static_cast<float>(columns) * tile_size.x, static_cast<float>(rows) * tile_size.y});
}

void check_cell(const Call& call, const TileGrid& grid, int column, int row) {
    if (grid.has_cell(column, row)) return;
    call.fail(ErrorCode::InvalidArgument, fmt::format("column {}, row {} is outside the {} columns and {} rows", column,
                                                      row, grid.columns(), grid.rows()));
}

void check_area(const Call& call, TileRect area) {
    if (area.columns >= 0 && area.rows >= 0) return;
    call.fail(ErrorCode::InvalidArgument,
              fmt::format("the area has {} columns and {} rows; neither may be negative", area.columns, area.rows));
}

void check_id(const Call& call, const TileGrid& grid, TileId id) {
    if (id < grid.kind_count()) return;
    call.fail(ErrorCode::InvalidArgument,
              fmt::format("the tile is {}; the map has kinds 0 to {}", id, grid.kind_count() - 1));
}

void check_fill(const Call& call, const TileGrid& grid, TileRect area, TileId id) {
    check_area(call, area);
    check_id(call, grid, id);
    area = grid.clipped(area);
    if (id == 0 || std::int64_t{area.columns} * area.rows <= max_fill_cells) return;
    exceed_limit(call, fmt::format("the area has {} by {} cells; at most {} can be filled at once", area.columns,
                                   area.rows, max_fill_cells));
}

void check_kind(const Call& call, const TileGrid& grid, int id, const TileKind& kind) {
    call.require(id != 0, "the tile is the empty one, which cannot be changed");
    if (id >= max_tile_kinds) exceed_limit(call, fmt::format("a map has at most {} kinds", max_tile_kinds));
    check_fields(call, kind);

    for (std::size_t i = 0; i < kind.shapes.size(); ++i) {
        if (kind.shapes[i].kind() == ShapeKind::TileGrid)
            call.complain(fmt::format("shape {} is itself a tile grid", i));
        if (!overhangs_too_far(kind.shapes[i], grid.tile_size())) continue;
        exceed_limit(call, fmt::format("shape {} reaches more than {} cells beyond its own", i, max_tile_overhang));
    }
}

bool overhangs_too_far(const Shape& shape, Vec2 tile_size) {
    const Vec2 room = static_cast<float>(max_tile_overhang) * tile_size;
    return !contains(Aabb{-room, tile_size + room}, shape.bounds());
}

std::uint64_t most_pieces_in(const TileGrid& grid) {
    bool some_have_several = false;
    for (int id = 1; id < grid.kind_count(); ++id)
        some_have_several = some_have_several || grid.geometry(static_cast<TileId>(id)).pieces.size() > 1;
    std::uint64_t pieces = 0;
    const auto count = [&](int /*x*/, int /*y*/, const TileChunk& chunk) {
        if (!some_have_several) pieces += static_cast<std::uint64_t>(chunk.filled);
        for (std::size_t i = 0; some_have_several && i < chunk.cells.size(); ++i)
            pieces += grid.geometry(chunk.cells[i]).pieces.size();
        return true;
    };
    chunks_of(grid).for_each(0, 0, grid.columns() / chunk_side, grid.rows() / chunk_side, count);
    return pieces;
}

}  // namespace rigid::inline v1::detail
