#pragma once

#include <rigid/presets/detail/frame.hpp>
#include <rigid/presets/detail/parts.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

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
    ColliderDef wheel_material{.friction = 1.5f};
    std::string name{};           ///< "taxi" gives "taxi.chassis", "taxi.rear_wheel", "taxi.rear_axle" and so on.
    std::uint64_t user_data = 0;  ///< Of every body and joint.
    std::optional<Vec2> up{};     ///< Default: against gravity.
};

}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Handles to a chassis and two wheels, and the state of the pedals. Its methods pass over parts that are gone.
class Car {
public:
    [[nodiscard]] Body chassis() const { return bodies_[2]; }  ///< Its origin is midway between the axles.
    [[nodiscard]] Body rear_wheel() const { return bodies_[0]; }
    [[nodiscard]] Body front_wheel() const { return bodies_[1]; }
    [[nodiscard]] WheelJoint rear_axle() const { return axles_[0]; }
    [[nodiscard]] WheelJoint front_axle() const { return axles_[1]; }
    [[nodiscard]] const std::array<Body, 3>& bodies() const { return bodies_; }

    /// Along the way it faces.
    [[nodiscard]] float speed() const {
        return chassis() ? dot(chassis().velocity(), chassis().world_vector({forward_, 0})) : 0;
    }
    [[nodiscard]] float throttle() const { return throttle_; }
    [[nodiscard]] float brake() const { return brake_; }

    /// From -1 to 1: the share of top speed to drive at, positive the way it faces. At 0 it coasts.
    void set_throttle(float throttle) {
        Check{"Car::set_throttle"}.within("throttle", throttle, -1, 1);
        throttle_ = throttle;
        set_motors();
    }

    /// From 0 to 1, on both wheels. Any braking overrides the throttle.
    void set_brake(float brake) {
        Check{"Car::set_brake"}.within("brake", brake, 0, 1);
        brake_ = brake;
        set_motors();
    }

    void remove(World& world) const { detail::preset::remove_all(world, bodies_); }

private:
    using Check = detail::preset::Check;
    using Frame = detail::preset::Frame;

    /// A def's optional fields, filled in and checked.
    struct Build {
        float length = 0, radius = 0, travel = 0, hz = 0, top_speed = 0, acceleration = 0, braking = 0;

        [[nodiscard]] float half_wheelbase() const { return 0.32f * length; }
    };

    friend Car add_car(World& world, const CarDef& def);

    [[nodiscard]] static Build resolve(const Check& check, const World& world, const CarDef& def) {
        const float meter = world.units_per_meter(), gravity = detail::preset::design_gravity(world);
        Build build;
        build.length = check.size("length", def.length.value_or(4 * meter), meter);
        build.radius = def.wheel_radius.value_or(0.11f * build.length);
        check.within("wheel_radius", build.radius, 0.04f * build.length, 0.3f * build.length);
        build.travel = def.travel.value_or(build.radius / 2);
        check.within("travel", build.travel, build.radius / 100, build.length);
        build.hz = def.suspension_hz.value_or(detail::preset::pendulum_hz(gravity, build.travel / 2));
        if (def.suspension_hz) check.within("suspension_hz", build.hz, 0.1f, 1e3f);
        build.top_speed = def.top_speed.value_or(5 * build.length);
        check.not_negative("top_speed", build.top_speed, 1e6f * build.length);
        build.acceleration = def.acceleration.value_or(0.6f * gravity);
        check.not_negative("acceleration", build.acceleration);
        build.braking = def.braking.value_or(gravity);
        check.not_negative("braking", build.braking);
        return build;
    }

    void add_chassis(World& world, const CarDef& def, const Build& build, const Frame& frame) {
        const auto at = [&](float x, float y) { return frame.local(build.length * Vec2{x, y}); };
        bodies_[2] = world.add({.position = frame.point({0, build.radius}),
                                .angle = frame.angle,
                                .velocity = def.velocity,
                                .name = detail::preset::part_name(def.name, "chassis"),
                                .user_data = def.user_data});
        chassis().add(hull({at(-0.46f, 0), at(0.46f, 0), at(0.5f, 0.04f), at(0.49f, 0.11f), at(0.24f, 0.15f),
                            at(-0.49f, 0.15f), at(-0.5f, 0.04f)}),
                      def.material);
        // A light cabin keeps the centre of mass low.
        ColliderDef cabin = def.material;
        cabin.density /= 4;
        chassis().add(hull({at(-0.4f, 0.15f), at(0.22f, 0.15f), at(0.08f, 0.27f), at(-0.3f, 0.27f)}), cabin);
    }

