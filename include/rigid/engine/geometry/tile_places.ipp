// Where a grid's cells lie, and which tiles an area or a ray meets.
#include <rigid/collision/distance.hpp>
#include <rigid/collision/raycast.hpp>
#include <rigid/engine/support/call.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <algorithm>
#include <tuple>

namespace rigid::inline v1 {
namespace {

float cell_edge(float origin, float size, std::int64_t index) { return origin + static_cast<float>(index) * size; }

/// Agrees with cell_edge, which the quotient alone need not.
int cell_index(float origin, float size, float at) {
    constexpr float farthest = 1 << 30;
    const auto near_it = static_cast<int>(clamp((at - origin) / size, -farthest, farthest));
    if (at < cell_edge(origin, size, near_it)) return near_it - (at < cell_edge(origin, size, near_it - 1) ? 2 : 1);
    return near_it + (at >= cell_edge(origin, size, near_it + 1) ? 1 : 0);
}

/// A box of any size, down to a point, as a piece about its lower corner.
struct BoxProbe {
    explicit BoxProbe(Vec2 span) {
        for (const Vec2 point : {Vec2{}, Vec2{span.x, 0}, span, Vec2{0, span.y}}) {
            if (count == 0 || (point != corners[count - 1].point && point != Vec2{})) corners[count++].point = point;
        }
        set_normals(std::span(corners).first(count));
    }
    [[nodiscard]] Piece piece() const { return {std::span(corners).first(count)}; }

    std::array<Corner, 4> corners{};
    std::size_t count = 0;
};

bool comes_before(const GridHit& a, const GridHit& b) {
    if (a.fraction != b.fraction) return a.fraction < b.fraction;
    return std::tie(a.cell.row, a.cell.column) < std::tie(b.cell.row, b.cell.column);
}

std::optional<CastHit> cast_at_tile(const TileGeometry& tile, Vec2 corner, Vec2 from, Vec2 to) {
    std::optional<CastHit> nearest;
    for (const Shape& shape : tile.shapes) {
        const std::optional<CastHit> hit = raycast(shape, {corner, {}}, from, to);
        if (!hit && tile.shapes.size() > 1 && shape.contains(from - corner)) return std::nullopt;
        if (hit && (!nearest || hit->fraction < nearest->fraction)) nearest = hit;
    }
    return nearest;
}

/// The fractions between which a ray is in a box; the first is the greater if it never is.
std::pair<double, double> stretch_within(const Aabb& box, Vec2 from, Vec2 path) {
    double enter = 0, leave = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const auto start = static_cast<double>(from.*axis), run = static_cast<double>(path.*axis);
        const double low = static_cast<double>(box.min.*axis) - start,
                     high = static_cast<double>(box.max.*axis) - start;
        if (run == 0 && (low > 0 || high < 0)) return {1, 0};
        if (run == 0) continue;
        enter = maximum(enter, minimum(low / run, high / run));
        leave = minimum(leave, maximum(low / run, high / run));
    }
    return {enter, leave};
}

}  // namespace

Aabb TileGrid::bounds() const { return {origin_, cell_bounds(columns_, rows_).min}; }

Aabb TileGrid::cell_bounds(int column, int row) const {
    const auto corner = [&](std::int64_t step) {
        return Vec2{cell_edge(origin_.x, tile_size_.x, column + step), cell_edge(origin_.y, tile_size_.y, row + step)};
    };
    return {corner(0), corner(1)};
}

Vec2 TileGrid::cell_center(int column, int row) const { return center(cell_bounds(column, row)); }

TileCell TileGrid::cell_at(Vec2 point) const {
    detail::Call{"TileMap::cell_at"}.finite("the point", point);
    return {cell_index(origin_.x, tile_size_.x, point.x), cell_index(origin_.y, tile_size_.y, point.y)};
}

