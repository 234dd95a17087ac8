// Seeded shapes and placements for property tests.
#pragma once

#include <rigid/geometry/shape.hpp>
#include <rigid/math.hpp>

#include <vector>

namespace reference {

/// Points in order about the origin, each at its own distance. As a polygon they never cross.
inline std::vector<rigid::Vec2> star_outline(rigid::Rng& rng, int count, float inner, float outer) {
    std::vector<rigid::Vec2> points;
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * rigid::pi * (static_cast<float>(i) + rng.uniform(0, 0.4f)) / static_cast<float>(count);
        points.push_back(rigid::unit_vector(angle) * rng.uniform(inner, outer));
    }
    return points;
}

/// Of one piece and of any kind, within about 1.5 of the origin.
inline rigid::Shape random_convex(rigid::Rng& rng) {
    const float size = rng.uniform(0.1f, 1);
    const rigid::Vec2 offset = rng.point_in({{-0.2f, -0.2f}, {0.2f, 0.2f}});
    const float radius = rng.chance(0.35f) ? rng.uniform(0.01f, 0.4f) : 0;
    switch (rng.integer(0, 4)) {
        case 0: return rigid::circle(size).moved(offset);
        case 1: return rigid::segment(offset, offset + size * rng.direction()).rounded(radius);
        case 2: return rigid::box(2 * size, rng.uniform(0.05f, 2)).rounded(radius);
        default: {
            const int count = rng.chance(0.1f) ? 40 : rng.integer(3, 9);
            return rigid::hull(star_outline(rng, count, 0.7f * size, size)).moved(offset).rounded(radius);
        }
    }
}

/// Often square to the axes and on a grid, since exact ties are where collision code breaks.
inline rigid::Transform random_transform(rigid::Rng& rng, float range) {
    if (rng.chance(0.7f)) return {rng.point_in({{-range, -range}, {range, range}}), rigid::rotation(rng.angle())};
    const auto on_grid = [&] { return range * static_cast<float>(rng.integer(-2, 2)) / 2; };
    return {{on_grid(), on_grid()}, rigid::rotation(static_cast<float>(rng.integer(0, 3)) * rigid::pi / 2)};
}

}  // namespace reference
