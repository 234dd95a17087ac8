#include <rigid/presets.hpp>

#include <fmt/format.h>

#include <climits>
#include <utility>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

/// Tries bad values for the fields of one preset's def.
template <class Def>
struct DefFields {
    std::string call;
    std::function<void(World&, const Def&)> add;
    Def good{};
    World world{};
    Refusals refuse{[this] { return world.hash(); }};

    template <class Field>
    void operator()(const std::string& name, const std::vector<float>& values, Field Def::* field) {
        refuse.field(call + ": " + name, values, good, field, [&](const Def& def) { add(world, def); });
    }
    void edited(const std::string& start, FunctionRef<void(Def&)> edit, ErrorCode code = ErrorCode::InvalidArgument) {
        Def def = good;
        edit(def);
        refuse.call(call + ": " + start, [&] { add(world, def); }, code);
    }
    void material(const std::string& name, ColliderDef Def::* material) {
        const auto use = [&](const ColliderDef& bad) {
            Def def = good;
            def.*material = bad;
            add(world, def);
        };
        const std::string start = call + ": " + name;
        using C = ColliderDef;
        refuse.field(start + ".density is", bad_sizes(), C{}, &C::density, use);
        refuse.field(start + ".friction is", bad_amounts(), C{}, &C::friction, use);
        refuse.field(start + ".restitution is", bad_amounts(), C{}, &C::restitution, use);
        refuse.field(start + ".rolling_resistance is", bad_amounts(), C{}, &C::rolling_resistance, use);
        refuse.field(start + ".surface_speed is", bad_numbers(), C{}, &C::surface_speed, use);
        refuse.field(start + ".one_way is", bad_numbers(), C{}, &C::one_way, use);
        refuse.call(start + ".sensor is true", [&] { use({.sensor = true}); });
    }
    void up() {
        (*this)("up is", bad_numbers(), &Def::up);
        edited("up is (0, 0)", [](Def& def) { def.up = Vec2{}; });
    }
};

TEST_CASE("a ragdoll refuses bad values, and changes nothing") {
    using D = RagdollDef;
    DefFields<D> bad{"add_ragdoll", add_ragdoll};
    bad("position is", bad_coordinates(), &D::position);
    bad("height is", bad_sizes(), &D::height);
    bad("stiffness is", bad_numbers({-1, 2}), &D::stiffness);
    bad("damping_ratio is", bad_amounts(), &D::damping_ratio);
    bad("joint_friction is", bad_amounts(), &D::joint_friction);
    bad("angle is", bad_numbers(), &D::angle);
    bad("velocity is", bad_numbers(), &D::velocity);
    bad("angular_velocity is", bad_numbers(), &D::angular_velocity);
    bad("linear_damping is", bad_amounts(), &D::linear_damping);
    bad("angular_damping is", bad_amounts(), &D::angular_damping);
    bad("break_force is", bad_bounds(), &D::break_force);
    bad.material("material", &D::material);
    bad.up();
    bad.edited("facing is 9", [](D& def) { def.facing = bad_enum<Facing>(); });
    bad.edited("pose.back_knee is nan", [](D& def) { def.pose.back_knee = not_a_number(); });
    bad.edited("material.filter.group is 1", [](D& def) { def.material.filter.group = 1; });

    const Ragdoll doll = add_ragdoll(bad.world, {});
    const Refusals& refuse = bad.refuse;
    refuse.call("Ragdoll::part: the part is 10", [&] { (void)doll.part(bad_enum<RagdollPart>(10)); });
    refuse.call("Ragdoll::joint: the joint is -1", [&] { (void)doll.joint(bad_enum<RagdollJoint>(-1)); });
    refuse.number("Ragdoll::set_stiffness: stiffness is", bad_amounts(), [&](float x) { doll.set_stiffness(x); });
    refuse.number("Ragdoll::set_target_pose: pose.back_hip is", bad_numbers(),
                  [&](float x) { doll.set_target_pose({.back_hip = x}); });
    refuse.vector("Ragdoll::apply_impulse: impulse is", bad_numbers(), [&](Vec2 v) { doll.apply_impulse(v, {}); });
    refuse.vector("Ragdoll::apply_impulse: world_point is", bad_coordinates(),
                  [&](Vec2 v) { doll.apply_impulse({}, v); });
    refuse.vector("Assembly::kick: velocity_change is", bad_numbers(), [&](Vec2 v) { doll.kick(v); });
    doll.bodies().back().set_velocity({max_magnitude, 0});
    refuse.call("Assembly::kick: the resulting velocity is", [&] { doll.kick({max_magnitude, 0}); });
    World other;
    refuse.call("World::remove", [&] { doll.remove(other); }, ErrorCode::WrongWorld);
}

