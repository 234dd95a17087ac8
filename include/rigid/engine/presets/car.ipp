#include <rigid/engine/presets/builder.hpp>
#include <rigid/presets/car.hpp>

namespace rigid::inline v1::detail::preset {
namespace {

/// A checked def, with its sizes filled in.
struct CarPlan {
    const presets::CarDef& def;
    Frame frame;
    float length, radius, travel, hz;

    void add_chassis(Builder& builder) const {
        const auto at = [&](float x, float y) { return frame.local(length * Vec2{x, y}); };
        const Body chassis = builder.add_body(
            "chassis", {.position = frame.point({0, radius}), .angle = frame.angle, .velocity = def.velocity});
        chassis.add(hull({at(-0.46f, 0), at(0.46f, 0), at(0.5f, 0.04f), at(0.49f, 0.11f), at(0.24f, 0.15f),
                          at(-0.49f, 0.15f), at(-0.5f, 0.04f)}),
                    def.material);
        // A light cabin keeps the centre of mass low.
        ColliderDef cabin = def.material;
        cabin.density /= 4;
        chassis.add(hull({at(-0.4f, 0.15f), at(0.22f, 0.15f), at(0.08f, 0.27f), at(-0.3f, 0.27f)}), cabin);
    }

    WheelJoint add_wheel(Builder& builder, bool front) const {
        const float offset = (front ? 0.32f : -0.32f) * length;
        const Vec2 ahead = frame.vector({1, 0});
        const Body chassis = builder.bodies()[0];
        ColliderDef material = def.wheel_material;
        if (material.filter == Filter{}) material.filter = def.material.filter;
        const Body wheel =
            builder.add_body(front ? "front_wheel" : "rear_wheel",
                             {.position = frame.point({offset, radius}),
                              .angle = frame.angle,
                              .velocity = def.velocity,
                              .angular_velocity = -frame.handedness() * dot(def.velocity, ahead) / radius},
                             circle(radius), material);

        // The wheel nearer to the centre of mass carries more of it.
        const float lever = dot(wheel.position() - chassis.center_of_mass(), ahead);
        const float load = chassis.mass() * rigid::clamp(1 - lever / (2 * offset), 0.1f, 0.9f);
        const float inverse_mass = 1 / wheel.mass() + 1 / chassis.mass() + lever * lever / chassis.inertia();
        // The spring is preloaded, so that under the car's weight the wheel rests in the middle of its travel.
        const float rate = 2 * pi * hz;
        const float sag = minimum(rigid::length(builder.world().gravity()) / (rate * rate), farthest);
        return builder.world().add_wheel_joint(
            {.a = chassis,
             .b = wheel,
             .axis = frame.vector({0, 1}),
             .limits = {-travel, travel},
             .spring = spring_for_load({hz, def.damping_ratio}, load * inverse_mass),
             .target = -sag},
            {.name = builder.part_name(front ? "front_axle" : "rear_axle"), .user_data = def.user_data});
    }
};

}  // namespace
}  // namespace rigid::inline v1::detail::preset

namespace rigid::inline v1::presets {

Car add_car(World& world, const CarDef& def) {
    using namespace detail::preset;
    Car car;
    Builder builder{"add_car", world, def, car};
    const float length = builder.size("length", def.length, 4), gravity = builder.gravity;
    const float radius =
        builder.value_or("wheel_radius", def.wheel_radius, 0.11f * length, {0.04f * length, 0.3f * length});
    const float travel = builder.value_or("travel", def.travel, radius / 2, {radius / 100, length});
    builder.check("suspension_hz", def.suspension_hz, {0.1f, 1e3f});
    const float hz = def.suspension_hz.value_or(pendulum_hz(gravity, travel / 2));
    const float top_speed = builder.value_or("top_speed", def.top_speed, 5 * length, {0, 1e6f * length});
    const float acceleration = builder.value_or("acceleration", def.acceleration, 0.6f * gravity, {0, max_magnitude});
    const float braking = builder.value_or("braking", def.braking, gravity, {0, max_magnitude});
    builder.check("position", def.position, place_range);
    builder.check("facing", def.facing);
    builder.check("angle", def.angle, detail::angle_range);
    builder.check("velocity", def.velocity, {-1e6f * length, 1e6f * length});
    builder.check("driven", def.driven);
    builder.check("axle_friction", def.axle_friction, ratio_range);
    builder.check("damping_ratio", def.damping_ratio, ratio_range);
    builder.check_material("material", def.material, length, false);
    builder.check_material("wheel_material", def.wheel_material, radius, false);

    const CarPlan plan{def, {def.position, builder.up(def.up), def.facing, def.angle}, length, radius, travel, hz};
    car.top_spin_ = -plan.frame.handedness() * top_speed / radius;
    car.forward_ = plan.frame.mirror.x;
    builder.build(3, [&] {
        plan.add_chassis(builder);
        car.axles_ = {plan.add_wheel(builder, false), plan.add_wheel(builder, true)};

        // Spinning a wheel up takes as much as moving half of its mass again.
        const float mass = car.chassis().mass() + 1.5f * (car.rear_wheel().mass() + car.front_wheel().mass());
        const auto torque_for = [&](float rate) { return minimum(mass * radius / 2 * rate, max_magnitude); };
        const float engine = torque_for(def.driven == DrivenWheels::Both ? acceleration : 2 * acceleration);
        car.engine_torque_ = {def.driven != DrivenWheels::Front ? engine : 0,
                              def.driven != DrivenWheels::Rear ? engine : 0};
        car.brake_torque_ = torque_for(braking);
        car.coasting_torque_ = torque_for(def.axle_friction * gravity);
        car.set_pedals(builder.name, 0, 0);
    });
    return car;
}

float Car::speed() const {
    const detail::ToolkitCall call{"Car::speed", world_key()};
    return chassis() ? dot(chassis().velocity(), chassis().world_vector({forward_, 0})) : 0;
}

void Car::set_throttle(float throttle) { set_pedals("Car::set_throttle", throttle, brake_); }
void Car::set_brake(float brake) { set_pedals("Car::set_brake", throttle_, brake); }

void Car::set_pedals(std::string_view call_name, float throttle, float brake) {
    const detail::ToolkitCall call{call_name, world_key()};
    call.check("throttle", throttle, {-1, 1});
    call.check("brake", brake, {0, 1});
    for (std::size_t i = 0; i < axles_.size(); ++i) {
        if (!axles_[i]) continue;
        const bool driving = brake == 0 && throttle != 0 && engine_torque_[i] > 0;
        axles_[i].set_motor(driving ? Motor{throttle * top_spin_, engine_torque_[i]}
                                    : Motor{0, maximum(brake * brake_torque_, coasting_torque_)});
    }
    throttle_ = throttle;
    brake_ = brake;
}

}  // namespace rigid::inline v1::presets
