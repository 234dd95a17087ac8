// The one file that does not link rigid::strict_math. Its own arithmetic is exact, so no flag should change its bits.
#include <rigid/rigid.hpp>

#include <array>

#include "scene.hpp"

namespace determinism {

Script build_drum(Game& game) {
    using namespace rigid;
    World& world = game.world;
    const Body drum = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
    for (int side = 0; side < 4; ++side) drum.add(box(14, 2).moved({0, 5}).moved({}, static_cast<float>(side) * 1.5f));
    const std::array shapes{circle(0.5f), box(1, 0.5f), capsule({-0.25f, 0}, {0.25f, 0}, 0.25f),
                            hull({{-0.5f, 0}, {0.5f, 0}, {0.25f, 0.5f}}).rounded(0.125f)};
    Body previous;
    for (int i = 0; i < 24; ++i) {
        const int column = i % 4 - 2, row = i / 4 - 3;
        const Body body = world.add({.position = {1.25f * static_cast<float>(column), static_cast<float>(row)}},
                                    shapes[static_cast<std::size_t>(i % 4)], {.restitution = 0.25f});
        if (i % 4 == 3) world.add_revolute_joint({.a = previous, .b = body, .limits = {-1, 1}});
        previous = body;
    }
    return [previous](int step) {
        if (step % 16 == 0) previous.apply_impulse({0.25f, 1}, {0.5f, 0.25f});
    };
}

}  // namespace determinism
