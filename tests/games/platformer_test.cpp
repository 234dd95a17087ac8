#include <algorithm>
#include <set>
#include <string>

#include "games/platformer/pilot.hpp"
#include "support/catch.hpp"

namespace {

using namespace rigid;
using namespace games::platformer;
using games::Outcome;

constexpr float frame = 1.0f / 60;

io::Map meadow(const std::string& from = "", const std::string& to = "") {
    std::string text(meadow_tmx());
    return io::parse_map(text.replace(text.find(from), from.size(), to), "meadow.tmx").value();
}

Vec2 feet(const Game& game) { return game.hero().position() + Vec2{0, game.hero().size().y / 2}; }

void hold(Game& game, Pad pad, int steps) {
    game.press(pad);
    for (int i = 0; i < steps; ++i) game.update(frame);
}

template <class Done>
void pilot_until(Game& game, Done done) {
    while (!done() && game.world().time() < 120) {
        pilot(game);
        game.update(frame);
    }
    REQUIRE(done());
}

bool stands_on(const Game& game, Body body) { return game.hero().grounded() && game.hero().ground()->body == body; }

TEST_CASE("platformer: a fair player reaches the flag at any frame rate, and scores the coins that are gone") {
    const float fps = GENERATE(30.0f, 60.0f, 144.0f);
    CAPTURE(fps);
    const io::Map map = meadow();
    Game game(map);
    std::set<Body> stood_on;
    for (int i = 0; i < 20'000 && game.score().playing(); ++i) {
        pilot(game);
        game.update(1 / fps);
        if (game.hero().grounded()) stood_on.insert(game.hero().ground()->body);
    }
    REQUIRE(game.score().outcome() == Outcome::Won);
    CHECK(game.lives() == life_count);
    CHECK(feet(game).x == Approx(97).margin(1));
    CHECK(stood_on.contains(game.level().crates.front()));
    for (const Platform& platform : game.level().platforms) CHECK(stood_on.contains(platform.body));

    const auto coins_left = std::ranges::count_if(game.world().bodies(), [](Body body) {
        return body.collider().sensor() && body.collider().shape().kind() == ShapeKind::Circle;
    });
    const auto taken = std::ssize(io::objects_of_class(map, "Coin")) - coins_left;
    CHECK(taken > 5);
    CHECK(game.score().points() == taken * coin_points + life_count * spare_life_points);
}

TEST_CASE("platformer: a player who only runs goes over the hill and loses each life on the spikes") {
    Game game(meadow());
    hold(game, {}, 30);
    int lives = life_count, steps_on_slopes = 0;
    while (game.score().playing() && game.world().time() < 60) {
        const Vec2 before = feet(game);
        hold(game, {.right = true}, 1);
        if (game.lives() < lives) {
            CHECK(before.x == Approx(20).margin(0.5));
            lives = game.lives();
        }
        // On a slope of 45°, a capsule's lowest point is r (√2 - 1) above the ground.
        const auto [x, y] = feet(game);
        if (absolute(x - 9) < 0.5f || absolute(x - 15) < 0.5f) {
            CHECK(y == Approx(10 + absolute(x - 12) - 0.35 * 0.4142).margin(0.02));
            ++steps_on_slopes;
        }
    }
    CHECK(steps_on_slopes > 40);
    CHECK(game.score().outcome() == Outcome::Lost);
    CHECK(game.lives() == 0);

    const Vec2 end = feet(game);
    hold(game, {.right = true, .jump = true}, 60);
    CHECK(feet(game) == end);
    CHECK(game.lives() == 0);
}

TEST_CASE("platformer: a plank lets the hero up, holds it, and lets it drop") {
    Game game(meadow());
    pilot_until(game, [&] { return feet(game).x > 11; });
    hold(game, {}, 30);
    CHECK(feet(game).y == Approx(12).margin(0.02));
    hold(game, {.jump = true}, 90);
    CHECK(feet(game).y == Approx(10).margin(0.02));
    hold(game, {.drop = true}, 60);
    CHECK(feet(game).y == Approx(12).margin(0.02));
}

TEST_CASE("platformer: the wall is too high without the crate") {
    Game game(meadow(R"(type="Crate" x="832")", R"(type="Crate" x="0")"));
    pilot_until(game, [&] { return game.world().time() > 12; });
    CHECK(feet(game).x == Approx(32 - 0.35).margin(0.02));
}

TEST_CASE("platformer: the ferry carries the hero along its route, and a fall leads back to the checkpoint") {
    Game game(meadow());
    const Body ferry = game.level().platforms.front().body;
    pilot_until(game, [&] { return stands_on(game, ferry) && feet(game).x > ferry.position().x + 1; });
    hold(game, {}, 20);

    const Vec2 seat = feet(game) - ferry.position();
    Aabb route{ferry.position(), ferry.position()};
    float slip = 0;
    for (int i = 0; i < 480; ++i) {
        hold(game, {}, 1);
        route = merged(route, ferry.position());
        slip = maximum(slip, distance(feet(game) - ferry.position(), seat));
    }
    CHECK(size(route).x == Approx(280 / pixels_per_meter));
    CHECK(slip < 0.01f);

    hold(game, {.drop = true}, 90);
    CHECK(game.lives() == life_count - 1);
    CHECK(feet(game).x == Approx(35.25));
}

TEST_CASE("platformer: a map that is no level is refused, with the reason") {
    CHECK_THROWS_WITH(Game(meadow(R"(type="Start")", "")), ContainsSubstring("class Start"));
    CHECK_THROWS_WITH(Game(meadow(R"(tilewidth="32")", R"(tilewidth="16")")), ContainsSubstring("32 by 32"));
    CHECK_THROWS_WITH(Game(meadow(R"(name="route")", R"(name="path")")), ContainsSubstring("as its route"));
    CHECK_THROWS_WITH(Game(meadow(R"(value="8")", R"(value="0")")), ContainsSubstring("a period of 1 or more"));
}

}  // namespace
