// The solver cannot move a character, so the character keeps to its joints by itself. A rope of links counts as one
// length, to the first body along it that is not such a link.
#pragma once

#include <rigid/engine/world/state.hpp>

#include <optional>

namespace rigid::inline v1::detail::character {

struct Tether {
    Index body = no_index;  ///< At the far end.
    Vec2 anchor{};          ///< Where the character's centre would be at a length of zero, as the step ends.
    Vec2 point{};           ///< Where it pulls on that body.
    Range length{};
    Spring spring{};
    float rest = 0;
};

/// Nothing if the joint is not a distance, revolute or weld joint, or if its rope ends in something light and loose.
/// Lists its joints in Characters::rope.
[[nodiscard]] std::optional<Tether> tether_of(State& state, Index character, Index joint, float mass, float dt);

/// Loads those joints. `force` is on the character, and `out` leads to it along the rope.
void pull_on_rope(State& state, Vec2 force, Vec2 out);

/// Adds the joints that cannot bear their pulls to those that the solver found.
void list_torn_joints(State& state);

}  // namespace rigid::inline v1::detail::character
