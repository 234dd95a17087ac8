#include <algorithm>
#include <map>
#include <vector>

#include "games/slingshot/pilot.hpp"
#include "support/catch.hpp"

namespace {

using namespace rigid;
using namespace games::slingshot;
using games::Outcome;

constexpr float frame = 1.0f / 60;

void wait(Game& game, int steps) {
    for (int i = 0; i < steps; ++i) game.update(frame);
}

Body shoot(Game& game, Vec2 pull) {
    game.pull(pull);
    game.release();
    return game.stones().back().body;
}

/// Steps until the stone hits something. Gives that step's hits, with the stone as a.
std::vector<Contact> first_hits(Game& game, Body stone, std::vector<Vec2>& flight) {
    std::vector<Contact> hits;
    while (hits.empty()) {
        flight.push_back(stone.position());
        game.update(frame);
        for (const Contact& hit : game.world().events().hit) {
            if (hit.involves(stone)) hits.push_back(hit.seen_from(stone));
        }
    }
    return hits;
}

TEST_CASE("slingshot: left alone, the castle and its guards stand and fall asleep") {
    Game game;
    std::map<Body, Vec2> places;
    for (const Body body : game.world().bodies()) places[body] = body.position();
    wait(game, 300);
    CHECK(game.world().stats().awake_bodies == 0);
    CHECK(game.score().points() == 0);
    for (const auto& [body, place] : places) CHECK(distance(body.position(), place) < 0.15f);
    for (const Guard& guard : game.castle().guards) CHECK(guard.health == guard_health);
}

TEST_CASE("slingshot: a stone follows its preview, and hits what that ends on") {
    // Flat, lobbed, into the ground, and backward with too long a pull.
    const Vec2 pull = GENERATE(Vec2{-1.7f, -0.2f}, Vec2{-1.55f, -0.8f}, Vec2{-0.4f, -1.75f}, Vec2{-0.5f, 0.3f},
                               Vec2{3, -3}, Vec2{-0.9f, -1.1f});
    CAPTURE(pull.x, pull.y);
    Game game;
    wait(game, 120);
    game.pull(pull);
    const Preview preview = game.preview();
    std::vector<Vec2> flight;
    const std::vector<Contact> hits = first_hits(game, shoot(game, pull), flight);

    const auto hit = std::ranges::find(hits, preview.target, &Contact::b);
    REQUIRE(hit != hits.end());
    CHECK(distance(hit->point, preview.path.back()) == Approx(stone_radius).margin(0.05));
    REQUIRE(flight.size() >= preview.path.size() - 1);
    float worst = 0;
    for (std::size_t i = 0; i + 1 < preview.path.size(); ++i)
        worst = maximum(worst, distance(flight[i], preview.path[i]));
    CHECK(worst < 0.001f);
}

TEST_CASE("slingshot: a hit costs a block the energy that the two would lose by sticking together") {
    Game game;
    wait(game, 120);
    const Vec2 pull{-1.1f, -0.31f};
    std::vector<Vec2> flight;
    const Contact hit = first_hits(game, shoot(game, pull), flight).front();
    REQUIRE(hit.normal.x == Approx(1));
    REQUIRE(game.castle().blocks.at(hit.b).material == Material::Rock);

    const float stone = 8 * pi * stone_radius * stone_radius, rock = 2.5f, speed = -speed_per_pull * pull.x;
    const float together = stone * speed / (stone + rock);
    const float lost = 0.5f * stone * speed * speed - 0.5f * (stone + rock) * together * together;
    CHECK(substance_of(Material::Rock).health - game.castle().blocks.at(hit.b).health == Approx(lost).epsilon(0.01));
}

TEST_CASE("slingshot: a fair player wins, and the score is that of what is gone") {
    Game game;
    const std::map<Body, Block> blocks = game.castle().blocks;
    int welds = 0;
    while (game.score().playing() && game.world().time() < 120) {
        pilot(game);
        game.update(frame);
        welds += static_cast<int>(game.world().events().joint_break.size());
    }
    REQUIRE(game.score().outcome() == Outcome::Won);

    int for_blocks = 0;
    for (const auto& [body, block] : blocks) for_blocks += body ? 0 : substance_of(block.material).points;
    CHECK(for_blocks > 0);
    CHECK(game.score().points() ==
          for_blocks + welds * weld_points + 4 * guard_points + game.stones_left() * spare_stone_points);

    // They are limp now, and shards and stones do not last.
    wait(game, 480);
    for (const Guard& guard : game.castle().guards)
        CHECK(guard.doll.joint(presets::RagdollJoint::FrontKnee).spring().hz == 0);
    CHECK(game.world().bodies().size() == 1 + game.castle().blocks.size() + 4 * presets::ragdoll_part_count);
}

TEST_CASE("slingshot: a stone lobbed onto the lookout snaps its welds and brings its guard down") {
    Game game;
    wait(game, 120);
    const Guard& lookout = game.castle().guards.back();
    const Vec2 deck{26.5f, 5.9f};
    const auto aims_at_deck = [&] { return distance(game.preview().path.back(), deck) < 0.15f; };
    for (int i = 600; i < 700; ++i) {
        game.pull(-longest_pull * unit_vector(0.002f * static_cast<float>(i)));
        if (aims_at_deck()) break;
    }
    REQUIRE(aims_at_deck());
    game.release();

    std::size_t snapped = 0;
    for (int i = 0; i < 480; ++i) {
        game.update(frame);
        snapped += game.world().events().joint_break.size();
    }
    CHECK(snapped > 0);
    CHECK(lookout.down);
    CHECK(lookout.doll.center_of_mass().y < 4);
}

TEST_CASE("slingshot: a player who shoots the wrong way runs out of stones and loses") {
    Game game;
    game.pull({0.1f, 0.1f});
    CHECK(game.preview().path.empty());
    game.release();
    CHECK(game.stones_left() == stone_count);

    int shots = 0;
    while (game.score().playing() && game.world().time() < 120) {
        shots += game.ready() ? 1 : 0;
        game.pull({1, -1});
        game.release();
        game.update(frame);
    }
    CHECK(game.score().outcome() == Outcome::Lost);
    CHECK(shots == stone_count);
    CHECK(game.guards_left() == 4);
    CHECK(game.score().points() == 0);
}

}  // namespace
