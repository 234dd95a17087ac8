// A few kilobytes of map can stand for millions of pieces or contacts. This counts them before a world makes them.
#include <fmt/format.h>

#include <algorithm>

#include "io/map_parts.hpp"

namespace rigid::inline v1::io::detail {
namespace {

constexpr std::size_t most_pieces = std::size_t{1} << 21U;
constexpr std::size_t most_moving_overlaps = std::size_t{1} << 21U;  // Each becomes a contact.
constexpr std::size_t most_overlaps = std::size_t{1} << 28U;         // Each is looked at for a seam.

struct PieceBox {
    Aabb box{};
    const ObjectBody* mover = nullptr;  ///< Its body, unless that is static.
};

/// Whether a block of cells takes in the next one, as it does in a world if their tiles are boxes that meet.
bool merges(const Aabb& a, const Aabb& b, const TileGrid& grid, TileId id) {
    const Vec2 extent = size(grid.geometry(id).bounds);
    if (a.max.x == b.min.x && a.min.y == b.min.y && a.max.y == b.max.y) return extent.x == grid.tile_size().x;
    return a.max.y == b.min.y && a.min.x == b.min.x && a.max.x == b.max.x && extent.y == grid.tile_size().y &&
           !grid.kind(id).one_way;
}

/// It stops when there are too many.
void add_boxes(const TileGrid& grid, YAxis y_axis, std::vector<PieceBox>& boxes) {
    const std::size_t first = boxes.size();
    std::size_t first_of_kind = first;
    TileId last = 0;
    grid.for_each(grid.cells(), [&](int column, int row, TileId id) {
        if (std::exchange(last, id) != id) first_of_kind = boxes.size();
        Aabb cell = grid.cell_bounds(column, row);
        if (const TileGeometry& geometry = grid.geometry(id);
            geometry.box && contains(Aabb{{}, grid.tile_size()}, geometry.bounds)) {
            for (; boxes.size() > first_of_kind && merges(boxes.back().box, cell, grid, id); boxes.pop_back())
                cell.min = boxes.back().box.min;
            boxes.push_back({cell});
        } else {
            for (const Piece& piece : geometry.pieces) boxes.push_back({bounds(piece, to_transform(Pose{cell.min}))});
        }
        return boxes.size() <= most_pieces;
    });
    if (y_axis == YAxis::Down) return;
    const float twice = 2 * grid.origin().y;
    for (auto& [box, mover] : std::span(boxes).subspan(first))
        box = {{box.min.x, twice - box.max.y}, {box.max.x, twice - box.min.y}};
}

/// How many boxes the probes overlap.
struct OverlapCount {
    std::size_t limit = 0, overlaps = 0, looks = 0;

    [[nodiscard]] bool too_many() const { return overlaps > limit || looks > most_overlaps; }

    /// Halves the boxes again and again, and takes along the probes that reach each half.
    void add(std::span<PieceBox> boxes, std::span<PieceBox> probes) {
        if (probes.empty() || too_many()) return;
        Aabb all = boxes[0].box;
        for (const PieceBox& piece : boxes) all = merged(all, piece.box);
        looks += probes.size();
        const auto reaches = [&](const PieceBox& probe) {
            const bool own = boxes.size() == 1 && probe.mover != nullptr && probe.mover == boxes[0].mover;
            return !own && rigid::overlaps(probe.box, all);
        };
        probes = {probes.begin(), std::partition(probes.begin(), probes.end(), reaches)};
        if (boxes.size() == 1) {
            overlaps += probes.size();
            return;
        }
        const Vec2 axis = size(all).x > size(all).y ? Vec2{1, 0} : Vec2{0, 1};
        const std::size_t half = boxes.size() / 2;
        std::nth_element(
            boxes.begin(), boxes.begin() + static_cast<std::ptrdiff_t>(half), boxes.end(),
            [&](const PieceBox& a, const PieceBox& b) { return dot(a.box.min, axis) < dot(b.box.min, axis); });
        add(boxes.first(half), probes);
        add(boxes.subspan(half), probes);
    }
};

}  // namespace

void check_cost(Conversion& conversion, const MapParts& parts) {
    if (conversion.load.failed()) return;
    conversion.focus_on_map();
    std::vector<PieceBox> boxes, movers;
    for (const LayerTiles& layer : parts.layers) add_boxes(layer.tiles.grid(), conversion.def.y_axis, boxes);
    for (const auto& [object, body] : parts.bodies) {
        const Transform transform = to_transform(Pose{body.def.position, body.def.angle});
        for (const ObjectCollider& collider : body.colliders) {
            for (const Piece& piece : collider.shape.pieces()) {
                boxes.push_back({bounds(piece, transform)});
                if (body.def.type != BodyType::Static) movers.push_back(boxes.back() = {boxes.back().box, &body});
            }
        }
    }
    if (boxes.size() > most_pieces) {
        return conversion.fail(
            fmt::format("it has more than {} convex pieces; add fewer levels at a time", most_pieces),
            ErrorCode::LimitExceeded);
    }
    // An even sample of the pieces shows a pile that is large enough to matter.
    const std::size_t stride = boxes.size() / 4096 + 1;
    std::vector<PieceBox> sample;
    for (std::size_t i = 0; i < boxes.size(); i += stride) sample.push_back(boxes[i]);
    OverlapCount of_movers{most_moving_overlaps}, of_sample{most_overlaps / stride};
    of_movers.add(boxes, movers);
    if (boxes.size() > most_overlaps / (boxes.size() + 1)) of_sample.add(boxes, sample);
    if (of_movers.too_many() || of_sample.too_many())
        conversion.fail("too many of its objects or tiles overlap each other", ErrorCode::LimitExceeded);
}

}  // namespace rigid::inline v1::io::detail
