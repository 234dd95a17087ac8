#pragma once

#include <rigid/presets/assembly.hpp>
#include <rigid/presets/detail/frame.hpp>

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

    friend bool operator==(const CarDef&, const CarDef&) = default;
};

}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Its bodies are the chassis, the rear wheel and the front wheel. It also holds the state of the pedals.
class Car : public Assembly {
public:
    [[nodiscard]] Body chassis() const { return body_at(0); }  ///< Its origin is midway between the axles.
    [[nodiscard]] Body rear_wheel() const { return body_at(1); }
    [[nodiscard]] Body front_wheel() const { return body_at(2); }
    [[nodiscard]] WheelJoint rear_axle() const { return axles_[0]; }
    [[nodiscard]] WheelJoint front_axle() const { return axles_[1]; }

    /// Along the way it faces.
    [[nodiscard]] float speed() const {
        return chassis() ? dot(chassis().velocity(), chassis().world_vector({forward_, 0})) : 0;
    }
    [[nodiscard]] float throttle() const { return throttle_; }
    [[nodiscard]] float brake() const { return brake_; }

    /// From -1 to 1: the share of top speed to drive at, positive the way it faces. At 0 it coasts.
    void set_throttle(float throttle) {
        detail::Check{"Car::set_throttle"}.within("throttle", throttle, -1, 1);
        set_pedals(throttle, brake_);
    }

    /// From 0 to 1, on both wheels. Any braking overrides the throttle.
    void set_brake(float brake) {
        detail::Check{"Car::set_brake"}.within("brake", brake, 0, 1);
        set_pedals(throttle_, brake);
    }

private:
    using DefCheck = detail::preset::DefCheck;
    using Frame = detail::preset::Frame;

    /// A def's optional fields, filled in and checked.
    struct Plan {
        float length = 0, radius = 0, travel = 0, hz = 0, top_speed = 0, acceleration = 0, braking = 0;

        [[nodiscard]] float half_wheelbase() const { return 0.32f * length; }
    };

    friend Car add_car(World& world, const CarDef& def);

    [[nodiscard]] static Plan resolve(const DefCheck& check, const World& world, const CarDef& def) {
        const float meter = world.units_per_meter(), gravity = detail::preset::design_gravity(world);
        Plan plan;
        plan.length = check.size("length", def.length.value_or(4 * meter), meter);
        plan.radius = def.wheel_radius.value_or(0.11f * plan.length);
        check.within("wheel_radius", plan.radius, 0.04f * plan.length, 0.3f * plan.length);
        plan.travel = def.travel.value_or(plan.radius / 2);
        check.within("travel", plan.travel, plan.radius / 100, plan.length);
        plan.hz = def.suspension_hz.value_or(detail::preset::pendulum_hz(gravity, plan.travel / 2));
        if (def.suspension_hz) check.within("suspension_hz", plan.hz, 0.1f, 1e3f);
        plan.top_speed = def.top_speed.value_or(5 * plan.length);
        check.not_negative("top_speed", plan.top_speed, 1e6f * plan.length);
        plan.acceleration = def.acceleration.value_or(0.6f * gravity);
        check.not_negative("acceleration", plan.acceleration);
        plan.braking = def.braking.value_or(gravity);
        check.not_negative("braking", plan.braking);
        return plan;
    }

