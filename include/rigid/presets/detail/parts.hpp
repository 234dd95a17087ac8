// What presets do with their bodies, any of which the game may have removed.
#pragma once

#include <rigid/detail/fresh_group.hpp>
#include <rigid/world.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

/// The material with a negative group: its own, or a fresh one.
[[nodiscard]] inline ColliderDef grouped(ColliderDef material, Body first) {
    if (material.filter.group == 0) material.filter.group = fresh_group(first.id());
    return material;
}

[[nodiscard]] inline std::string part_name(const std::string& whole, std::string_view part) {
    return whole.empty() ? std::string(part) : whole + '.' + std::string(part);
}

/// A number alone would say nothing, so without a name for the whole there is none.
[[nodiscard]] inline std::string numbered_name(const std::string& whole, std::size_t number) {
    return whole.empty() ? whole : part_name(whole, std::to_string(number));
}

[[nodiscard]] inline float total_mass(std::span<const Body> bodies) {
    float mass = 0;
    for (const Body body : bodies) mass += body ? body.mass() : 0;
    return mass;
}

/// The mean of a quantity, weighted by mass. Zero if there is no mass.
[[nodiscard]] inline Vec2 mean_by_mass(std::span<const Body> bodies, Vec2 (Body::*quantity)() const) {
    const float mass = total_mass(bodies);
    Vec2 mean{};
    for (const Body body : bodies) {
        if (body && mass > 0) mean += (body.mass() / mass) * (body.*quantity)();
    }
    return mean;
}

/// What a hinge's Spring takes for its mass: the inertia of turning one free body against the other.
[[nodiscard]] inline float hinge_inertia(Body a, Body b, Vec2 pivot) {
    const float reduced = 1 / (1 / a.mass() + 1 / b.mass());
    const Vec2 arm_a = pivot - a.center_of_mass(), arm_b = pivot - b.center_of_mass();
    const float together = a.inertia() + b.inertia() + reduced * distance_squared(arm_a, arm_b);
    const float coupling = b.inertia() + reduced * dot(arm_b, arm_b - arm_a);
    return b.inertia() + reduced * length_squared(arm_b) - coupling * (coupling / together);
}

/// A joint's Spring refers to its two bodies alone. This is the one that makes a load, so many times their mass, swing
/// as `wanted` says.
[[nodiscard]] inline Spring spring_for_load(Spring wanted, float mass_ratio) {
    const float scale = square_root(mass_ratio);
    return {minimum(scale * wanted.hz, 1e12f), minimum(scale * wanted.damping_ratio, 1e6f)};
}

[[nodiscard]] inline float pendulum_hz(float gravity, float reach) { return square_root(gravity / reach) / (2 * pi); }

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset
