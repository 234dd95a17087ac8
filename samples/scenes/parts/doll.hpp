#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

/// An upright capsule, between two heights above the feet.
struct Bone {
    std::size_t parent = 0;
    float pivot = 0, tip = 0, radius = 0;
    Range limits{};
};

inline constexpr std::array<Bone, 11> doll_bones{{
    {0, 0.93f, 0.97f, 0.095f, {}},             // hips, the root
    {0, 1.05f, 1.35f, 0.09f, {-0.8f, 0}},      // chest
    {1, 1.42f, 1.52f, 0.075f, {-0.9f, 0.3f}},  // head
    {0, 0.9f, 0.65f, 0.06f, {-0.15f, 1.2f}},   // left thigh
    {3, 0.62f, 0.3f, 0.045f, {-1.5f, 0}},      // left shin
    {0, 0.9f, 0.65f, 0.06f, {-0.15f, 1.2f}},   // right thigh
    {5, 0.62f, 0.3f, 0.045f, {-1.5f, 0}},      // right shin
    {1, 1.35f, 1.1f, 0.035f, {-0.3f, 2.5f}},   // left arm
    {7, 1.1f, 0.85f, 0.03f, {-0.6f, 0.9f}},    // left forearm
    {1, 1.35f, 1.1f, 0.035f, {-0.3f, 2.5f}},   // right arm
    {9, 1.1f, 0.85f, 0.03f, {-0.6f, 0.9f}},    // right forearm
}};

/// Appends eleven capsules on ten hinges with limits, springs and friction. Dolls of one positive `group` pass through
/// each other. The group also sets a spin, so that they land in a heap and not on their feet.
template <class Engine>
void add_doll(Engine& world, Vec2 feet, int group, std::vector<BodyOf<Engine>>& parts) {
    const std::size_t root = parts.size();
    const float spin = 0.2f * real(group);
    for (const Bone& bone : doll_bones) {
        const float half = (bone.tip - bone.pivot) / 2;
        const float height = bone.pivot + half;
        const auto part = world.add(
            {.position = feet + Vec2{0, height}, .velocity = {spin * (1 - height), 0}, .angular_velocity = spin},
            capsule({0, -half}, {0, half}, bone.radius), {.friction = 0.2f, .filter = {.group = -group}});
        if (parts.size() > root) {
            world.add_revolute_joint({.a = parts[root + bone.parent],
                                      .b = part,
                                      .anchor = feet + Vec2{0, bone.pivot},
                                      .limits = bone.limits,
                                      .spring = {.hz = 5, .damping_ratio = 0.5f},
                                      .motor = {.speed = 0, .max_force = 0.025f}});
        }
        parts.push_back(part);
    }
}

}  // namespace rigid::scenes
