#include <fmt/format.h>

#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

void collider_editor(Collider collider, bool of_tiles) {
    if (!of_tiles) property("density", collider, &Collider::density, &Collider::set_density, 0.f);
    property("friction", collider, &Collider::friction, &Collider::set_friction, 0.f);
    property("restitution", collider, &Collider::restitution, &Collider::set_restitution, 0.f);
    property("rolling_resistance", collider, &Collider::rolling_resistance, &Collider::set_rolling_resistance, 0.f);
    property("surface_speed", collider, &Collider::surface_speed, &Collider::set_surface_speed);
    if (!of_tiles) property("one_way", collider, &Collider::one_way, &Collider::set_one_way);
    property("sensor", collider, &Collider::sensor, &Collider::set_sensor);
}

std::string title(Collider collider, std::size_t index) {
    // Collider::shape() would gather every tile.
    if (const TileBody tiles(collider.body()); tiles) return fmt::format("Tiles of kind {}", tiles.kind_of(collider));
    constexpr std::array kinds{"circle", "capsule", "segment", "hull", "polygon", "chain", "loop", "tile grid"};
    static_assert(kinds.size() == static_cast<std::size_t>(ShapeKind::TileGrid) + 1);
    return fmt::format("Collider {}: {}", index + 1, kinds.at(static_cast<std::size_t>(collider.shape().kind())));
}

void colliders_editor(Body body) {
    const std::vector<Collider> colliders = body.colliders();
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const std::string label = title(colliders[i], i);
        const ImGuiTreeNodeFlags open = i == 0 ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
        const IdScope scope(label.c_str());
        if (ImGui::CollapsingHeader(label.c_str(), open)) collider_editor(colliders[i], TileBody(body).valid());
    }
}

void type_editor(Body body) {
    constexpr std::array types{"static", "kinematic", "dynamic"};
    const Row row("type");
    if (BodyType type = body.type(); choose(type, types)) body.set_type(type);
}

void pose_editor(Body body) {
    if (Vec2 position = body.position(); edit("position", position)) body.teleport(position);
    if (float angle = body.angle(); edit("angle", angle)) body.teleport(body.position(), angle);
}

void tiles_editor(Body body, const TileGrid& grid) {
    show("columns, rows", fmt::format("{}, {}", grid.columns(), grid.rows()));
    show("tile size", grid.tile_size());
    pose_editor(body);
    property("enabled", body, &Body::enabled, &Body::set_enabled);
    ImGui::Spacing();
    colliders_editor(body);
}

}  // namespace

void body_editor(Body body) {
    if (const TileBody tiles(body); tiles) return tiles_editor(body, tiles.grid());
    show("state", fmt::format("{}, {} contacts", body.awake() ? "awake" : "at rest", body.contacts().size()));
    show("mass, inertia", Vec2{body.mass(), body.inertia()});
    type_editor(body);
    pose_editor(body);
    property("velocity", body, &Body::velocity, &Body::set_velocity);
    property("angular_velocity", body, &Body::angular_velocity, &Body::set_angular_velocity);
    property("linear_damping", body, &Body::linear_damping, &Body::set_linear_damping, 0.f);
    property("angular_damping", body, &Body::angular_damping, &Body::set_angular_damping, 0.f);
    property("gravity_scale", body, &Body::gravity_scale, &Body::set_gravity_scale);
    property("fixed_rotation", body, &Body::fixed_rotation, &Body::set_fixed_rotation);
    property("bullet", body, &Body::bullet, &Body::set_bullet);
    property("allow_sleep", body, &Body::allow_sleep, &Body::set_allow_sleep);
    property("enabled", body, &Body::enabled, &Body::set_enabled);
    ImGui::Spacing();
    colliders_editor(body);
}

}  // namespace rigid::testbed
