// Values as text, for logs and for the messages of test frameworks. Floats are exact. The wording may change.
#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/world.hpp>

#include <iosfwd>
#include <string>
#include <string_view>

namespace rigid::inline v1 {

// An enum's name in lower case, as "dynamic" or "stale_handle".
[[nodiscard]] std::string_view to_string(BodyType type) noexcept;
[[nodiscard]] std::string_view to_string(Combine combine) noexcept;
[[nodiscard]] std::string_view to_string(ErrorCode code) noexcept;
[[nodiscard]] std::string_view to_string(Falloff falloff) noexcept;
[[nodiscard]] std::string_view to_string(JointKind kind) noexcept;
[[nodiscard]] std::string_view to_string(Problem problem) noexcept;
[[nodiscard]] std::string_view to_string(ShapeKind kind) noexcept;
[[nodiscard]] std::string_view to_string(SolidSide side) noexcept;
[[nodiscard]] std::string_view to_string(YAxis y_axis) noexcept;

[[nodiscard]] std::string to_string(Vec2 vector);
[[nodiscard]] std::string to_string(Rot rotation);
[[nodiscard]] std::string to_string(const Pose& pose);
[[nodiscard]] std::string to_string(const Transform& transform);
[[nodiscard]] std::string to_string(const Aabb& area);
[[nodiscard]] std::string to_string(const MassData& mass);
[[nodiscard]] std::string to_string(const Shape& shape);
[[nodiscard]] std::string to_string(const Filter& filter);
[[nodiscard]] std::string to_string(Range range);
[[nodiscard]] std::string to_string(Spring spring);
[[nodiscard]] std::string to_string(Motor motor);
[[nodiscard]] std::string to_string(AxisLocks locks);
[[nodiscard]] std::string to_string(Color color);
[[nodiscard]] std::string to_string(TileCell cell);
[[nodiscard]] std::string to_string(TileRect area);

[[nodiscard]] std::string to_string(const WorldDef& def);
[[nodiscard]] std::string to_string(const Tuning& tuning);
[[nodiscard]] std::string to_string(const BodyDef& def);
[[nodiscard]] std::string to_string(const ColliderDef& def);
[[nodiscard]] std::string to_string(const EdgeMaterial& material);
[[nodiscard]] std::string to_string(const JointDef& def);

// As `body 7 "crate"`. Null and stale handles are no error here.
[[nodiscard]] std::string to_string(BodyId id);
[[nodiscard]] std::string to_string(ColliderId id);
[[nodiscard]] std::string to_string(JointId id);
[[nodiscard]] std::string to_string(Body body);
[[nodiscard]] std::string to_string(Collider collider);
[[nodiscard]] std::string to_string(Joint joint);

[[nodiscard]] std::string to_string(const Contact& contact);
[[nodiscard]] std::string to_string(const JointBreak& broken);
[[nodiscard]] std::string to_string(const RayHit& hit);
[[nodiscard]] std::string to_string(const NearestHit& hit);
[[nodiscard]] std::string to_string(const Diagnosis& diagnosis);
[[nodiscard]] std::string to_string(const Difference& difference);

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires requires(const T& value) { rigid::to_string(value); }
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << rigid::to_string(value);
}

}  // namespace rigid::inline v1
