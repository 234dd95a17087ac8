#pragma once

#include <fmt/format.h>
#include <rigid/limits.hpp>
#include <rigid/math/vec2.hpp>

#include <string>

namespace rigid::inline v1::io::detail {

struct Interval {
    float lowest = 0, highest = 0;

    [[nodiscard]] constexpr bool holds(float value) const { return value >= lowest && value <= highest; }
    [[nodiscard]] constexpr bool holds(Vec2 value) const { return holds(value.x) && holds(value.y); }
    [[nodiscard]] std::string wording() const {
        return lowest == -unlimited ? "a number" : fmt::format("a number from {:g} to {:g}", lowest, highest);
    }
};

inline constexpr Interval any_float{-unlimited, unlimited};
inline constexpr Interval any_coordinate{-max_coordinate, max_coordinate};
inline constexpr Interval any_size{0, max_coordinate};
inline constexpr Interval any_extent{min_shape_size, max_coordinate};  ///< Of a box or a circle.

}  // namespace rigid::inline v1::io::detail
