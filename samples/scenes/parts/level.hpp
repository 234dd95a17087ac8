// What the playable scenes share.
#pragma once

#include <rigid/arcade/tile_layer.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "scenes/scene.hpp"

namespace rigid::scenes {

/// Sensors that vanish when the hero touches them.
inline std::vector<Body> add_coins(World& world, Body hero, std::initializer_list<Vec2> places) {
    std::vector<Body> coins;
    for (const Vec2 at : places)
        coins.push_back(world.add({.type = BodyType::Static, .position = at}, circle(0.25f), {.sensor = true}));
    world.on_contact_begin([&world, hero, coins](const Contact& contact) {
        if (contact.involves(hero) && std::ranges::count(coins, contact.other(hero)) > 0)
            world.remove(contact.other(hero));
    });
    return coins;
}

template <class AnyBody>
bool all_taken(const std::vector<AnyBody>& coins) {
    return std::ranges::none_of(coins, &AnyBody::valid);
}

template <class AnyBody>
std::string tally(const std::vector<AnyBody>& coins) {
    const auto taken = std::ssize(coins) - std::ranges::count_if(coins, &AnyBody::valid);
    return std::to_string(taken) + " of " + std::to_string(coins.size()) + " coins";
}

/// Colours the tiles of one kind, which a world draws like any other.
inline void tint(DebugDraw& draw, const arcade::TileLayer& layer, arcade::Tile tile, Color color) {
    if (!layer || !draw.options.shapes) return;
    const arcade::TileMap map = layer.map();
    const Vec2 half = 0.42f * map.tile_size();
    const std::array<Vec2, 4> square{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    for (int row = 0; row < map.rows(); ++row) {
        for (int column = 0; column < map.columns(); ++column) {
            if (map.at(column, row) == tile) draw.polygon({layer.cell_center(column, row)}, square, 0, true, color);
        }
    }
}

}  // namespace rigid::scenes
