#include "soak/extremes.hpp"

#include "soak/reference.hpp"

namespace soak {
namespace {

using namespace rigid;

constexpr WorldDef earth{.gravity = {0, -10}};
constexpr BodyType fixed = BodyType::Static;

float as_float(int whole) { return static_cast<float>(whole); }

Body add_ground(World& world, float width = 200) {
    return world.add({.type = fixed, .position = {0, -0.5f}}, box(width, 1));
}

/// Nothing may run away, nor pass the speed limit.
void play_soundly(World& world, int steps, float dt = 1.f / 60) {
    for (; steps > 0; --steps) {
        world.step(dt);
        expect(world.events().out_of_range.empty(), "every body stays finite and in range");
    }
    for (const std::string& fault : world.validate()) expect(false, fault);
    for (const Body body : world.bodies())
        expect(length(body.velocity()) <= 1.001f * world.tuning().max_speed, "no body passes max_speed");
}

void spawn_at_one_point(int thinning) {
    World world{earth};
    add_ground(world);
    const int count = 2000 / thinning;
    for (int i = 0; i < count; ++i) world.add({.position = {0, 5}}, i % 2 == 0 ? circle(0.5f) : box(1, 1));
    play_soundly(world, 1);
    expect(world.stats().pairs <= count * (count + 1) / 2, "there is one pair at most for two bodies");
    for (const Body body : world.bodies())
        expect(length(body.velocity()) < 0.2f, "overlap is undone without adding speed");
    play_soundly(world, 60);
    for (const Body body : world.bodies()) expect(body.position().y > -0.6f, "none is pressed through the ground");
}

void crush(int /*thinning*/) {
    for (const Shape& shape : {box(1, 1), circle(0.5f), capsule({-0.3f, 0}, {0.3f, 0}, 0.2f)}) {
        World world{earth};
        add_ground(world);
        for (const float side : {-1.f, 1.f})
            world.add({.type = BodyType::Kinematic, .position = {2 * side, 3}, .velocity = {-side, 0}}, box(1, 6));
        const Body victim = world.add({.position = {0, 0.5f}}, shape);
        play_soundly(world, 600);
        expect(length(victim.position()) < 50, "what is crushed is not shot away");
    }
}

void contradict_joints(int /*thinning*/) {
    World world{earth};
    const Body ground = world.ground(), pulled = world.add({}, box(1, 1)),
               turned = world.add({.position = {9, 0}}, box(1, 1));
    for (const float side : {-1.f, 1.f}) {
        world.add_distance_joint({.a = ground, .b = pulled, .anchor_a = {3 * side, 0}, .length = 1});
        world.add_revolute_joint({.a = ground, .b = turned, .motor = {5 * side, 1e6f}});
    }
    world.add_weld_joint({.a = ground, .b = turned}).set_anchor_a({12, 0});
    world.add_prismatic_joint({.a = turned, .b = pulled, .limits = {20, 30}});
    play_soundly(world, 1200);
    for (const Body body : {pulled, turned}) expect(length(body.position()) < 40, "they stay among their anchors");
}

void outweigh_by_a_million(int /*thinning*/) {
    World world{earth};
    add_ground(world);
    world.add({.position = {0, 0.5f}}, box(1, 1), {.density = 1e-3f});
    const Body block = world.add({.position = {0, 2}}, box(1, 1), {.density = 1e3f});
    Body last = world.ground();
    for (int i = 0; i < 10; ++i) {
        const Body link =
            world.add({.position = {20.5f + as_float(i), 20}}, box(1, 0.2f), {.density = i < 9 ? 1 : 1e6f});
        world.add_revolute_joint({.a = last, .b = link, .anchor = {20 + as_float(i), 20}});
        last = link;
    }
    play_soundly(world, 600);
    expect(block.position().y > 0.4f && block.position().y < 1.6f, "the heavy block stays on the ground or the crate");
    expect(distance(last.position(), {20, 20}) < 21, "the chain holds its weight off the ground");
}

void weld_far_from_the_anchor(int /*thinning*/) {
    for (const float arm : {15.f, 200.f}) {
        World world{earth};
        const Body hull = world.add({.angular_velocity = 0.5f}, box(2 * arm, 2));
        world.add_revolute_joint({.a = world.ground(), .b = hull});
        const Body lamp = world.add({.position = {arm, 2}, .velocity = {20, 80}, .angular_velocity = 30}, circle(0.1f));
        world.add_weld_joint({.a = lamp, .b = hull});
        play_soundly(world, 300);
        expect(distance(hull.local_point(lamp.position()), {arm, 2}) < 0.01f * arm, "the weld holds");
    }
}

void drop_slivers(int thinning) {
    World world{earth};
    add_ground(world);
    Rng rng{7};
    for (int i = 0; i < 300 / thinning; ++i) {
        const BodyDef def{.position = rng.point_in({{-5, 3}, {5, 20}}), .angle = rng.angle()};
        world.add(def, i % 2 == 0 ? box(4, 1e-4f) : hull({{-2, 0}, {2, 0}, {1, 1e-3f}}));
    }
    play_soundly(world, 400);
    for (const Body body : world.bodies()) expect(body.position().y > -0.6f, "none falls through the ground");
}

void drop_a_grain_on_a_plain(int /*thinning*/) {
    World world{earth};
    add_ground(world, 10'000);
    for (const float x : {0.f, 100.f, 4900.f}) {
        world.add({.position = {x, 1}}, circle(0.0005f));
        world.add({.position = {x + 1, 1}, .angle = 0.3f}, box(0.001f, 0.001f));
    }
    play_soundly(world, 300);
    for (const Body body : world.bodies()) {
        expect(body.type() == fixed || absolute(body.position().y) < world.tuning().contact_margin,
               "each grain lies on the ground");
    }
}

void load_one_body_with_contacts(int thinning) {
    World world{earth};
    const int count = 10'000 / thinning;
    add_ground(world, 2000);
    const Body tray = world.add({.position = {0, 0.5f}}, box(0.12f * as_float(count) + 1, 1));
    for (int i = 0; i < count; ++i) world.add({.position = {0.12f * as_float(i - count / 2), 1.05f}}, box(0.1f, 0.1f));
    play_soundly(world, 20);
    expect(std::cmp_equal(tray.contacts().size(), count + 1), "it touches the ground and all that lie on it");
    expect(absolute(tray.position().y - 0.5f) < 0.02f, "it stays on the ground");
    world.remove(tray);
    play_soundly(world, 2);
}

void load_one_body_with_colliders(int thinning) {
    for (const float density : {1.f, 0.f}) {
        World world{earth};
        const int count = 10'000 / thinning;
        add_ground(world, 2000);
        const Body comb = world.add({.position = {0, 0.05f}});
        for (int i = 0; i < count; ++i)
            comb.add(box(0.1f, 0.1f).moved({0.12f * as_float(i - count / 2), 0}), {.density = density});
        play_soundly(world, 20);
        expect(std::cmp_equal(world.touches().size(), count), "each collider touches the ground");
        expect(absolute(comb.position().y - 0.05f) < 0.02f, "it stays on the ground");
        for (const Collider tooth : comb.colliders()) world.remove(tooth);
        play_soundly(world, 2);
    }
}

void stall_for_ten_seconds(int /*thinning*/) {
    World world{earth};
    add_ground(world);
    for (int i = 0; i < 5; ++i) world.add({.position = {0, 0.5f + 1.5f * as_float(i)}}, box(1, 1));
    world.update(10);
    expect(std::cmp_equal(world.step_count(), world.max_steps()), "update() drops the time beyond max_steps");
    play_soundly(world, 3, 10);
    play_soundly(world, 120);
}

void vary_the_step(int /*thinning*/) {
    World world{{.gravity = earth.gravity, .allow_sleep = false}};
    add_ground(world);
    Body top;
    for (int i = 0; i < 6; ++i) top = world.add({.position = {0, 0.5f + as_float(i)}}, box(1, 1));
    const Body bob = world.add({.position = {13, 10}}, circle(0.3f));
    world.add_distance_joint({.a = world.ground(), .b = bob, .anchor_a = {10, 10}});
    Rng rng{3};
    for (int i = 0; i < 1000; ++i) play_soundly(world, 1, i % 7 == 0 ? 1e-7f : rng.uniform(0.001f, 0.033f));
    expect(distance(top.position(), {0, 5.5f}) < 0.1f, "the tower stands");
    expect(bob.position().y < 10.05f && absolute(distance(bob.position(), {10, 10}) - 3) < 0.02f,
           "the pendulum gains no height, and keeps its length");
}

void fall_for_ever(int thinning) {
    World world{earth};
    add_ground(world);
    const Body crate = world.add({.position = {0, 0.5f}}, box(1, 1));
    const float start = thinning == 1 ? 0 : -0.999f * max_coordinate;
    const Body faller = world.add({.position = {500, start}}, box(1, 1));
    const double due = static_cast<double>((start + max_coordinate) / world.tuning().max_speed) + 20;  // v / 2g later.
    while (world.events().out_of_range.empty() && world.time() < 1.1 * due) world.step();
    expect(world.time() > 0.9 * due && world.events().out_of_range.size() == 1,
           "it is reported once it is out of range");
    expect(!faller.enabled() && faller.position().y >= -max_coordinate, "it is disabled, and still in range");
    play_soundly(world, 10);
    expect(distance(crate.position(), {0, 0.5f}) < 0.01f, "the rest carry on");
}

}  // namespace

std::vector<Extreme> extremes() {
    return {{"2,000 bodies spawned at one point", spawn_at_one_point},
            {"a body crushed between kinematic walls", crush},
            {"contradictory joints", contradict_joints},
            {"mass ratios of a million", outweigh_by_a_million},
            {"a small body welded far from its anchor", weld_far_from_the_anchor},
            {"slivers", drop_slivers},
            {"1 mm bodies on a 10 km floor", drop_a_grain_on_a_plain},
            {"one body with 10,000 contacts", load_one_body_with_contacts},
            {"one body with 10,000 colliders", load_one_body_with_colliders},
            {"a frame of 10 s", stall_for_ten_seconds},
            {"dt changing every step", vary_the_step},
            {"a body that falls for ever", fall_for_ever}};
}

}  // namespace soak
