#include "model/tile_mesh.hpp"

#include <rigid/collision/distance.hpp>

#include "geometry/shape_data.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// A one-way tile is its top edge alone, so that each of a stack of them can be landed on. In cell coordinates.
std::optional<std::array<Corner, 2>> one_way_edge(const TileGrid& grid, TileId id) {
    const TileKind& kind = grid.kind(id);
    const TileGeometry& geometry = grid.geometry(id);
    if (!kind.one_way || geometry.pieces.empty() || (!kind.shapes.empty() && !geometry.full)) return std::nullopt;
    const auto level_of = [&](float height) {
        return kind.ceiling || geometry.full ? 0 : (1 - height) * grid.tile_size().y;
    };
    std::array edge{Corner{{0, level_of(kind.left)}}, Corner{{grid.tile_size().x, level_of(kind.right)}}};
    set_normals(edge);
    return edge;
}

std::uint64_t fingerprint_of(int x, int y, const TileChunk& chunk) {
    std::uint64_t sum = static_cast<std::uint64_t>(y) << 32 | static_cast<std::uint64_t>(x);
    for (std::size_t slot = 0; slot < chunk.cells.size(); slot += 4) {
        std::uint64_t four = 0;
        for (std::size_t i = 0; i < 4; ++i) four |= std::uint64_t{chunk.cells[slot + i]} << 16 * i;
        sum = (sum * 0x9e3779b97f4a7c15u + 1) ^ four;
        sum ^= sum >> 29;
    }
    return sum * 0x9e3779b97f4a7c15u;
}

/// Covers a chunk greedily: from each cell that is left, as far to the right as like tiles go, then as far down.
class Mesher {
public:
    Mesher(const TileRecord& tiles, int x, int y, const TileChunk& chunk, TileMesh& mesh)
        : grid_(tiles.grid),
          size_(grid_.tile_size()),
          down_(tiles.y_axis == YAxis::Down ? 1.f : -1.f),
          left_(chunk.cells),
          mesh_(mesh) {
        for (int i = 0; i <= chunk_side; ++i) {
            lines_[static_cast<std::size_t>(i)] = {
                grid_.origin().x + static_cast<float>(x * chunk_side + i) * size_.x,
                grid_.origin().y + down_ * (static_cast<float>(y * chunk_side + i) * size_.y)};
        }
    }

    void run() {
        for (std::size_t slot = 0; slot < left_.size(); ++slot) {
            if (left_[slot] == 0) continue;
            if (left_[slot] != form_.id) take_form(left_[slot]);
            TilePart::Key key = claim_block(slot);
            for (const Piece& piece : form_.pieces) {
                add(key, piece);
                ++key.number;
            }
        }
    }

private:
    static constexpr std::size_t side = chunk_side;

    struct Form {
        TileId id = 0;
        std::span<const Piece> pieces{};
        bool joins_across = false, joins_down = false;
    };

    void take_form(TileId id) {
        const TileGeometry& geometry = grid_.geometry(id);
        const Aabb& box = geometry.bounds;
        form_ = {id, geometry.pieces, geometry.box && box.min.x == 0 && box.max.x == size_.x,
                 geometry.box && box.min.y == 0 && box.max.y == size_.y};
        if (const auto edge = one_way_edge(grid_, id)) {
            edge_corners_ = *edge;
            edge_ = {edge_corners_};
            form_ = {id, {&edge_, 1}, edge_corners_[0].point.y == edge_corners_[1].point.y, false};
        }
    }

    TilePart::Key claim_block(std::size_t slot) {
        std::size_t columns = 1, rows = 1;
        while (form_.joins_across && slot % side + columns < side && left_[slot + columns] == form_.id) ++columns;
        const auto row_at = [&](std::size_t row) { return std::span(left_).subspan(slot + row * side, columns); };
        const auto is_alike = [&](std::span<const TileId> row) {
            return std::all_of(row.begin(), row.end(), [&](TileId id) { return id == form_.id; });
        };
        while (form_.joins_down && slot / side + rows < side && is_alike(row_at(rows))) ++rows;
        for (std::size_t row = 0; row < rows; ++row) {
            for (TileId& id : row_at(row)) id = 0;
        }
        return {static_cast<std::uint8_t>(slot), static_cast<std::uint8_t>(columns), static_cast<std::uint8_t>(rows),
                form_.id};
    }

    /// A point on the cell's right or bottom edge goes to that of the block, exactly where the neighbours begin.
    [[nodiscard]] Vec2 placed(const TilePart::Key& key, Vec2 local) const {
        const std::size_t column = key.slot % side, row = key.slot / side;
        return {local.x == size_.x ? lines_[column + key.columns].x : lines_[column].x + local.x,
                local.y == size_.y ? lines_[row + key.rows].y : lines_[row].y + down_ * local.y};
    }

