#include <rigid/presets/print.hpp>
#include <rigid/presets/ragdoll.hpp>

#include <limits>
#include <set>

#include "presets/stage.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

float head_height(const Stage& stage, const Ragdoll& doll) {
    return stage.meters(doll.part(RagdollPart::Head).center_of_mass()).y;
}

}  // namespace

TEST_CASE("a ragdoll is as tall as asked, with both soles on the floor and its toes ahead") {
    Stage stage(GENERATE(false, true));
    const Facing facing = GENERATE(Facing::Right, Facing::Left);
    const float height = GENERATE(1.7f, 0.6f, 5.0f);
    RagdollDef def{.position = stage.at(0, ragdoll_hip_height * height), .facing = facing};
    if (height != 1.7f) def.height = height * stage.meter;
    const Ragdoll doll = add_ragdoll(stage.world, def);

    const auto y_range = [&](RagdollPart part) {
        const Aabb box = doll.part(part).bounds();
        const float a = stage.meters(box.min).y, b = stage.meters(box.max).y;
        return Range{minimum(a, b), maximum(a, b)};
    };
    CHECK(y_range(RagdollPart::Head).upper == about(height, 1e-3));
    for (const RagdollPart shin : {RagdollPart::FrontShin, RagdollPart::BackShin}) {
        CHECK(y_range(shin).lower == about(0, 1e-3));
        const Shape foot = doll.part(shin).colliders().back().shape();
        const Vec2 sole = stage.meters(doll.part(shin).world_vector(foot.points()[1] - foot.points()[0]));
        CHECK(sole.y == about(0, 1e-4));
        CHECK((sole.x > 0) == (facing == Facing::Right));
    }
    CHECK(doll.part(RagdollPart::Torso).pose() == Pose{def.position, 0});
    CHECK(stage.widest_gap(doll.joints()) < 1e-5f);
}

TEST_CASE("a stiff ragdoll stands for ten seconds and topples when shoved") {
    Stage stage(GENERATE(false, true));
    const Facing facing = GENERATE(Facing::Right, Facing::Left);
    const float height = GENERATE(1.7f, 0.8f, 4.0f);
    stage.lay_floor();
    stage.world.set_allow_sleep(false);
    const Ragdoll doll = add_ragdoll(stage.world, {.position = stage.at(0, ragdoll_hip_height * height),
                                                   .height = height * stage.meter,
                                                   .facing = facing,
                                                   .stiffness = 1});
    const Vec2 head = doll.part(RagdollPart::Head).center_of_mass();
    run(stage.world, 600);
    CHECK(distance(doll.part(RagdollPart::Head).center_of_mass(), head) < 0.02f * height * stage.meter);

    doll.apply_impulse(doll.mass() * stage.at(0.3f * square_root(stage.gravity * height), 0),
                       stage.at(0, 0.8f * height));
    run(stage.world, 240);
    CHECK(head_height(stage, doll) < 0.25f * height);
    CHECK(doll.pose().front_knee == about(standing_pose.front_knee, 0.1));
}

TEST_CASE("a ragdoll that goes limp crumples and falls asleep") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    const Ragdoll doll = add_ragdoll(stage.world, {.position = stage.at(0, 0.9f), .stiffness = 1});
    REQUIRE(steps_to_sleep(stage.world));
    CHECK(head_height(stage, doll) > 1.5f);
    doll.set_stiffness(0);
    CHECK(steps_to_sleep(stage.world));
    CHECK(head_height(stage, doll) < 1);
}

TEST_CASE("a limp ragdoll falls asleep in one piece however it lands") {
    Stage stage(GENERATE(false, true));
    const float angle = real(GENERATE(0, 1, 2, 3, 4, 5));
    stage.lay_floor();
    const Ragdoll doll = add_ragdoll(stage.world, {.position = stage.at(0, 3), .pose = limp_pose, .angle = angle});
    CHECK(steps_to_sleep(stage.world));
    CHECK(stage.widest_gap(doll.joints()) < 0.005f);
}

