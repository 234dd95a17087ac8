#include "terrain.hpp"

#include <rigid/cutting.hpp>
#include <rigid/math/rng.hpp>

#include <fmt/format.h>

#include "scenes/registry.hpp"
#include "timing.hpp"

namespace rigid::bench {
namespace {

constexpr float pixels_per_meter = 32, crater_radius = 24;

Terrain add_hills(World& world, int width) {
    const int height = width / 2;
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            pixels.push_back(static_cast<float>(y) > 80 + 60 * rotation(static_cast<float>(x) / 150).sin ? 255 : 0);
    }
    return add_terrain(world, {pixels, width, height}, {.y_axis = YAxis::Down});
}

/// The median of those that remove something, each with the step that files it.
double crater_time(World& world, Terrain terrain, Rng& rng, const Aabb& field, int craters) {
    std::vector<double> times;
    for (int i = 0; i < craters; ++i) {
        const Shape crater = circle(crater_radius).moved(rng.point_in(field));
        bool removed = false;
        const double time = milliseconds([&] {
            removed = static_cast<bool>(terrain.dig(crater));
            world.step();
        });
        if (removed) times.push_back(time);
    }
    return times.empty() ? 0 : median(times);
}

double pyramid_step() {
    scenes::Parameters parameters;
    scenes::Simulation pyramid{*std::ranges::find(scenes::benchmark_scenes(), "large_pyramid", &scenes::Scene::name),
                               parameters};
    std::vector<double> times(60);
    for (double& time : times) time = milliseconds([&] { pyramid.step(); });
    return median(times);
}

}  // namespace

std::string terrain_report(int repeats) {
    std::string text = fmt::format(
        "Milliseconds for a crater of radius {} pixels. A step of large_pyramid takes {:.3f}.\n\n"
        "| terrain | after 10 | after 10,000 |\n|---|--:|--:|\n",
        crater_radius, pyramid_step());
    for (const int width : {4096, 8192, 16384}) {
        World world{{.units_per_meter = pixels_per_meter}};
        const Terrain terrain = add_hills(world, width);
        const Aabb field{{0, 0}, {static_cast<float>(width), 0.5f * static_cast<float>(width)}};
        Rng rng{1};
        crater_time(world, terrain, rng, field, 10);
        const double early = crater_time(world, terrain, rng, field, 50 * repeats);
        crater_time(world, terrain, rng, field, 10'000);
        text += fmt::format("| {} × {} | {:.3f} | {:.3f} |\n", width, width / 2, early,
                            crater_time(world, terrain, rng, field, 50 * repeats));
    }
    return text;
}

}  // namespace rigid::bench