TEST_CASE("a car refuses bad values, and changes nothing") {
    using D = CarDef;
    DefFields<D> bad{"add_car", add_car};
    bad("position is", bad_coordinates(), &D::position);
    bad("length is", bad_sizes(), &D::length);
    bad("wheel_radius is", bad_sizes(), &D::wheel_radius);
    bad("angle is", bad_numbers(), &D::angle);
    bad("velocity is", bad_numbers(), &D::velocity);
    bad("top_speed is", bad_amounts(), &D::top_speed);
    bad("acceleration is", bad_amounts(), &D::acceleration);
    bad("braking is", bad_amounts(), &D::braking);
    bad("axle_friction is", bad_amounts(), &D::axle_friction);
    bad("suspension_hz is", bad_sizes(), &D::suspension_hz);
    bad("damping_ratio is", bad_amounts(), &D::damping_ratio);
    bad("travel is", bad_sizes(), &D::travel);
    bad.material("material", &D::material);
    bad.material("wheel_material", &D::wheel_material);
    bad.up();
    bad.edited("facing is 9", [](D& def) { def.facing = bad_enum<Facing>(); });
    bad.edited("driven is 9", [](D& def) { def.driven = bad_enum<DrivenWheels>(); });

    Car car = add_car(bad.world, {});
    bad.refuse.number("Car::set_throttle: throttle is", bad_numbers({-2, 2}), [&](float x) { car.set_throttle(x); });
    bad.refuse.number("Car::set_brake: brake is", bad_numbers({-1, 2}), [&](float x) { car.set_brake(x); });
    const QueryFilter driving{.accept = [&](Collider) { return car.set_throttle(1), true; }};
    CHECK(refuses(ErrorCode::Reentrant, [&] { (void)bad.world.query_point({0, 0.6f}, driving); }));
    CHECK((car.throttle() == 0 && car.brake() == 0));
}

TEST_CASE("a top-down car refuses bad values, and changes nothing") {
    using D = TopDownCarDef;
    DefFields<D> bad{"add_top_down_car", add_top_down_car};
    bad("position is", bad_coordinates(), &D::position);
    bad("angle is", bad_numbers(), &D::angle);
    bad("velocity is", bad_numbers(), &D::velocity);
    bad("length is", bad_sizes(), &D::length);
    bad("width is", bad_sizes(), &D::width);
    bad("top_speed is", bad_amounts(), &D::top_speed);
    bad("acceleration is", bad_amounts(), &D::acceleration);
    bad("braking is", bad_amounts(), &D::braking);
    bad("coasting is", bad_amounts(), &D::coasting);
    bad("grip is", bad_amounts(), &D::grip);
    bad("sliding_grip is", bad_numbers({-1, 2}), &D::sliding_grip);
    bad("max_steering is", bad_numbers({-1, 2}), &D::max_steering);
    bad.material("material", &D::material);
    bad.edited("driven is 9", [](D& def) { def.driven = bad_enum<DrivenWheels>(); });

    const TopDownCar car = add_top_down_car(bad.world, {.velocity = {3, 4}});
    const std::string drive = "TopDownCar::drive: ";
    bad.refuse.number(drive + "throttle is", bad_numbers({-2, 2}), [&](float x) { car.drive({.throttle = x}); });
    bad.refuse.number(drive + "steering is", bad_numbers({-2, 2}), [&](float x) { car.drive({.steering = x}); });
    bad.refuse.number(drive + "brake is", bad_numbers({-1, 2}), [&](float x) { car.drive({.brake = x}); });
    bad.refuse.number(drive + "road_grip is", bad_amounts(), [&](float x) { car.drive({.road_grip = x}); });
    bad.refuse.number(drive + "dt is", bad_numbers({-1, 101}), [&](float x) { car.drive({}, x); });
    bad.refuse.call("as_top_down_car: chassis is null", [] { (void)as_top_down_car({}, {}); }, ErrorCode::StaleHandle);
    car.remove(bad.world);
    CHECK((car.drive({.throttle = 1}) == Skid{} && car.speed() == 0 && TopDownCar{}.drive({}) == Skid{}));
}

