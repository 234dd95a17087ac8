#include "testbed/model/grip.hpp"

#include <string>

namespace rigid::testbed {

MouseJoint grip_joint(const World& world) {
    for (const Joint joint : world.ground().joints()) {
        if (joint.kind() == JointKind::Mouse && joint.name() == grip_name) return joint.as<MouseJoint>();
    }
    return {};
}

std::optional<Grip> grip_in(const World& world) {
    const MouseJoint joint = grip_joint(world);
    if (!joint) return std::nullopt;
    return Grip{joint.b().id(), joint.b().local_point(joint.anchor_b()), joint.target()};
}

void set_grip(World& world, const std::optional<Grip>& grip) {
    if (const MouseJoint old = grip_joint(world)) world.remove(old);
    if (!grip) return;
    const Body body = world.body(grip->body);
    if (!body || body.type() != BodyType::Dynamic) return;
    world
        .add_mouse_joint({.body = body, .target = body.world_point(grip->local_point)},
                         {.name = std::string(grip_name)})
        .set_target(grip->target);
}

}  // namespace rigid::testbed
