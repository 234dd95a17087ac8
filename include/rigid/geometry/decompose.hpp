// Convex decomposition in three passes: sweep the rings into triangles; flip diagonals until they are Delaunay, which
// leaves the fattest triangles that the outline allows; then remove every diagonal that convexity can spare (Hertel and
// Mehlhorn), longest first.
#pragma once

#include <rigid/geometry/detail/triangulation.hpp>
#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// The inside of an outline, divided into faces. Each face is a counter-clockwise ring of half-edges.
class Partition {
public:
    explicit Partition(Triangulation triangles) : points_(std::move(triangles.points)) {
        edges_.reserve(triangles.corners.size());
        for (const std::size_t corner : triangles.corners) edges_.push_back({.corner = corner});
        for (std::size_t first = 0; first < edges_.size(); first += 3) link_triangle(first, first + 1, first + 2);

        // Twins are the two edges from one corner that lead to the same higher corner.
        std::vector<std::size_t> first_at(points_.size(), absent), next_at(edges_.size());
        const auto other_end = [this](std::size_t edge) { return edges_[edges_[edge].next].corner; };
        for (std::size_t edge = 0; edge < edges_.size(); ++edge)
            next_at[edge] = std::exchange(first_at[minimum(edges_[edge].corner, other_end(edge))], edge);
        std::vector<std::size_t> arriving(points_.size(), absent);
        for (const std::size_t first : first_at) {
            for (std::size_t edge = first; edge != absent; edge = next_at[edge]) {
                const std::size_t other = std::exchange(arriving[maximum(edges_[edge].corner, other_end(edge))], edge);
                if (other != absent && edges_[other].corner == other_end(edge) &&
                    other_end(other) == edges_[edge].corner)
                    pair(edge, other);
            }
        }
    }

    /// A few outlines would take a flip for each pair of corners. It stops at n log n, and leaves those some thin
    /// parts.
    void make_delaunay() {
        std::vector<std::size_t> pending = diagonals();
        std::size_t flips_left = 8 * points_.size() * static_cast<std::size_t>(std::bit_width(points_.size()));
        while (!pending.empty() && flips_left > 0) {
            const std::size_t edge = pending.back();
            pending.pop_back();
            const std::size_t twin = edges_[edge].twin;
            if (twin == absent || !should_flip(edge, twin)) continue;

            --flips_left;
            const HalfEdge one = edges_[edge];
            const HalfEdge other = edges_[twin];
            edges_[edge].corner = edges_[other.previous].corner;
            edges_[twin].corner = edges_[one.previous].corner;
            link_triangle(edge, one.previous, other.next);
            link_triangle(twin, other.previous, one.next);
            for (const std::size_t side : {one.next, one.previous, other.next, other.previous}) pending.push_back(side);
        }
    }

    void merge_faces(std::size_t max_corners) {
        std::vector<std::size_t> order = diagonals();
        std::sort(order.begin(), order.end(), [this](std::size_t a, std::size_t b) {
            const float length_a = distance_squared(start(a), end(a));
            const float length_b = distance_squared(start(b), end(b));
            return length_a != length_b ? length_a > length_b : a < b;
        });
        for (const std::size_t edge : order) {
            const std::size_t twin = edges_[edge].twin;
            const HalfEdge one = edges_[edge];
            const HalfEdge other = edges_[twin];
            if (!joins_convexly(one.previous, other.next) || !joins_convexly(other.previous, one.next)) continue;
            if (face_size(edge) + face_size(twin) - 2 > max_corners) continue;
            link(one.previous, other.next);
            link(other.previous, one.next);
            edges_[edge].next = edges_[twin].next = absent;
        }
    }

