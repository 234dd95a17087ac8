#pragma once

#include "io/scene_members.hpp"

namespace rigid::inline v1::io::detail {

/// All of a set but its drains.
[[nodiscard]] rigid::detail::SavedParticles read_particles(Members& members, Value node, float units_per_meter);

}  // namespace rigid::inline v1::io::detail
