// What a scene file holds, between its text and a world.
#pragma once

#include <rigid/character/fields.hpp>
#include <rigid/engine/model/saved_particles.hpp>
#include <rigid/io/scene_file.hpp>

#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "io/core_checks.hpp"

namespace rigid::inline v1::io::detail {

struct SavedWorld : WorldDef {
    bool paused = false;
};

struct SavedCollider {
    Shape shape;
    ColliderDef def{};
    std::optional<AreaEffect> effect{};
    std::vector<EdgeMaterial> edge_materials{};
};

struct SavedTiles {
    TileGrid grid;
    YAxis y_axis = YAxis::Down;
    ColliderDef defaults{};
    std::map<TileId, AreaEffect> effects{};
};

/// Of a body's first collider.
struct SavedCharacter {
    CharacterShape shape = CharacterShape::Capsule;
    Vec2 size{}, velocity{};
    CharacterSettings settings{};

    friend bool operator==(const SavedCharacter&, const SavedCharacter&) = default;
};

template <class Visit>
constexpr void list_fields(FieldsOf<SavedCharacter> /*def*/, Visit&& visit) {
    visit(Field{"shape", &SavedCharacter::shape});
    visit(Field{"size", &SavedCharacter::size});
    visit(Field{"velocity", &SavedCharacter::velocity});
    visit(Field{"settings", &SavedCharacter::settings});
}

struct SavedBody {
    BodyDef def{};
    std::optional<MassData> mass{};
    std::vector<SavedCollider> colliders{};
    std::optional<SavedTiles> tiles{};
    std::optional<SavedCharacter> character{};
};

using rigid::detail::Anchors;

/// All in the frames of its bodies, so that it does not depend on their poses.
struct SavedJoint {
    rigid::detail::JointSettings settings{};
    JointDef common{};
    std::optional<std::size_t> a{}, b{};  ///< Among the file's bodies; none is the ground.
    Vec2 anchor_a{}, anchor_b{};
    double reference_angle = 0;

    [[nodiscard]] JointKind kind() const { return kind_of(settings); }
    [[nodiscard]] Anchors anchors() const { return rigid::detail::traits_of(kind()).anchors; }
    [[nodiscard]] bool has_angle() const { return rigid::detail::traits_of(kind()).has_angle; }
    [[nodiscard]] std::string_view key_of_anchor_a() const {
        return anchors() == Anchors::Target ? "target" : "anchor_a";
    }
};

struct SavedDrain {
    std::size_t body = 0, collider = 0;  ///< Among the file's bodies, and among that one's colliders.
};

using SavedSet = rigid::detail::WithDrains<SavedDrain>;

struct SceneContent {
    SavedWorld world{};
    Tuning tuning{1};
    std::vector<SavedBody> bodies{};
    std::vector<SavedJoint> joints{};
    std::vector<SavedSet> particle_sets{};

    [[nodiscard]] static SceneContent of(const World& world);
    [[nodiscard]] SceneFile share() && { return SceneFile{std::make_shared<SceneContent>(std::move(*this))}; }

    [[nodiscard]] Pose pose_of(std::optional<std::size_t> body) const {
        return body ? Pose{bodies[*body].def.position, bodies[*body].def.angle} : Pose{};
    }
    /// What a joint that is made now would have.
    [[nodiscard]] double default_reference_angle(const SavedJoint& joint) const {
        return double{pose_of(joint.b).angle} - double{pose_of(joint.a).angle};
    }
};

/// Whatever a world would refuse when add_to() makes it.
void check(const Call& call, const SavedJoint& joint);

}  // namespace rigid::inline v1::io::detail