    void add_wheel(World& world, const CarDef& def, const Build& build, const Frame& frame, std::size_t index) {
        const bool front = index == 1;
        const float offset = front ? build.half_wheelbase() : -build.half_wheelbase();
        const Vec2 up = frame.vector({0, 1}), ahead = frame.vector({1, 0});
        const Body wheel = world.add({.position = frame.point({offset, build.radius}),
                                      .angle = frame.angle,
                                      .velocity = def.velocity,
                                      .angular_velocity = -frame.handedness() * dot(def.velocity, ahead) / build.radius,
                                      .name = detail::preset::part_name(def.name, front ? "front_wheel" : "rear_wheel"),
                                      .user_data = def.user_data},
                                     circle(build.radius), def.wheel_material);
        bodies_[index] = wheel;

        // The wheel nearer to the centre of mass carries more of it.
        const float lever = dot(wheel.position() - chassis().center_of_mass(), ahead);
        const float load = chassis().mass() * clamp(1 - lever / (2 * offset), 0.1f, 0.9f);
        const float inverse_mass = 1 / wheel.mass() + 1 / chassis().mass() + lever * lever / chassis().inertia();
        // The spring is preloaded, so that under the car's weight the wheel rests in the middle of its travel.
        const float rate = 2 * pi * build.hz;
        const float sag = minimum(length(world.gravity()) / (rate * rate), Check::farthest);
        axles_[index] = world.add_wheel_joint(
            {.a = chassis(),
             .b = wheel,
             .axis = up,
             .limits = {-build.travel, build.travel},
             .spring = detail::preset::spring_for_load({build.hz, def.damping_ratio}, load * inverse_mass),
             .target = -sag},
            {.name = detail::preset::part_name(def.name, front ? "front_axle" : "rear_axle"),
             .user_data = def.user_data});
    }

    void size_motors(const World& world, const CarDef& def, const Build& build, const Frame& frame) {
        // Spinning a wheel up takes as much as moving half of its mass again.
        const float mass = chassis().mass() + 1.5f * (rear_wheel().mass() + front_wheel().mass());
        const float torque_each = mass * build.radius / 2;  // Per unit of acceleration.
        const float engine = torque_each * build.acceleration;
        engine_torque_ = {engine, engine};
        if (def.driven == DrivenWheels::Rear) engine_torque_ = {2 * engine, 0};
        if (def.driven == DrivenWheels::Front) engine_torque_ = {0, 2 * engine};
        brake_torque_ = torque_each * build.braking;
        coasting_torque_ = torque_each * def.axle_friction * detail::preset::design_gravity(world);
        top_spin_ = -frame.handedness() * build.top_speed / build.radius;
        forward_ = frame.mirror.x;
    }

    void set_motors() const {
        for (std::size_t i = 0; i < axles_.size(); ++i) {
            if (!axles_[i]) continue;
            const bool driving = brake_ == 0 && throttle_ != 0 && engine_torque_[i] > 0;
            axles_[i].set_motor(driving ? Motor{throttle_ * top_spin_, engine_torque_[i]}
                                        : Motor{0, maximum(brake_ * brake_torque_, coasting_torque_)});
        }
    }

    std::array<Body, 3> bodies_{};  ///< Rear wheel, front wheel, chassis.
    std::array<WheelJoint, 2> axles_{};
    std::array<float, 2> engine_torque_{};
    float brake_torque_ = 0, coasting_torque_ = 0;
    float top_spin_ = 0;  ///< Of the wheels, going forward.
    float forward_ = 1;   ///< Along the x axis of the chassis.
    float throttle_ = 0, brake_ = 0;
};

inline Car add_car(World& world, const CarDef& def) {
    const detail::preset::Check check{"add_car"};
    const Car::Build build = Car::resolve(check, world, def);
    check.position("position", def.position);
    check.one_of("facing", def.facing, Facing::Left);
    check.angle("angle", def.angle);
    check.finite("velocity", def.velocity, 1e6f * build.length);
    check.one_of("driven", def.driven, DrivenWheels::Both);
    check.not_negative("axle_friction", def.axle_friction, 1e3f);
    check.not_negative("damping_ratio", def.damping_ratio, 1e3f);
    check.material("material", def.material, build.length);
    check.material("wheel_material", def.wheel_material, build.radius);
    const Vec2 up = detail::preset::up_in(check, world, def.up);

    const auto frame = detail::preset::Frame::of(def.position, up, def.facing, def.angle);
    Car made;
    made.add_chassis(world, def, build, frame);
    for (std::size_t i = 0; i < 2; ++i) made.add_wheel(world, def, build, frame, i);
    made.size_motors(world, def, build, frame);
    made.set_motors();
    return made;
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
