#include <rigid/collision/distance.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/model/tile_mesh.hpp>

#include <algorithm>
#include <bit>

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
        : grid_(tiles.grid), size_(grid_.tile_size()), down_(tiles.y_axis == YAxis::Down ? 1.f : -1.f), mesh_(mesh) {
        std::copy(chunk.cells.begin(), chunk.cells.end(), cells_.begin() + side);
        for (int i = 0; i <= chunk_side; ++i) {
            lines_[static_cast<std::size_t>(i)] = {
                grid_.origin().x + static_cast<float>(x * chunk_side + i) * size_.x,
                grid_.origin().y + down_ * (static_cast<float>(y * chunk_side + i) * size_.y)};
        }
    }

    void run() {
        for (std::size_t row = 0; row < side; ++row) walk(row);
        for (std::size_t row = 0; row < side; ++row) {
            while (rows_[row].open != 0) {
                const auto column = static_cast<std::size_t>(std::countr_zero(rows_[row].open));
                if (const TileId id = cells_[(row + 1) * side + column]; id != form_.id) take_form(id);
                TilePart::Key key = claim_block(column, row);
                for (const Piece& piece : form_.pieces) {
                    add(key, piece);
                    ++key.number;
                }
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

    /// A bit for each column.
    struct Row {
        std::uint32_t open = 0;  ///< It has a tile that no block has claimed.
        std::uint32_t like_left = 0, like_above = 0;
    };

    void walk(std::size_t row) {
        // Sixteen bits wide and without branches, which compilers turn into a few vector instructions.
        static constexpr std::array<std::uint16_t, side> bit{1,   2,   4,    8,    16,   32,   64,    128,
                                                             256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        const auto equal = [](const TileId* a, const TileId* b) {
            std::uint16_t bits = 0;
            for (std::size_t i = 0; i < side; ++i)
                bits |= static_cast<std::uint16_t>(bit[i] & (a[i] == b[i] ? 0xffff : 0));
            return std::uint32_t{bits};
        };
        const TileId* cells = &cells_[(row + 1) * side];
        rows_[row] = {equal(cells, cells_.data()) ^ 0xffffu, equal(cells, cells - 1), equal(cells, cells - side)};
    }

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

    TilePart::Key claim_block(std::size_t column, std::size_t row) {
        const std::uint32_t onward = form_.joins_across ? (rows_[row].open & rows_[row].like_left) >> (column + 1) : 0;
        const int columns = 1 + std::countr_one(onward);
        const auto run = static_cast<std::uint32_t>(((std::uint64_t{1} << columns) - 1) << column);
        std::size_t end = row;
        do {
            rows_[end++].open &= ~run;
        } while (form_.joins_down && (rows_[end].open & rows_[end].like_above & run) == run);
        return {static_cast<std::uint8_t>(row * side + column), static_cast<std::uint8_t>(columns),
                static_cast<std::uint8_t>(end - row), form_.id};
    }

    void add(const TilePart::Key& key, const Piece& piece) {
        const std::size_t count = piece.corners.size(), first = mesh_.corners.size();
        mesh_.parts.push_back({key, static_cast<Index>(first), static_cast<std::uint16_t>(count), piece.radius});

        const std::size_t column = key.slot % side, row = key.slot / side;
        const Vec2 start{lines_[column].x, lines_[row].y},
            end{lines_[column + key.columns].x, lines_[row + key.rows].y};
        mesh_.corners.resize(first + padded_corner_count(count));
        const std::span<Corner> corners = std::span(mesh_.corners).subspan(first);
        const Vec2 size = size_;
        const float down = down_;
        // A point on the cell's right or bottom edge goes to that of the block, exactly where its neighbours begin.
        const auto placed = [&](Vec2 point, Vec2 normal) {
            return Corner{
                {point.x == size.x ? end.x : start.x + point.x, point.y == size.y ? end.y : start.y + down * point.y},
                {normal.x, down * normal.y}};
        };
        if (down > 0) {
            for (std::size_t k = 0; k < count; ++k)
                corners[k] = placed(piece.corners[k].point, piece.corners[k].normal);
        } else {  // A mirror image runs the other way round.
            for (std::size_t k = 0; k < count; ++k)
                corners[count - 1 - k] = placed(piece.corners[k].point, piece.corners[previous_index(k, count)].normal);
        }
        for (std::size_t k = count; k < corners.size(); ++k) corners[k] = corners[k - count];
    }

    const TileGrid& grid_;
    Vec2 size_;
    float down_;                                     ///< The way that rows run along y.
    std::array<TileId, (side + 1) * side> cells_{};  ///< Below a row of empty ones.
    std::array<Row, side + 1> rows_{};               ///< The last stays empty.
    std::array<Vec2, side + 1> lines_{};             ///< The edges of the columns, and of the rows.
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
    const TileChunk* chunk = chunks_of(tiles.grid).find(x, y);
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
