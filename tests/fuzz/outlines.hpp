// hull() and polygon(), against brute force in double precision.
#pragma once

#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "fuzz/target.hpp"
#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"

namespace fuzz {

/// An input is four bytes of settings, then the points: as floats, or as cells of a grid with a nudge. A grid is full
/// of the repeats, lines and circles that break geometry, and a nudge turns those into near misses.
struct Drawing {
    static constexpr bool is_text = false;

    explicit Drawing(std::string_view input) {
        if (input.size() < 4) return;
        const auto number = [&](std::size_t at) { return static_cast<float>(static_cast<std::int8_t>(input[at])); };
        const auto power = [&](std::size_t at) { return std::ldexp(1.f, static_cast<std::int8_t>(input[at]) / 2); };
        const bool on_grid = (input[0] & 1) != 0;
        angle = (input[0] & 2) != 0 ? number(0) : 0;
        shift = (input[0] & 4) != 0 ? power(2) * rigid::Vec2{1, -0.7f} : rigid::Vec2{};
        radius = std::min(power(3), 1e6f);
        for (std::size_t at = 4; on_grid && at + 4 <= input.size(); at += 4) {
            const rigid::Vec2 nudge{number(at + 2), number(at + 3)};
            const rigid::Vec2 cell = rigid::Vec2{number(at), number(at + 1)} + std::min(power(3), 1.f) * nudge;
            points.push_back(shift + rotate(rigid::rotation(angle), power(1) * cell));
        }
        for (std::size_t at = 4; !on_grid && at + 8 <= input.size(); at += 8) {
            std::memcpy(&points.emplace_back().x, &input[at], 4);
            std::memcpy(&points.back().y, &input[at + 4], 4);
        }
    }

    [[nodiscard]] static Seeds seeds() {
        Seeds made;
        rigid::Rng rng(1);
        for (const int count : {3, 4, 9, 40, 250}) {
            std::string floats{0, 0, 0, -4}, cells{7, 0, 8, -40};
            for (const rigid::Vec2 point : reference::star_outline(rng, count, count < 100 ? 40 : 120, 120)) {
                floats += text_of(std::as_bytes(std::span(&point, 1)));
                cells +=
                    {static_cast<char>(static_cast<int>(point.x)), static_cast<char>(static_cast<int>(point.y)), 0, 1};
            }
            made.push_back(floats);
            if (count < 100) made.push_back(cells);
        }
        return made;
    }

    [[nodiscard]] bool is_in_range() const {
        return std::all_of(points.begin(), points.end(),
                           [](rigid::Vec2 point) { return std::abs(point.x) <= 1e7f && std::abs(point.y) <= 1e7f; });
    }

    std::vector<rigid::Vec2> points{};
    rigid::Vec2 shift{};
    float angle = 0, radius = 0;
};

/// A closed outline that is not empty.
struct Ring : reference::Solid {
    using Point = reference::Point;

    explicit Ring(rigid::Points corners) : Solid(reference::wide(corners[0])) {
        for (const rigid::Vec2 corner : corners.subspan(1)) points.push_back(reference::wide(corner));
    }
    explicit Ring(const rigid::Piece& piece) : Solid(piece, {}, 1) {}

