// Small worlds, and ways to run and measure them. Gravity is 10 and the floor's top is at y = 0.
#pragma once

#include <rigid/rigid.hpp>

#include <optional>
#include <vector>

#include "support/catch.hpp"

namespace testing {

inline constexpr rigid::WorldDef on_earth{.gravity = {0, -10}};
inline constexpr rigid::WorldDef in_space{.gravity = {}};
inline constexpr rigid::WorldDef sleepless{.gravity = {0, -10}, .allow_sleep = false};

inline Approx about(double value, double tolerance) { return Approx(value).epsilon(0).margin(tolerance); }
inline float real(int whole) { return static_cast<float>(whole); }

inline std::vector<rigid::Simd> supported_simd() {
    using rigid::Simd;
    std::vector<Simd> all;
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon, Simd::Wasm}) {
        if (rigid::is_supported(simd)) all.push_back(simd);
    }
    return all;
}

inline rigid::Body add_static(rigid::World& world, rigid::Vec2 position, const rigid::Shape& shape,
                              const rigid::ColliderDef& material = {}) {
    return world.add({.type = rigid::BodyType::Static, .position = position}, shape, material);
}

inline rigid::Body add_floor(rigid::World& world, const rigid::ColliderDef& material = {}) {
    const float meter = world.units_per_meter();
    return add_static(world, {0, -0.5f * meter}, rigid::box(200 * meter, meter), material);
}

/// A dynamic box, a metre each way.
inline rigid::Body add_crate(rigid::World& world, rigid::Vec2 position, const rigid::ColliderDef& material = {}) {
    return world.add({.position = position}, rigid::box(world.units_per_meter(), world.units_per_meter()), material);
}

/// Of crates, from the lowest up.
inline std::vector<rigid::Body> add_tower(rigid::World& world, int height, float x = 0) {
    std::vector<rigid::Body> crates;
    crates.reserve(static_cast<std::size_t>(height));
    for (int i = 0; i < height; ++i)
        crates.push_back(add_crate(world, {x, (real(i) + 0.5f) * world.units_per_meter()}));
    return crates;
}

/// Of crates, with the top one last and at x = 0.
inline std::vector<rigid::Body> add_pyramid(rigid::World& world, int rows) {
    std::vector<rigid::Body> crates;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            const rigid::Vec2 place{real(i) - 0.5f * real(rows - row - 1), real(row) + 0.5f};
            crates.push_back(add_crate(world, world.units_per_meter() * place));
        }
    }
    return crates;
}

inline void run(rigid::World& world, int steps) {
    for (int i = 0; i < steps; ++i) world.step();
}

/// Steps until nothing is awake. Nothing, if that takes more than `limit`.
inline std::optional<int> steps_to_sleep(rigid::World& world, int limit = 600) {
    for (int steps = 0; steps < limit; ++steps) {
        if (world.stats().awake_bodies == 0) return steps;
        world.step();
    }
    return std::nullopt;
}

inline float kinetic_energy(rigid::Body body) {
    const float spin = body.angular_velocity();
    return 0.5f * (body.mass() * length_squared(body.velocity()) + body.inertia() * spin * spin);
}

/// About the world's origin.
inline float angular_momentum(rigid::Body body) {
    return body.inertia() * body.angular_velocity() + body.mass() * cross(body.center_of_mass(), body.velocity());
}

}  // namespace testing
