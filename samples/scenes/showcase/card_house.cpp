#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_card_house(World& world, Parameters& parameters) {
    const int storeys = parameters.count("storeys", 5, 1, 9);
    const ColliderDef paper{.friction = parameters.number("friction", 0.8f, 0.05f, 1)};
    constexpr float radius = 0.03f, rise = 1.85f, lean = 0.7f, pitch = 2 * (lean + radius) + 0.2f;
    add_floor(world, 40);

    std::vector<Body> cards;
    for (int storey = 0; storey < storeys; ++storey) {
        const int pairs = storeys - storey;
        const float floor = real(storey) * (rise + 4 * radius);
        for (int i = 0; i < pairs; ++i) {
            const Vec2 foot{pitch * (real(i) - real(pairs - 1) / 2), floor + radius};
            for (const float side : {-1.0f, 1.0f}) {
                const Vec2 half{-side * lean / 2, rise / 2};
                cards.push_back(world.add({.position = foot + Vec2{side * (lean / 2 + radius), rise / 2}},
                                          capsule(-half, half, radius), paper));
            }
            if (i + 1 < pairs)
                cards.push_back(world.add({.position = foot + Vec2{pitch / 2, rise + 2 * radius}},
                                          box(pitch - 0.004f, 2 * radius), paper));
        }
    }
    return {.sound = in_place(cards, 0.15f)};
}

}  // namespace

Scene card_house() {
    return {
        .name = "card_house",
        .description = "A house of cards stands by friction alone",
        .world = earth,
        .steps = 600,
        .view = {{-8, -1}, {8, 11}},
        .build = build_card_house,
    };
}

}  // namespace rigid::scenes
