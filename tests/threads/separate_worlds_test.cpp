#include <array>
#include <cstdint>
#include <thread>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

std::uint64_t hash_after_playing(const Snapshot& start, const Shape& ball) {
    World world;
    world.restore(start);
    for (int i = 0; i < 10; ++i) {
        world.add({.position = {real(i) - 5, 6}, .velocity = {0, -20}}, ball);
        world.bodies()[1].collider().set_friction(0.1f * real(i));
        run(world, 5);
    }
    return world.hash();
}

}  // namespace

TEST_CASE("worlds that share a snapshot and a shape may each run on a thread of their own") {
    World original{on_earth};
    add_floor(original);
    add_pyramid(original, 5);
    Snapshot start;
    original.save(start);
    const Shape ball = circle(0.3f);

    std::array<std::uint64_t, 3> hashes{};
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::uint64_t& hash : hashes) threads.emplace_back([&] { hash = hash_after_playing(start, ball); });
    for (std::thread& thread : threads) thread.join();

    for (const std::uint64_t hash : hashes) CHECK(hash == hash_after_playing(start, ball));
}
