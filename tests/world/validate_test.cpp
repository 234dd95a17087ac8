// The soak trusts validate(), so each group of its rules is shown a fault here.
#include <functional>

#include <rigid/engine/world/handles.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

std::string findings_after(const std::function<void(rigid::detail::State&)>& corrupt) {
    World world{sleepless};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 3);
    world.add_distance_joint({.a = tower[0], .b = tower[2]});
    run(world, 5);
    corrupt(*rigid::detail::Access::state(world));
    std::string all;
    for (const std::string& finding : world.validate()) all += finding + '\n';
    return all;
}

TEST_CASE("validate names what is broken") {
    using rigid::detail::State;
    constexpr rigid::detail::Index slot = rigid::detail::BodyArrays::first;
    CHECK(findings_after([](State&) {}).empty());
    CHECK_THAT(findings_after([](State& state) { ++state.objects.sensor_pieces; }),
               ContainsSubstring("count its sensors"));
    CHECK_THAT(findings_after([](State& state) { state.objects.bodies.edit(2).last_piece = 0; }),
               ContainsSubstring("know its last piece"));
    CHECK_THAT(findings_after([](State& state) { state.bodies.center[slot].position.x += 1; }),
               ContainsSubstring("centre of mass"));
    CHECK_THAT(findings_after([](State& state) { state.bodies.slack[slot] = 9; }), ContainsSubstring("slack"));
    CHECK_THAT(findings_after([](State& state) { state.bodies.form[slot].core_reach = 0; }),
               ContainsSubstring("reach"));
    CHECK_THAT(findings_after([](State& state) { state.bodies.links[slot].contact_colors = 0; }),
               ContainsSubstring("know the colours"));
    CHECK_THAT(findings_after([](State& state) { state.bodies.links[slot].joint_colors = 0; }),
               ContainsSubstring("know the colours"));
    CHECK_THAT(findings_after([](State& state) { state.contacts.remove(state.bodies, 0); }),
               ContainsSubstring("have a pair with each piece"));
    CHECK_THAT(findings_after([](State& state) {
                   state.contacts.add(state.bodies, {state.contacts.pairs[0].piece, state.contacts.pairs[0].slot});
               }),
               ContainsSubstring("have each pair once"));
    CHECK_THAT(findings_after([](State& state) { state.broadphase.move(1, {{50, 50}, {51, 51}}); }),
               ContainsSubstring("box"));
}

TEST_CASE("validate allows for the rounding that a far centre of mass brings") {
    World world{on_earth};
    const Body body = world.add({.position = {1.4f, 2}, .angle = 0.5f, .velocity = {3, 0}}, box(2, 1));
    body.set_mass({5, {0.25f, max_coordinate - 1}, 0});
    run(world, 5);
    CHECK(world.validate().empty());
}

}  // namespace
