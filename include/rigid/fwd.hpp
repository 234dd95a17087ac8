#pragma once

#include <cstdint>

namespace rigid::inline v1 {

class Body;
class Collider;
class DebugDraw;
class Joint;
class Scheduler;
class TileBody;
class TileGrid;
class World;
struct Contact;

/// Plain ids for an ECS, a save file or a packet. Zero is null. Equal on every peer of a lockstep game.
enum class BodyId : std::uint64_t {};
enum class ColliderId : std::uint64_t {};
enum class JointId : std::uint64_t {};

enum class ListenerId : std::uint64_t {};

namespace detail {
/// Names a world, and never another one. Zero is null.
enum class WorldKey : std::uint64_t {};
}  // namespace detail

}  // namespace rigid::inline v1
