#pragma once

#include <rigid/collision/cast_hit.hpp>
#include <rigid/collision/detail/ray_entry.hpp>
#include <rigid/geometry/shape.hpp>

#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A world ray, as seen from a shape.
struct LocalRay {
    LocalRay(const Transform& transform, Vec2 world_from, Vec2 world_to)
        : from(world_from),
          path(world_to - world_from),
          span(length(path)),
          rotation(transform.rotation),
          origin(untransform_point(transform, from)),
          direction(is_usable() ? unrotate(rotation, path / span) : Vec2{}),
          magnitude(taxicab_length(from) + taxicab_length(transform.position)) {}

    [[nodiscard]] bool is_usable() const { return is_finite(span) && span > 1e-18f; }

    /// How far rounding may have moved the ray, against points about as far out as these.
    [[nodiscard]] float half_width(Vec2 a, Vec2 b) const {
        return relative_rounding * (magnitude + taxicab_length(a) + taxicab_length(b));
    }

    [[nodiscard]] std::optional<CastHit> hit(const RayEntry& entry, float delay, float max_fraction) const {
        if (!entry.found()) return std::nullopt;
        const float exact = entry.travel() / span;
        const float fraction = delay > 0 && exact > 0 ? minimum(exact + delay / span, maximum(exact, 1.0f)) : exact;
        if (!(fraction <= max_fraction)) return std::nullopt;
        return CastHit{from + exact * path, rotate(rotation, entry.normal()), fraction};
    }

    Vec2 from, path;
    float span;
    Rot rotation;
    Vec2 origin, direction;
    float magnitude;
};

[[nodiscard]] inline std::optional<CastHit> cast_ray(const Piece& piece, const LocalRay& ray, float max_fraction) {
    const float half_width = ray.half_width(piece.corners[0].point, piece.corners[piece.corners.size() / 2].point);
    RayEntry entry(ray.direction, piece.radius, half_width);
    Vec2 from = piece.corners.back().point - ray.origin;
    Vec2 normal = piece.corners.back().normal;
    for (const Corner& corner : piece.corners) {
        const Vec2 to = corner.point - ray.origin;
        entry.add_edge(from, to, normal);
        if (piece.radius > 0) entry.add_arc(to, normal, corner.normal);
        from = to;
        normal = corner.normal;
    }
    // A slanted ray into the seam of a floor meets one tile's top and the next one's corner at once. The top must win.
    return ray.hit(entry, entry.is_ambiguous() ? 2 * half_width : 0, max_fraction);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Where a ray enters a piece. One that starts inside, or has no length, hits nothing; one that starts on the surface
/// and heads in hits at 0. Touching a corner counts, so no ray passes between shapes that meet.
[[nodiscard]] inline std::optional<CastHit> raycast(const Piece& piece, const Transform& transform, Vec2 from, Vec2 to,
                                                    float max_fraction = 1) {
    const detail::LocalRay ray(transform, from, to);
    return ray.is_usable() ? detail::cast_ray(piece, ray, max_fraction) : std::nullopt;
}

/// The same for a whole shape: a ray that starts in any of its pieces hits none, and the cuts between them never show.
[[nodiscard]] inline std::optional<CastHit> raycast(const Shape& shape, const Transform& transform, Vec2 from, Vec2 to,
                                                    float max_fraction = 1) {
    const detail::LocalRay ray(transform, from, to);
    if (!ray.is_usable()) return std::nullopt;

    std::optional<CastHit> nearest;
    const auto keep = [&nearest](const std::optional<CastHit>& hit) {
        if (hit && (!nearest || hit->fraction < nearest->fraction)) nearest = hit;
    };
    if (shape.kind() == ShapeKind::Polygon && shape.radius() == 0) {
        detail::for_each_edge(shape, [&](Vec2 start, Vec2 end) {
            detail::RayEntry entry(ray.direction, 0, ray.half_width(start, end));
            entry.add_edge(start - ray.origin, end - ray.origin, perp(normalized(start - end)));
            keep(ray.hit(entry, 0, max_fraction));
        });
    } else {
        for (const Piece& piece : shape.pieces()) keep(detail::cast_ray(piece, ray, max_fraction));
    }
    if (nearest && nearest->fraction > 0 && shape.pieces().size() > 1 && shape.contains(ray.origin))
        return std::nullopt;
    return nearest;
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
