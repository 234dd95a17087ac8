// Collision by brute force, in world space and double precision, sharing no code with the library.
// Its loops are in a source file, which is optimised even where the tests are not.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/geometry/piece.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <string>
#include <vector>

namespace reference {

using Point = std::complex<double>;

inline double wide(float x) { return static_cast<double>(x); }
inline Point wide(rigid::Vec2 v) { return {wide(v.x), wide(v.y)}; }
inline double along(Point direction, Point p) { return direction.real() * p.real() + direction.imag() * p.imag(); }
inline double across(Point direction, Point p) { return direction.real() * p.imag() - direction.imag() * p.real(); }

double distance_to_edge(Point p, Point from, Point to);

/// A piece in world space.
struct Solid {
    explicit Solid(Point point) : points{point} {}
    Solid(const rigid::Piece& piece, Point position, Point turn) : radius(wide(piece.radius)) {
        for (const rigid::Corner& corner : piece.corners) points.push_back(position + turn * wide(corner.point));
    }
    Solid(const rigid::Piece& piece, const rigid::Transform& transform)
        : Solid(piece, wide(transform.position), {wide(transform.rotation.cos), wide(transform.rotation.sin)}) {}

    [[nodiscard]] std::size_t faces() const { return points.size() > 1 ? points.size() : 0; }
    [[nodiscard]] Point at(std::size_t i) const { return points[i % points.size()]; }
    [[nodiscard]] Point normal(std::size_t i) const {
        const Point edge = at(i + 1) - at(i);
        return edge * Point(0, -1) / std::sqrt(std::norm(edge));
    }
    [[nodiscard]] double height(Point direction) const {
        double highest = -HUGE_VAL;
        for (const Point point : points) highest = std::max(highest, along(direction, point));
        return highest + radius;
    }

    std::vector<Point> points;
    double radius = 0;
};

/// The gap between the shadows of a and b on a unit direction from a to b.
double gap_along(const Solid& a, const Solid& b, Point direction);

double signed_distance(const Solid& a, const Solid& b);

struct ContactPoint {
    Point point;
    double separation = 0;
};

/// The contact of the best separating face with the edge most opposed to it.
struct FaceContact {
    Point normal;
    std::vector<ContactPoint> points;  ///< In order along perp(normal), whatever their separation.
    double gap = -HUGE_VAL;
    double lead = 0;  ///< Over the next best face, or edge: if it is small, another answer is as good.
};

/// Neither may be a circle.
FaceContact face_contact(const Solid& a, const Solid& b);

/// What is wrong with a manifold, or nothing. `slack` is the error allowed in lengths: it must cover rounding, and any
/// preference for one face over a slightly better one.
std::string manifold_fault(const rigid::Manifold& found, const Solid& a, const Solid& b, double margin, double slack);

}  // namespace reference
