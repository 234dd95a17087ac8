// Exact sweeps and distances between a box or a circle and anything convex.
#pragma once

#include <rigid/arcade/detail/point.hpp>
#include <rigid/geometry/piece.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// A box, a circle or a point.
struct Form {
    Point position{};
    Point half{};  ///< Zero unless it is a box.
    double radius = 0;

    [[nodiscard]] constexpr Point extent() const { return {half.x + radius, half.y + radius}; }
    [[nodiscard]] constexpr Box box() const { return Box::around(position, extent()); }
};

/// An obstacle grown by the form that meets it, and seen from that form's centre, which makes the form a point at zero:
///   offset + hull(corners) + box(half) + disc(radius)
/// Boxes, circles and full tiles have no corners, which is the fast path.
struct Figure {
    Point offset{}, half{};
    double radius = 0;
    std::span<const Corner> corners{};
};

[[nodiscard]] constexpr Figure figure_of(const Form& obstacle, const Form& mover) {
    return {obstacle.position - mover.position, obstacle.half + mover.half, obstacle.radius + mover.radius};
}

/// A flat side of a figure before its rounding.
struct Face {
    Point normal{};
    Point from{}, to{};  ///< The piece's share of it, which the box lengthens.
    bool real = true;    ///< If not, it is a side of the box on a corner of the piece.
};

[[nodiscard]] constexpr double height_of(const Figure& figure, const Face& face) {
    return dot(face.normal, face.from) + absolute(face.normal.x) * figure.half.x +
           absolute(face.normal.y) * figure.half.y;
}

