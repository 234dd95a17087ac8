#include <rigid/engine/presets/builder.hpp>
#include <rigid/presets/top_down_car.hpp>

namespace rigid::inline v1::detail::preset {
namespace {

/// Checked, and with no field empty.
presets::TopDownCarDef completed(const Builder& builder, presets::TopDownCarDef def) {
    constexpr FieldRange rate{0, largest};
    const float length = *(def.length = builder.size("length", def.length, 4));
    def.width = builder.value_or("width", def.width, 0.45f * length, {0.05f * length, 2 * length});
    def.top_speed = builder.value_or("top_speed", def.top_speed, 8 * length, {0, 1e6f * length});
    const float grip = *(def.grip = builder.value_or("grip", def.grip, 15 * builder.meter, rate));
    def.acceleration = builder.value_or("acceleration", def.acceleration, 0.4f * grip, rate);
    def.braking = builder.value_or("braking", def.braking, 0.8f * grip, rate);
    def.coasting = builder.value_or("coasting", def.coasting, 0.05f * grip, rate);
    builder.check("position", def.position, place_range);
    builder.check("angle", def.angle, angle_range);
    builder.check("velocity", def.velocity, velocity_range);
    builder.check("driven", def.driven);
    builder.check("sliding_grip", def.sliding_grip, {0, 1});
    builder.check("max_steering", def.max_steering, {0, 1.5f});
    builder.check_material("material", def.material, length, false);
    return def;
}

/// The two tyres of an axle as one. Impulses are divided by the car's mass, and vectors are (along, across) the wheel.
struct Axle {
    float arm = 0;  ///< Ahead of the centre of mass.
    Rot steered{};
    float goal = 0, effort = 0;  ///< The speed that the wheel is driven or braked toward, and the most impulse for it.
    float grip = 0;              ///< The most impulse in any direction.
    Vec2 impulse{};
    float slide = 0;  ///< The speed that it lacked the grip to take away.
};

// Sequential impulses on the two axles, in the frame of the chassis. Each is held within its circle of friction.
struct Tyres {
    Vec2 velocity;
    float spin, mass_over_inertia, dt;
    std::array<Axle, 2> axles;

    void solve() {
        for (int pass = 0; pass < 12; ++pass) {
            for (Axle& axle : axles) iterate(axle);
        }
    }

    void iterate(Axle& axle) {
        // The car goes along a chord, so the wheels must point along that halfway through the step.
        const Vec2 halfway = unrotate(rotation(clamp(0.5f * dt * spin, -0.5f, 0.5f)), velocity);
        const Vec2 error = Vec2{axle.goal, 0} - unrotate(axle.steered, halfway + Vec2{0, spin * axle.arm});
        const float response = 1 + mass_over_inertia * axle.arm * axle.arm;
        Vec2 wanted = axle.impulse + error / response;
        wanted.x = clamp(wanted.x, -axle.effort, axle.effort);
        const Vec2 held = clamp_length(wanted, axle.grip);
        const Vec2 change = rotate(axle.steered, held - std::exchange(axle.impulse, held));
        axle.slide = response * distance(wanted, held);
        velocity += change;
        spin += mass_over_inertia * axle.arm * change.y;
    }
};

Axle axle_of(const presets::TopDownCarDef& def, const presets::TopDownCarInput& input, bool front, float dt) {
    using presets::DrivenWheels;
    Axle axle{.arm = (front ? 0.3f : -0.3f) * *def.length,
              .steered = rotation(front ? input.steering * def.max_steering : 0),
              .effort = 0.5f * dt * maximum(input.brake * *def.braking, *def.coasting),
              .grip = 0.5f * dt * input.road_grip * *def.grip};
    if (input.handbrake && !front) {
        axle.effort = unlimited;
    } else if (input.throttle != 0 && input.brake == 0) {
        const float share = def.driven == DrivenWheels::Both ? 0.5f : 1;
        const bool idle = def.driven == (front ? DrivenWheels::Rear : DrivenWheels::Front);
        axle.goal = input.throttle * *def.top_speed;
        axle.effort = idle ? 0 : share * dt * *def.acceleration;
    }
    return axle;
}

}  // namespace
}  // namespace rigid::inline v1::detail::preset

namespace rigid::inline v1::presets {

TopDownCar add_top_down_car(World& world, const TopDownCarDef& def) {
    TopDownCar car;
    detail::preset::Builder builder{"add_top_down_car", world, def, car};
    car.def_ = detail::preset::completed(builder, def);
    const float corner = 0.2f * minimum(*car.def_.length, *car.def_.width);
    builder.build(1, [&] {
        builder.add_body("chassis", {.position = def.position, .angle = def.angle, .velocity = def.velocity},
                         box(*car.def_.length - 2 * corner, *car.def_.width - 2 * corner).rounded(corner),
                         def.material);
    });
    return car;
}

TopDownCar as_top_down_car(Body chassis, const TopDownCarDef& def) {
    if (!chassis) detail::Call{"as_top_down_car"}.fail(ErrorCode::StaleHandle, "chassis is null or has been removed");
    TopDownCar car;
    detail::preset::Builder builder{"as_top_down_car", chassis.world(), def, car};
    car.def_ = detail::preset::completed(builder, def);
    builder.adopt(chassis);
    return car;
}

float TopDownCar::speed() const {
    const detail::ToolkitCall call{"TopDownCar::speed", world_key()};
    return chassis() ? chassis().local_vector(chassis().velocity()).x : 0;
}

Skid TopDownCar::drive(const TopDownCarInput& input) const {
    const detail::ToolkitCall call{"TopDownCar::drive", world_key()};
    return drive(input, chassis() ? 1 / call.world().hz() : 0);
}

Skid TopDownCar::drive(const TopDownCarInput& input, float dt) const {
    using namespace detail::preset;
    const detail::ToolkitCall call{"TopDownCar::drive", world_key()};
    call.check("throttle", input.throttle, {-1, 1});
    call.check("steering", input.steering, {-1, 1});
    call.check("brake", input.brake, {0, 1});
    call.check("road_grip", input.road_grip, ratio_range);
    call.not_negative("dt", dt, 100);
    const Body body = chassis();
    if (!body || !body.enabled() || body.type() != BodyType::Dynamic) return {};

    const Rot heading = body.transform().rotation;
    Tyres tyres{unrotate(heading, body.velocity()),
                body.angular_velocity(),
                body.inertia() > 0 ? body.mass() / body.inertia() : 0,
                dt,
                {axle_of(def_, input, false, dt), axle_of(def_, input, true, dt)}};
    tyres.solve();
    for (Axle& axle : tyres.axles) axle.grip *= axle.slide > 0 ? def_.sliding_grip : 1;
    tyres.solve();

    // What rounding leaves of a stop would keep it awake.
    const float still = 1e-4f * call.world().units_per_meter();
    const bool stops = input.throttle == 0 && length(tyres.velocity) + absolute(tyres.spin) * *def_.length < still;
    const Vec2 fastest{max_magnitude, max_magnitude};
    body.set_velocity(stops ? Vec2{} : clamp(rotate(heading, tyres.velocity), -fastest, fastest));
    body.set_angular_velocity(stops ? 0 : clamp(tyres.spin, -max_magnitude, max_magnitude));
    return {tyres.axles[0].slide, tyres.axles[1].slide};
}

}  // namespace rigid::inline v1::presets
