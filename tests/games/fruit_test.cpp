#include <array>
#include <map>
#include <utility>
#include <vector>

#include "games/fruit/pilot.hpp"
#include "support/catch.hpp"

namespace {

using namespace rigid;
using namespace games::fruit;
using games::Outcome;

constexpr float frame = 1.0f / 60;

/// The points of all the merges that would make this kind out of cherries.
int worth(int kind) {
    int points = 0;
    for (int made = 1; made <= kind; ++made) points = 2 * points + kinds.at(made).points;
    return points;
}

/// Counts what is dropped, which tells what the score must be without watching a single merge.
struct Ledger {
    int cherries = 0, points = 0, drops = 0;

    template <class Player>
    void play_frame(Game& game, Player player) {
        const int held = game.held_kind();
        const bool was_ready = game.ready();
        player(game);
        if (was_ready && !game.ready()) {
            cherries += 1 << held;
            points += worth(held);
            ++drops;
        }
        game.update(frame);
    }

    void check(const Game& game) const {
        int cherries_there = 0, points_there = 0;
        for (const auto& [body, fruit] : game.fruits()) {
            cherries_there += 1 << fruit.kind;
            points_there += worth(fruit.kind);
        }
        CHECK(cherries_there == cherries);
        CHECK(game.score().points() == points_there - points);
        CHECK(game.score().awards().size() == drops - game.fruits().size());
        CHECK(game.world().bodies().size() == game.fruits().size() + 1);
    }
};

std::vector<std::pair<Body, Body>> overlapping_twins(const Game& game) {
    std::vector<std::pair<Body, Body>> twins;
    for (const auto& [a, one] : game.fruits()) {
        for (const auto& [b, other] : game.fruits()) {
            if (a < b && one.kind == other.kind && distance(a.position(), b.position()) < one.radius + other.radius)
                twins.emplace_back(a, b);
        }
    }
    return twins;
}

TEST_CASE("fruit: the pilot's game ends, and the score is that of the merges") {
    const int seed = GENERATE(1, 2, 3);
    CAPTURE(seed);
    Game game(seed);
    Ledger ledger;
    while (game.score().playing() && game.world().time() < 600) ledger.play_frame(game, pilot);
    REQUIRE_FALSE(game.score().playing());
    ledger.check(game);

    int watermelons = 0;
    for (const auto& [body, fruit] : game.fruits()) {
        watermelons += fruit.kind == watermelon ? 1 : 0;
        CHECK(contains({jar.min - Vec2{0, 1000}, jar.max}, body.position()));
    }
    CHECK(watermelons == (game.score().outcome() == Outcome::Won ? 1 : 0));
}

TEST_CASE("fruit: two of any kind make the next, and only a watermelon wins") {
    const int kind = GENERATE(range(0, watermelon));
    CAPTURE(kind);
    const float radius = kinds.at(kind).radius;
    const Vec2 bottom{center(jar).x, jar.max.y - radius};
    Game game(1, std::array{PlacedFruit{kind, bottom}, PlacedFruit{kind, bottom - Vec2{0, 2 * radius + 50}}});
    game.update(frame);
    CHECK(game.fruits().size() == 2);
    CHECK(game.score().playing());

    for (int i = 0; i < 60; ++i) game.update(frame);
    REQUIRE(game.fruits().size() == 1);
    CHECK(game.fruits().begin()->second.kind == kind + 1);
    CHECK(game.score().points() == (kind + 1) * (kind + 2) / 2);
    CHECK(game.score().playing() == (kind + 1 < watermelon));
    CHECK((game.score().outcome() == Outcome::Won) == (kind + 1 == watermelon));
}

TEST_CASE("fruit: the pilot drops its fruit on one of the same kind, wherever that lies") {
    const float x = GENERATE(20.f, 130.f, 220.f, 420.f);
    CAPTURE(x);
    const int kind = Game(1).held_kind();
    Game game(1, std::array{PlacedFruit{kind, {x, jar.max.y - kinds.at(kind).radius}}});
    pilot(game);
    for (int i = 0; i < 90; ++i) game.update(frame);
    REQUIRE(game.fruits().size() == 1);
    CHECK(game.fruits().begin()->second.kind == kind + 1);
}

TEST_CASE("fruit: a careless player loses when a fruit has been over the line for two seconds") {
    Game game(1);
    Ledger ledger;
    Rng rng(1);
    std::map<Body, int> steps_over;
    int longest = 0;
    while (game.score().playing() && game.world().time() < 600) {
        ledger.play_frame(game, [&](Game& played) {
            played.aim(rng.uniform(-50, 500));
            played.drop();
        });
        for (const auto& [body, fruit] : game.fruits()) {
            steps_over[body] = body.position().y < fruit.radius ? steps_over[body] + 1 : 0;
            longest = maximum(longest, steps_over[body]);
        }
    }
    REQUIRE(game.score().outcome() == Outcome::Lost);
    CHECK(longest == Approx(120).margin(1));
    ledger.check(game);

    const int points = game.score().points();
    for (int i = 0; i < 60; ++i) game.update(frame);
    const std::size_t count = game.fruits().size();
    game.drop();
    CHECK(game.fruits().size() == count);
    CHECK(game.score().points() == points);
}

TEST_CASE("fruit: two of a kind never stay in touch, and what they become grows to its size and weight") {
    Game game(2);
    std::map<Body, float> masses;
    int growths = 0, survivors = 0, misfits = 0;
    for (int i = 0; i < 1200; ++i) {
        const auto twins = overlapping_twins(game);
        pilot(game);
        game.update(frame);
        for (const auto& [a, b] : twins) survivors += a && b ? 1 : 0;
        for (const auto& [body, fruit] : game.fruits()) {
            const float before = std::exchange(masses[body], body.mass());
            growths += before > 0 && body.mass() > before ? 1 : 0;
            misfits += body.mass() < before || body.mass() != Approx(pi * fruit.radius * fruit.radius) ? 1 : 0;
        }
    }
    CHECK(survivors == 0);
    CHECK(misfits == 0);
    CHECK(growths >= 3 * static_cast<int>(game.score().awards().size() - 1));
    CHECK(game.score().awards().size() > 5);

    for (int i = 0; i < 180; ++i) game.update(frame);
    for (const auto& [body, fruit] : game.fruits())
        CHECK(body.collider().shape().radius() == kinds.at(fruit.kind).radius);
}

TEST_CASE("fruit: one aimed past the wall is held inside, and falls to where the guide ends") {
    Game game(1);
    const float radius = kinds.at(game.held_kind()).radius;
    game.aim(-500);
    CHECK(game.hand().x == radius);
    game.aim(100);
    const float fall = game.landing(100)->distance;
    game.drop();
    game.drop();
    REQUIRE(game.fruits().size() == 1);
    for (int i = 0; i < 120; ++i) game.update(frame);
    CHECK(hand_height + fall == Approx(jar.max.y - radius).margin(1));
    CHECK(game.fruits().begin()->first.position().y == Approx(jar.max.y - radius).margin(1));
}

}  // namespace
