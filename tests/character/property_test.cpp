#include <vector>

#include "character/wander.hpp"

using namespace rigid;
using namespace stage;

namespace {

/// A closed room of random things, with the middle left free for the character.
struct Room {
    explicit Room(std::uint64_t seed, bool with_movers)
        : rng(seed),
          meter(seed % 3 == 0 ? 50.0f : 1.0f),
          world({.gravity = {0, (seed % 5 == 0 ? 0.0f : 20.0f) * (seed % 3 == 0 ? meter : -1)},
                 .units_per_meter = meter}),
          hero(world, {.shape = seed % 2 == 0 ? CharacterShape::Capsule : CharacterShape::Box},
               {.jump_height = 2.5f * meter, .jump_cut = 0.5f, .coyote_time = 0.1f, .jump_buffer = 0.1f}) {
        const float r = 8 * meter;
        add_solid(loop({{-r, -r}, {r, -r}, {r, r}, {-r, r}}), {});
        for (int i = 0; i < 30; ++i) {
            const Vec2 direction = rng.direction();
            const Pose pose{meter * rng.uniform(3.2f, 9) * direction, rng.chance(0.5f) ? rng.angle() : 0};
            const Shape shape = random_shape();
            if (i % 6 == 0) {
                world.add({.type = BodyType::Static, .position = pose.position}, shape, {.one_way = rng.direction()});
            } else if (with_movers && i % 6 == 1) {
                world.add({.position = pose.position}, box(meter, meter), {.density = rng.uniform(0.1f, 30)});
            } else if (with_movers && i % 6 == 2) {
                movers.push_back(world.add({.type = BodyType::Kinematic, .position = pose.position}, shape));
            } else {
                add_solid(shape, pose);
            }
        }
    }

    Shape random_shape() {
        const Vec2 size = meter * rng.point_in({{0.1f, 0.1f}, {1.5f, 1.5f}});
        switch (rng.integer(0, 5)) {
            case 0: return circle(size.x);
            case 1: return capsule({-size.x, 0}, {size.x, 0}, 0.3f * size.y);
            case 2: return hull({-size, {size.x, -size.y}, size});
            case 3: return chain({-size, {0, size.y}, {0.5f * size.x, 0}, size});
            case 4: return polygon({-size, {size.x, -size.y}, size, {0, -0.5f * size.y}, {-size.x, size.y}});
            default: return box(2 * size.x, size.y);
        }
    }

    void add_solid(const Shape& shape, Pose pose) {
        const Body body = world.add({.type = BodyType::Static, .position = pose.position, .angle = pose.angle}, shape);
        for (const Piece& piece : shape.pieces()) solids.emplace_back(piece, body.transform());
    }

    void drive_movers() {
        for (const Body mover : movers) {
            if (!rng.chance(0.02f)) continue;
            mover.set_velocity(3 * meter * rng.direction() - 0.3f * mover.position());
            mover.set_angular_velocity(rng.uniform(-1, 1));
        }
    }

    [[nodiscard]] double depth_in_movers() const {
        std::vector<reference::Solid> pieces;
        for (const Body mover : movers) {
            const Shape shape = mover.collider().shape();
            for (const Piece& piece : shape.pieces()) pieces.emplace_back(piece, mover.transform());
        }
        return depth_in(pieces, hero) / reference::wide(meter);
    }

    Rng rng;
    float meter;
    World world;
    Character hero;
    std::vector<reference::Solid> solids;
    std::vector<Body> movers;
};

}  // namespace

TEST_CASE("random play in random rooms never takes a character into a solid") {
    const bool with_movers = GENERATE(false, true);
    int grounded = 0, walled = 0;
    double deepest = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Room room{seed, with_movers};
        Player player{seed, room.meter};
        for (int step = 0; step < 400; ++step) {
            room.drive_movers();
            player.play(room.hero);
            room.world.step();
            const double depth = depth_in(room.solids, room.hero) / reference::wide(room.meter);
            const Vec2 at = absolute(room.hero.position()) / room.meter;
            if (depth > allowed_depth || at.x > 8 || at.y > 8 || (!with_movers && room.hero.crush()))
                FAIL("seed " << seed << ", movers " << with_movers << ", step " << step << ", depth " << depth);
            if (!room.hero.crush() && room.depth_in_movers() > 0.015)
                FAIL("seed " << seed << ", step " << step << ": in a mover by " << room.depth_in_movers());
            deepest = maximum(deepest, depth);
            grounded += room.hero.grounded() ? 1 : 0;
            walled += room.hero.wall() ? 1 : 0;
        }
    }
    CHECK(deepest > 0.001);  // The watch does see overlap.
    CHECK(grounded > 400);
    CHECK(walled > 400);
}

TEST_CASE("a character's state is all that it knows") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Room first{seed, true}, second{seed, true};
        Player one{seed, first.meter}, other{seed, first.meter};
        for (int step = 0; step < 300; ++step) {
            // The second is made anew each step, from the state of the first, which is in another world.
            Character copy = Character::from_state(second.world, first.hero.state());
            first.drive_movers();
            second.drive_movers();
            one.play(first.hero);
            other.play(copy);
            first.world.step();
            second.world.step();
            if (copy.state() != first.hero.state()) FAIL("seed " << seed << ", step " << step);
        }
        CHECK(first.world.hash() == second.world.hash());
    }
}

TEST_CASE("a character rolled back with its world goes on as one that never left") {
    Room steady{5, true}, straying{5, true};
    Player one{5, steady.meter}, other{5, steady.meter}, guesser{6, steady.meter};
    Snapshot saved;
    for (int step = 0; step < 200; ++step) {
        straying.world.save(saved);
        const CharacterState state = straying.hero.state();
        for (int ahead = 0; ahead < 2; ++ahead) {
            guesser.play(straying.hero);
            straying.world.step();
        }
        straying.world.restore(saved);
        straying.hero.set_state(state);

        for (const auto& [room, player] : {std::pair{&steady, &one}, std::pair{&straying, &other}}) {
            room->drive_movers();
            player->play(room->hero);
            room->world.step();
        }
        if (straying.hero.state() != steady.hero.state()) FAIL("step " << step);
    }
    CHECK(straying.world.hash() == steady.world.hash());
}