    void add_chassis(World& world, const CarDef& def, const Plan& plan, const Frame& frame) {
        const auto at = [&](float x, float y) { return frame.local(plan.length * Vec2{x, y}); };
        add_body(world, {.position = frame.point({0, plan.radius}),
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

    void add_wheel(World& world, const CarDef& def, const Plan& plan, const Frame& frame, std::size_t index) {
        const bool front = index == 1;
        const float offset = front ? plan.half_wheelbase() : -plan.half_wheelbase();
        const Vec2 up = frame.vector({0, 1}), ahead = frame.vector({1, 0});
        const Body wheel = add_body(world,
                                    {.position = frame.point({offset, plan.radius}),
                                     .angle = frame.angle,
                                     .velocity = def.velocity,
                                     .angular_velocity = -frame.handedness() * dot(def.velocity, ahead) / plan.radius,
                                     .name = detail::preset::part_name(def.name, front ? "front_wheel" : "rear_wheel"),
                                     .user_data = def.user_data},
                                    circle(plan.radius), def.wheel_material);

        // The wheel nearer to the centre of mass carries more of it.
        const float lever = dot(wheel.position() - chassis().center_of_mass(), ahead);
        const float load = chassis().mass() * clamp(1 - lever / (2 * offset), 0.1f, 0.9f);
        const float inverse_mass = 1 / wheel.mass() + 1 / chassis().mass() + lever * lever / chassis().inertia();
        // The spring is preloaded, so that under the car's weight the wheel rests in the middle of its travel.
        const float rate = 2 * pi * plan.hz;
        const float sag = minimum(length(world.gravity()) / (rate * rate), DefCheck::farthest);
        axles_[index] = world.add_wheel_joint(
            {.a = chassis(),
             .b = wheel,
             .axis = up,
             .limits = {-plan.travel, plan.travel},
             .spring = detail::preset::spring_for_load({plan.hz, def.damping_ratio}, load * inverse_mass),
             .target = -sag},
            {.name = detail::preset::part_name(def.name, front ? "front_axle" : "rear_axle"),
             .user_data = def.user_data});
    }

    void size_motors(const World& world, const CarDef& def, const Plan& plan, const Frame& frame) {
        // Spinning a wheel up takes as much as moving half of its mass again.
        const float mass = chassis().mass() + 1.5f * (rear_wheel().mass() + front_wheel().mass());
        const float torque_each = mass * plan.radius / 2;  // Per unit of acceleration.
        const auto torque_for = [&](float acceleration) { return minimum(torque_each * acceleration, max_magnitude); };
        const float engine = torque_for(def.driven == DrivenWheels::Both ? plan.acceleration : 2 * plan.acceleration);
        engine_torque_ = {def.driven != DrivenWheels::Front ? engine : 0,
                          def.driven != DrivenWheels::Rear ? engine : 0};
        brake_torque_ = torque_for(plan.braking);
        coasting_torque_ = torque_for(def.axle_friction * detail::preset::design_gravity(world));
        top_spin_ = -frame.handedness() * plan.top_speed / plan.radius;
        forward_ = frame.mirror.x;
    }

    void set_pedals(float throttle, float brake) {
        for (std::size_t i = 0; i < axles_.size(); ++i) {
            if (!axles_[i]) continue;
            const bool driving = brake == 0 && throttle != 0 && engine_torque_[i] > 0;
            axles_[i].set_motor(driving ? Motor{throttle * top_spin_, engine_torque_[i]}
                                        : Motor{0, maximum(brake * brake_torque_, coasting_torque_)});
        }
        throttle_ = throttle;
        brake_ = brake;
    }

    std::array<WheelJoint, 2> axles_{};
    std::array<float, 2> engine_torque_{};
    float brake_torque_ = 0, coasting_torque_ = 0;
    float top_spin_ = 0;  ///< Of the wheels, going forward.
    float forward_ = 1;   ///< Along the x axis of the chassis.
    float throttle_ = 0, brake_ = 0;
};

inline Car add_car(World& world, const CarDef& def) {
    const detail::preset::DefCheck check{{"add_car"}};
    const Car::Plan plan = Car::resolve(check, world, def);
    check.place("position", def.position);
    check.one_of("facing", def.facing, Facing::Left);
    check.angle("angle", def.angle);
    check.finite("velocity", def.velocity, 1e6f * plan.length);
    check.one_of("driven", def.driven, DrivenWheels::Both);
    check.not_negative("axle_friction", def.axle_friction, 1e3f);
    check.not_negative("damping_ratio", def.damping_ratio, 1e3f);
    check.material("material", def.material, plan.length);
    check.material("wheel_material", def.wheel_material, plan.radius);
    const Vec2 up = detail::preset::up_in(check, world, def.up);

    const auto frame = detail::preset::Frame::of(def.position, up, def.facing, def.angle);
    Car made;
    made.build(world, 3, [&] {
        made.add_chassis(world, def, plan, frame);
        for (std::size_t i = 0; i < 2; ++i) made.add_wheel(world, def, plan, frame, i);
        made.size_motors(world, def, plan, frame);
        made.set_pedals(0, 0);
    });
    return made;
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
