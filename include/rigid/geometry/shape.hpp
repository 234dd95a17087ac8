#pragma once

#include <rigid/error.hpp>
#include <rigid/geometry/mass.hpp>
#include <rigid/geometry/piece.hpp>
#include <rigid/limits.hpp>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace rigid::inline v1 {

/// A box is a Hull, and so are an ellipse and a polygon() that turns out to be convex. A rounded segment is a Capsule.
/// A TileGrid comes only from the collider of a TileBody: it has the pieces of all tiles of one kind, perhaps none, and
/// its points are the corners of its bounds. It can be read and cast, but not moved, rounded or added to a body.
enum class ShapeKind { Circle, Capsule, Segment, Hull, Polygon, Chain, Loop, TileGrid };

/// The outline of each hole in a polygon.
using Holes = std::span<const std::vector<Vec2>>;

namespace detail {
struct ShapeData;
}

/// An immutable value, cheap to copy and safe to share between bodies, worlds and threads. It is never empty, not even
/// after a move. The spans that it returns stay valid while any copy of it lives.
class Shape {
public:
    Shape(const Shape&) noexcept = default;
    // NOLINTNEXTLINE(performance-move-constructor-init): the copy is what keeps `other` usable.
    Shape(Shape&& other) noexcept : data_(other.data_) {}
    Shape& operator=(const Shape&) noexcept = default;
    Shape& operator=(Shape&& other) noexcept {
        data_.swap(other.data_);
        return *this;
    }
    ~Shape() = default;

    [[nodiscard]] Shape moved(Vec2 offset, float angle = 0) const;  ///< Turned about the origin, then shifted.
    [[nodiscard]] Shape rounded(float radius) const;                ///< Grown outward by `radius`.
    [[nodiscard]] Shape centered() const;                           ///< Centroid moved to the origin.
    /// Stretched about the origin; a negative factor mirrors it. Unequal factors make the rounding of a convex shape
    /// elliptic. That of a concave polygon, a chain or a loop stays round, and grows by their geometric mean.
    [[nodiscard]] Shape scaled(Vec2 factors) const;

    /// Exact. A line has no mass unless it is rounded, and its centre is that of its length.
    [[nodiscard]] MassData mass(float density) const;
    [[nodiscard]] Aabb bounds() const;
    /// The surface counts as inside. A loop is hollow.
    [[nodiscard]] bool contains(Vec2 point) const;

    [[nodiscard]] ShapeKind kind() const;
    [[nodiscard]] float radius() const;
    /// The outline before rounding: counter-clockwise for a hull or a polygon, as drawn for a chain or a loop.
    [[nodiscard]] std::span<const Vec2> points() const;
    [[nodiscard]] Holes holes() const;  ///< Clockwise, before rounding.

    /// The convex parts; for a chain or a loop, its edges in order.
    [[nodiscard]] std::span<const Piece> pieces() const;
    /// The edges out to a chain's ChainEnds, `before` first. They are not solid.
    [[nodiscard]] std::span<const Piece> ghosts() const;

    /// By kind, radius, points, holes and ghosts.
    [[nodiscard]] bool operator==(const Shape& other) const;

private:
    friend struct detail::ShapeData;
    explicit Shape(std::shared_ptr<const detail::ShapeData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::ShapeData> data_;
};

/// Up to max_shape_points, in either winding. Repeated and collinear ones are dropped.
using Points = std::span<const Vec2>;

/// Where the line goes on beyond a chain's ends, as in streamed terrain, so that it is smooth across them too.
struct ChainEnds {
    std::optional<Vec2> before{}, after{};

    friend bool operator==(const ChainEnds&, const ChainEnds&) = default;
};

[[nodiscard]] Shape circle(float radius);
[[nodiscard]] Shape box(float width, float height);         ///< Full sizes, centred on the origin.
[[nodiscard]] Shape capsule(Vec2 a, Vec2 b, float radius);  ///< A circle, if the ends are equal.
[[nodiscard]] Shape segment(Vec2 a, Vec2 b);
/// A rounded hull of 48 corners, which is inside the true ellipse by at most 0.22% of its radius there.
[[nodiscard]] Shape ellipse(float radius_x, float radius_y);

/// The convex hull. It may have up to max_hull_corners.
[[nodiscard]] Shape hull(Points points);
/// The outline as drawn, concave too, of up to max_polygon_corners. One that crosses or touches itself is an error.
[[nodiscard]] Shape polygon(Points points);
/// Holes lie inside the outline and outside each other, and may meet them only at corners that they share. Their
/// corners count toward max_polygon_corners.
[[nodiscard]] Shape polygon(Points points, Holes holes);
/// An open line, smooth across its vertices. It is solid on both sides, unless ColliderDef::solid_side names one.
[[nodiscard]] Shape chain(Points points, const ChainEnds& ends = {});
/// A closed chain, hollow.
[[nodiscard]] Shape loop(Points points);
/// As chain() and loop(), but every point is kept, so that edge i starts at point i. A repeated point is an error.
[[nodiscard]] Shape exact_chain(Points points, const ChainEnds& ends = {});
[[nodiscard]] Shape exact_loop(Points points);

Result<Shape> try_hull(Points points);
Result<Shape> try_polygon(Points points);
Result<Shape> try_polygon(Points points, Holes holes);

[[nodiscard]] inline Shape hull(std::initializer_list<Vec2> points) { return hull(Points(points)); }
[[nodiscard]] inline Shape polygon(std::initializer_list<Vec2> points) { return polygon(Points(points)); }
[[nodiscard]] inline Shape polygon(std::initializer_list<Vec2> points, std::initializer_list<std::vector<Vec2>> holes) {
    return polygon(Points(points), Holes(holes));
}
[[nodiscard]] inline Shape chain(std::initializer_list<Vec2> points, const ChainEnds& ends = {}) {
    return chain(Points(points), ends);
}
[[nodiscard]] inline Shape loop(std::initializer_list<Vec2> points) { return loop(Points(points)); }
[[nodiscard]] inline Shape exact_chain(std::initializer_list<Vec2> points, const ChainEnds& ends = {}) {
    return exact_chain(Points(points), ends);
}
[[nodiscard]] inline Shape exact_loop(std::initializer_list<Vec2> points) { return exact_loop(Points(points)); }
inline Result<Shape> try_hull(std::initializer_list<Vec2> points) { return try_hull(Points(points)); }
inline Result<Shape> try_polygon(std::initializer_list<Vec2> points) { return try_polygon(Points(points)); }

namespace detail {

/// Calls visit(from, to) for each edge of a hull or a polygon, those of its holes too. The inside is on the left.
template <class Visit>
void for_each_edge(const Shape& shape, Visit visit) {
    const Holes holes = shape.holes();
    for (std::size_t i = 0; i <= holes.size(); ++i) {
        const Points ring = i == 0 ? shape.points() : Points(holes[i - 1]);
        Vec2 from = ring.back();
        for (const Vec2 to : ring) visit(std::exchange(from, to), to);
    }
}

}  // namespace detail

}  // namespace rigid::inline v1
