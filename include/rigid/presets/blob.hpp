// A soft ball made of joints alone, so that it sleeps and needs no listener.
//
// Its skin is a ring of hinged links that cannot stretch. A circle has the most area for its perimeter, so a squashed
// ring loses area only in the second order: pressed to a height of h diameters, it keeps 1 - (1 - h)². Sprung spokes
// to a core make it round again. Their limits bound h, and those of the hinges rule out dents and sharp corners.
#pragma once

#include <rigid/presets/assembly.hpp>
#include <rigid/presets/detail/frame.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rigid::inline v1::presets {

struct BlobDef {
    Vec2 position{};                ///< Of its centre.
    std::optional<float> radius{};  ///< Default: 0.5 m.
    int segments = 16;              ///< Of the skin; from 12 to 24.
    std::optional<float> hz{};      ///< Of its spokes: higher is firmer. Default: it sags a little under its weight.
    float damping_ratio = 0.7f;
    Vec2 velocity{};
    /// It weighs as much as a disc of this. A filter with a group of 0 gets a fresh negative one.
    ColliderDef material{};
    std::string name{};           ///< "slime" names the core "slime.core", and the skin "slime.0" and so on.
    std::uint64_t user_data = 0;  ///< Of every body and joint.

    friend bool operator==(const BlobDef&, const BlobDef&) = default;
};

}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Its bodies are the skin, in the order of a positive turn, and then the core.
class Blob : public Assembly {
public:
    [[nodiscard]] Body core() const { return body_at(bodies().size() - 1); }  ///< It does not turn.
    [[nodiscard]] const std::vector<RevoluteJoint>& hinges() const { return hinges_; }
    [[nodiscard]] const std::vector<DistanceJoint>& spokes() const { return spokes_; }

    /// The corners of the skin's middle line. Its surface is skin_radius() farther out.
    [[nodiscard]] std::vector<Vec2> outline() const {
        std::vector<Vec2> corners;
        corners.reserve(hinges_.size());
        for (std::size_t i = 0; i < hinges_.size(); ++i) {
            if (bodies()[i]) corners.push_back(bodies()[i].position());
        }
        return corners;
    }
    [[nodiscard]] float skin_radius() const { return skin_radius_; }

    /// Within the outline.
    [[nodiscard]] float area() const {
        const std::vector<Vec2> corners = outline();
        float twice = 0;
        for (std::size_t i = 2; i < corners.size(); ++i)
            twice += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        return twice / 2;
    }

private:
    static constexpr float skin_share = 0.85f;        ///< Of the mass. A light skin would give way under a load.
    static constexpr Range spoke_range{0.86f, 1.2f};  ///< As shares of the length at rest.
    static constexpr float sharpest_bend = 1.5f;      ///< Of a hinge, in bends at rest.

    friend Blob add_blob(World& world, const BlobDef& def);

    void add_bodies(World& world, const BlobDef& def, float radius) {
        const auto count = static_cast<std::size_t>(def.segments);
        const float bend = 2 * pi / static_cast<float>(count), ring = radius - skin_radius_;
        const Shape link = capsule({}, ring * (unit_vector(bend) - Vec2{1, 0}), skin_radius_);
        const Shape heart = circle(0.65f * radius);
        const float disc = pi * radius * radius;

        for (std::size_t i = 0; i < count; ++i) {
            const float angle = static_cast<float>(i) * bend;
            add_body(world, {.position = def.position + ring * unit_vector(angle),
                             .angle = angle,
                             .velocity = def.velocity,
                             .name = detail::preset::numbered_name(def.name, i),
                             .user_data = def.user_data});
        }
        add_body(world, {.position = def.position,
                         .velocity = def.velocity,
                         .fixed_rotation = true,
                         .name = detail::preset::part_name(def.name, "core"),
                         .user_data = def.user_data});

        ColliderDef material = detail::preset::grouped(def.material, bodies()[0]);
        material.density = def.material.density * skin_share * disc / (static_cast<float>(count) * link.mass(1).mass);
        for (std::size_t i = 0; i < count; ++i) bodies()[i].add(link, material);
        material.density = def.material.density * (1 - skin_share) * disc / heart.mass(1).mass;
        core().add(heart, material);
    }

    void add_joints(World& world, const BlobDef& def, float radius, float hz) {
        const auto count = static_cast<std::size_t>(def.segments);
        const float bend = 2 * pi / static_cast<float>(count), ring = radius - skin_radius_;
        const float link_mass = bodies()[0].mass(), load = mass() / static_cast<float>(count);
        const Spring spring =
            detail::preset::spring_for_load({hz, def.damping_ratio}, load / link_mass + load / core().mass());
        // Nothing else damps the skin's sliding around the core, which does not stretch a spoke.
        const Motor friction{.max_force = 0.002f * mass() * detail::preset::design_gravity(world) * radius};
        const JointDef common{.user_data = def.user_data};
        for (std::size_t i = 0; i < count; ++i) {
            hinges_.push_back(world.add_revolute_joint({.a = bodies()[(i + count - 1) % count],
                                                        .b = bodies()[i],
                                                        .limits = {-bend, (sharpest_bend - 1) * bend},
                                                        .motor = friction},
                                                       common));
        }
        for (std::size_t i = 0; i < count; ++i) {
            const float rest = ring * rotation(bend / 2).cos;
            spokes_.push_back(world.add_distance_joint({.a = core(),
                                                        .b = bodies()[i],
                                                        .anchor_b = bodies()[i].center_of_mass(),
                                                        .limits = {spoke_range.lower * rest, spoke_range.upper * rest},
                                                        .spring = spring},
                                                       common));
        }
    }

    std::vector<RevoluteJoint> hinges_;
    std::vector<DistanceJoint> spokes_;
    float skin_radius_ = 0;
};

inline Blob add_blob(World& world, const BlobDef& def) {
    const detail::preset::DefCheck check{{"add_blob"}};
    const float meter = world.units_per_meter();
    check.place("position", def.position);
    const float radius = check.size("radius", def.radius.value_or(meter / 2), meter);
    check.count("segments", def.segments, 12, 24);
    if (def.hz) check.within("hz", *def.hz, 0.01f, 1e3f);
    check.not_negative("damping_ratio", def.damping_ratio, 1e3f);
    check.finite("velocity", def.velocity, detail::preset::DefCheck::largest);
    check.material("material", def.material, radius);
    check.keeps_apart("material", def.material);

    Blob blob;
    blob.skin_radius_ = 0.12f * radius;
    const float hz = def.hz.value_or(detail::preset::pendulum_hz(detail::preset::design_gravity(world), radius / 64));
    blob.build(world, static_cast<std::size_t>(def.segments) + 1, [&] {
        blob.add_bodies(world, def, radius);
        blob.add_joints(world, def, radius, hz);
    });
    return blob;
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
