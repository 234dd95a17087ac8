#pragma once

#include <rigid/arcade/body.hpp>

#include <cstdint>
#include <functional>

namespace rigid::inline v1::arcade {

struct ArcadeQueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< The categories to find.
    bool sensors = false;
    ArcadeBody ignore{};
    /// Has the last word. It may be asked about anything, in any order and more than once, and may not change the
    /// world.
    std::function<bool(const ArcadeItem&)> accept{};
    bool bodies = true, tiles = true;
};

struct ArcadeRayHit : ArcadeItem {
    Vec2 point{}, normal{};
    float fraction = 0, distance = 0;

    friend bool operator==(const ArcadeRayHit&, const ArcadeRayHit&) = default;
};

}  // namespace rigid::inline v1::arcade
