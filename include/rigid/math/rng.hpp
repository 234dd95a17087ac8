#pragma once

#include <rigid/math/aabb.hpp>
#include <rigid/math/rot.hpp>

#include <cstdint>

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// A seeded generator (SplitMix64) that gives the same numbers on every platform, which the standard distributions do
/// not. Not for secrets. C++ does not fix the order of a call's arguments, so draw once per statement, or within
/// braces.
class Rng {
public:
    constexpr Rng() = default;
    constexpr explicit Rng(std::uint64_t seed) : state_(seed) {}

    /// A generator seeded with this continues the same sequence.
    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

    constexpr std::uint64_t bits() {
        state_ += 0x9e37'79b9'7f4a'7c15U;
        std::uint64_t mixed = state_;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d0'49bb'1331'11ebU;
        return mixed ^ (mixed >> 31U);
    }

    /// In [0, 1).
    constexpr float uniform() { return static_cast<float>(bits() >> 40U) * 0x1p-24f; }

    constexpr float uniform(float lower, float upper) { return lower + (upper - lower) * uniform(); }

    /// Both ends included; `lower` if the range is empty.
    constexpr int integer(int lower, int upper) {
        if (upper <= lower) return lower;
        const auto count = static_cast<std::uint64_t>(std::int64_t{upper} - lower + 1);
        return static_cast<int>(lower + static_cast<std::int64_t>(bits() % count));
    }

    constexpr bool chance(float probability) { return uniform() < probability; }
    constexpr float angle() { return uniform(-pi, pi); }
    constexpr Vec2 direction() { return unit_vector(angle()); }
    constexpr Vec2 point_in(const Aabb& area) {
        return {uniform(area.min.x, area.max.x), uniform(area.min.y, area.max.y)};
    }

    friend constexpr bool operator==(Rng, Rng) = default;

private:
    std::uint64_t state_ = 0;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
