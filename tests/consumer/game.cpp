// Prints the hash of a tumbling pile. With any argument, the pile also depends on rigid's header-only math.
#include <rigid/rigid.hpp>

#include <array>
#include <iostream>

int main(int argc, char** /*argv*/) {
    using namespace rigid;
    const bool scattered = argc > 1;

    World world;
    const Body drum = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
    for (int side = 0; side < 4; ++side) drum.add(box(24, 2).moved({0, 10}).moved({}, static_cast<float>(side) * 1.5f));
    const std::array shapes{circle(0.5f), box(1, 0.5f), capsule({-0.25f, 0}, {0.25f, 0}, 0.25f),
                            hull({{-0.5f, 0}, {0.5f, 0}, {0.25f, 0.5f}}).rounded(0.125f)};

    Rng random(1);
    Body previous;
    for (int i = 0; i < 64; ++i) {
        const int column = i % 8 - 4;
        const int row = i / 8 - 4;
        BodyDef def{.position = {1.5f * static_cast<float>(column), 1.5f * static_cast<float>(row)}};
        if (scattered) def.velocity = rotate(compose(rotation(random.angle()), rotation(1)), random.direction());
        const Body body = world.add(def, shapes[i % 4], {.restitution = 0.25f});
        if (i % 4 == 3) world.add_revolute_joint({.a = previous, .b = body, .limits = {-1, 1}});
        previous = body;
    }
    for (int step = 0; step < 300; ++step) world.step();
    std::cout << world.hash();
}
