#pragma once

#include <rigid/body.hpp>
#include <rigid/engine/model/shared_name.hpp>
#include <rigid/engine/model/tile_mesh.hpp>
#include <rigid/engine/support/array.hpp>

#include <memory>

namespace rigid::inline v1::detail {

enum class MassSource : std::uint8_t { Colliders, Nominal, Hand };

/// The fields of a BodyDef that every body keeps, without padding.
struct CompactBodyDef {
    std::uint64_t user_data = 0;
    float angle = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    float linear_damping = 0, angular_damping = 0, gravity_scale = 1;
    BodyType type = BodyType::Dynamic;
    bool fixed_rotation = false, bullet = false, allow_sleep = true, awake = true, enabled = true;
    AxisLocks locks{};
    std::int8_t dominance = 0;
};

/// What most bodies leave at its default.
struct BodyExtras {
    SharedName name{};
    std::shared_ptr<TileRecord> tiles{};  ///< Copies share it: change it through ObjectStore::edit_tiles.
    SleepThresholds sleep_thresholds{};
    float max_speed = unlimited;
};

struct BodyRecord {
    Transform frame{};  ///< This and the motion in `def` hold while the body has no slot among the moving bodies.
    Index first_piece = no_index, last_piece = no_index;
    Index first_joint = no_index, last_joint = no_index;
    Index joint_count = 0;
    MassData mass{};  ///< What it has while it is dynamic.
    MassSource mass_source = MassSource::Nominal;
    CompactBodyDef def{};
    std::shared_ptr<BodyExtras> extras{};  ///< Null for most. Copies share it: change it through edit_extras.

    [[nodiscard]] Pose pose() const { return {frame.position, def.angle}; }
    [[nodiscard]] std::string_view name() const { return extras ? extras->name.view() : ""; }
    [[nodiscard]] const TileRecord* tiles() const { return extras ? extras->tiles.get() : nullptr; }
    [[nodiscard]] bool has_tiles() const { return tiles() != nullptr; }
    [[nodiscard]] SleepThresholds sleep_thresholds() const {
        return extras ? extras->sleep_thresholds : SleepThresholds{};
    }
    [[nodiscard]] float max_speed() const { return extras ? extras->max_speed : unlimited; }

    BodyExtras& edit_extras() {
        if (extras.use_count() != 1) extras = std::make_shared<BodyExtras>(extras ? *extras : BodyExtras{});
        return *extras;
    }

    /// The fields of FieldRole::Setting. The others have their defaults.
    [[nodiscard]] BodyDef settings() const {
        return {.type = def.type,
                .linear_damping = def.linear_damping,
                .angular_damping = def.angular_damping,
                .gravity_scale = def.gravity_scale,
                .fixed_rotation = def.fixed_rotation,
                .bullet = def.bullet,
                .allow_sleep = def.allow_sleep,
                .awake = def.awake,
                .enabled = def.enabled,
                .sleep_thresholds = sleep_thresholds(),
                .locks = def.locks,
                .max_speed = max_speed(),
                .dominance = def.dominance};
    }

    void set_settings(const BodyDef& from) {
        if (from.sleep_thresholds != sleep_thresholds()) edit_extras().sleep_thresholds = from.sleep_thresholds;
        if (from.max_speed != max_speed()) edit_extras().max_speed = from.max_speed;
        def.type = from.type;
        def.linear_damping = from.linear_damping;
        def.angular_damping = from.angular_damping;
        def.gravity_scale = from.gravity_scale;
        def.fixed_rotation = from.fixed_rotation;
        def.bullet = from.bullet;
        def.allow_sleep = from.allow_sleep;
        def.awake = from.awake;
        def.enabled = from.enabled;
        def.locks = from.locks;
        def.dominance = static_cast<std::int8_t>(from.dominance);
    }

    void set_name(std::string_view text) {
        if (text != name()) edit_extras().name.set(text);
    }

    void set_pose(Pose pose) {
        frame = to_transform(pose);
        def.angle = pose.angle;
    }

    void set_velocity(Vec2 linear, float angular) {
        def.velocity = linear;
        def.angular_velocity = angular;
    }

    /// All of a def, which has been checked.
    void assign(const BodyDef& from) {
        set_settings(from);
        set_name(from.name);
        set_pose({from.position, from.angle});
        set_velocity(from.velocity, from.angular_velocity);
        def.user_data = from.user_data;
    }
};

}  // namespace rigid::inline v1::detail
