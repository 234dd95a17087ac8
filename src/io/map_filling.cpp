#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <utility>

#include "io/map_shapes.hpp"

namespace rigid::inline v1::io::detail {
namespace {

/// Of a trapezoid's side.
struct SlabEdge {
    Vec2 top, bottom;

    [[nodiscard]] double x_at(double y) const {
        const double share = (y - double{top.y}) / (double{bottom.y} - double{top.y});
        return double{top.x} + share * (double{bottom.x} - double{top.x});
    }
    [[nodiscard]] Vec2 point_at(float y) const { return {static_cast<float>(x_at(double{y})), y}; }
};

/// The heights of all corners and crossings, in order. It gives up when there are too many.
std::vector<float> slab_levels(const std::vector<SlabEdge>& edges) {
    std::vector<float> levels;
    for (std::size_t i = 0; i < edges.size() && levels.size() <= 2 * edges.size() + max_polygon_corners; ++i) {
        const SlabEdge& one = edges[i];
        levels.insert(levels.end(), {one.top.y, one.bottom.y});
        for (const SlabEdge& other : std::span(edges).first(i)) {
            const double top{maximum(one.top.y, other.top.y)}, bottom{minimum(one.bottom.y, other.bottom.y)};
            if (top >= bottom) continue;
            const double above = one.x_at(top) - other.x_at(top), below = one.x_at(bottom) - other.x_at(bottom);
            if (above * below < 0) levels.push_back(static_cast<float>(top + (bottom - top) * above / (above - below)));
        }
    }
    std::sort(levels.begin(), levels.end());
    return levels;
}

constexpr std::size_t unpaired = ~std::size_t{0};

/// For each edge at which the inside begins, the one at which it ends.
std::vector<std::size_t> pairs_in_slab(const std::vector<SlabEdge>& edges, float top, float bottom) {
    std::vector<std::pair<double, std::size_t>> crossing;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].top.y > top || edges[i].bottom.y <= top) continue;
        crossing.emplace_back(edges[i].x_at((double{top} + double{bottom}) / 2), i);
    }
    std::sort(crossing.begin(), crossing.end());
    std::vector<std::size_t> right_of(edges.size(), unpaired);
    for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) right_of[crossing[i].second] = crossing[i + 1].second;
    return right_of;
}

}  // namespace

// Cuts the plane at every corner and crossing. Within such a slab the edges keep their order, and the inside lies
// between the first and the second, the third and the fourth. A trapezoid grows for as long as its two edges stay a
// pair.
Result<std::vector<Shape>> trapezoids_of(Points outline) {
    const Error tangled{ErrorCode::LimitExceeded, "its outline crosses itself in thousands of places"};
    std::vector<SlabEdge> edges;
    const std::vector<Vec2> corners = simplified(outline, true);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i], to = corners[(i + 1) % corners.size()];
        if (from.y != to.y) edges.push_back(from.y < to.y ? SlabEdge{from, to} : SlabEdge{to, from});
    }
    std::vector<float> levels = slab_levels(edges);
    if (levels.size() > 2 * edges.size() + max_polygon_corners) return tangled;
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<std::size_t> right_of(edges.size(), unpaired);
    std::vector<float> since(edges.size());
    std::vector<Shape> shapes;
    for (std::size_t slab = 0; slab < levels.size(); ++slab) {
        const float top = levels[slab];
        const std::vector<std::size_t> now = pairs_in_slab(edges, top, levels[minimum(slab + 1, levels.size() - 1)]);
        for (std::size_t left = 0; left < edges.size(); ++left) {
            const std::size_t right = std::exchange(right_of[left], now[left]);
            if (right == now[left]) continue;
            const float start = std::exchange(since[left], top);
            if (right == unpaired) continue;
            const Result<Shape> part = try_hull({edges[left].point_at(start), edges[right].point_at(start),
                                                 edges[right].point_at(top), edges[left].point_at(top)});
            if (part) shapes.push_back(*part);
        }
    }
    return shapes;
}

}  // namespace rigid::inline v1::io::detail
