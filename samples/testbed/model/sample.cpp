#include "testbed/model/sample.hpp"

namespace rigid::testbed {

Sample measure(const World& world, Joint joint) {
    Sample sample{.step = world.step_count(), .stats = world.stats()};
    const Vec2 gravity = world.gravity();
    for (const Body body : world.bodies()) {
        const double mass = body.mass();
        if (mass == 0 || !body.enabled()) continue;
        const double spin = body.angular_velocity();
        sample.kinetic_energy += (mass * length_squared(body.velocity()) + body.inertia() * spin * spin) / 2;
        sample.potential_energy -= mass * body.gravity_scale() * dot(gravity, body.center_of_mass());
    }
    for (const Contact& contact : world.touches()) {
        if (!contact.sensor) sample.deepest_overlap = maximum(sample.deepest_overlap, contact.depth);
    }
    measure_joint(sample, joint);
    return sample;
}

void measure_joint(Sample& sample, Joint joint) {
    sample.joint_force = joint ? length(joint.reaction_force()) : 0;
    sample.joint_torque = joint ? absolute(joint.reaction_torque()) : 0;
}

}  // namespace rigid::testbed