inline constexpr std::array<Point, 4> axis_directions{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

/// The piece's own come first, so that they win ties.
template <class Visit>
void for_each_face(const Figure& figure, Visit visit) {
    const std::size_t count = figure.corners.size();
    const auto corner = [&](std::size_t i) { return figure.offset + wide(figure.corners[i].point); };
    for (std::size_t i = 0; count > 1 && i < count; ++i)
        visit(Face{wide(figure.corners[i].normal), corner(i), corner(next_index(i, count))});
    for (const Point normal : axis_directions) {
        const Point tip = count == 0 ? figure.offset : corner(support_index(figure.corners, narrow(normal)));
        visit(Face{normal, tip, tip, count == 0});
    }
}

/// The centres of the rounded corners, and some inner points.
template <class Visit>
void for_each_pivot(const Figure& figure, Visit visit) {
    const auto spread = [&](Point at) {
        const Point half = figure.half;
        if (half == Point{}) return visit(at);
        for (const Point corner : {half, -half, Point{half.x, -half.y}, Point{-half.x, half.y}}) visit(at + corner);
    };
    if (figure.corners.empty()) spread(figure.offset);
    for (const Corner& corner : figure.corners) spread(figure.offset + wide(corner.point));
}

/// Whether a point lies straight out from a face, and not beyond one of its ends.
[[nodiscard]] constexpr bool is_over(const Figure& figure, const Face& face, Point point) {
    const Point n = face.normal, half = figure.half;
    const auto toward = [](double sign, double size) { return sign > 0 ? size : -size; };
    const Point corner{n.x == 0 ? 0 : toward(n.x, half.x), n.y == 0 ? 0 : toward(n.y, half.y)};
    const double spread = (n.x == 0 ? half.x : 0) + (n.y == 0 ? half.y : 0);
    const double a = cross(n, face.from + corner - point), b = cross(n, face.to + corner - point);
    return minimum(a, b) <= spread && maximum(a, b) >= -spread;
}

// ---- Distance ----

struct Gap {
    double size = -endless;  ///< Negative in overlap. Off the corner of a sharp figure it is less than the distance.
    Point normal{};          ///< Out of the obstacle.
};

[[nodiscard]] inline Gap gap_to_box(const Figure& figure) {
    const Point side{figure.offset.x > 0 ? -1.0 : 1.0, figure.offset.y >= 0 ? -1.0 : 1.0};
    const Point out{absolute(figure.offset.x) - figure.half.x, absolute(figure.offset.y) - figure.half.y};
    if (figure.radius > 0 && out.x > 0 && out.y > 0)
        return {length(out) - figure.radius, direction_of({side.x * out.x, side.y * out.y})};
    return out.x > out.y ? Gap{out.x - figure.radius, {side.x, 0}} : Gap{out.y - figure.radius, {0, side.y}};
}

[[nodiscard]] inline Gap gap_to(const Figure& figure) {
    if (figure.corners.empty()) return gap_to_box(figure);
    Gap flat, outside{endless};
    for_each_face(figure, [&](const Face& face) {
        const Gap gap{-height_of(figure, face), face.normal};
        if (gap.size > flat.size) flat = gap;
        if (figure.radius > 0 && gap.size > 0 && gap.size < outside.size && is_over(figure, face, {})) outside = gap;
    });
    if (figure.radius == 0 || flat.size <= 0) return {flat.size - figure.radius, flat.normal};
    for_each_pivot(figure, [&](Point pivot) {
        if (const double size = length(pivot); size < outside.size) outside = {size, direction_of(-pivot)};
    });
    return {outside.size - figure.radius, outside.normal};
}

// ---- Sweeps ----

/// Where the whole line through zero, along some motion, enters a figure.
struct Entry {
    double time = -endless;  ///< In lengths of the motion; negative behind zero.
    Point normal{};          ///< Of a flat side.
    bool real = true;        ///< A face of the obstacle, not a corner.
    bool round = false;
    Point pivot{};  ///< The centre of a round corner.
};

/// One axis at a time: the line is inside once it is between both pairs of sides.
[[nodiscard]] inline std::optional<Entry> enter_box(Point offset, Point half, Point motion) {
    Entry entry;
    double leave = endless;
    const auto clip = [&](double center, double reach, double speed, Point axis) {
        if (speed == 0) return absolute(center) <= reach;
        const double sign = speed > 0 ? 1 : -1;
        const double time = (center - sign * reach) / speed;
        if (time > entry.time) entry = {time, -sign * axis};
        leave = minimum(leave, (center + sign * reach) / speed);
        return true;
    };
    if (clip(offset.y, half.y, motion.y, {0, 1}) && clip(offset.x, half.x, motion.x, {1, 0}) && entry.time <= leave)
        return entry;
    return std::nullopt;
}

[[nodiscard]] inline std::optional<Entry> enter_disc(Point center, double radius, Point motion) {
    // By the cross product, which keeps its precision when the motion is long.
    const double squared = dot(motion, motion), aside = cross(motion, center);
    const double room = radius * radius * squared - aside * aside;
    if (room < 0) return std::nullopt;
    return Entry{(dot(motion, center) - std::sqrt(room)) / squared, {}, false, true, center};
}

[[nodiscard]] inline std::optional<Entry> enter_sharp(const Figure& figure, Point motion, double growth) {
    Entry entry;
    double leave = endless;
    for_each_face(figure, [&](const Face& face) {
        const double height = height_of(figure, face) + growth, speed = dot(face.normal, motion);
        if (speed == 0 && height < 0) leave = -endless;
        if (speed > 0) leave = minimum(leave, height / speed);
        if (speed < 0 && height / speed > entry.time) entry = {height / speed, face.normal, face.real};
    });
    return entry.time <= leave && leave > -endless ? std::optional(entry) : std::nullopt;
}

[[nodiscard]] inline std::optional<Entry> enter_rounded(const Figure& figure, Point motion, double radius) {
    std::optional<Entry> first;
    for_each_face(figure, [&](const Face& face) {
        const double speed = dot(face.normal, motion);
        if (speed >= 0) return;
        const double time = (height_of(figure, face) + radius) / speed;
        if ((!first || time < first->time) && is_over(figure, face, time * motion))
            first = Entry{time, face.normal, face.real};
    });
    if (first) return first;  // A line enters a convex figure only once.
    for_each_pivot(figure, [&](Point pivot) {
        const std::optional<Entry> entry = enter_disc(pivot, radius, motion);
        if (entry && (!first || entry->time < first->time)) first = entry;
    });
    return first;
}

/// Into the figure with `inset` taken off all round. The motion is not zero.
[[nodiscard]] inline std::optional<Entry> enter(const Figure& figure, Point motion, double inset) {
    const double growth = figure.radius - inset;
    if (figure.corners.empty() && growth <= 0)
        return enter_box(figure.offset, figure.half + Point{growth, growth}, motion);
    if (figure.corners.empty() && figure.half == Point{}) return enter_disc(figure.offset, growth, motion);
    // A segment has no inside, so a point would leave it as soon as it entered, give or take rounding.
    const bool flat = figure.corners.size() == 2 && figure.half == Point{} && growth == 0;
    return growth > 0 || flat ? enter_rounded(figure, motion, growth) : enter_sharp(figure, motion, growth);
}

struct Impact {
    double time = 0;  ///< Of the motion, from 0 to 1.
    double rank = 0;  ///< Of several impacts, the lowest is the one that counts.
    Point normal{};   ///< Out of the obstacle.
    double depth = 0;
    bool real = true, round = false;
};

/// A motion is stopped only by what it would enter by more than `skin`, and then exactly at the surface. Ranks and
/// normals are those of the figure less its skin. That is what makes seams vanish: a neighbour's side, at a seam, is
/// entered no sooner than the top that both share. A form that starts inside is stopped only from going deeper.
[[nodiscard]] inline std::optional<Impact> sweep(const Figure& figure, Point motion, double skin) {
    const std::optional<Entry> inner = enter(figure, motion, skin);
    if (!inner) return std::nullopt;
    if (inner->time < 0) {
        const Gap gap = gap_to(figure);
        if (gap.size > -skin / 2 || dot(gap.normal, motion) >= -1e-9 * longer_side(motion)) return std::nullopt;
        return Impact{0, inner->time, gap.normal, -gap.size, inner->real, inner->round};
    }
    const double outer = enter(figure, motion, 0).value_or(*inner).time;
    if (outer >= 1) return std::nullopt;
    const double time = maximum(outer, 0.0);
    const Point normal = inner->round ? direction_of(time * motion - inner->pivot) : inner->normal;
    return Impact{time, inner->time, normal, (outer - time) * dot(normal, motion), inner->real, inner->round};
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
