#pragma once

#include <rigid/math/rot.hpp>

namespace rigid::inline v1 {

/// Turns about the origin, then shifts.
struct Transform {
    Vec2 position{};
    Rot rotation{};
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// What a sprite needs.
struct Pose {
    Vec2 position{};
    float angle = 0;
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr Transform to_transform(Pose pose) { return {pose.position, rotation(pose.angle)}; }
[[nodiscard]] constexpr Pose to_pose(const Transform& t) { return {t.position, angle_of(t.rotation)}; }

[[nodiscard]] constexpr Vec2 transform_point(const Transform& t, Vec2 local) {
    return rotate(t.rotation, local) + t.position;
}
[[nodiscard]] constexpr Vec2 operator*(const Transform& transform, Vec2 point) {
    return transform_point(transform, point);
}

[[nodiscard]] constexpr Vec2 untransform_point(const Transform& t, Vec2 world) {
    return unrotate(t.rotation, world - t.position);
}

/// Applies `inner` first.
[[nodiscard]] constexpr Transform compose(const Transform& outer, const Transform& inner) {
    return {transform_point(outer, inner.position), compose(outer.rotation, inner.rotation)};
}

[[nodiscard]] constexpr Transform invert(const Transform& t) {
    return {-unrotate(t.rotation, t.position), invert(t.rotation)};
}

/// `t` as seen from `frame`. Equal to compose(invert(frame), t), but precise far from the origin.
[[nodiscard]] constexpr Transform relative_to(const Transform& frame, const Transform& t) {
    return {untransform_point(frame, t.position), compose(invert(frame.rotation), t.rotation)};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