TileRect TileGrid::cells_near(const Aabb& area) const {
    const detail::Call call{"TileMap: a query"};
    call.require(is_finite(area.min) && is_finite(area.max), "the area is not finite");
    call.require(area.min.x <= area.max.x && area.min.y <= area.max.y, "the area's min is above its max");
    const auto run = [&](float Vec2::* axis, int limit) {
        const float origin = origin_.*axis, size = tile_size_.*axis;
        const float low = area.min.*axis - (reach_.max.*axis - size), high = area.max.*axis - reach_.min.*axis;
        int first = cell_index(origin, size, low);
        if (low == cell_edge(origin, size, first)) --first;  // It touches the cell before.
        first = clamp(first, 0, limit);
        return std::pair{first, clamp(cell_index(origin, size, high), -1, limit) - first + 1};
    };
    const auto [column, columns] = run(&Vec2::x, columns_);
    const auto [row, rows] = run(&Vec2::y, rows_);
    return clipped({column, row, columns, rows});
}

TileRect TileGrid::cells_near(Vec2 center, float radius) const {
    const detail::Call call{"TileMap: a query"};
    call.finite("the point", center);
    call.not_negative("radius", radius);
    return cells_near(expanded({center, center}, radius));
}

bool TileGrid::touches(TileCell cell, const Aabb& area) const {
    const TileGeometry& tile = geometry(at(cell.column, cell.row));
    const Aabb place = cell_bounds(cell.column, cell.row);
    const Aabb tight = tile.full ? place : translated(tile.bounds, place.min);
    if (tile.pieces.empty() || !overlaps(area, tight)) return false;
    if (tile.box || contains(area, tight)) return true;

    // Only the part about the tile matters, and the corners of a huge area would cost precision.
    const Aabb around = expanded(tight, tile_size_.x + tile_size_.y);
    const Aabb part{maximum(area.min, around.min), minimum(area.max, around.max)};
    if (part.min == part.max) return touches(cell, part.min, 0);
    const BoxProbe probe{size(part)};
    return std::any_of(tile.pieces.begin(), tile.pieces.end(), [&](const Piece& piece) {
        return overlaps(probe.piece(), {part.min - place.min, {}}, piece, {});
    });
}

bool TileGrid::touches(TileCell cell, Vec2 center, float radius) const {
    const TileGeometry& tile = geometry(at(cell.column, cell.row));
    const Aabb place = cell_bounds(cell.column, cell.row);
    if (tile.full) return distance_squared(center, clamp(center, place.min, place.max)) <= radius * radius;
    const Vec2 local = center - place.min;
    const auto holds = [&](const Shape& shape) { return shape.contains(local); };
    const auto reaches = [&](const Piece& piece) { return contains({piece.corners, piece.radius + radius}, local); };
    return std::any_of(tile.shapes.begin(), tile.shapes.end(), holds) ||
           (radius > 0 && std::any_of(tile.pieces.begin(), tile.pieces.end(), reaches));
}

// Goes stretch by stretch, each about two cells long, and casts at the tiles near each.
std::optional<GridHit> TileGrid::raycast(Vec2 from, Vec2 to, const std::optional<GridHit>& after) const {
    const detail::Call call{"TileMap::raycast"};
    call.finite("from", from);
    call.finite("to", to);
    const Vec2 path = to - from;
    if (path == Vec2{}) return std::nullopt;
    const Aabb all{origin_ + reach_.min, bounds().max + reach_.max};
    const float room =
        16 * detail::relative_rounding *
        (detail::taxicab_length(from) + detail::taxicab_length(all.min) + detail::taxicab_length(all.max));
    auto [start, leave] = stretch_within(expanded(all, room), from, path);
    const auto stride =
        2 / static_cast<double>(maximum(absolute(path.x) / tile_size_.x, absolute(path.y) / tile_size_.y));
    const double stretch = maximum(stride, static_cast<double>(room / detail::taxicab_length(path)));
    if (after) start = maximum(start, static_cast<double>(after->fraction) - stretch / 4);

    std::optional<GridHit> first;
    while (start <= leave && !(first && static_cast<double>(first->fraction) < start)) {
        const Vec2 a = from + static_cast<float>(start) * path;
        const Vec2 b = from + static_cast<float>(minimum(start + stretch, leave)) * path;
        for_each(cells_near(expanded({minimum(a, b), maximum(a, b)}, room)), [&](int column, int row, TileId id) {
            if (const auto found = cast_at_tile(geometry(id), cell_bounds(column, row).min, from, to)) {
                const GridHit hit{*found, {column, row}};
                if ((!after || comes_before(*after, hit)) && (!first || comes_before(hit, *first))) first = hit;
            }
            return true;
        });
        start += stretch;
    }
    return first;
}

}  // namespace rigid::inline v1
