// What each def must satisfy.
#pragma once

#include <rigid/character/fields.hpp>
#include <rigid/engine/model/object_store.hpp>
#include <rigid/engine/support/call.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1::detail {

void check(const Call& call, const WorldDef& def);
void check(const Call& call, const Tuning& tuning);
void check(const Call& call, const BodyDef& def);
void check(const Call& call, const MassData& mass);
void check(const Call& call, const ColliderDef& def);  ///< Of tiles.
/// Also that its mass can be computed with.
void check(const Call& call, const Shape& shape, const ColliderDef& def);
void check(const Call& call, const Shape& shape, const std::vector<EdgeMaterial>& materials);
void check(const Call& call, const TileGrid& grid, YAxis y_axis);
void check(const Call& call, const AreaEffect& effect, bool of_tiles);
void check(const Call& call, const JointDef& def);
void check_reference_angle(const Call& call, std::string_view field, double angle);

void check_room_for_body(const Call& call, const ObjectStore& objects);
void check_room_for_pieces(const Call& call, const ObjectStore& objects, std::uint64_t more);

void check_character_size(const Call& call, Vec2 size, float meter);
/// Checked, and with no field empty.
[[nodiscard]] CharacterSettings with_defaults(const Call& call, CharacterSettings settings, Vec2 size, float meter);
/// A state may have come from a file or a peer.
void check(const Call& call, const ObjectStore& objects, const WorldDef& world, const CharacterState& character);

}  // namespace rigid::inline v1::detail
