// Constraints of one colour share no dynamic body, so any number of them can be solved at once. Colours are given
// greedily, and kept for as long as a constraint is awake.
#pragma once

#include <rigid/engine/model/body_arrays.hpp>

#include <bit>

namespace rigid::inline v1::detail {

// In the order in which they are solved. Constraints against what cannot be pushed come last, so that they have the
// last word.
inline constexpr Index overflow_color = 20;  ///< For what found no free colour; solved one lane at a time.
inline constexpr Index first_one_sided_color = overflow_color + 1;
inline constexpr Index color_count = 32;

using ColorMask = std::uint32_t Links::*;

inline void mark_color(Links& a, Links& b, ColorMask mask, Index color) {
    if (a.dynamic) a.*mask |= 1u << color;
    if (b.dynamic) b.*mask |= 1u << color;
}

inline Index take_color(BodyArrays& bodies, ColorMask mask, Index slot_a, Index slot_b) {
    Links &a = bodies.links[slot_a], &b = bodies.links[slot_b];
    constexpr std::uint32_t two_sided = (1u << overflow_color) - 1, one_sided = ~0u << first_one_sided_color;
    const std::uint32_t free = (a.dynamic && b.dynamic ? two_sided : one_sided) & ~(a.*mask | b.*mask);
    if (free == 0) return overflow_color;
    const auto color = static_cast<Index>(std::countr_zero(free));
    mark_color(a, b, mask, color);
    return color;
}

/// Takes this one, if a constraint between the two may have it.
[[nodiscard]] inline bool try_take_color(BodyArrays& bodies, ColorMask mask, Index slot_a, Index slot_b, Index color) {
    Links &a = bodies.links[slot_a], &b = bodies.links[slot_b];
    if ((a.dynamic && !bodies.is_awake(slot_a)) || (b.dynamic && !bodies.is_awake(slot_b))) return false;
    if (color == overflow_color) return true;
    if ((color < overflow_color) != (a.dynamic && b.dynamic) || ((a.*mask | b.*mask) >> color & 1) != 0) return false;
    mark_color(a, b, mask, color);
    return true;
}

inline void release_color(BodyArrays& bodies, ColorMask mask, Index slot_a, Index slot_b, Index color) {
    bodies.links[slot_a].*mask &= ~(1u << color);
    bodies.links[slot_b].*mask &= ~(1u << color);
}

}  // namespace rigid::inline v1::detail