    [[nodiscard]] std::vector<std::vector<Vec2>> faces() const {
        std::vector<std::vector<Vec2>> result;
        std::vector<bool> seen(edges_.size());
        for (std::size_t first = 0; first < edges_.size(); ++first) {
            if (seen[first] || edges_[first].next == absent) continue;
            std::vector<Vec2>& face = result.emplace_back();
            face.reserve(face_size(first));
            for (std::size_t edge = first; !seen[edge]; edge = edges_[edge].next) {
                seen[edge] = true;
                if (orientation(start(edges_[edge].previous), start(edge), end(edge)) != 0) face.push_back(start(edge));
            }
        }
        return result;
    }

private:
    static constexpr std::size_t absent = ~std::size_t{0};

    struct HalfEdge {
        std::size_t corner = 0;  ///< Where it starts.
        std::size_t previous = absent, next = absent;
        std::size_t twin = absent;  ///< Absent on the outline.
    };

    [[nodiscard]] Vec2 start(std::size_t edge) const { return points_[edges_[edge].corner]; }
    [[nodiscard]] Vec2 end(std::size_t edge) const { return start(edges_[edge].next); }

    void link(std::size_t from, std::size_t to) {
        edges_[from].next = to;
        edges_[to].previous = from;
    }

    void link_triangle(std::size_t a, std::size_t b, std::size_t c) {
        link(a, b);
        link(b, c);
        link(c, a);
    }

    void pair(std::size_t edge, std::size_t twin) {
        edges_[edge].twin = twin;
        edges_[twin].twin = edge;
    }

    [[nodiscard]] std::vector<std::size_t> diagonals() const {
        std::vector<std::size_t> result;
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            if (edges_[edge].twin < edge) result.push_back(edge);
        }
        return result;
    }

    [[nodiscard]] std::size_t face_size(std::size_t first) const {
        std::size_t count = 1;
        for (std::size_t edge = edges_[first].next; edge != first; edge = edges_[edge].next) ++count;
        return count;
    }

    /// A diagonal is not Delaunay if the two angles that face it sum to more than a half turn. The margin keeps the
    /// corners of a rectangle, which lie on one circle, from flipping for ever.
    [[nodiscard]] bool should_flip(std::size_t edge, std::size_t twin) const {
        const Vec2 a = start(edge);
        const Vec2 b = start(twin);
        const Vec2 c = start(edges_[edge].previous);
        const Vec2 d = start(edges_[twin].previous);
        const double sine_cosine = orientation(c, a, b) * dot(precise_offset(d, a), precise_offset(d, b));
        const double cosine_sine = orientation(d, b, a) * dot(precise_offset(c, a), precise_offset(c, b));
        return sine_cosine + cosine_sine < -1e-6 * (absolute(sine_cosine) + absolute(cosine_sine)) &&
               orientation(d, c, a) > 0 && orientation(c, d, b) > 0;
    }

    [[nodiscard]] bool joins_convexly(std::size_t in, std::size_t out) const {
        return orientation(start(in), start(out), end(out)) >= 0;
    }

    std::vector<Vec2> points_;
    std::vector<HalfEdge> edges_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Cuts an outline into convex, counter-clockwise parts of at most `max_corners` corners (three at least), adding no
/// points. The outline must run counter-clockwise and its holes clockwise, and they may meet only at corners that they
/// share; if not, the result is empty. Takes time n log n.
[[nodiscard]] inline std::vector<std::vector<Vec2>> decompose(Points outline, std::size_t max_corners = 8,
                                                              Holes holes = {}) {
    detail::check_points("decompose", outline);
    std::vector<detail::SweptEdge> edges;
    edges.reserve(outline.size());
    detail::add_ring_edges(edges, outline);
    for (const Points hole : holes) {
        detail::check_points("decompose", hole);
        detail::add_ring_edges(edges, hole);
    }
    detail::Triangulation triangles;
    if (!triangles.build(std::move(edges))) return {};
    detail::Partition partition(std::move(triangles));
    partition.make_delaunay();
    partition.merge_faces(max_corners);
    return partition.faces();
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
