#include <rigid/presets/blob.hpp>

#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_blobs(World& world, Parameters& parameters) {
    const int count = parameters.count("blobs", 7, 1, 20);
    const float hz = parameters.number("hz", 4, 2, 10);
    add_bin(world, 5, 14);

    std::vector<presets::Blob> heap;
    heap.reserve(count);
    for (int i = 0; i < count; ++i) {
        const Vec2 at = Vec2{-1.6f + 0.3f * real(i / 3 % 2), 1} + 1.5f * cell(i % 3, i / 3);
        heap.push_back(presets::add_blob(world, {.position = at, .radius = 0.7f, .hz = hz}));
    }
    world.add({.position = {0.5f, 3.5f + 1.5f * real(count / 3)}}, box(1.5f, 1), {.density = 2});

    return {.sound = [heap, area = heap[0].area()] {
        return std::ranges::all_of(heap, [area](const presets::Blob& blob) {
            return blob.center_of_mass().y > 0 && absolute(blob.area() / area - 1) < 0.1f;
        });
    }};
}

}  // namespace

Scene blobs() {
    return {
        .name = "blobs",
        .description = "Soft blobs squash under a crate and keep their area",
        .world = earth,
        .steps = 400,
        .view = {{-5, -0.5f}, {5, 6}},
        .build = build_blobs,
    };
}

}  // namespace rigid::scenes
