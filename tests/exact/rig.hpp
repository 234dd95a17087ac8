// A world at one of several rates, units and masses, with scenes written in metres and kilograms.
#pragma once

#include "support/scenes.hpp"

namespace testing {

struct Scale {
    float hz, meter, kilogram;
};

inline auto any_scale() {
    return Catch::Generators::values<Scale>({{60, 1, 1}, {30, 1, 1e3f}, {240, 1, 1e-3f}, {60, 50, 1}, {120, 0.1f, 20}});
}

class Rig {
public:
    explicit Rig(Scale scale, rigid::Vec2 gravity = {0, -10})
        : world(
              {.gravity = scale.meter * gravity, .units_per_meter = scale.meter, .hz = scale.hz, .allow_sleep = false}),
          meter(scale.meter),
          newton(scale.kilogram * scale.meter),
          scale_(scale) {}

    rigid::World world;
    float meter, newton;
    int exact_steps = 0;

    [[nodiscard]] rigid::Vec2 at(float x, float y) const { return {meter * x, meter * y}; }
    [[nodiscard]] rigid::Vec2 velocity(rigid::Body body) const { return body.velocity() / meter; }
    [[nodiscard]] rigid::Vec2 position(rigid::Body body) const { return body.position() / meter; }

    rigid::Body block(const rigid::BodyDef& def, rigid::Vec2 size, float mass, rigid::ColliderDef material = {}) {
        material.density = mass * scale_.kilogram / (size.x * size.y * meter * meter);
        return world.add(def, rigid::box(size.x * meter, size.y * meter), material);
    }
    /// Small, and touching nothing of its kind.
    rigid::Body knot(float x, float y, float mass) {
        return block({.position = at(x, y)}, {0.2f, 0.2f}, mass, {.filter = {.group = -1}});
    }
    rigid::DistanceJoint rod(rigid::Body a, rigid::Body b) { return world.add_distance_joint({.a = a, .b = b}); }

    template <class Each>
    void play(float seconds, Each each_step) {
        for (int step = 0; real(step) + 0.5f < seconds * scale_.hz; ++step) {
            world.step();
            exact_steps += world.stats().exact_islands > 0 ? 1 : 0;
            each_step();
        }
    }
    void play(float seconds) {
        play(seconds, [] {});
    }

private:
    Scale scale_;
};

}  // namespace testing