TEST_CASE("a chain, a rope and a bridge refuse bad values, and change nothing") {
    using D = ChainDef;
    const auto [name, add] = GENERATE(table<const char*, Chain (*)(World&, const D&)>(
        {{"add_chain", add_chain}, {"add_rope", add_rope}, {"add_bridge", add_bridge}}));
    DefFields<D> bad{name, add, {.from = {0, 0}, .to = {3, 0}}};
    bad("from is", bad_coordinates(), &D::from);
    bad("to is", bad_coordinates(), &D::to);
    bad("link_length is", bad_sizes(), &D::link_length);
    bad("width is", bad_sizes(), &D::width);
    bad("slack is", bad_amounts(), &D::slack);
    bad("joint_friction is", bad_amounts(), &D::joint_friction);
    bad("break_force is", bad_bounds(), &D::break_force);
    bad("linear_damping is", bad_amounts(), &D::linear_damping);
    bad("angular_damping is", bad_amounts(), &D::angular_damping);
    bad.material("material", &D::material);
    bad.up();
    for (const int links : {0, -1, max_chain_links + 1, INT_MAX})
        bad.edited(fmt::format("links is {:g}", static_cast<double>(links)), [&](D& def) { def.links = links; });
    bad.edited("links is", [](D& def) { def.to = {4e6f, 0}; });
    bad.edited("from and to are both empty", [](D& def) { def.from = def.to = {}; });

    World other;
    const Body gone = bad.world.add({});
    bad.world.remove(gone);
    for (const Body body : {gone, Body{}})
        bad.edited("to is null or has been removed", [&](D& def) { def.to = body; }, ErrorCode::StaleHandle);
    bad.edited("from belongs to another world", [&](D& def) { def.from = other.ground(); }, ErrorCode::WrongWorld);
}

TEST_CASE("a blob and a pyramid refuse bad values, and change nothing") {
    DefFields<BlobDef> blob{"add_blob", add_blob};
    blob("position is", bad_coordinates(), &BlobDef::position);
    blob("radius is", bad_sizes(), &BlobDef::radius);
    blob("hz is", bad_sizes(), &BlobDef::hz);
    blob("damping_ratio is", bad_amounts(), &BlobDef::damping_ratio);
    blob("velocity is", bad_numbers(), &BlobDef::velocity);
    blob.material("material", &BlobDef::material);

    DefFields<PyramidDef> pyramid{"add_pyramid", presets::add_pyramid};
    pyramid("position is", bad_coordinates(), &PyramidDef::position);
    pyramid("box_size.", bad_sizes(), &PyramidDef::box_size);
    pyramid("gap is", bad_numbers({-1, 2}), &PyramidDef::gap);
    pyramid.material("material", &PyramidDef::material);
    pyramid.up();
    for (const int count : {0, -1, max_pyramid_rows + 1, INT_MAX}) {
        const std::string shown = fmt::format("{:g}", static_cast<double>(count));
        blob.edited("segments is " + shown, [&](BlobDef& def) { def.segments = count; });
        pyramid.edited("rows is " + shown, [&](PyramidDef& def) { def.rows = count; });
    }
}

TEST_CASE("a preset that the engine refuses halfway leaves nothing behind") {
    // The links nearer to the hook would have to start faster than any body may go.
    World world;
    const Body hook = world.add({.angular_velocity = max_magnitude / 2}, circle(1));
    const ChainDef def{.from = {9, 0}, .to = {hook, Anchor{4, 0}}};
    CHECK_THAT(complaint_of([&] { add_rope(world, def); }), ContainsSubstring("velocity is"));
    CHECK((world.bodies() == std::vector{hook} && world.joints().empty() && world.validate().empty()));
}

TEST_CASE("presets that are default or removed do nothing, and none can be added to a moved-from world") {
    World world;
    Ragdoll doll;
    Car car;
    Blob blob;
    if (GENERATE(false, true)) {
        doll = add_ragdoll(world, {}), car = add_car(world, {}), blob = add_blob(world, {});
        world.clear();
    }
    const std::uint64_t hash = world.hash();
    for (const Assembly* preset : std::initializer_list<const Assembly*>{&doll, &car, &blob}) {
        preset->kick({1, 0});
        preset->remove(world);
        CHECK((preset->mass() == 0 && preset->center_of_mass() == Vec2{} && preset->velocity() == Vec2{}));
    }
    doll.set_stiffness(1), doll.set_target_pose({}), doll.apply_impulse({1, 0}, {}), car.set_throttle(1);
    CHECK(
        (!doll.part(RagdollPart::Head) && !doll.part_of({}) && doll.pose() == RagdollPose{} && doll.stiffness() == 0));
    CHECK((!car.chassis() && car.speed() == 0 && !blob.core() && blob.area() == 0 && world.hash() == hash));

    const World taken = std::move(world);
    // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    CHECK(refuses(ErrorCode::StaleHandle, [&] { presets::add_pyramid(world, {}); }));
}

}  // namespace