    void add(const TilePart::Key& key, const Piece& piece) {
        const std::size_t count = piece.corners.size(), first = mesh_.corners.size();
        mesh_.parts.push_back({key, static_cast<Index>(first), static_cast<std::uint16_t>(count), piece.radius});
        for (std::size_t k = 0; k < count; ++k) {
            // A mirror image runs the other way round.
            const std::size_t corner = down_ > 0 ? k : count - 1 - k;
            const Vec2 normal = piece.corners[down_ > 0 ? corner : previous_index(corner, count)].normal;
            mesh_.corners.push_back({placed(key, piece.corners[corner].point), {normal.x, down_ * normal.y}});
        }
        for (std::size_t k = count; k < padded_corner_count(count); ++k)
            mesh_.corners.push_back(mesh_.corners[first + k - count]);
    }

    const TileGrid& grid_;
    Vec2 size_;
    float down_;  ///< The way that rows run along y.
    std::array<TileId, side * side> left_;
    std::array<Vec2, side + 1> lines_{};  ///< The edges of the columns, and of the rows.
    TileMesh& mesh_;
    Form form_{};
    std::array<Corner, 2> edge_corners_{};
    Piece edge_{};
};

/// Calls visit(member of TileKind, member of ColliderDef) for each setting that they share.
template <class Visit>
void for_each_material_field(Visit visit) {
    visit(&TileKind::friction, &ColliderDef::friction);
    visit(&TileKind::restitution, &ColliderDef::restitution);
    visit(&TileKind::rolling_resistance, &ColliderDef::rolling_resistance);
    visit(&TileKind::surface_speed, &ColliderDef::surface_speed);
    visit(&TileKind::filter, &ColliderDef::filter);
    visit(&TileKind::sensor, &ColliderDef::sensor);
    visit(&TileKind::events, &ColliderDef::events);
    visit(&TileKind::user_data, &ColliderDef::user_data);
}

}  // namespace

void make_mesh(const TileRecord& tiles, int x, int y, TileMesh& mesh) {
    mesh.parts.clear();
    mesh.corners.clear();
    const TileChunk* chunk = tiles.grid.chunks().find(x, y);
    mesh.fingerprint = chunk != nullptr ? fingerprint_of(x, y, *chunk) : 0;
    if (chunk != nullptr) Mesher{tiles, x, y, *chunk, mesh}.run();
}

ColliderDef TileRecord::def_of(TileId id) const {
    const TileKind& kind = grid.kind(id);
    ColliderDef def = defaults;
    for_each_material_field([&](auto own, auto field) { def.*field = (kind.*own).value_or(def.*field); });
    if (!kind.one_way) return def;

    // A collider is solid within 60 degrees of its direction, which a steep slope's own face would not be.
    const auto edge = one_way_edge(grid, id);
    const Vec2 up = edge && (*edge)[0].normal.y > -0.6f ? (*edge)[0].normal : Vec2{0, -1};
    def.one_way = {up.x, y_axis == YAxis::Down ? up.y : -up.y};
    return def;
}

void TileRecord::adopt(TileId id, const ColliderDef& def) {
    TileKind kind = grid.kind(id);
    for_each_material_field([&](auto own, auto field) {
        if ((kind.*own).value_or(defaults.*field) != def.*field) kind.*own = def.*field;
    });
    grid.set_kind(id, kind);
}

std::optional<TileCell> TileRecord::nearest_cell(TileId id, Vec2 point) const {
    point = mirrored(point);
    const auto edge = one_way_edge(grid, id);
    const Piece line{edge ? std::span<const Corner>(*edge) : std::span<const Corner>()};
    const std::span<const Piece> pieces = edge ? std::span(&line, 1) : std::span(grid.geometry(id).pieces);

    std::optional<TileCell> nearest;
    float least = maximum(grid.tile_size().x, grid.tile_size().y);
    grid.for_each(grid.cells_near(point, least), [&](int column, int row, TileId there) {
        if (there != id) return true;
        for (const Piece& piece : pieces) {
            const float gap = separation(piece, {grid.cell_bounds(column, row).min, {}}, point).distance;
            if (gap >= least) continue;
            least = gap;
            nearest = {column, row};
        }
        return true;
    });
    return nearest;
}

bool TileRecord::contains(TileId id, Vec2 point) const {
    bool inside = false;
    for_each_mesh_near({point, point}, [&](const TileMesh& mesh) {
        inside = inside || std::any_of(mesh.parts.begin(), mesh.parts.end(), [&](const TilePart& part) {
                     return (id == 0 || part.key.id == id) && rigid::contains(mesh.piece(part), point);
                 });
    });
    return inside;
}

}  // namespace rigid::inline v1::detail
