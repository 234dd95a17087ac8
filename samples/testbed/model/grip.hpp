// The pointer's mouse joint. It is found by its name, as no handle would survive a restart or a restore.
#pragma once

#include <rigid/world.hpp>

#include <optional>
#include <string_view>

namespace rigid::testbed {

inline constexpr std::string_view grip_name = "testbed pointer";

struct Grip {
    BodyId body{};
    Vec2 local_point{}, target{};
};

[[nodiscard]] MouseJoint grip_joint(const World& world);  ///< Null if nothing is held.
[[nodiscard]] std::optional<Grip> grip_in(const World& world);
/// Lets go of what was held. It holds only a dynamic body that the world has.
void set_grip(World& world, const std::optional<Grip>& grip);

}  // namespace rigid::testbed
