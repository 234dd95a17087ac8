// Finding what the user means.
#pragma once

#include <string_view>

#include "testbed/model/session.hpp"

namespace rigid::testbed {

/// The joint within `reach` of a point, and the body at it: a dynamic one if there is a choice.
[[nodiscard]] Selection pick(const World& world, Vec2 at, float reach);
[[nodiscard]] arcade::ArcadeBody pick_arcade(const Run& run, Vec2 at);

/// The joints whose anchors lie in it, or else the bodies that lie wholly in it.
[[nodiscard]] std::vector<Selection> all_within(const World& world, const Aabb& area, bool joints);
[[nodiscard]] std::vector<Selection> all_named(const World& world, std::string_view part_of_name);
[[nodiscard]] std::vector<Selection> all_of_type(const World& world, BodyType type);
[[nodiscard]] std::vector<Selection> all_joints(const World& world, std::optional<JointKind> kind = {});

void remove_one(Session& session, Run& run, Selection selection);
void remove_selected(Session& session);

}  // namespace rigid::testbed
