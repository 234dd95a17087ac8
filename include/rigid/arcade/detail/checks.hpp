// The values that a PhysicsWorld accepts, from a game and from bytes alike.
#pragma once

#include <rigid/arcade/detail/model.hpp>
#include <rigid/detail/check.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

inline constexpr float smallest_size = 1e-6f;

inline void check_body(const Check& check, const arcade::ArcadeBodyDef& def) {
    check.one_of("type", def.type, BodyType::Dynamic);
    check.position("position", def.position);
    check.within("radius", def.radius, 0, max_coordinate);
    check.within("size", def.size, 0, max_coordinate);
    check.require(def.radius == 0 || def.size == Vec2{}, "it has both a size and a radius; give one of them");
    check.require(def.radius != 0 || def.size != Vec2{}, "size and radius are both zero; give one of them");
    if (def.radius == 0) check.within("size", def.size, smallest_size, max_coordinate);
    if (def.radius != 0) check.within("radius", def.radius, smallest_size, max_coordinate);
    check.finite("velocity", def.velocity);
    check.finite("acceleration", def.acceleration);
    check.within("drag", def.drag, 0, unlimited);
    check.within("max_velocity", def.max_velocity, 0, unlimited);
    check.within("bounce", def.bounce, 0, 1);
    check.within("mass", def.mass, 1 / max_magnitude, max_magnitude);
    check.finite("gravity_scale", def.gravity_scale);
    check.within("max_slope", def.max_slope, 0, 1.5f);
}

inline void check_settings(const Check& check, const Settings& settings) {
    check.finite("gravity", settings.gravity);
    check.within("hz", settings.hz, 0.01f, 1e6f);
    check.count("max_steps", settings.max_steps, 1, 1'000'000);
    check.not_negative("hit_threshold", settings.hit_threshold, unlimited);
    if (!settings.bounds) return;
    check.box("bounds", *settings.bounds, max_coordinate);
    check.within("the size of bounds", size(*settings.bounds), smallest_size, 2 * max_coordinate);
}

inline void check_cell_size(const Check& check, float size) {
    check.within("cell_size", size, smallest_size, max_magnitude);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
