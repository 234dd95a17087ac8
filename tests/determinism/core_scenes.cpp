// Scenes of the compiled core.
#include <rigid/rigid.hpp>

#include <array>

#include "scene.hpp"

namespace determinism {
namespace {

using namespace rigid;

float real(int whole) { return static_cast<float>(whole); }

Body add_static(World& world, const Shape& shape, const ColliderDef& material = {}) {
    return world.add({.type = BodyType::Static}, shape, material);
}

void add_room(World& world) { add_static(world, loop({{-20, 0}, {20, 0}, {20, 30}, {-20, 30}})); }

/// One of each kind that can move, with hulls for each of the narrowphase's paths: up to 4 corners, up to 8, and more.
Shape any_shape(int number) {
    const auto regular = [](int corners) {
        std::vector<Vec2> points(static_cast<std::size_t>(corners));
        float angle = 0;
        for (Vec2& point : points) point = 0.45f * unit_vector(angle += 2 * pi / real(corners));
        return hull(points);
    };
    switch (number % 8) {
        case 0: return circle(0.4f);
        case 1: return box(0.9f, 0.6f);
        case 2: return capsule({-0.3f, 0}, {0.3f, 0.1f}, 0.2f);
        case 3: return regular(3).rounded(0.05f);
        case 4: return regular(7);
        case 5: return regular(12);
        case 6: return polygon({{-0.4f, -0.4f}, {0.4f, -0.4f}, {0.4f, 0.4f}, {0, 0}, {-0.4f, 0.4f}});
        default: return box(0.5f, 0.5f).moved({0.1f, 0}, 0.3f).rounded(0.1f);
    }
}

/// In rows of eight.
void scatter(World& world, int count, Vec2 corner) {
    const float meter = world.units_per_meter();
    Rng rng{static_cast<std::uint64_t>(count)};
    for (int i = 0; i < count; ++i) {
        const int row = i / 8;
        const BodyDef def{.position = corner + 1.2f * meter * Vec2{real(i % 8), real(row)},
                          .angle = rng.angle(),
                          .velocity = 3 * meter * rng.direction()};
        world.add(def, meter == 1 ? any_shape(i + row) : box(0.6f * meter, 0.4f * meter).rounded(real(i % 3)),
                  {.density = rng.uniform(0.5f, 3),
                   .friction = rng.uniform(),
                   .restitution = i % 5 == 0 ? 0.5f : 0,
                   .rolling_resistance = i % 3 == 0 ? 0.1f : 0});
    }
}

void add_stack(World& world, float x, int height) {
    for (int i = 0; i < height; ++i) world.add({.position = {x, real(i) + 0.5f}}, box(1, 1));
}

}  // namespace

Script build_shapes(Game& game) {
    World& world = game.world;
    add_room(world);
    add_static(world, chain({{-7, 3}, {-4, 1}, {-2, 0.5f}, {0, 0.6f}}, {.after = Vec2{1, 1}}), {.surface_speed = 1});
    add_static(world, segment({1, 1}, {5, 2}));
    scatter(world, 24, {-5, 3.5f});
    add_stack(world, 14, 4);
    add_stack(world, -14, 3);
    return [&world](int step) {
        if (step == 70) world.add({.position = {17, 3}, .velocity = {-9, 0}}, circle(0.5f));
    };
}

Script build_joints(Game& game) {
    World& world = game.world;
    add_room(world);
    const Body ground = world.ground();
    int made = 0;
    const auto part = [&](float x, float y) {
        return world.add({.position = {x, y}, .velocity = {1, 0}, .angular_velocity = 1}, any_shape(made++));
    };

    world.add_distance_joint({.a = ground, .b = part(-17, 5), .anchor_a = {-18, 7}});
    world.add_distance_joint(
        {.a = ground, .b = part(-15, 5), .anchor_a = {-15, 7}, .limits = {1, 2.2f}, .spring = {1}});
    world.add_distance_joint({.a = ground, .b = part(-13, 5), .anchor_a = {-13, 7}, .motor = {-0.3f, 50}});
    world.add_revolute_joint({.a = ground, .b = part(-10, 5), .anchor = {-11, 5}, .limits = {-0.5f, 0.5f}});
    world.add_revolute_joint({.a = ground, .b = part(-8, 5), .anchor = {-9, 5}, .spring = {2}, .target = 1});
    world.add_prismatic_joint(
        {.a = ground, .b = part(-6, 5), .axis = {0.6f, 0.8f}, .limits = {-1, 1}, .motor = {1, 20}});
    world.add_weld_joint({.a = part(-3, 2), .b = part(-2, 2), .anchor = {-2.5f, 2}, .spring = {3}});
    world.add_weld_joint({.a = ground, .b = part(-3, 8), .anchor = {-4, 8}}, {.break_torque = 0.5f});
    world.add_motor_joint({.a = ground, .b = part(0, 8), .max_force = 30, .max_torque = 2, .velocity = {0.5f, 0}});
    world.add_pulley_joint({.a = part(3, 6), .b = part(6, 6), .pulley_a = {3, 10}, .pulley_b = {6, 10}, .ratio = 1.5f});

    const Body driver = part(9, 8), driven = part(11, 8), rack = part(11, 6);
    world.add_revolute_joint({.a = ground, .b = driver, .motor = {4, 10}});
    world.add_revolute_joint({.a = ground, .b = driven});
    world.add_prismatic_joint({.a = ground, .b = rack});
    world.add_gear_joint({.a = driver, .b = driven, .ratio = 2});
    world.add_gear_joint({.a = rack, .b = driven, .ratio = 0.1f, .rack_axis = Vec2{1, 0}});

    const Body chassis = world.add({.position = {12, 1.2f}}, box(3, 0.5f));
    for (const float x : {11.f, 13.f}) {
        const Body wheel = world.add({.position = {x, 0.5f}}, circle(0.45f));
        world.add_wheel_joint({.a = chassis, .b = wheel, .limits = {-0.2f, 0.2f}, .motor = {8, 5}});
    }
    const MouseJoint mouse = world.add_mouse_joint({.body = part(0, 14), .target = {0.2f, 14}});
    return [mouse](int step) { mouse.set_target(Vec2{0, 14} + 2 * unit_vector(0.1f * real(step))); };
}

/// Long and heavily loaded, so solved as exact trees.
Script build_chains(Game& game) {
    World& world = game.world;
    add_room(world);
    for (const float y : {12.f, 22.f}) {
        Body last = world.ground();
        for (int i = 0; i < 20; ++i) {
            const Vec2 from{0.5f * real(i), y};
            const Body link = world.add({.position = from + Vec2{0.25f, 0}}, box(0.5f, 0.1f));
            if (i == 7) {
                world.add_weld_joint({.a = last, .b = link, .anchor = from});
            } else if (i == 12) {
                world.add_prismatic_joint({.a = last, .b = link, .anchor = from, .limits = {0, 0.2f}});
            } else {
                world.add_revolute_joint({.a = last, .b = link, .anchor = from});
            }
            if (i % 9 == 4)
                world.add_distance_joint({.a = link, .b = world.add({.position = from - Vec2{0, 1}}, circle(0.2f))});
            last = link;
        }
        last.add(circle(0.5f).moved({0.75f, 0}), {.density = 60});
        if (y < 20) world.add_distance_joint({.a = world.ground(), .b = last, .anchor_a = {10, 14}, .limits = {0, 3}});
    }
    return {};
}

Script build_bullets(Game& game) {
    World& world = game.world;
    add_room(world);
    add_static(world, segment({0, 4}, {1, 12}));
    add_static(world, chain({{-12, 9}, {-9, 12}, {-6, 12.5f}}));
    add_stack(world, 8, 5);
    world.add({.type = BodyType::Kinematic, .position = {-6, 5}, .angular_velocity = 6}, box(5, 0.1f));
    return [&world](int step) {
        if (step % 5 != 0) return;
        Rng rng{static_cast<std::uint64_t>(step)};
        world.add({.position = {-18, rng.uniform(1, 4)},
                   .velocity = 150 * unit_vector(rng.uniform(-0.05f, 0.4f)),
                   .angular_velocity = rng.uniform(-40, 40),
                   .bullet = step % 10 == 0},
                  any_shape(step / 5), {.restitution = 0.4f});
    };
}

Script build_areas(Game& game) {
    World& world = game.world;
    add_room(world);
    const auto add_area = [&](const Shape& shape, Vec2 center, const AreaEffect& effect) {
        world.add({.type = BodyType::Static, .position = center}).add(shape, {.sensor = true}).set_effect(effect);
    };
    add_area(box(10, 3), {-6, 1.5f}, Water{.density = 2, .flow = {0.5f, 0}});
    add_area(box(8, 6), {-6, 6}, Wind{.velocity = {6, 2}});
    add_area(circle(5), {8, 8}, RadialGravity{.acceleration = 25, .surface_radius = 1.5f});
    add_area(box(3, 12), {-9, 6}, DirectionalGravity{.acceleration = {2, -4}});
    add_area(box(3, 12), {4, 6}, Damping{.linear = 1, .angular = 2});
    add_static(world, box(8, 0.2f).moved({14, 3}), {.one_way = {0, 1}});
    scatter(world, 8, {-10, 4});
    scatter(world, 9, {3, 9});
    const Body jumper = world.add({.position = {16, 1}, .velocity = {0, 8}, .dominance = 1}, box(0.8f, 0.8f));
    jumper.add(circle(2), {.sensor = true});
    return [&world, jumper](int step) {
        if (step == 40) world.explode({.position = {-6, 1}, .radius = 5, .impulse = 3, .falloff = Falloff::Quadratic});
        if (step == 80) jumper.drop_through();
    };
}

/// In pixels, with y down.
Script build_tiles(Game& game) {
    TileGrid grid{40, 12, {32, 32}, {}};
    const TileId solid = grid.add_kind({});
    const std::array kinds{TileId{0},
                           solid,
                           grid.add_kind({.left = 0, .right = 0.5f, .friction = 0.1f}),
                           grid.add_kind({.one_way = true}),
                           grid.add_kind({.shapes = {circle(12).moved({16, 16})}, .restitution = 0.5f}),
                           grid.add_kind({.surface_speed = 60.f})};
    grid.fill({0, 9, 40, 3}, solid);
    for (int column = 8; column < 30; ++column)
        grid.set(column, 8, kinds[static_cast<std::size_t>(column) % kinds.size()]);
    const TileBody tiles = game.world.add_tile_grid(grid, YAxis::Down);
    scatter(game.world, 16, {350, 130});
    return [tiles, kinds](int step) {
        Rng rng{static_cast<std::uint64_t>(step)};
        const TileCell cell{rng.integer(10, 26), rng.integer(8, 9)};
        if (step % 4 == 0) tiles.set(cell.column, cell.row, kinds[static_cast<std::size_t>(rng.integer(0, 5))]);
    };
}

Script build_edits(Game& game) {
    World& world = game.world;
    add_room(world);
    scatter(world, 20, {-4, 1});
    world.set_pre_solve([](PreSolve& face) { face.friction *= face.contact.point.x > 0 ? 0.5f : 1; });
    return [&world](int step) {
        Rng rng{static_cast<std::uint64_t>(step)};
        const std::vector<Body> bodies = world.bodies();
        const auto pick = [&] {
            return bodies[static_cast<std::size_t>(rng.integer(1, static_cast<int>(bodies.size()) - 1))];
        };
        const Body body = pick(), other = pick();
        const Vec2 place = rng.point_in({{-5, 1}, {5, 4}});
        switch (step % 18) {
            case 0: world.add({.position = place}, any_shape(step / 18)); break;
            case 1: world.remove(body); break;
            case 2: body.teleport(place, 7); break;
            case 3: body.set_type(static_cast<BodyType>(step / 18 % 3)); break;
            case 4: body.set_enabled(!body.enabled()); break;
            case 5: body.apply_force({30, 50}, place); break;
            case 6: body.apply_impulse({-0.2f, 0.3f}, place); break;
            case 7: body.sleep(); break;
            case 8: body.add(circle(0.3f).moved({0.4f, 0})); break;
            case 9: body.collider().set_shape(any_shape(step)); break;
            case 10: body.collider().set_filter({.group = -1}); break;
            case 11: body.set_mass({3, {0.1f, 0}, 1}); break;
            case 12: body.set_linear_damping(rng.uniform()); break;
            case 13: body.set_locks({.x = true}); break;
            case 14: world.shift_origin({0.3f, 0}); break;
            case 15: world.set_gravity({rng.uniform(-1, 1), -10}); break;
            case 16:
                world.add({.position = place, .velocity = {1e-39f, 0}, .gravity_scale = 0}).kick({1e-40f, 0});
                break;
            default:
                if (body != other) world.add_distance_joint({.a = body, .b = other}, {.break_force = 60});
        }
        for (const Body bare : world.bodies()) {
            if (bare.collider()) continue;
            bare.add(circle(0.1f), {.sensor = true});
        }
    };
}

/// Large enough that a step is shared among threads.
Script build_crowd(Game& game) {
    World& world = game.world;
    add_static(world, box(400, 1).moved({150, -0.5f}));
    const std::array shapes{box(0.99f, 0.9f), box(0.99f, 0.9f), circle(0.45f), any_shape(4), box(0.99f, 0.9f)};
    for (int i = 0; i < 720; ++i) {
        const int column = i / 3;
        world.add({.position = {real(column), 0.45f + 0.9f * real(i % 3)}}, shapes[static_cast<std::size_t>(i % 5)]);
    }
    Rng rng{5};
    for (int i = 0; i < 80; ++i) {
        world.add(
            {.position = {3 * real(i), rng.uniform(4, 8)}, .velocity = {rng.uniform(-9, 9), -30}, .bullet = i % 9 == 0},
            circle(0.15f), {.density = 5});
    }
    for (int rope = 0; rope < 16; ++rope) {
        Body last = world.ground();
        for (int i = 0; i < 8; ++i) {
            const Vec2 from{12 * real(rope) + 0.5f * real(i), 15};
            const Body link =
                world.add({.position = from + Vec2{0.25f, 0}, .velocity = {0, -real(i)}}, box(0.5f, 0.1f));
            world.add_revolute_joint({.a = last, .b = link, .anchor = from});
            last = link;
        }
    }
    return {};
}

}  // namespace determinism
