// A scene must itself be the same everywhere: it calls no libm function, and draws from an Rng only once in a
// statement or within braces, since the order of a call's arguments is the compiler's choice.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/world.hpp>

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "digest.hpp"

namespace determinism {

/// A scene is played to its middle and saved as bytes. It is then finished three times.
struct Outcome {
    std::uint64_t first_half = 0;
    std::uint64_t bytes = 0;
    std::uint64_t second_half = 0;
    std::uint64_t rebuilt = 0;  ///< The second half, in a new world, from the bytes without their caches.
    std::uint64_t resumed = 0;  ///< Likewise with them, so it equals `second_half`.
};

/// What the scenes were seen to use, so that a change to the physics cannot leave a part of it unpinned.
using Features = std::set<std::string>;

struct Game {
    rigid::World world;
    Digest digest{};
};

/// Runs before each step. It holds handles, and nothing that changes.
using Script = std::function<void(int step)>;

struct WorldScene {
    std::string_view name;
    int steps = 0;
    rigid::WorldDef def{};
    Script (*build)(Game&) = nullptr;
};

/// What should make no difference.
struct Machine {
    rigid::Simd simd = rigid::Simd::Auto;
    int threads = 1;
    rigid::Scheduler* scheduler = nullptr;
};

[[nodiscard]] Outcome play(const WorldScene& scene, const Machine& machine, Features& features);
[[nodiscard]] Outcome play_arcade(Features& features);

// In core_scenes.cpp.
Script build_shapes(Game& game);
Script build_joints(Game& game);
Script build_chains(Game& game);
Script build_bullets(Game& game);
Script build_areas(Game& game);
Script build_tiles(Game& game);
Script build_edits(Game& game);
Script build_crowd(Game& game);
// In header_scenes.cpp.
Script build_presets(Game& game);
Script build_characters(Game& game);
Script build_ballistics(Game& game);
// In loose_scene.cpp.
Script build_drum(Game& game);

}  // namespace determinism