    [[nodiscard]] double area() const {
        double twice = 0;
        for (std::size_t i = 2; i < points.size(); ++i) twice += reference::across(at(i - 1) - at(0), at(i) - at(0));
        return twice / 2;
    }
    [[nodiscard]] double perimeter() const {
        double sum = 0;
        for (std::size_t i = 0; i < points.size(); ++i) sum += std::sqrt(std::norm(at(i + 1) - at(i)));
        return sum;
    }
    [[nodiscard]] Point farthest_from(Point from) const {
        return *std::max_element(points.begin(), points.end(),
                                 [&](Point a, Point b) { return std::norm(a - from) < std::norm(b - from); });
    }
    /// How far tidying may move the outline: some millionths of its size, and some roundings of its coordinates.
    [[nodiscard]] double play() const {
        return 3e-5 * std::abs(farthest_from(at(0)) - at(0)) + 1e-6 * std::abs(farthest_from({})) + 1e-11;
    }
    /// In the area of a band about it, which is as uncertain as the points are.
    [[nodiscard]] double band_noise() const { return 2e-7 * perimeter() * perimeter(); }
    [[nodiscard]] double distance_to(Point point) const {
        double nearest = HUGE_VAL;
        for (std::size_t i = 0; i < points.size(); ++i)
            nearest = std::min(nearest, reference::distance_to_edge(point, at(i), at(i + 1)));
        return nearest;
    }
    [[nodiscard]] bool surrounds(Point point) const {
        bool inside = false;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point a = at(i) - point, b = at(i + 1) - point;
            if ((a.imag() > 0) != (b.imag() > 0) && (reference::across(a, b) > 0) == (b.imag() > 0)) inside = !inside;
        }
        return inside;
    }
    /// Whether the ends of edge `j` lie more than `margin` to either side of the line of edge `i`.
    [[nodiscard]] bool straddles(std::size_t i, std::size_t j, double margin) const {
        const Point edge = at(i + 1) - at(i);
        const double from = reference::across(edge, at(j) - at(i)), to = reference::across(edge, at(j + 1) - at(i));
        return from * to < 0 && std::min(from * from, to * to) > margin * margin * std::norm(edge);
    }
    [[nodiscard]] bool crosses_by(double margin) const {
        for (std::size_t i = 0; i < points.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (straddles(i, j, margin) && straddles(j, i, margin)) return true;
            }
        }
        return false;
    }
    /// Whether some corner is within `margin` of an edge that it does not end.
    [[nodiscard]] bool pinches_to(double margin) const {
        for (std::size_t i = 0; i < points.size(); ++i) {
            for (std::size_t k = i + 2; k < i + points.size(); ++k) {
                if (reference::distance_to_edge(at(k), at(i), at(i + 1)) <= margin) return true;
            }
        }
        return false;
    }
};

inline void expect_convex(const rigid::Piece& piece) {
    const Ring ring(piece);
    expect(ring.points.size() >= 3, "a piece has three corners");
    for (std::size_t i = 0; i < ring.points.size(); ++i) {
        const Ring::Point normal = ring.normal(i);
        expect(std::norm(normal - reference::wide(piece.corners[i].normal)) < 1e-10, "normals are those of the edges");
        for (const Ring::Point point : ring.points) {
            const double height = reference::along(normal, point - ring.at(i));
            expect(height <= 0 || height * height <= 1e-24 * std::norm(point - ring.at(i)), "a piece is convex");
        }
    }
}

inline void expect_portable(const rigid::Shape& shape) {
    const rigid::MassData mass = shape.mass(1);
    expect(std::isfinite(mass.inertia) && mass.inertia >= 0 && mass.mass >= 0, "mass is finite");
    rigid::detail::ByteWriter out;
    write_shape(out, shape);
    rigid::detail::ByteReader in(out.bytes());
    expect(read_shape(in) == shape, "a snapshot's bytes give the shape back");
}

/// What holds for any shape with an area, and for those that a game derives from it.
inline void expect_sound(const rigid::Shape& shape, const Drawing& drawing) {
    const Ring outline(shape.points());
    const double noise = 1e-12 * outline.perimeter() * outline.perimeter();
    double area = 0;
    for (const rigid::Piece& piece : shape.pieces()) {
        expect_convex(piece);
        area += Ring(piece).area();
    }
    expect(std::abs(area - outline.area()) <= noise, "the pieces add up to the shoelace area");
    expect(std::abs(reference::wide(shape.mass(1).mass) - area) <= 1e-6 * area + noise, "the mass is the area");
    expect(try_shape(def_of(shape)).value() == shape, "its def gives the shape back");
    expect_portable(shape);

    // Steiner's formula, which is exact for a convex shape and an upper bound for any other.
    const rigid::Shape grown = shape.rounded(drawing.radius);
    const double radius = reference::wide(drawing.radius), disc = reference::wide(rigid::pi) * radius * radius;
    const double steiner = area + radius * outline.perimeter() + disc, mass = reference::wide(grown.mass(1).mass);
    const double least = shape.kind() == rigid::ShapeKind::Hull ? steiner : area + disc;
    expect(mass <= steiner * 1.001 + outline.band_noise() && mass >= least * 0.999 - outline.band_noise(),
           "rounding adds the mass of a band");
    expect_portable(grown);

    try {
        expect_portable(shape.moved(drawing.shift, drawing.angle).centered());
    } catch (const rigid::Error&) {
        const double farthest = std::abs(outline.farthest_from({})) + reference::wide(length(drawing.shift));
        expect(farthest > 4e6 || outline.pinches_to(1e-6 * farthest + 1e-11), "only a move that ruins it is refused");
    }
}

