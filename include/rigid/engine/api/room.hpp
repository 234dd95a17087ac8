// What the loaders and writers of files ask of a world, beyond the public API.
#pragma once

#include <rigid/engine/model/saved_particles.hpp>
#include <rigid/fwd.hpp>

#include <cstdint>
#include <string_view>

namespace rigid::inline v1::detail {

struct Additions {
    std::uint64_t bodies = 0, joints = 0, pieces = 0;
};

/// For what adds many things through the public API, and must not be refused halfway. Raises what one of those calls
/// would, if the world cannot be changed now or has no room for them all.
void check_room(World& world, std::string_view call_name, const Additions& more);

// These do not link rigid::particles.
[[nodiscard]] std::vector<WithDrains<ColliderId>> particles_of(const World& world);
[[nodiscard]] bool can_add_particles();
void add_particles(World& world, const SavedParticles& saved,
                   std::span<const ColliderId> drains);  ///< They must have been checked.

}  // namespace rigid::inline v1::detail
