#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/math/vec2.hpp>

#include <cstdint>

namespace rigid::inline v1 {

struct QueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< The categories to find.
    bool sensors = false;
    Body ignore{};
};

struct RayHit {
    Body body{};
    Collider collider{};
    Vec2 point{}, normal{};
    float fraction = 0, distance = 0;
};

}  // namespace rigid::inline v1
