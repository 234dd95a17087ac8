// A world as plain lists, and checks of a real one against it.
#pragma once

#include <rigid/rigid.hpp>

#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace soak {

/// The world did not do as the reference says.
struct Mismatch : std::logic_error {
    using std::logic_error::logic_error;
};

inline void expect(bool holds, std::string_view rule) {
    if (!holds) throw Mismatch{std::string{rule}};
}

struct Reference {
    struct ColliderEntry {
        rigid::BodyId body{};
        rigid::ColliderDef def{};
        std::optional<rigid::Shape> shape{};  ///< None for tiles.
    };
    struct JointEntry {
        rigid::BodyId a{}, b{};
        rigid::JointKind kind{};
        rigid::JointDef def{};
    };
    using Touch = std::pair<rigid::ColliderId, rigid::ColliderId>;

    std::map<rigid::BodyId, rigid::BodyDef> bodies;  ///< Their motion is not followed.
    std::map<rigid::ColliderId, ColliderEntry> colliders;
    std::map<rigid::JointId, JointEntry> joints;
    std::map<rigid::BodyId, rigid::TileGrid> grids;
    std::set<Touch> touching;  ///< Begun and not ended.
    std::vector<rigid::BodyId> removed;
    std::uint64_t steps = 0;

    [[nodiscard]] static Touch touch_of(const rigid::Contact& contact);
    void remove(rigid::BodyId body);

    void compare_contents(const rigid::World& world) const;
    /// After a step's events.
    void compare_touches(const rigid::World& world) const;
    /// One query of each kind, against brute force.
    void compare_queries(const rigid::World& world, rigid::Rng& rng) const;
};

}  // namespace soak
