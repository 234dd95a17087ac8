#include <rigid/detail/tile_call_checks.hpp>

#include "geometry/tile_checks.hpp"

namespace rigid::inline v1::detail {

void check_tile_cell(std::string_view call, const TileGrid& grid, int column, int row) {
    check_cell({call}, grid, column, row);
}

void check_tile_id(std::string_view call, const TileGrid& grid, TileId id) { check_id({call}, grid, id); }

void check_tile_fill(std::string_view call, const TileGrid& grid, TileRect area, TileId id) {
    check_area({call}, area);
    check_id({call}, grid, id);
}

void check_tile_kind(std::string_view call, const TileGrid& grid, int id, const TileKind& kind) {
    check_kind({call}, grid, id, kind);
}

void check_tile_vector(std::string_view call, std::string_view field, Vec2 value) { Call{call}.finite(field, value); }

void check_tile_query(std::string_view call, const Aabb& area) { Call{call}.box("the area", area); }

void check_tile_query(std::string_view call, Vec2 center, float radius) {
    check_tile_vector(call, "the point", center);
    Call{call}.not_negative("radius", radius);
}

}  // namespace rigid::inline v1::detail
