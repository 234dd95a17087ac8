// The terms in which a kind of joint describes itself. kinds.hpp says what a kind has.
#pragma once

#include <rigid/engine/support/call.hpp>
#include <rigid/field_table.hpp>
#include <rigid/joint.hpp>

#include <array>
#include <optional>

namespace rigid::inline v1::detail {

/// What acts along each of a joint's coordinates. Both solvers have code for each layout, and none for any kind.
enum class Layout : std::uint8_t {
    Point,  ///< The span's x and y, which are held at zero, and the angle, with `angular`.
    Slide,  ///< One that is held at zero, the angle with `angular`, and one with `linear`.
    Line,   ///< One, with `linear`. Its limits can be reeled in and out.
    Drive,  ///< The span's x and y, pulled within the force of `linear`, and the angle, within that of `angular`.
};

enum class Anchors : std::uint8_t {
    Shared,    ///< Both start at one point.
    Separate,  ///< Each is given.
    Target,    ///< a is the ground, and its anchor is called the target.
};

/// What acts along one free coordinate. Limits that meet make it rigid.
struct AxisSettings {
    Range limits{};
    Spring spring{};
    float target = 0;
    Motor motor{};
};

constexpr AxisSettings locked_at(float position) { return {.limits = {position, position}, .target = position}; }

/// A joint's settings as the solvers take them.
struct JointModel {
    AxisSettings angular{}, linear{};
    Vec2 offset{};     ///< Added to the anchor on a.
    Range strength{};  ///< A Line breaks under a load outside of this. A positive load raises the coordinate.
};

/// Where a joint is made, for the settings that its def leaves open.
struct JointSite {
    Vec2 anchor_a{}, anchor_b{};    ///< In the world.
    std::optional<float> mass_b{};  ///< Unknown while a scene file is read.
    float meter = 1;
};

inline constexpr FieldRange ratio_range{1e-6f, 1e6f};

inline void check_axis(const Call& call, Vec2 axis, std::string_view field = "axis") {
    call.finite(field, axis);
    if (!(length_squared(axis) > 1e-30f)) call.complain(std::string{field} + " is zero; it must have a direction");
}

/// A unit vector is kept to the bit, so that a getter's result can be set again.
[[nodiscard]] inline Vec2 as_unit(Vec2 axis) {
    const Vec2 unit = normalized(axis);
    return distance(unit, axis) > 1e-6f ? unit : axis;
}

}  // namespace rigid::inline v1::detail