TEST_CASE("hands fold forward and feet backward, and neither the other way") {
    Stage stage(GENERATE(false, true));
    const Facing facing = GENERATE(Facing::Right, Facing::Left);
    const float push = GENERATE(1.0f, -1.0f);  // Forward or backward.
    const float forward = facing == Facing::Right ? 1 : -1;
    const Ragdoll doll = add_ragdoll(stage.world, {.facing = facing, .pose = {}});
    const std::array arms{doll.part(RagdollPart::FrontForearm), doll.part(RagdollPart::BackForearm)};
    const std::array legs{doll.part(RagdollPart::FrontShin), doll.part(RagdollPart::BackShin)};
    for (const Body part : doll.bodies()) part.set_type(BodyType::Static);
    for (const Body part : {arms[0], arms[1], legs[0], legs[1]}) {
        part.set_type(BodyType::Dynamic);
        part.set_linear_damping(10);
    }
    stage.world.set_gravity(stage.at(30 * push * forward, 0));
    run(stage.world, 120);

    const auto lean = [&](Body limb) { return forward * normalized(limb.world_vector(stage.at(0, -1))).x; };
    for (const Body arm : arms) CHECK(lean(arm) == about(maximum(push, 0), 0.03));
    for (const Body leg : legs) CHECK(lean(leg) == about(minimum(push, 0), 0.03));
}

TEST_CASE("a stiff ragdoll takes a new pose, as far as its limits allow") {
    Stage stage(GENERATE(false, true));
    stage.world.set_gravity({});
    const Ragdoll doll = add_ragdoll(stage.world, {.facing = GENERATE(Facing::Right, Facing::Left), .stiffness = 1});
    CHECK(head_height(stage, doll) > 0.6f);
    doll.set_target_pose({.front_shoulder = 1.5f, .back_elbow = -1, .back_knee = 1});
    run(stage.world, 180);
    CHECK(doll.pose().front_shoulder == about(1.5, 0.02));
    CHECK(doll.pose().back_elbow == about(0, 0.02));
    CHECK(doll.pose().back_knee == about(1, 0.02));
}

TEST_CASE("a ragdoll stands against any gravity, unless it is told which way is up") {
    World world({.gravity = {6, 8}});
    const auto spine = [&](const RagdollDef& def) {
        return normalized(add_ragdoll(world, def).part(RagdollPart::Head).position());
    };
    CHECK(distance(spine({}), {-0.6f, -0.8f}) < 1e-5f);
    CHECK(distance(spine({.up = Vec2{3, 0}}), {1, 0}) < 1e-5f);
    CHECK(distance(spine({.angle = pi / 2, .up = Vec2{0, 1}}), {-1, 0}) < 1e-5f);
}

TEST_CASE("a ragdoll starts moving as one body, and an impulse goes to the nearest part") {
    World world(in_space);
    const Ragdoll thrown = add_ragdoll(world, {.position = {9, 0}, .velocity = {3, 4}, .angular_velocity = 2});
    CHECK(distance(thrown.velocity(), {3, 4}) < 1e-5f);
    for (const RevoluteJoint joint : thrown.joints())
        CHECK(distance(joint.a().velocity_at(joint.anchor_a()), joint.b().velocity_at(joint.anchor_a())) < 1e-4f);

    const Ragdoll doll = add_ragdoll(world, {});
    doll.apply_impulse(doll.mass() * Vec2{2, 0}, {-0.3f, 0.9f});
    for (const Body part : doll.bodies()) CHECK((part.velocity().x > 0) == (doll.part_of(part) == RagdollPart::Head));
    const Vec2 start = doll.center_of_mass();
    run(world, 30);
    CHECK(distance(doll.center_of_mass(), start + Vec2{1, 0}) < 0.01f);
}

