#pragma once

#include <rigid/math/vec2.hpp>

namespace rigid::inline v1 {

/// In world space.
struct CastHit {
    Vec2 point{}, normal{};
    float fraction = 0;  ///< Of the whole way.
    friend constexpr bool operator==(const CastHit&, const CastHit&) = default;
};

}  // namespace rigid::inline v1
