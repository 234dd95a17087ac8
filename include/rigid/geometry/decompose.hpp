// Convex decomposition in three passes: clip ears into triangles; flip diagonals until they are Delaunay, which leaves
// the fattest triangles that the outline allows; then remove every diagonal that convexity can spare (Hertel and
// Mehlhorn), longest first.
#pragma once

#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// The inside of an outline, divided into faces. Each face is a counter-clockwise ring of half-edges.
class Partition {
public:
    explicit Partition(Points outline) : points_(outline) {}

    /// False if it runs out of ears, which a simple counter-clockwise outline never does.
    [[nodiscard]] bool triangulate() {
        std::vector<RimCorner> rim(points_.size());
        for (std::size_t i = 0; i < rim.size(); ++i)
            rim[i] = {previous_index(i, rim.size()), next_index(i, rim.size())};

        std::size_t tip = 0;
        std::size_t failures = 0;
        for (std::size_t left = rim.size(); left > 2;) {
            const auto [before, after, outside] = rim[tip];
            if (!is_ear(rim, tip)) {
                if (++failures == left) return false;
                tip = after;
                continue;
            }
            const std::size_t first = edges_.size();
            for (const std::size_t corner : {before, tip, after}) edges_.push_back({.corner = corner});
            link_triangle(first, first + 1, first + 2);
            pair(first, rim[before].outside);
            pair(first + 1, outside);
            if (left == 3) pair(first + 2, rim[after].outside);

            rim[before].after = after;
            rim[before].outside = first + 2;
            rim[after].before = before;
            tip = rim[after].after;  // Skipping one avoids fans, which would take many flips to undo.
            failures = 0;
            --left;
        }
        return true;
    }

    void make_delaunay() {
        std::vector<std::size_t> pending = diagonals();
        while (!pending.empty()) {
            const std::size_t edge = pending.back();
            pending.pop_back();
            const std::size_t twin = edges_[edge].twin;
            if (twin == absent || !should_flip(edge, twin)) continue;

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

    /// A corner of what is still to be triangulated.
    struct RimCorner {
        std::size_t before = 0, after = 0;
        std::size_t outside = absent;  ///< The half-edge across the rim from here to `after`.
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
        if (twin != absent) edges_[twin].twin = edge;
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

    [[nodiscard]] bool is_ear(const std::vector<RimCorner>& rim, std::size_t tip) const {
        const Vec2 a = points_[rim[tip].before];
        const Vec2 b = points_[tip];
        const Vec2 c = points_[rim[tip].after];
        if (orientation(a, b, c) <= 0) return false;
        for (std::size_t i = rim[rim[tip].after].after; i != rim[tip].before; i = rim[i].after) {
            const Vec2 point = points_[i];
            if (orientation(c, a, point) >= 0 && orientation(a, b, point) >= 0 && orientation(b, c, point) >= 0) {
                return false;
            }
        }
        return true;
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

    Points points_;
    std::vector<HalfEdge> edges_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Cuts an outline into convex, counter-clockwise parts of at most `max_corners` corners (three at least), adding no
/// points. The outline must be simplified(), run counter-clockwise and not cross itself; if not, the result may be
/// empty.
[[nodiscard]] inline std::vector<std::vector<Vec2>> decompose(Points outline, std::size_t max_corners = 8) {
    detail::check_points("decompose", outline);
    detail::Partition partition(outline);
    if (!partition.triangulate()) return {};
    partition.make_delaunay();
    partition.merge_faces(max_corners);
    return partition.faces();
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
