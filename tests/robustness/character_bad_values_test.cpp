#include <rigid/character.hpp>

#include <memory>
#include <utility>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct Game {
    std::unique_ptr<World> world = std::make_unique<World>();
    Body floor = world->add({.type = BodyType::Static, .position = {0, -0.5f}}, box(40, 1));
    Character hero{*world, {.position = {0, 0.8f}}};
};

TEST_CASE("a character refuses bad values by name, and changes nothing") {
    Game game;
    Character& hero = game.hero;
    hero.move({});
    game.world->step();
    const CharacterState before = hero.state();
    const Refusals refuse{[&] { return game.world->hash() + (hero.state() == before ? 0 : 1); }};
    const auto make = [&](const CharacterDef& def) { const Character made{*game.world, def}; };
    refuse.field("Character: position is", bad_coordinates(), CharacterDef{}, &CharacterDef::position, make);
    refuse.field("Character: size.", bad_sizes(), CharacterDef{}, &CharacterDef::size, make);
    refuse.call("Character: shape is 9", [&] { make({.shape = bad_enum<CharacterShape>()}); });

    using S = CharacterSettings;
    const auto setting = [&](const std::string& name, const std::vector<float>& values, auto field) {
        refuse.field("Character: " + name + " is", values, S{}, field,
                     [&](const S& bad) { const Character made{*game.world, {}, bad}; });
        refuse.field("Character::set_settings: " + name + " is", values, S{}, field,
                     [&](const S& bad) { hero.set_settings(bad); });
    };
    setting("jump_height", bad_amounts(), &S::jump_height);
    setting("jump_cut", bad_numbers({-1, 2}), &S::jump_cut);
    setting("coyote_time", bad_amounts(), &S::coyote_time);
    setting("jump_buffer", bad_amounts(), &S::jump_buffer);
    setting("acceleration", bad_bounds(), &S::acceleration);
    setting("air_acceleration", bad_bounds(), &S::air_acceleration);
    setting("gravity_scale", bad_numbers(), &S::gravity_scale);
    setting("max_fall_speed", bad_bounds(), &S::max_fall_speed);
    setting("max_slope", bad_numbers({-1, 45}), &S::max_slope);
    setting("step_height", bad_amounts(), &S::step_height);
    setting("snap_distance", bad_amounts(), &S::snap_distance);
    setting("mass", bad_sizes(), &S::mass);
    setting("push_force", bad_bounds(), &S::push_force);
    setting("corner_correction", bad_amounts(), &S::corner_correction);
    setting("ledge_forgiveness", bad_amounts(), &S::ledge_forgiveness);
    refuse.vector("Character::jump: velocity is", bad_numbers(), [&](Vec2 v) { hero.jump(v); });
    refuse.vector("Character::nudge: offset is", bad_coordinates(), [&](Vec2 v) { hero.nudge(v); });

    refuse.vector("Character::move: velocity is", bad_numbers(), [&](Vec2 v) { hero.move({.velocity = v}); });
    refuse.number("Character::move: dt is", bad_numbers({-1, 101}), [&](float dt) { hero.move({}, dt); });
    refuse.vector("Character::teleport: position is", bad_coordinates(), [&](Vec2 v) { hero.teleport(v); });
    refuse.vector("Character::resize: size.", bad_sizes(), [&](Vec2 v) { hero.resize(v); });
    refuse.vector("Character::set_velocity: velocity is", bad_numbers(), [&](Vec2 v) { hero.set_velocity(v); });

    const auto set_state = [&](const CharacterState& state) { hero.set_state(state); };
    refuse.call("Character::set_state: its body or collider", [&] { set_state({}); }, ErrorCode::StaleHandle);
    refuse.field("Character::set_state: size", bad_sizes(), before, &CharacterState::size, set_state);
    refuse.vector("Character::set_state: motion.own_velocity is", bad_numbers(), [&](Vec2 v) {
        CharacterState state = before;
        state.motion.own_velocity = v;
        set_state(state);
    });

    hero.body().set_type(BodyType::Dynamic);
    refuse.call("Character::move: its body's type has been changed", [&] { hero.move({}); });
}

TEST_CASE("a character follows its world through a move") {
    Game game;
    World moved = std::move(*game.world);
    game.world.reset();
    const auto walk = [&] {
        for (int i = 0; i < 30; ++i) {
            game.hero.move({.velocity = {1, 0}});
            game.hero.body().world().step();
        }
    };
    walk();
    game.world = std::make_unique<World>();
    *game.world = std::move(moved);
    walk();
    CHECK(distance(game.hero.position(), {1, 0.8f}) < 0.02f);
    CHECK(game.hero.ground()->body == game.floor);
}

TEST_CASE("a character whose body or world is gone is refused") {
    Game game;
    Character& hero = game.hero;
    const CharacterState state = hero.state();
    World other;
    const int way = GENERATE(0, 1, 2, 3);
    if (way == 0) game.world->remove(hero.body());
    if (way == 1) game.world->remove(hero.collider());
    if (way == 2) game.world.reset();
    if (way == 3) *game.world = World{};

    CHECK((!hero && !hero.body() && !hero.collider()));
    const Refusals refuse{[&] { return game.world ? game.world->hash() : 0; }};
    constexpr ErrorCode stale = ErrorCode::StaleHandle;
    refuse.call("Character::move:", [&] { hero.move({}); }, stale);
    refuse.call("Character::teleport:", [&] { hero.teleport({}); }, stale);
    refuse.call("Character::resize:", [&] { hero.resize({1, 1}); }, stale);
    refuse.call("Character::set_velocity:", [&] { hero.set_velocity({}); }, stale);
    refuse.call("Character::position:", [&] { (void)hero.position(); }, stale);
    refuse.call("Character::interpolated:", [&] { (void)hero.interpolated(); }, stale);
    refuse.call("Character::def:", [&] { (void)hero.def(); }, stale);
    refuse.call("Character::from_state:", [&] { (void)Character::from_state(other, state); }, stale);
    if (way < 2) return;
    refuse.call("Character::ground:", [&] { (void)hero.ground(); }, stale);
    refuse.call("Character::set_settings:", [&] { hero.set_settings({}); }, stale);
    refuse.call("Character::set_state:", [&] { hero.set_state(state); }, stale);
    const World taken = std::move(other);
    // NOLINTNEXTLINE(*-use-after-move, *.Move): the misuse under test.
    refuse.call("Character: the world has been moved from", [&] { const Character made{other}; }, stale);
}

}  // namespace
