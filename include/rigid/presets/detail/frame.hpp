#pragma once

#include <rigid/math/rot.hpp>
#include <rigid/presets/detail/def_check.hpp>
#include <rigid/presets/facing.hpp>
#include <rigid/world.hpp>

#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

/// A unit vector: the one asked for, else against gravity. Without either, a world in pixels is taken to have y down.
[[nodiscard]] inline Vec2 up_in(const DefCheck& check, const World& world, std::optional<Vec2> asked) {
    if (asked) {
        check.finite("up", *asked);
        const Vec2 up = normalized(*asked);
        check.require(up != Vec2{}, "up is (0, 0); it must have a direction");
        return up;
    }
    const Vec2 up = normalized(-world.gravity());
    if (up != Vec2{}) return up;
    return {0, world.units_per_meter() > 1 ? -1.0f : 1.0f};
}

/// The gravity that springs, motors and friction are sized for. At least Earth's, so that they work in space too.
[[nodiscard]] inline float design_gravity(const World& world) {
    return maximum(length(world.gravity()), 9.81f * world.units_per_meter());
}

/// Carries a drawing with x forward and y up into a world. It mirrors the drawing instead of turning it over, so that
/// upright bodies have an angle of zero whichever way y points and they face.
struct Frame {
    Vec2 origin{};
    float angle = 0;
    Vec2 mirror{1, 1};

    [[nodiscard]] static Frame of(Vec2 origin, Vec2 up, presets::Facing facing = presets::Facing::Right,
                                  float tilt = 0) {
        const float y = up.y < 0 ? -1.0f : 1.0f;
        return {origin, angle_between({0, y}, up) + tilt, {facing == presets::Facing::Left ? -1.0f : 1.0f, y}};
    }

    [[nodiscard]] Vec2 local(Vec2 drawn) const { return {mirror.x * drawn.x, mirror.y * drawn.y}; }
    [[nodiscard]] Vec2 vector(Vec2 drawn) const { return rotate(rotation(angle), local(drawn)); }
    [[nodiscard]] Vec2 point(Vec2 drawn) const { return origin + vector(drawn); }
    /// Multiplies an angle of the drawing.
    [[nodiscard]] float handedness() const { return mirror.x * mirror.y; }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset
