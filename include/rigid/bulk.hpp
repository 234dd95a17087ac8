// Plain records for the calls that read or change many bodies at once, as an entity component system does.
#pragma once

#include <rigid/fwd.hpp>
#include <rigid/math/transform.hpp>

#include <cstdint>

namespace rigid::inline v1 {

struct BodyPose {
    BodyId body{};
    std::uint64_t user_data = 0;
    Pose pose{};  ///< As Body::interpolated().

    friend constexpr bool operator==(const BodyPose&, const BodyPose&) = default;
};

struct BodyVelocity {
    BodyId body{};
    Vec2 velocity{};
    float angular_velocity = 0;

    friend constexpr bool operator==(const BodyVelocity&, const BodyVelocity&) = default;
};

struct BodyForce {
    BodyId body{};
    Vec2 force{};  ///< At the centre of mass.
    float torque = 0;

    friend constexpr bool operator==(const BodyForce&, const BodyForce&) = default;
};

struct Ray {
    Vec2 from{}, to{};

    friend constexpr bool operator==(const Ray&, const Ray&) = default;
};

}  // namespace rigid::inline v1
