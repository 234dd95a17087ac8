#include <fmt/format.h>

#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

void collider_editor(Collider collider) {
    property("density", collider, &Collider::density, &Collider::set_density, 0.f);
    property("friction", collider, &Collider::friction, &Collider::set_friction, 0.f);
    property("restitution", collider, &Collider::restitution, &Collider::set_restitution, 0.f);
    property("rolling_resistance", collider, &Collider::rolling_resistance, &Collider::set_rolling_resistance, 0.f);
    property("surface_speed", collider, &Collider::surface_speed, &Collider::set_surface_speed);
    property("one_way", collider, &Collider::one_way, &Collider::set_one_way);
    property("sensor", collider, &Collider::sensor, &Collider::set_sensor);
}

void colliders_editor(Body body) {
    constexpr std::array kinds{"circle", "capsule", "segment", "hull", "polygon", "chain", "loop"};
    const std::vector<Collider> colliders = body.colliders();
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const std::string label =
            fmt::format("Collider {}: {}", i + 1, kinds.at(static_cast<std::size_t>(colliders[i].shape().kind())));
        const ImGuiTreeNodeFlags open = i == 0 ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
        const IdScope scope(label.c_str());
        if (ImGui::CollapsingHeader(label.c_str(), open)) collider_editor(colliders[i]);
    }
}

void type_editor(Body body) {
    constexpr std::array types{"static", "kinematic", "dynamic"};
    const Row row("type");
    if (BodyType type = body.type(); choose(type, types)) body.set_type(type);
}

}  // namespace

void body_editor(Body body) {
    show("state", fmt::format("{}, {} contacts", body.awake() ? "awake" : "at rest", body.contacts().size()));
    show("mass, inertia", Vec2{body.mass(), body.inertia()});
    type_editor(body);
    if (Vec2 position = body.position(); edit("position", position)) body.teleport(position, body.angle());
    if (float angle = body.angle(); edit("angle", angle)) body.teleport(body.position(), angle);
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
