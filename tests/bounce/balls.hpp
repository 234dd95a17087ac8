#pragma once

#include "exact/rig.hpp"

namespace testing {

inline constexpr rigid::ColliderDef lossless{.friction = 0, .restitution = 1};

/// A metre across. Its place and velocity are in metres.
inline rigid::Body add_ball(Rig& rig, rigid::Vec2 position, rigid::Vec2 velocity,
                            const rigid::ColliderDef& material = lossless) {
    return rig.world.add({.position = rig.meter * position, .velocity = rig.meter * velocity},
                         rigid::circle(0.5f * rig.meter), material);
}

/// Four thick walls around the origin.
inline void add_room(Rig& rig, float half_width, const rigid::ColliderDef& material) {
    const float length = (2 * half_width + 4) * rig.meter;
    for (const float side : {-half_width - 1, half_width + 1}) {
        add_static(rig.world, rig.at(side, 0), rigid::box(2 * rig.meter, length), material);
        add_static(rig.world, rig.at(0, side), rigid::box(length, 2 * rig.meter), material);
    }
}

/// Kinetic, and potential above the origin.
inline float energy_of(const rigid::World& world) {
    float sum = 0;
    for (const rigid::Body body : world.bodies()) {
        if (body.type() != rigid::BodyType::Dynamic) continue;
        sum += kinetic_energy(body) - body.mass() * dot(world.gravity(), body.center_of_mass());
    }
    return sum;
}

inline rigid::Vec2 momentum_of(const rigid::World& world) {
    rigid::Vec2 sum{};
    for (const rigid::Body body : world.bodies()) sum += body.mass() * body.velocity();
    return sum;
}

}  // namespace testing
