// What there is to knock down. All is in metres, with y up and the ground at zero.
#pragma once

#include <rigid/presets/ragdoll.hpp>
#include <rigid/rigid.hpp>

#include <array>
#include <cstddef>
#include <map>
#include <vector>

namespace games::slingshot {

enum class Material { Glass, Wood, Rock };

/// Health is the energy of the hits that a thing can take, in joules.
struct Substance {
    float density = 0, health = 0;
    int points = 0;
};

[[nodiscard]] constexpr Substance substance_of(Material material) {
    constexpr std::array<Substance, 3> substances{{{0.8f, 10, 20}, {0.7f, 45, 50}, {2.5f, 260, 100}}};
    return substances.at(static_cast<std::size_t>(material));
}

inline constexpr float guard_health = 2.5f;

struct Block {
    Material material = Material::Wood;
    float health = 0;
};

struct Guard {
    rigid::presets::Ragdoll doll;
    float health = guard_health;
    bool down = false;
};

struct Castle {
    std::map<rigid::Body, Block> blocks;
    std::vector<Guard> guards;
};

[[nodiscard]] Castle add_castle(rigid::World& world);

}  // namespace games::slingshot
