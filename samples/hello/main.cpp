#include <rigid/rigid.hpp>

#include <iostream>

int main() {
    rigid::World world;
    world.add({.type = rigid::BodyType::Static, .position = {0, -1}}, rigid::box(20, 2));
    const rigid::Body ball = world.add({.position = {0, 4}}, rigid::circle(0.5f), {.restitution = 0.5f});
    while (ball.awake()) world.step();
    std::cout << "The ball rests at y = " << ball.position().y << '\n';
}
