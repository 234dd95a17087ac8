// A grid's cells and kinds.
#include <rigid/geometry/tile_grid.hpp>

#include <fmt/format.h>

#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/geometry/tile_checks.hpp>
#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <tuple>

namespace rigid::inline v1 {

using detail::Call;
using detail::chunk_side;
using detail::TileChunk;

namespace {

/// An edge that is filled less than this is empty. So thin a sliver has no usable normals.
constexpr float min_edge_height = 1e-4f;

std::vector<Shape> shapes_from_heights(const TileKind& kind, Vec2 cell) {
    const float base = kind.ceiling ? 0 : cell.y;
    const auto level_of = [&](float height) { return (kind.ceiling ? height : 1 - height) * cell.y; };
    std::vector<Vec2> outline{{0, base}, {cell.x, base}};
    if (kind.right >= min_edge_height) outline.push_back({cell.x, level_of(kind.right)});
    if (kind.left >= min_edge_height) outline.push_back({0, level_of(kind.left)});
    if (outline.size() < 3) return {};
    if (!kind.ceiling) std::reverse(outline.begin(), outline.end());
    return {detail::make_shape(ShapeKind::Hull, 0, outline, std::array{Points(outline)})};
}

bool is_upright_box(const Piece& piece, const Aabb& box) {
    return piece.radius == 0 && piece.corners.size() == 4 &&
           std::all_of(piece.corners.begin(), piece.corners.end(), [&](const Corner& corner) {
               const auto [x, y] = corner.point;
               return (x == box.min.x || x == box.max.x) && (y == box.min.y || y == box.max.y);
           });
}

TileGeometry geometry_of(const TileKind& kind, Vec2 cell) {
    TileGeometry made{.shapes = kind.shapes.empty() ? shapes_from_heights(kind, cell) : kind.shapes};
    if (made.shapes.empty()) return made;
    made.bounds = made.shapes[0].bounds();
    for (const Shape& shape : made.shapes) {
        made.pieces.insert(made.pieces.end(), shape.pieces().begin(), shape.pieces().end());
        made.bounds = merged(made.bounds, shape.bounds());
    }
    made.box = made.pieces.size() == 1 && is_upright_box(made.pieces[0], made.bounds);
    made.full = made.box && made.bounds == Aabb{{}, cell};
    return made;
}

/// The part of a run of cells that lies from 0 to `limit`: where it starts, and its length.
std::pair<int, int> clipped_run(int first, int length, int limit) {
    const auto end = static_cast<int>(clamp<std::int64_t>(std::int64_t{first} + length, 0, limit));
    const int start = clamp(first, 0, limit);
    return {start, maximum(end - start, 0)};
}

}  // namespace

bool TileKind::operator==(const TileKind& other) const {
    const auto same = [](std::optional<float> a, std::optional<float> b) { return a && b ? *a == *b : !a && !b; };
    const auto rest = [](const TileKind& of) {
        return std::tie(of.ceiling, of.shapes, of.one_way, of.filter, of.sensor, of.events, of.user_data);
    };
    return left == other.left && right == other.right && same(friction, other.friction) &&
           same(restitution, other.restitution) && same(rolling_resistance, other.rolling_resistance) &&
           same(surface_speed, other.surface_speed) && rest(*this) == rest(other);
}

TileGrid::TileGrid(int columns, int rows, Vec2 tile_size, Vec2 origin)
    : columns_(columns),
      rows_(rows),
      tile_size_(tile_size),
      origin_(origin),
      reach_{{}, tile_size},
      chunks_(maximum(columns, 1) / chunk_side) {
    check_grid(Call{"TileMap"}, columns, rows, tile_size, origin);
}

void TileGrid::set_origin(Vec2 origin) {
    check_grid(Call{"TileMap::set_origin"}, columns_, rows_, tile_size_, origin);
    origin_ = origin;
}

void TileGrid::put(int column, int row, TileId id) {
    if (at(column, row) == id) return;
    TileChunk& chunk = chunks_.edit(column / chunk_side, row / chunk_side);
    const TileId old = std::exchange(chunk.cells[TileChunk::slot_of(column, row)], id);
    chunk.filled += (id != 0 ? 1 : 0) - (old != 0 ? 1 : 0);
    if (chunk.filled == 0) chunks_.erase(column / chunk_side, row / chunk_side);
}

void TileGrid::set(int column, int row, TileId id) {
    const Call call{"TileMap::set"};
    check_cell(call, *this, column, row);
    check_id(call, *this, id);
    put(column, row, id);
}

void TileGrid::fill(TileRect area, TileId id) {
    check_fill(Call{"TileMap::fill"}, *this, area, id);
    area = clipped(area);
    if (id == 0) {  // In time for the tiles that there are, however large the area.
        TileGrid{*this}.for_each(area, [this](int column, int row, TileId) {
            put(column, row, 0);
            return true;
        });
        return;
    }
    for (int row = area.row; row < area.row + area.rows; ++row) {
        for (int column = area.column; column < area.column + area.columns; ++column) put(column, row, id);
    }
}

TileRect TileGrid::clipped(TileRect area) const {
    const auto [column, columns] = clipped_run(area.column, area.columns, columns_);
    const auto [row, rows] = clipped_run(area.row, area.rows, rows_);
    return columns > 0 && rows > 0 ? TileRect{column, row, columns, rows} : TileRect{};
}

const TileGrid::Entry& TileGrid::missing_entry(TileId id) {
    static const Entry empty{.kind = {.left = 0, .right = 0}};
    if (id == 0) return empty;
    Call{"TileMap::kind"}.fail(ErrorCode::InvalidArgument, fmt::format("the tile is {}; the map has no such kind", id));
}

std::vector<TileGrid::Entry>& TileGrid::own_palette() {
    if (!palette_) palette_ = std::make_shared<std::vector<Entry>>(1, missing_entry(0));
    if (palette_.use_count() > 1) palette_ = std::make_shared<std::vector<Entry>>(*palette_);
    return *palette_;
}

TileId TileGrid::add_kind(const TileKind& kind) {
    const int id = kind_count();
    check_kind(Call{"TileMap::add_kind"}, *this, id, kind);
    Entry added{kind, geometry_of(kind, tile_size_)};
    reach_ = merged(reach_, added.geometry.bounds);
    own_palette().push_back(std::move(added));
    return static_cast<TileId>(id);
}

void TileGrid::set_kind(TileId id, const TileKind& kind) {
    const Call call{"TileMap::set_kind"};
    check_id(call, *this, id);
    check_kind(call, *this, id, kind);
    Entry changed{kind, geometry_of(kind, tile_size_)};
    own_palette()[id] = std::move(changed);
    reach_ = {{}, tile_size_};
    for (const Entry& each : *palette_) reach_ = merged(reach_, each.geometry.bounds);
}

bool TileGrid::operator==(const TileGrid& other) const {
    if (cells() != other.cells() || tile_size_ != other.tile_size_ || origin_ != other.origin_ ||
        kind_count() != other.kind_count())
        return false;
    for (int id = 1; id < kind_count() && palette_ != other.palette_; ++id) {
        if (kind(static_cast<TileId>(id)) != other.kind(static_cast<TileId>(id))) return false;
    }
    const auto is_within = [this](const TileGrid& part, const TileGrid& whole) {
        return part.chunks_.for_each(0, 0, columns_ / chunk_side, rows_ / chunk_side,
                                     [&](int x, int y, const TileChunk& chunk) {
                                         const TileChunk* twin = whole.chunks_.find(x, y);
                                         return twin == &chunk || (twin != nullptr && twin->cells == chunk.cells);
                                     });
    };
    return is_within(*this, other) && is_within(other, *this);
}

}  // namespace rigid::inline v1
