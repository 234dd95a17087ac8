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

namespace rigid::inline v1 {

/// A box is a Hull, and so is a polygon() that turns out to be convex. A rounded segment is a Capsule.
/// A TileGrid comes only from the collider of a TileBody: it has the pieces of all tiles of one kind, perhaps none, and
/// its points are the corners of its bounds. It can be read and cast, but not moved, rounded or added to a body.
enum class ShapeKind { Circle, Capsule, Segment, Hull, Polygon, Chain, Loop, TileGrid };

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

    /// Exact. A line has no mass unless it is rounded, and its centre is that of its length.
    [[nodiscard]] MassData mass(float density) const;
    [[nodiscard]] Aabb bounds() const;
    /// The surface counts as inside. A loop is hollow.
    [[nodiscard]] bool contains(Vec2 point) const;

    [[nodiscard]] ShapeKind kind() const;
    [[nodiscard]] float radius() const;
    /// The outline before rounding: counter-clockwise for a hull or a polygon, as drawn for a chain or a loop.
    [[nodiscard]] std::span<const Vec2> points() const;

    /// The convex parts; for a chain or a loop, its edges in order.
    [[nodiscard]] std::span<const Piece> pieces() const;
    /// The edges out to a chain's ChainEnds, `before` first. They are not solid.
    [[nodiscard]] std::span<const Piece> ghosts() const;

    /// By kind, radius, points and ghosts.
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

/// The convex hull. It may have up to max_hull_corners.
[[nodiscard]] Shape hull(Points points);
/// The outline as drawn, concave too, of up to max_polygon_corners. One that crosses or touches itself is an error.
[[nodiscard]] Shape polygon(Points points);
/// An open line, smooth across its vertices. It is solid on both sides, unless ColliderDef::solid_side names one.
[[nodiscard]] Shape chain(Points points, const ChainEnds& ends = {});
/// A closed chain, hollow.
[[nodiscard]] Shape loop(Points points);
/// As chain() and loop(), but every point is kept, so that edge i starts at point i. A repeated point is an error.
[[nodiscard]] Shape exact_chain(Points points, const ChainEnds& ends = {});
[[nodiscard]] Shape exact_loop(Points points);

Result<Shape> try_hull(Points points);
Result<Shape> try_polygon(Points points);

[[nodiscard]] inline Shape hull(std::initializer_list<Vec2> points) { return hull(Points(points)); }
[[nodiscard]] inline Shape polygon(std::initializer_list<Vec2> points) { return polygon(Points(points)); }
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

}  // namespace rigid::inline v1
