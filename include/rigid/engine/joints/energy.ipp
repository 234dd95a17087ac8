#include <rigid/engine/joints/energy.hpp>

namespace rigid::inline v1::detail {
namespace {

/// The motion that a linkage has as a whole, which is not scaled.
struct CommonMotion {
    Vec2 origin{};
    Motion motion{};   ///< At the origin, like the next.
    Motion missing{};  ///< The turn that has the lost angular momentum.
    float missing_energy = 0;
};

RIGID_INLINE Vec2 arm_from(Vec2 origin, const SolvedStep& step, Index slot) {
    return (step.bodies.center[slot].position - origin) + step.displacement[slot].linear;
}

RIGID_INLINE Vec2 correction_of(const SolvedStep& step, Index slot) {
    return step.displacement[slot].linear - step.uncorrected[slot].linear;
}

/// That which has its momentum and its angular momentum.
CommonMotion free_motion(const SolvedStep& step, const Linkage& linkage) {
    const BodyArrays& bodies = step.bodies;
    const Vec2 origin = bodies.center[linkage.slots.front()].position;
    float total = 0;
    Vec2 center{}, velocity{};
    for (const Index slot : linkage.slots) {
        const float mass = bodies.mass[slot].mass();
        total += mass;
        center += mass * arm_from(origin, step, slot);
        velocity += mass * bodies.velocity[slot].linear;
    }
    center /= total;
    velocity /= total;
    float inertia = 0, momentum = 0, lost = linkage.lost_spin;
    for (const Index slot : linkage.slots) {
        const InverseMass& mass = bodies.mass[slot];
        const Vec2 arm = arm_from(origin, step, slot) - center;
        const Vec2 own = mass.mass() * (bodies.velocity[slot].linear - velocity);
        inertia += mass.inertia() + mass.mass() * dot(arm, arm);
        momentum += mass.inertia() * bodies.velocity[slot].angular + cross(arm, own);
        lost -= cross(correction_of(step, slot), own);
    }
    if (!(inertia > 0)) return {origin, {velocity}};
    const float spin = momentum / inertia, missing = lost / inertia;
    return {origin,
            {velocity - spin * perp(center), spin},
            {-missing * perp(center), missing},
            lost * (spin + 0.5f * missing)};
}

RIGID_INLINE Motion unlocked(const Motion& motion, const InverseMass& mass) {
    return {{mass.linear.x > 0 ? motion.linear.x : 0, mass.linear.y > 0 ? motion.linear.y : 0},
            mass.angular > 0 ? motion.angular : 0};
}

/// All but sure to change with the velocity.
RIGID_INLINE float mark_of(const Motion& velocity) {
    return velocity.linear.x + 0.737f * velocity.linear.y + 0.291f * velocity.angular;
}

}  // namespace

void return_energy(const SolvedStep& step, const Linkage& linkage) {
    constexpr float slowest = 0.1f;  // In m/s. What only hums is left to die down, so that it can sleep.
    if (linkage.turning_work == 0) return;
    BodyArrays& bodies = step.bodies;
    CommonMotion common;
    if (linkage.support == no_index) {
        common = free_motion(step, linkage);
    } else if (bodies.is_awake(linkage.support)) {
        common = {bodies.center[linkage.support].position, step.start_velocity[linkage.support]};
    }
    const auto at_body = [&](const Motion& motion, Index slot) {
        return Motion{velocity_at(motion, arm_from(common.origin, step, slot)), motion.angular};
    };

    float total = 0, twice_kinetic = 0, lifted = 0;
    bool struck = false;
    const bool grounded = common.motion == Motion{} && common.missing == Motion{};
    for (const Index slot : linkage.slots) {
        const InverseMass& mass = bodies.mass[slot];
        Motion own = bodies.velocity[slot];
        if (!grounded) add_motion(own, unlocked(at_body(common.motion, slot), mass), -1);
        total += mass.mass();
        twice_kinetic += mass.mass() * dot(own.linear, own.linear) + mass.inertia() * own.angular * own.angular;
        lifted -= mass.mass() * dot(bodies.acceleration[slot].linear, correction_of(step, slot));
        struck |= mark_of(step.start_velocity[slot]) != bodies.account[slot].velocity_mark;
    }
    // Closing the gaps that turning left lifts the load. Any more is from an overlap or a teleport.
    const float most_lifted = 3 * linkage.turning_work;
    const float owed = (struck ? 0 : linkage.first_loss) + linkage.lost_energy - common.missing_energy -
                       clamp(lifted, -most_lifted, most_lifted);
    if (!(absolute(owed) + twice_kinetic < unlimited)) return;
    const bool moves = twice_kinetic > total * (slowest * step.meter) * (slowest * step.meter);
    const float growth = moves ? square_root(clamp(1 + 2 * owed / twice_kinetic, 0.25f, 4.f)) - 1 : 0;

    Motion shared = common.missing;
    add_motion(shared, common.motion, -growth);
    for (const Index slot : linkage.slots) {
        Motion& velocity = bodies.velocity[slot];
        add_motion(velocity, velocity, growth);
        if (!grounded) add_motion(velocity, unlocked(at_body(shared, slot), bodies.mass[slot]), 1);
        bodies.account[slot].velocity_mark = mark_of(velocity);
    }
}

}  // namespace rigid::inline v1::detail
