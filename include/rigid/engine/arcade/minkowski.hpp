// Exact sweeps and distances between a box or a circle and anything convex.
#pragma once

#include <rigid/engine/arcade/dvec2.hpp>
#include <rigid/geometry/piece.hpp>

#include <array>
#include <optional>
#include <span>

namespace rigid::inline v1::detail::arcade_engine {

/// A box, a circle or a point.
struct Primitive {
    DVec2 position{};
    DVec2 half{};  ///< Zero unless it is a box.
    double radius = 0;

    [[nodiscard]] constexpr DVec2 extent() const { return {half.x + radius, half.y + radius}; }
    [[nodiscard]] constexpr DAabb box() const { return DAabb::around(position, extent()); }
};

/// An obstacle grown by a body that meets it (their Minkowski sum), seen from the body, which is then a point at zero:
///   offset + hull(corners) + box(half) + disc(radius)
/// Boxes, circles and full tiles have no corners, which is the fast path.
struct Minkowski {
    DVec2 offset{}, half{};
    double radius = 0;
    std::span<const Corner> corners{};
};

[[nodiscard]] constexpr Minkowski minkowski_sum(const Primitive& obstacle, const Primitive& subject) {
    return {obstacle.position - subject.position, obstacle.half + subject.half, obstacle.radius + subject.radius};
}

/// A flat side of a sum before its rounding.
struct Face {
    DVec2 normal{};
    DVec2 from{}, to{};  ///< The piece's share of it, which the box lengthens.
    bool real = true;    ///< If not, it is a side of the box on a corner of the piece.
};

[[nodiscard]] constexpr double height_of(const Minkowski& sum, const Face& face) {
    return dot(face.normal, face.from) + absolute(face.normal.x) * sum.half.x + absolute(face.normal.y) * sum.half.y;
}

inline constexpr std::array<DVec2, 4> axis_directions{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

/// The piece's own come first, so that they win ties.
template <class Visit>
void for_each_face(const Minkowski& sum, Visit visit) {
    const std::size_t count = sum.corners.size();
    const auto corner = [&](std::size_t i) { return sum.offset + to_double(sum.corners[i].point); };
    for (std::size_t i = 0; count > 1 && i < count; ++i)
        visit(Face{to_double(sum.corners[i].normal), corner(i), corner(next_index(i, count))});
    for (const DVec2 normal : axis_directions) {
        const DVec2 tip = count == 0 ? sum.offset : corner(support_index(sum.corners, to_float(normal)));
        visit(Face{normal, tip, tip, count == 0});
    }
}

/// The centres of the rounded corners, and some inner points.
template <class Visit>
void for_each_pivot(const Minkowski& sum, Visit visit) {
    const auto spread = [&](DVec2 at) {
        const DVec2 half = sum.half;
        if (half == DVec2{}) return visit(at);
        for (const DVec2 corner : {half, -half, DVec2{half.x, -half.y}, DVec2{-half.x, half.y}}) visit(at + corner);
    };
    if (sum.corners.empty()) spread(sum.offset);
    for (const Corner& corner : sum.corners) spread(sum.offset + to_double(corner.point));
}

/// Whether a point lies straight out from a face, and not beyond one of its ends.
[[nodiscard]] constexpr bool is_over(const Minkowski& sum, const Face& face, DVec2 point) {
    const DVec2 n = face.normal, half = sum.half;
    const auto toward = [](double sign, double size) { return sign > 0 ? size : -size; };
    const DVec2 corner{n.x == 0 ? 0 : toward(n.x, half.x), n.y == 0 ? 0 : toward(n.y, half.y)};
    const double spread = (n.x == 0 ? half.x : 0) + (n.y == 0 ? half.y : 0);
    const double a = cross(n, face.from + corner - point), b = cross(n, face.to + corner - point);
    return minimum(a, b) <= spread && maximum(a, b) >= -spread;
}

// ---- Distance ----

struct Separation {
    double size = -unbounded;  ///< Negative in overlap. Off the corner of a sharp sum it is less than the distance.
    DVec2 normal{};            ///< Out of the obstacle.
};

[[nodiscard]] inline Separation box_separation(const Minkowski& sum) {
    const DVec2 side{sum.offset.x > 0 ? -1.0 : 1.0, sum.offset.y >= 0 ? -1.0 : 1.0};
    const DVec2 out{absolute(sum.offset.x) - sum.half.x, absolute(sum.offset.y) - sum.half.y};
    if (sum.radius > 0 && out.x > 0 && out.y > 0)
        return {length(out) - sum.radius, direction_of({side.x * out.x, side.y * out.y})};
    return out.x > out.y ? Separation{out.x - sum.radius, {side.x, 0}} : Separation{out.y - sum.radius, {0, side.y}};
}

[[nodiscard]] inline Separation separation_of(const Minkowski& sum) {
    if (sum.corners.empty()) return box_separation(sum);
    Separation flat, outside{unbounded};
    for_each_face(sum, [&](const Face& face) {
        const Separation gap{-height_of(sum, face), face.normal};
        if (gap.size > flat.size) flat = gap;
        if (sum.radius > 0 && gap.size > 0 && gap.size < outside.size && is_over(sum, face, {})) outside = gap;
    });
    if (sum.radius == 0 || flat.size <= 0) return {flat.size - sum.radius, flat.normal};
    for_each_pivot(sum, [&](DVec2 pivot) {
        if (const double size = length(pivot); size < outside.size) outside = {size, direction_of(-pivot)};
    });
    return {outside.size - sum.radius, outside.normal};
}

// ---- Sweeps ----

/// Where the whole line through zero, along some motion, enters a sum.
struct Entry {
    double time = -unbounded;  ///< In lengths of the motion; negative behind zero.
    DVec2 normal{};            ///< Of a flat side.
    bool real = true;          ///< A face of the obstacle, not a corner.
    bool round = false;
    DVec2 pivot{};  ///< The centre of a round corner.
};

/// One axis at a time: the line is inside once it is between both pairs of sides.
[[nodiscard]] inline std::optional<Entry> enter_box(DVec2 offset, DVec2 half, DVec2 motion) {
    Entry entry;
    double leave = unbounded;
    const auto clip = [&](double center, double reach, double speed, DVec2 axis) {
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

[[nodiscard]] inline std::optional<Entry> enter_disc(DVec2 center, double radius, DVec2 motion) {
    // By the cross product, which keeps its precision when the motion is long.
    const double squared = dot(motion, motion), aside = cross(motion, center);
    const double room = radius * radius * squared - aside * aside;
    if (room < 0) return std::nullopt;
    return Entry{(dot(motion, center) - std::sqrt(room)) / squared, {}, false, true, center};
}

[[nodiscard]] inline std::optional<Entry> enter_sharp(const Minkowski& sum, DVec2 motion, double growth) {
    Entry entry;
    double leave = unbounded;
    for_each_face(sum, [&](const Face& face) {
        const double height = height_of(sum, face) + growth, speed = dot(face.normal, motion);
        if (speed == 0 && height < 0) leave = -unbounded;
        if (speed > 0) leave = minimum(leave, height / speed);
        if (speed < 0 && height / speed > entry.time) entry = {height / speed, face.normal, face.real};
    });
    return entry.time <= leave && leave > -unbounded ? std::optional(entry) : std::nullopt;
}

[[nodiscard]] inline std::optional<Entry> enter_rounded(const Minkowski& sum, DVec2 motion, double radius) {
    std::optional<Entry> first;
    for_each_face(sum, [&](const Face& face) {
        const double speed = dot(face.normal, motion);
        if (speed >= 0) return;
        const double time = (height_of(sum, face) + radius) / speed;
        if ((!first || time < first->time) && is_over(sum, face, time * motion))
            first = Entry{time, face.normal, face.real};
    });
    if (first) return first;  // A line enters a convex sum only once.
    for_each_pivot(sum, [&](DVec2 pivot) {
        const std::optional<Entry> entry = enter_disc(pivot, radius, motion);
        if (entry && (!first || entry->time < first->time)) first = entry;
    });
    return first;
}

/// Into the sum with `inset` taken off all round. The motion is not zero.
[[nodiscard]] inline std::optional<Entry> enter(const Minkowski& sum, DVec2 motion, double inset) {
    const double growth = sum.radius - inset;
    if (sum.corners.empty() && growth <= 0) return enter_box(sum.offset, sum.half + DVec2{growth, growth}, motion);
    if (sum.corners.empty() && sum.half == DVec2{}) return enter_disc(sum.offset, growth, motion);
    // A segment has no inside, so a point would leave it as soon as it entered, give or take rounding.
    const bool flat = sum.corners.size() == 2 && sum.half == DVec2{} && growth == 0;
    return growth > 0 || flat ? enter_rounded(sum, motion, growth) : enter_sharp(sum, motion, growth);
}

struct Impact {
    double time = 0;  ///< Of the motion, from 0 to 1.
    double rank = 0;  ///< Of several impacts, the lowest is the one that counts.
    DVec2 normal{};   ///< Out of the obstacle.
    double depth = 0;
    bool real = true, round = false;
};

/// A motion is stopped only by what it would enter by more than `skin`, and then exactly at the surface. Ranks and
/// normals are those of the sum less its skin. That is what makes seams vanish: a neighbour's side, at a seam, is
/// entered no sooner than the top that both share. A body that starts inside is stopped only from going deeper.
[[nodiscard]] inline std::optional<Impact> sweep(const Minkowski& sum, DVec2 motion, double skin) {
    const std::optional<Entry> inner = enter(sum, motion, skin);
    if (!inner) return std::nullopt;
    if (inner->time < 0) {
        const Separation gap = separation_of(sum);
        if (gap.size > -skin / 2 || dot(gap.normal, motion) >= -1e-9 * longer_side(motion)) return std::nullopt;
        return Impact{0, inner->time, gap.normal, -gap.size, inner->real, inner->round};
    }
    const double outer = enter(sum, motion, 0).value_or(*inner).time;
    if (outer >= 1) return std::nullopt;
    const double time = maximum(outer, 0.0);
    const DVec2 normal = inner->round ? direction_of(time * motion - inner->pivot) : inner->normal;
    return Impact{time, inner->time, normal, (outer - time) * dot(normal, motion), inner->real, inner->round};
}

}  // namespace rigid::inline v1::detail::arcade_engine
