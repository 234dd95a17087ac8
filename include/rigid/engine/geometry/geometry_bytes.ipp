#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/geometry/tile_checks.hpp>
#include <rigid/fields.hpp>

#include <algorithm>
#include <vector>

namespace rigid::inline v1::detail {
namespace {

// ---- Shapes ----

constexpr std::uint8_t holes_flag = 0x80;  ///< Beside the kind.

struct StoredShape {
    ShapeKind kind = ShapeKind::Circle;
    float radius = 0;
    std::vector<Vec2> outline{};
    std::vector<std::vector<Corner>> parts{};  ///< The ghosts come last.
    std::size_t solid_count = 0;
    std::vector<std::vector<Vec2>> holes{};
};

void write_ring(ByteWriter& out, Points ring) {
    out.count(ring.size());
    for (const Vec2 point : ring) out.write(point);
}

void read_ring(ByteReader& in, std::vector<Vec2>& ring) {
    ring.resize(in.count(8));
    for (Vec2& point : ring) in.read(point);
}

void write_pieces(ByteWriter& out, std::span<const Piece> pieces) {
    out.count(pieces.size());
    for (const Piece& piece : pieces) {
        out.count(piece.corners.size());
        for (const Corner& corner : piece.corners) out.write(corner.point, corner.normal);
    }
}

void read_pieces(ByteReader& in, std::vector<std::vector<Corner>>& parts) {
    for (std::size_t left = in.count(20); left > 0 && in.ok(); --left) {
        for (Corner& corner : parts.emplace_back(in.count(16))) in.read(corner.point, corner.normal);
    }
}

bool has_parts_of_its_kind(const StoredShape& shape) {
    const std::size_t points = corner_count(shape.outline, shape.holes), solid = shape.solid_count,
                      ghosts = shape.parts.size() - solid;
    const auto parts_have = [&](std::size_t fewest, std::size_t most) {
        return std::all_of(shape.parts.begin(), shape.parts.end(),
                           [&](const auto& part) { return part.size() >= fewest && part.size() <= most; });
    };
    if (!shape.holes.empty() && (shape.kind != ShapeKind::Polygon || shape.outline.size() < 3 || solid < 2))
        return false;
    const bool whole = solid == 1 && ghosts == 0 && parts_have(points, points);
    switch (shape.kind) {
        case ShapeKind::Circle: return whole && points == 1 && shape.radius > 0;
        case ShapeKind::Capsule: return whole && points == 2 && shape.radius > 0;
        case ShapeKind::Segment: return whole && points == 2 && shape.radius == 0;
        case ShapeKind::Hull: return whole && points >= 3 && points <= max_hull_corners;
        case ShapeKind::Polygon:
            return solid >= 1 && ghosts == 0 && points >= 3 && points <= max_polygon_corners && parts_have(3, points);
        case ShapeKind::Chain: return solid >= 1 && points == solid + 1 && ghosts <= 2 && parts_have(2, 2);
        case ShapeKind::Loop: return solid >= 3 && points == solid && ghosts == 0 && parts_have(2, 2);
        default: return false;
    }
}

bool is_sound_shape(const StoredShape& shape) {
    if (!has_parts_of_its_kind(shape) || shape.radius < 0 || shape.radius > max_coordinate) return false;
    if (shape.radius > 0 && rounding_error({}, shape.outline)) return false;
    const Aabb everywhere = expanded({}, max_coordinate);
    Aabb area{shape.outline[0], shape.outline[0]};
    for (const Vec2 point : shape.outline) area = merged(area, point);
    for (const Points hole : shape.holes) {
        const auto is_within = [&](Vec2 point) { return contains(area, point); };
        if (hole.size() < 3 || !std::all_of(hole.begin(), hole.end(), is_within)) return false;
    }
    for (std::size_t i = 0; i < shape.parts.size(); ++i) {
        if (!is_sound_piece(shape.parts[i])) return false;
        if (!contains(i < shape.solid_count ? area : everywhere, bounds(Piece{shape.parts[i]}))) return false;
    }
    return contains(everywhere, area);
}

// ---- Grids ----

template <class Kind, class Transfer>
void transfer_kind(Kind& kind, Transfer transfer) {
    for_each_field<TileKind>([&]<class AnyField>(const AnyField& field) {
        if constexpr (!std::is_same_v<typename AnyField::Type, std::vector<Shape>>) transfer(kind.*field.member);
    });
}

void read_tile_kind(ByteReader& in, TileGrid& grid) {
    TileKind kind;
    transfer_kind(kind, [&](auto&... fields) { in.read(fields...); });
    for (std::size_t left = in.count(16); left > 0 && in.ok(); --left) {
        if (const std::optional<Shape> shape = read_shape(in)) kind.shapes.push_back(*shape);
    }
    std::string problem;
    check_kind(Call{"a kind of tile", &problem}, grid, grid.kind_count(), kind);
    if (in.require(problem.empty(), problem)) grid.add_kind(kind);
}

/// As runs of equal cells: each is its length less one, and the kind.
void write_cells(ByteWriter& out, const TileChunk& chunk) {
    for (std::size_t first = 0, end = 0; first < chunk.cells.size(); first = end) {
        while (end < chunk.cells.size() && chunk.cells[end] == chunk.cells[first]) ++end;
        out.write(static_cast<std::uint8_t>(end - first - 1), chunk.cells[first]);
    }
}

void read_cells(ByteReader& in, TileGrid& grid) {
    const int left = in.next<std::uint16_t>() * chunk_side, top = in.next<std::uint16_t>() * chunk_side;
    for (int cell = 0; cell < chunk_side * chunk_side;) {
        const int end = cell + in.next<std::uint8_t>() + 1;
        const auto id = in.next<TileId>();
        in.require(end <= chunk_side * chunk_side, "a run of tiles is too long");
        if (!in.require(id < grid.kind_count(), "a tile is of a kind that its map lacks")) return;
        for (; id != 0 && cell < end; ++cell) {
            const int column = left + cell % chunk_side, row = top + cell / chunk_side;
            if (!in.require(grid.has_cell(column, row), "a tile is outside its map")) return;
            grid.set(column, row, id);
        }
        cell = end;
    }
}

}  // namespace

void write_shape(ByteWriter& out, const Shape& shape) {
    const Holes holes = shape.holes();
    out.write(static_cast<std::uint8_t>(static_cast<int>(shape.kind()) + (holes.empty() ? 0 : holes_flag)),
              shape.radius());
    write_ring(out, shape.points());
    if (!holes.empty()) out.count(holes.size());
    for (const Points hole : holes) write_ring(out, hole);
    write_pieces(out, shape.pieces());
    write_pieces(out, shape.ghosts());
}

std::optional<Shape> read_shape(ByteReader& in) {
    const auto kind = in.next<std::uint8_t>();
    StoredShape stored{static_cast<ShapeKind>(kind % holes_flag), in.next<float>()};
    read_ring(in, stored.outline);
    for (std::size_t left = kind >= holes_flag ? in.count(28) : 0; left > 0 && in.ok(); --left)
        read_ring(in, stored.holes.emplace_back());
    read_pieces(in, stored.parts);
    stored.solid_count = stored.parts.size();
    read_pieces(in, stored.parts);
    if (!in.ok() || !in.require(is_sound_shape(stored), "a shape is malformed")) return std::nullopt;
    std::vector<Piece> parts;
    parts.reserve(stored.parts.size());
    for (const std::vector<Corner>& corners : stored.parts) parts.push_back({corners, stored.radius});
    return make_shape(stored.kind, stored.radius, stored.outline, parts, parts.size() - stored.solid_count,
                      stored.holes);
}

void write_grid(ByteWriter& out, const TileGrid& grid) {
    static_assert(chunk_side == 16, "the format has blocks of 16 by 16 cells");
    out.write(grid.columns(), grid.rows(), grid.tile_size(), grid.origin());
    out.count(static_cast<std::size_t>(grid.kind_count() - 1));
    for (int id = 1; id < grid.kind_count(); ++id) {
        const TileKind& kind = grid.kind(static_cast<TileId>(id));
        transfer_kind(kind, [&](const auto&... fields) { out.write(fields...); });
        out.count(kind.shapes.size());
        for (const Shape& shape : kind.shapes) write_shape(out, shape);
    }
    ByteWriter blocks;
    std::size_t count = 0;
    chunks_of(grid).for_each(0, 0, grid.columns() / chunk_side, grid.rows() / chunk_side,
                             [&](int x, int y, const TileChunk& chunk) {
                                 blocks.write(static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y));
                                 write_cells(blocks, chunk);
                                 return ++count > 0;
                             });
    out.count(count);
    out.append(blocks.bytes());
}

std::optional<TileGrid> read_grid(ByteReader& in) {
    int columns = 0, rows = 0;
    Vec2 tile_size, origin;
    in.read(columns, rows, tile_size, origin);
    std::string problem;
    check_grid(Call{"a tile map", &problem}, columns, rows, tile_size, origin);
    if (!in.require(problem.empty(), problem)) return std::nullopt;

    TileGrid grid{columns, rows, tile_size, origin};
    for (std::size_t left = in.count(22); left > 0 && in.ok(); --left) read_tile_kind(in, grid);
    for (std::size_t left = in.count(7); left > 0 && in.ok(); --left) read_cells(in, grid);
    return in.ok() ? std::optional(std::move(grid)) : std::nullopt;
}

}  // namespace rigid::inline v1::detail