/// Outlines that cross themselves make lines as good as any.
inline void expect_sound_lines(const Drawing& drawing, const Ring& drawn) {
    const double radius = reference::wide(drawing.radius), disc = reference::wide(rigid::pi) * radius * radius;
    const double noise = drawn.band_noise();
    const rigid::ShapeKind kind = drawing.angle > 0 ? rigid::ShapeKind::Loop : rigid::ShapeKind::Chain;
    const rigid::Result<rigid::Shape> line = rigid::try_shape({kind, drawing.points, drawing.radius});
    if (!line) return;
    expect_portable(*line);
    const Ring path(line->points());
    const double mass = reference::wide(line->mass(1).mass);
    const double span = std::abs(path.farthest_from(path.at(0)) - path.at(0));
    expect(mass <= (disc + 2 * radius * path.perimeter()) * 1.001 + noise &&
               mass <= reference::wide(rigid::pi) * (span + radius) * (span + radius) * 1.001 + noise &&
               mass >= (disc + 2 * radius * span) * 0.999 - noise,
           "a rounded line has the mass of a band");
}

struct Hull : Drawing {
    static bool run(std::string_view input) {
        const Drawing drawing(input);
        const rigid::Result<rigid::Shape> made = rigid::try_hull(drawing.points);
        if (drawing.points.size() < 3 || !drawing.is_in_range()) {
            expect(!made, "bad points are refused");
            return false;
        }
        const Ring cloud(drawing.points);
        const double play = cloud.play();
        if (!made) {
            if (made.error().code() == rigid::ErrorCode::LimitExceeded && cloud.points.size() > 256) return false;
            const Ring::Point from = cloud.farthest_from(cloud.at(0)), to = cloud.farthest_from(from);
            for (const Ring::Point point : cloud.points)
                expect(reference::distance_to_edge(point, from, to) <= 2 * play, "only points on a line are refused");
            return false;
        }
        const Ring outline(made->points());
        for (const Ring::Point corner : outline.points)
            expect(std::count(cloud.points.begin(), cloud.points.end(), corner) > 0,
                   "each corner is one of the points");
        for (const Ring::Point point : cloud.points)
            expect(outline.surrounds(point) || outline.distance_to(point) <= play, "the hull holds every point");
        const std::vector<rigid::Vec2> backward(drawing.points.rbegin(), drawing.points.rend());
        expect(rigid::hull(backward) == *made, "the order of the points does not matter");
        expect_sound(*made, drawing);
        return true;
    }
};

struct Polygon : Drawing {
    static bool run(std::string_view input) {
        const Drawing drawing(input);
        const rigid::Result<rigid::Shape> made = rigid::try_polygon(drawing.points);
        if (drawing.points.size() < 3 || !drawing.is_in_range()) {
            expect(!made, "bad points are refused");
            return false;
        }
        const Ring drawn(drawing.points);
        const double play = drawn.play();
        expect_sound_lines(drawing, drawn);
        if (!made) {
            expect(drawn.crosses_by(0) || drawn.pinches_to(2 * play), "only outlines that cross or touch are refused");
            return false;
        }
        const Ring outline(made->points());
        expect(!outline.crosses_by(1e-6 * play), "an outline that crosses itself is refused");
        expect(std::abs(outline.area() - std::abs(drawn.area())) <= play * drawn.perimeter(), "the area is as drawn");
        for (const Ring::Point point : drawn.points)
            expect(outline.distance_to(point) <= play, "the outline passes through every point");
        for (const rigid::Piece& piece : made->pieces()) {
            expect(made->kind() == rigid::ShapeKind::Hull || piece.corners.size() <= 8, "pieces have up to 8 corners");
            const Ring part(piece);
            const Ring::Point inner = (part.at(0) + part.at(1) + part.at(2)) / 3.0;
            expect(outline.surrounds(inner) || outline.distance_to(inner) <= 1e-6 * play, "pieces lie in the outline");
        }
        expect_sound(*made, drawing);
        return true;
    }
};

}  // namespace fuzz
