#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("two sensors meet if either asks to, and the one that asks is a") {
    const bool first_sees = GENERATE(false, true), second_sees = GENERATE(false, true);
    const float speed = GENERATE(6.f, 300.f);  // The faster passes within one step.
    World world{in_space};
    const Body first = add_static(world, {2.5f, 0}, box(0.5f, 0.5f), {.sensor = true, .sees_sensors = first_sees});
    const Body second = world.add({.type = BodyType::Kinematic, .velocity = {speed, 0}}, circle(0.25f),
                                  {.sensor = true, .sees_sensors = second_sees});
    std::vector<Contact> begins, ends;
    world.on_contact_begin([&](const Contact& contact) { begins.push_back(contact); });
    world.on_contact_end([&](const Contact& contact) { ends.push_back(contact); });
    run(world, 60);
    const std::size_t expected = first_sees || second_sees ? 1 : 0;
    REQUIRE(begins.size() == expected);
    REQUIRE(ends.size() == expected);
    if (expected == 0) return;
    CHECK((begins[0].sensor && begins[0].a == (first_sees ? first : second) && ends[0].a == begins[0].a));
    CHECK(begins[0].seen_from(second).normal.x == about(1, 1e-3));
}

TEST_CASE("a hit box that is switched on finds a sleeper's hurt box through the filters, and wakes nothing") {
    World world{on_earth};
    add_floor(world);
    const Body enemy = add_crate(world, {0, 0.5f});
    const Collider hurt = enemy.add(box(2, 2), {.filter = {.category = 2, .mask = 4}, .sensor = true});
    enemy.add(box(2, 2), {.filter = {.category = 8}, .sensor = true});
    const Collider hit =
        add_static(world, {1.2f, 1}, circle(0.4f), {.filter = {.category = 4, .mask = 2}, .sensor = true}).collider();
    REQUIRE(steps_to_sleep(world));
    hit.set_sees_sensors(true);
    world.step();
    REQUIRE(world.events().contact_begin.size() == 1);
    const Contact begin = world.events().contact_begin[0];
    CHECK((begin.collider_a == hit && begin.collider_b == hurt && !enemy.awake()));
    CHECK(begin.depth == about(0.2, 1e-3));
    hit.set_sees_sensors(false);
    world.step();
    CHECK((world.events().contact_end.size() == 1 && world.validate().empty()));
}

TEST_CASE("water does not lift a sensor that it sees") {
    World world{on_earth};
    add_static(world, {0, 5}, box(9, 4), {.sensor = true, .sees_sensors = true}).collider().set_effect(Water{});
    const Body body = add_crate(world, {});
    body.add(box(3, 1).moved({0, 5}), {.sensor = true});
    run(world, 6);
    CHECK(world.touches().size() == 1);
    CHECK(body.velocity().y == about(-1, 1e-4));
}