TEST_CASE("a ragdoll names its parts, and has a group of its own unless it is given one") {
    World world;
    const Ragdoll guard = add_ragdoll(world, {.material = {.friction = 0.25f}, .name = "guard", .user_data = 7});
    CHECK(world.find("guard.front_shin") == guard.part(RagdollPart::FrontShin));
    CHECK(guard.joint(RagdollJoint::BackKnee).name() == "guard.back_knee");
    CHECK(guard.joint(RagdollJoint::Neck).user_data() == 7);
    CHECK_FALSE(guard.part_of(world.ground()));
    for (const Body part : guard.bodies()) {
        CHECK(part.user_data() == 7);
        CHECK(part.collider().friction() == 0.25f);
        CHECK(part.collider().filter().group == guard.group());
    }
    CHECK(add_ragdoll(world, {.material = {.filter = {.group = guard.group()}}}).group() == guard.group());

    std::set<int> groups{guard.group()};
    for (int i = 0; i < 100; ++i) {
        const Ragdoll passer = add_ragdoll(world, {});
        CHECK(passer.group() < -1'000'000);
        CHECK(groups.insert(passer.group()).second);
        if (i % 4 != 0) passer.remove(world);
    }
}

TEST_CASE("a ragdoll tears at its break force, and can still be posed and removed") {
    World world(on_earth);
    const float weight = 10 * add_ragdoll(world, {}).mass();
    world.clear();
    const bool weak = GENERATE(false, true);
    const Ragdoll doll = add_ragdoll(world, {.pose = {}, .break_force = (weak ? 0.6f : 1.5f) * weight});
    doll.part(RagdollPart::Head).set_type(BodyType::Static);
    run(world, 60);
    CHECK(doll.joint(RagdollJoint::Neck).valid() != weak);

    world.remove(doll.part(RagdollPart::FrontThigh));
    for (int i = 0; i < 2; ++i) {
        doll.set_stiffness(1);
        doll.set_target_pose(limp_pose);
        doll.apply_impulse({1, 0}, {});
        CHECK(doll.pose().front_knee == 0);
        CHECK(is_finite(doll.center_of_mass()));
        doll.remove(world);
        CHECK(world.bodies().empty());
    }
}

TEST_CASE("a bad ragdoll is refused before anything is added") {
    World world;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_THROWS_WITH(add_ragdoll(world, {.stiffness = 2}), "add_ragdoll: stiffness is 2; it must be from 0 to 1");
    CHECK_THROWS_WITH(add_ragdoll(world, {.height = 0}), ContainsSubstring("height is 0"));
    CHECK_THROWS_WITH(add_ragdoll(world, {.pose = {.back_knee = nan}}), ContainsSubstring("pose.back_knee is nan"));
    CHECK_THROWS_WITH(add_ragdoll(world, {.material = {.density = 0}}), ContainsSubstring("material.density is 0"));
    CHECK_THROWS_WITH(add_ragdoll(world, {.material = {.filter = {.group = 3}}}), ContainsSubstring("group is 3"));
    CHECK_THROWS_WITH(add_ragdoll(world, {.break_force = -1}), ContainsSubstring("break_force is -1"));
    CHECK_THROWS_WITH(add_ragdoll(world, {.up = Vec2{}}), ContainsSubstring("up is (0, 0)"));
    CHECK(world.bodies().empty());
}

TEST_CASE("a ragdoll tells its stiffness and the pose that it is drawn to, and its values print") {
    World world;
    const Ragdoll doll = add_ragdoll(world, {.facing = GENERATE(Facing::Right, Facing::Left), .stiffness = 0.25f});
    CHECK(doll.stiffness() == Approx(0.25f));
    CHECK(doll.target_pose() == standing_pose);
    doll.set_target_pose({.neck = 9, .back_knee = 1});
    CHECK(doll.target_pose() == RagdollPose{.neck = 0.8f, .back_knee = 1});
    CHECK_THAT(to_string(doll.target_pose()), StartsWith("{neck=0.8 front_shoulder=0 "));
    CHECK(to_string(RagdollPart::Head) == doll.part(RagdollPart::Head).name());
    CHECK(to_string(RagdollJoint::BackHip) == doll.joint(RagdollJoint::BackHip).name());
    CHECK((to_string(Facing::Left) == "left" && to_string(DrivenWheels::Front) == "front"));
}
