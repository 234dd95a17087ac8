#pragma once

#include <rigid/presets/car.hpp>

namespace rigid::inline v1::presets {

/// A car seen from above, for a world without gravity. It faces along its own +x.
struct TopDownCarDef {
    Vec2 position{};  ///< Of its middle.
    float angle = 0;
    Vec2 velocity{};
    std::optional<float> length{};  ///< Default: 4 m. The axles are 0.6 of it apart.
    std::optional<float> width{};   ///< Default: 0.45 of the length.
    DrivenWheels driven = DrivenWheels::Rear;
    std::optional<float> top_speed{};     ///< Default: eight lengths a second.
    std::optional<float> acceleration{};  ///< What the engine gives if the tyres grip. Default: 0.4 of `grip`.
    std::optional<float> braking{};       ///< Likewise for the brake. Default: 0.8 of `grip`.
    std::optional<float> coasting{};      ///< How fast it slows with no pedal down. Default: 0.05 of `grip`.
    std::optional<float> grip{};  ///< The most acceleration that the tyres give, in any direction. Default: 15 m/s².
    float sliding_grip = 0.8f;    ///< The share of it that is left to a tyre that slides.
    float max_steering = 0.6f;    ///< Of the front wheels, in radians.
    ColliderDef material{};
    std::string name{};  ///< "taxi" gives "taxi.chassis".
    std::uint64_t user_data = 0;

    friend bool operator==(const TopDownCarDef&, const TopDownCarDef&) = default;
};

/// What the driver does during one step, and what the road is like.
struct TopDownCarInput {
    float throttle = 0;      ///< From -1 to 1: the share of top speed to drive at.
    float steering = 0;      ///< From -1 to 1. Going forward, a positive one raises its angle.
    float brake = 0;         ///< From 0 to 1. Any braking overrides the throttle.
    bool handbrake = false;  ///< Locks the rear wheels.
    float road_grip = 1;     ///< Scales the grip, as on ice or grass.

    friend bool operator==(const TopDownCarInput&, const TopDownCarInput&) = default;
};

/// How fast the tyres of each axle slide over the road, for skid marks and sounds. Zero while they grip.
struct Skid {
    float rear = 0, front = 0;

    friend bool operator==(const Skid&, const Skid&) = default;
};

/// Its one body is the chassis, which is all of its state.
class TopDownCar : public Assembly {
public:
    [[nodiscard]] Body chassis() const { return body_at(0); }
    [[nodiscard]] float speed() const;  ///< Along the way it faces.

    /// Makes the tyres act. Call it once before each step, parked too; with World::update(), from on_before_step.
    Skid drive(const TopDownCarInput& input) const;            // NOLINT(*-nodiscard)
    Skid drive(const TopDownCarInput& input, float dt) const;  // NOLINT(*-nodiscard)

private:
    friend TopDownCar add_top_down_car(World& world, const TopDownCarDef& def);
    friend TopDownCar as_top_down_car(Body chassis, const TopDownCarDef& def);

    TopDownCarDef def_{};  ///< No field is empty.
};

TopDownCar add_top_down_car(World& world, const TopDownCarDef& def);
/// Puts tyres on a body of your own, or on a chassis that was loaded from a file. It changes nothing in the world.
[[nodiscard]] TopDownCar as_top_down_car(Body chassis, const TopDownCarDef& def);

}  // namespace rigid::inline v1::presets
