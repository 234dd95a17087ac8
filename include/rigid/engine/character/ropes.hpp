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
[[nodiscard]] std::optional<Tether> tether_of(const State& state, Index character, Index joint, float mass, float dt);

}  // namespace rigid::inline v1::detail::character
