#pragma once

#include <rigid/math/vec2.hpp>

#include <array>
#include <cstdint>

namespace rigid::inline v1 {

struct ManifoldPoint {
    Vec2 point{};          ///< In world space, midway between the surfaces.
    float separation = 0;  ///< Along the normal; negative where they overlap.
    std::uint32_t id = 0;  ///< Below 65535, and the same from step to step while the same features touch.
    friend constexpr bool operator==(const ManifoldPoint&, const ManifoldPoint&) = default;
};

/// Where two pieces touch, or nearly do.
struct Manifold {
    Vec2 normal{};                          ///< From a to b.
    std::array<ManifoldPoint, 2> points{};  ///< In order along perp(normal).
    int count = 0;
    friend constexpr bool operator==(const Manifold&, const Manifold&) = default;
};

}  // namespace rigid::inline v1
