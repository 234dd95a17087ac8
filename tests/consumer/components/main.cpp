#include <rigid/arcade.hpp>
#include <rigid/io.hpp>

static_assert(rigid::strict::radians(0) == 0, "rigid::strict_math sets this flavor");

int main() {
    rigid::World world;
    world.add({.position = {1, 2}}, rigid::circle(1));
    const bool loads = rigid::io::parse_scene(*rigid::io::scene_text(world))->make_world().bodies().size() == 1;

    rigid::arcade::PhysicsWorld arcade{{.gravity = {0, 100}}};
    const rigid::arcade::ArcadeBody stone = arcade.add({.size = {8, 8}});
    arcade.step();
    return loads && stone.velocity().y > 0 ? 0 : 1;
}
