#pragma once

#include <rigid/presets/assembly.hpp>

#include <array>

namespace rigid::inline v1::presets {

enum class DrivenWheels { Rear, Front, Both };

struct CarDef {
    Vec2 position{};                      ///< On the road, midway between the wheels.
    std::optional<float> length{};        ///< Default: 4 m.
    std::optional<float> wheel_radius{};  ///< Default: 0.11 of the length.
    Facing facing = Facing::Right;
    float angle = 0;  ///< From level, about `position`.
    Vec2 velocity{};  ///< The wheels start rolling at this.
    DrivenWheels driven = DrivenWheels::Both;
    std::optional<float> top_speed{};     ///< Default: five lengths a second.
    std::optional<float> acceleration{};  ///< What the engine gives if the tyres grip. Default: 0.6 of gravity.
    std::optional<float> braking{};       ///< Likewise for the brake. Default: gravity.
    float axle_friction = 0.02f;          ///< Slows a coasting car by this share of gravity.
    /// At which the chassis bounces. Default: such that its weight would use half of the travel.
    std::optional<float> suspension_hz{};
    float damping_ratio = 0.7f;
    std::optional<float> travel{};  ///< Of a wheel, each way from where it rests. Default: half of its radius.
    ColliderDef material{};         ///< Of the chassis.
    /// If its filter is the default, the wheels take that of `material`.
    ColliderDef wheel_material{.friction = 1.5f};
    std::string name{};           ///< "taxi" gives "taxi.chassis", "taxi.rear_wheel", "taxi.rear_axle" and so on.
    std::uint64_t user_data = 0;  ///< Of every body and joint.
    std::optional<Vec2> up{};     ///< Default: against gravity.

    friend bool operator==(const CarDef&, const CarDef&) = default;
};

/// Its bodies are the chassis, the rear wheel and the front wheel. It also holds the state of the pedals.
class Car : public Assembly {
public:
    [[nodiscard]] Body chassis() const { return body_at(0); }  ///< Its origin is midway between the axles.
    [[nodiscard]] Body rear_wheel() const { return body_at(1); }
    [[nodiscard]] Body front_wheel() const { return body_at(2); }
    [[nodiscard]] WheelJoint rear_axle() const { return axles_[0]; }
    [[nodiscard]] WheelJoint front_axle() const { return axles_[1]; }

    [[nodiscard]] float speed() const;  ///< Along the way it faces.
    [[nodiscard]] float throttle() const { return throttle_; }
    [[nodiscard]] float brake() const { return brake_; }

    /// From -1 to 1: the share of top speed to drive at, positive the way it faces. At 0 it coasts.
    void set_throttle(float throttle);
    /// From 0 to 1, on both wheels. Any braking overrides the throttle.
    void set_brake(float brake);

private:
    friend Car add_car(World& world, const CarDef& def);

    void set_pedals(std::string_view call_name, float throttle, float brake);

    std::array<WheelJoint, 2> axles_{};
    std::array<float, 2> engine_torque_{};
    float brake_torque_ = 0, coasting_torque_ = 0;
    float top_spin_ = 0;  ///< Of the wheels, going forward.
    float forward_ = 1;   ///< Along the x axis of the chassis.
    float throttle_ = 0, brake_ = 0;
};

Car add_car(World& world, const CarDef& def);

}  // namespace rigid::inline v1::presets
