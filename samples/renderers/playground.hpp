// The world that both samples show: in pixels, with y down, as their windows are.
#pragma once

#include <rigid/rigid.hpp>
#include <rigid/triangle_draw.hpp>

inline constexpr int window_width = 640, window_height = 400;

inline rigid::World make_playground() {
    using namespace rigid;
    World world{{.gravity = {0, 500}, .units_per_meter = 50}};
    world.add({.type = BodyType::Static}, polygon({{0, 300}, {320, 360}, {640, 300}, {640, 400}, {0, 400}}));
    world.add({.position = {200, 100}}, box(60, 40).rounded(12));
    world.add({.position = {330, 60}}, circle(35));
    world.add({.position = {440, 120}}, polygon({{-50, -30}, {0, 0}, {50, -30}, {40, 35}, {-40, 35}}));
    return world;
}
