#include <rigid/cutting.hpp>
#include <rigid/math/rng.hpp>

#include <memory>

#include "scenes/parts/layout.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

constexpr std::uint64_t glass_tag = 1;
constexpr Vec2 thrower{-9, 2};

struct Throws {
    bool was_down = false;
    int shards = 0;
};

/// The seeds crowd round the point, so the shards are small there and long farther off.
int shatter(Body glass, Vec2 point, int shards) {
    Rng rng{glass.world().step_count()};
    std::vector<Vec2> seeds;
    for (int i = 0; i < shards; ++i) {
        const float away = rng.uniform(0.2f, 1);
        seeds.push_back(glass.local_point(point) + 2.5f * away * away * rng.direction());
    }
    return static_cast<int>(split(glass, fracture(solid_shapes(glass), seeds)).size());
}

Script build_shattering(World& world, Parameters& parameters) {
    const int shards = parameters.count("shards", 30, 8, 80);
    add_static(world, {0, -0.5f}, box(80, 1));
    for (const float x : {0.f, 5.f})
        world.add({.position = {x, 3}, .user_data = glass_tag}, box(1.6f, 6), {.density = 0.5f});

    const auto throws = std::make_shared<Throws>();
    world.on_hit([throws, shards](const Contact& hit) {
        for (const Body body : {hit.a, hit.b}) {
            if (body && body.user_data() == glass_tag && body.mass() > 1 && hit.approach_speed > 9)
                throws->shards += shatter(body, hit.point, shards);
        }
    });
    const auto play = [&world, throws](Pad pad) {
        if (!std::exchange(throws->was_down, pad.pointer.has_value()) && pad.pointer)
            world.add({.position = thrower, .velocity = 25 * normalized(*pad.pointer - thrower), .bullet = true},
                      circle(0.3f), {.density = 8});
    };
    return {
        .sound = [=] { return throws->shards > shards / 3; },
        .save = saving(throws),
        .game = Game{.keys = "Click to throw a stone",
                     .play = play,
                     .pilot = [&world] { return world.step_count() % 90 == 30 ? Pad{.pointer = Vec2{0, 4}} : Pad{}; },
                     .score = [throws] { return std::to_string(throws->shards) + " shards"; },
                     .uses_pointer = true}};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene shattering() {
    return {.name = "shattering",
            .description = "Panes that shatter where a stone hits them",
            .world = earth,
            .steps = 200,
            .view = {{-10, -1}, {14, 9}},
            .build = build_shattering};
}

}  // namespace rigid::scenes
