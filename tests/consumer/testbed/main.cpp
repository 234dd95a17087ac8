#include <rigid/testbed.hpp>

rigid::testbed::Script build_tower(rigid::World& world, rigid::testbed::Parameters& parameters) {
    world.add({.type = rigid::BodyType::Static}, rigid::box(40, 1));
    const int crates = parameters.count("crates", 8, 1, 50);
    for (int i = 1; i <= crates; ++i) world.add({.position = {0, static_cast<float>(i)}}, rigid::box(1, 1));
    return {.keys = {{'B', "Blast", [&world] { world.explode({.position = {-1, 1}, .radius = 5, .speed = 9}); }}},
            .sliders = {{"wind", 0, -5, 5, [&world](float wind) { world.set_gravity({wind, -9.81f}); }}}};
}

int main(int argc, char** argv) {
    return rigid::testbed::run(argc, argv, {{.name = "my_tower", .build = build_tower}});
}
