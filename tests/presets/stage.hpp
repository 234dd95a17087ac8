// Lets a test speak in metres with y up, whatever the world's units are.
#pragma once

#include "support/scenes.hpp"

namespace testing {

inline constexpr rigid::WorldDef on_screen{.gravity = {0, 1600}, .units_per_meter = 50};

struct Stage {
    rigid::World world;
    float meter = world.units_per_meter();
    float rise = world.gravity().y > 0 ? -meter : meter;     ///< The y of a metre's height.
    float gravity = rigid::length(world.gravity()) / meter;  ///< In metres.

    explicit Stage(bool pixels) : world(pixels ? on_screen : on_earth) {}

    [[nodiscard]] rigid::Vec2 at(float x, float y) const { return {x * meter, y * rise}; }
    [[nodiscard]] rigid::Vec2 meters(rigid::Vec2 point) const { return {point.x / meter, point.y / rise}; }
    void lay_floor() { add_static(world, at(0, -0.5f), rigid::box(1000 * meter, meter)); }

    /// In metres.
    template <class Joints>
    [[nodiscard]] float widest_gap(const Joints& joints) const {
        float gap = 0;
        for (const rigid::Joint joint : joints) {
            const float own = distance(joint.anchor_a(), joint.anchor_b());
            gap = rigid::is_finite(own) ? rigid::maximum(gap, own) : rigid::unlimited;
        }
        return gap / meter;
    }
};

}  // namespace testing
