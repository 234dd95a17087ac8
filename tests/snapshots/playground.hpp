// A small world with some of everything, and a player who does anything to it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "support/scenes.hpp"

namespace testing {

inline rigid::World make_playground() {
    using namespace rigid;
    World world{on_earth};
    TileGrid grid{40, 20, {1, 1}, {-20, 17}};
    const TileId solid = grid.add_kind({}), slope = grid.add_kind({.left = 0, .friction = 0.1f});
    const TileId ledge = grid.add_kind({.one_way = true});
    grid.fill({0, 17, 40, 3}, solid);
    grid.fill({22, 13, 6, 1}, ledge);
    grid.set(30, 16, slope);
    world.add_tile_grid(grid, YAxis::Up);

    add_static(world, {}, loop({{-20, -9}, {20, -9}, {20, 30}, {-20, 30}}));
    add_static(world, {-8, 0}, chain({{-3, 2}, {-1, 0.5f}, {1, 0.5f}}, {.after = Vec2{2, 0}}), {.surface_speed = 1});
    world.add({.type = BodyType::Static, .position = {15, 1}, .name = "pond"})
        .add(box(6, 2), {.sensor = true})
        .set_effect(Water{});
    world.add({.type = BodyType::Kinematic, .position = {-15, 2}, .name = "lift", .user_data = 7}, box(3, 0.4f));
    add_pyramid(world, 4);
    add_crate(world, {5, 4.5f});
    add_crate(world, {15, 3}, {.density = 0.5f});
    world.add({.position = {-8, 3}}, polygon({{0, 0}, {1, 0}, {1, 1}, {0.5f, 0.4f}, {0, 1}}).moved({0.1f, 0}, 0.3f));

    Body last = world.ground();
    for (int i = 0; i < 14; ++i) {
        const Body link = world.add({.position = {0.5f * real(i) - 4.75f, 14}}, capsule({-0.2f, 0}, {0.2f, 0}, 0.1f));
        world.add_revolute_joint({.a = last, .b = link, .anchor = {0.5f * real(i) - 5, 14}},
                                 {.break_force = i == 5 ? 14 : unlimited, .name = "link " + std::to_string(i)});
        last = link;
    }
    return world;
}

inline void add_random_joint(rigid::World& world, rigid::Body a, rigid::Body b, int kind) {
    const rigid::JointDef common{.collide_connected = kind % 2 == 0, .break_force = 400};
    if (kind == 0) world.add_distance_joint({.a = a, .b = b, .limits = {0, 30}}, common);
    if (kind == 1) world.add_revolute_joint({.a = a, .b = b, .motor = {1, 5}}, common);
    if (kind == 2) world.add_prismatic_joint({.a = a, .b = b}, common);
    if (kind == 3) world.add_wheel_joint({.a = a, .b = b}, common);
    if (kind == 4) world.add_weld_joint({.a = a, .b = b}, common);
    if (kind == 5) world.add_mouse_joint({.body = b, .target = b.position()}, common);
    if (kind == 6) world.add_motor_joint({.a = a, .b = b}, common);
    if (kind == 7) world.add_gear_joint({.a = a, .b = b}, common);
    if (kind == 8) world.add_pulley_joint({.a = a, .b = b, .pulley_a = {0, 25}, .pulley_b = {3, 25}}, common);
}

inline void edit_body(rigid::World& world, rigid::Body body, std::size_t choice, std::size_t detail, rigid::Vec2 place,
                      std::uint64_t seed) {
    using namespace rigid;
    const Collider collider = body.collider();
    if (choice == 6) body.teleport(place, 7);
    if (choice == 7) body.set_type(static_cast<BodyType>(detail % 3));
    if (choice == 8) body.set_enabled(!body.enabled());
    if (choice == 9) body.apply_force({30, 50}, place);
    if (choice == 10 && body.type() == BodyType::Kinematic) body.move_to(body.position() + Vec2{0.1f, 0}, 0);
    if (choice == 11) body.sleep();
    if (choice == 12) body.drop_through();
    if (choice == 13) body.add(circle(0.3f).moved({0.4f, 0}), {.sensor = detail < 3, .user_data = seed});
    if (choice == 14 && collider) world.remove(collider);
    if (choice == 15 && collider) collider.set_shape(detail < 4 ? box(0.8f, 0.8f) : circle(0.5f));
    if (choice == 16 && collider) collider.set_filter({.group = -static_cast<int>(detail % 2)});
    if (choice == 17 && collider) collider.set_friction(0.1f * static_cast<float>(detail));
    if (choice == 18) body.set_mass({3, {0.1f, 0}, 1});
    if (choice == 19) body.set_user_data(seed);
}

/// What it does follows from the world and the seed alone.
inline void edit_at_random(rigid::World& world, std::uint64_t seed) {
    using namespace rigid;
    Rng rng{seed};
    const auto below = [&](std::size_t end) {
        return static_cast<std::size_t>(rng.uniform(0, 0.9999f) * static_cast<float>(end));
    };
    const std::vector<Body> bodies = world.bodies();
    const std::vector<Joint> joints = world.joints();
    const Body body = bodies[2 + below(bodies.size() - 2)], other = bodies[1 + below(bodies.size() - 1)];
    const Vec2 place{rng.uniform(-15, 15), rng.uniform(0, 8)};
    const std::size_t choice = below(64), detail = below(9);
    if (choice < 3)
        world.add({.position = place, .velocity = {9, -40}, .bullet = choice == 0, .user_data = seed}, circle(0.3f),
                  {.restitution = 0.4f});
    if (choice == 3) world.add({.position = place, .awake = false}, box(1, 0.6f).rounded(0.05f));
    if (choice == 4) add_static(world, place, box(2, 0.2f), {.one_way = {0, 1}});
    if (choice == 5 && bodies.size() > 12) world.remove(body);
    if (choice >= 6 && choice < 20) edit_body(world, body, choice, detail, place, seed);
    if (choice >= 20 && choice < 23 && body != other) add_random_joint(world, other, body, static_cast<int>(detail));
    if (choice == 23 && !joints.empty()) world.remove(joints[below(joints.size())]);
    if (choice >= 24 && choice < 27)
        world.tile_bodies().front().set(static_cast<int>(place.x + 20), 16 + static_cast<int>(detail % 2),
                                        static_cast<TileId>(detail % 4));
    if (choice == 27 && detail == 0) world.shift_origin({0.5f, 0});
    if (choice == 28 && detail < 2) {
        Tuning tuning = world.tuning();
        tuning.contact_margin = rng.uniform(0.015f, 0.03f);
        world.set_tuning(tuning);
    }
}

/// All that a game can see, in a number.
inline std::uint64_t observe(const rigid::World& world, bool with_touches = true) {
    std::uint64_t seen = world.hash();
    const auto add = [&](auto... values) { ((seen = seen * 1000003 + static_cast<std::uint64_t>(values)), ...); };
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.f); };
    const rigid::Events events = world.events();
    for (const auto& list :
         {events.contact_begin, events.contact_end, events.hit, with_touches ? world.touches() : events.hit}) {
        for (const rigid::Contact contact : list)
            add(contact.collider_a.id(), contact.collider_b.id(), contact.user_data_b, bits(contact.point.x),
                bits(contact.impulse), bits(contact.approach_speed));
    }
    for (const auto& list : {events.moved, events.woke, events.fell_asleep}) {
        for (const rigid::Body body : list) add(body.id(), list.size());
    }
    for (const rigid::JointBreak& broken : events.joint_break) add(broken.joint.id(), broken.name.size());
    for (const rigid::Body body : world.bodies()) add(body.id(), body.user_data(), body.name().size());
    for (const rigid::Collider collider : world.query_aabb({{-12, -1}, {12, 5}}, {.sensors = true})) add(collider.id());
    add(world.stats().pairs);
    return seen;
}

}  // namespace testing
