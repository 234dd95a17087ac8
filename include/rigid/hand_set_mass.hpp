#pragma once

#include <rigid/body.hpp>

#include <optional>

namespace rigid::inline v1 {

/// What Body::set_mass was given, whatever the body's type and locks; none while its colliders decide.
[[nodiscard]] std::optional<MassData> hand_set_mass(Body body);

}  // namespace rigid::inline v1
