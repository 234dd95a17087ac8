// A blob's skin is a ring of hinged links that cannot stretch. A circle has the most area for its perimeter, so a
// squashed ring loses area only in the second order: pressed to a height of h diameters, it keeps 1 - (1 - h)². Sprung
// spokes to a core make it round again. Their limits bound h, and those of the hinges rule out dents and sharp corners.
#include <rigid/engine/presets/builder.hpp>
#include <rigid/presets/blob.hpp>

namespace rigid::inline v1::detail::preset {
namespace {

constexpr float skin_share = 0.85f;        ///< Of the mass. A light skin would give way under a load.
constexpr Range spoke_range{0.86f, 1.2f};  ///< As shares of the length at rest.
constexpr float sharpest_bend = 1.5f;      ///< Of a hinge, in bends at rest.

struct BlobPlan {
    const presets::BlobDef& def;
    float radius, hz;
    std::size_t links = static_cast<std::size_t>(def.segments);
    float skin_radius = 0.12f * radius, ring = radius - skin_radius;
    float bend = 2 * pi / static_cast<float>(links);

    void add_bodies(Builder& builder) const {
        for (std::size_t i = 0; i < links; ++i) {
            const float angle = static_cast<float>(i) * bend;
            builder.add_body(
                {}, {.position = def.position + ring * unit_vector(angle), .angle = angle, .velocity = def.velocity});
        }
        const Body core =
            builder.add_body("core", {.position = def.position, .velocity = def.velocity, .fixed_rotation = true});

        const Shape link = capsule({}, ring * (unit_vector(bend) - Vec2{1, 0}), skin_radius);
        const Shape middle = circle(0.65f * radius);
        const float disc = pi * radius * radius;
        ColliderDef material = builder.grouped(def.material);
        material.density = def.material.density * skin_share * disc / (static_cast<float>(links) * link.mass(1).mass);
        for (std::size_t i = 0; i < links; ++i) builder.bodies()[i].add(link, material);
        material.density = def.material.density * (1 - skin_share) * disc / middle.mass(1).mass;
        core.add(middle, material);
    }

    RevoluteDef hinge(const Builder& builder, std::size_t index) const {
        // Nothing but friction damps the skin's sliding around the core, which does not stretch a spoke.
        return {.a = builder.bodies()[(index + links - 1) % links],
                .b = builder.bodies()[index],
                .limits = {-bend, (sharpest_bend - 1) * bend},
                .motor = {.max_force = 0.002f * total_mass(builder.bodies()) * builder.gravity * radius}};
    }

    DistanceDef spoke(const std::vector<Body>& bodies, std::size_t index) const {
        const float load = total_mass(bodies) / static_cast<float>(links), rest = ring * rotation(bend / 2).cos;
        const Body core = bodies.back();
        return {.a = core,
                .b = bodies[index],
                .anchor_b = bodies[index].center_of_mass(),
                .limits = {spoke_range.lower * rest, spoke_range.upper * rest},
                .spring = spring_for_load({hz, def.damping_ratio}, load / bodies[0].mass() + load / core.mass())};
    }
};

}  // namespace
}  // namespace rigid::inline v1::detail::preset

namespace rigid::inline v1::presets {

Blob add_blob(World& world, const BlobDef& def) {
    using namespace detail::preset;
    Blob blob;
    Builder builder{"add_blob", world, def, blob};
    builder.check("position", def.position, place_range);
    const float radius = builder.size("radius", def.radius, 0.5f);
    builder.within("segments", def.segments, 12, 24);
    builder.check("hz", def.hz, {0.01f, 1e3f});
    builder.check("damping_ratio", def.damping_ratio, ratio_range);
    builder.check("velocity", def.velocity, velocity_range);
    builder.check_material("material", def.material, radius, true);

    const BlobPlan plan{def, radius, def.hz.value_or(pendulum_hz(builder.gravity, radius / 64))};
    blob.skin_radius_ = plan.skin_radius;
    builder.build(plan.links + 1, [&] {
        plan.add_bodies(builder);
        const JointDef common{.user_data = def.user_data};
        for (std::size_t i = 0; i < plan.links; ++i)
            blob.hinges_.push_back(builder.world().add_revolute_joint(plan.hinge(builder, i), common));
        for (std::size_t i = 0; i < plan.links; ++i)
            blob.spokes_.push_back(builder.world().add_distance_joint(plan.spoke(blob.bodies(), i), common));
    });
    return blob;
}

std::vector<Vec2> Blob::outline() const {
    const detail::ToolkitCall call{"Blob::outline", world_key()};
    std::vector<Vec2> corners;
    corners.reserve(hinges_.size());
    for (std::size_t i = 0; i < hinges_.size(); ++i) {
        if (bodies()[i]) corners.push_back(bodies()[i].position());
    }
    return corners;
}

float Blob::area() const {
    const detail::ToolkitCall call{"Blob::area", world_key()};
    const std::vector<Vec2> corners = outline();
    float twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        twice += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return twice / 2;
}

}  // namespace rigid::inline v1::presets
