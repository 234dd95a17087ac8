// Tension acts across a link like a stiff spring, which explodes once its period nears the substep. Raising the link's
// inertia to 4h Σ|λ||r|, and on a rope its mass to 4h Σ|λ| / length, keeps that period longer. Its weight stays.
#ifndef RIGID_HAS_TENSION_KERNEL
#define RIGID_HAS_TENSION_KERNEL

#include <rigid/engine/solver/joint_lanes.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

// A jerk on a heavily loaded rope sets its beads shaking faster than a substep can follow, before the average that
// raises their masses has caught up. So where tension is that high, its two ends lose some of their sideways motion
// relative to each other. That keeps their momentum, and can only take energy out.
template <class Real>
RIGID_INLINE void calm_rope(const JointLanes<Real>& lanes, Real impulse, const SolverStep& step) {
    const Cursor<Real> at = lanes.at;
    const Columns<Real> center_a = at.gather(step.center, lanes.joints.slot_a),
                        center_b = at.gather(step.center, lanes.joints.slot_b);
    const WideVec<Real> span{center_b.x - center_a.x, center_b.y - center_a.y};
    const Real inverse_length = inverse_or_zero(span.length());
    const WideVec<Real> across = span.perp() * inverse_length;
    const auto [mass_a, mass_b] = felt_masses(at, lanes.rows, step);
    const Real response = linear_response(across, mass_a, mass_b);

    const Real shaking = step.h * impulse * inverse_length * response;  // (ωh)² of that motion.
    const Real share = clamp<Real>(shaking - 0.1f, 0.f, 1.f);
    WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
    const WideVec<Real> push = across * (share * across.dot(a.linear - b.linear) * inverse_or_zero(response));
    a.pull(mass_a, push, 0.f);
    b.push(mass_b, push, 0.f);
    a.put_if_pushed(at, step.velocity, lanes.rows.slot_a, mass_a);
    b.put_if_pushed(at, step.velocity, lanes.rows.slot_b, mass_b);
}

/// Adds up how hard joints pull on each body, and finds its longest arm, for stiffen_links.
template <class Real>
void add_joint_tension(const JointRun& run, const SolverStep& step) {
    const bool is_line = layout_of(run.type) == Layout::Line && !traits_of(run.type).slips;
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const Cursor<Real> at = lanes.at;
        if (at.lane == 0) {
            lanes.rows.slot_a = step.solver_slots(lanes.joints.slot_a);
            lanes.rows.slot_b = step.solver_slots(lanes.joints.slot_b);
        }
        const Indices pulled_a = step.mass_slots(lanes.rows.slot_a, lanes.rows.slot_b),
                      pulled_b = step.mass_slots(lanes.rows.slot_b, lanes.rows.slot_a);
        auto a = WideTension<Real>::of(at, step, pulled_a), b = WideTension<Real>::of(at, step, pulled_b);
        Real impulse = at(lanes.impulses.point).length() * step.warm_start;
        if (is_line) {
            impulse = absolute(at(lanes.impulses.linear.limit)) * step.warm_start;
            // From the slow average: masses that followed every jerk of the rope would pump energy into it.
            const Real sideways = absolute(at(lanes.joints.average.linear.limit)) * step.warm_start /
                                  maximum(at(lanes.joints.linear.upper), 10.f * step.slop + 1e-9f);
            if (run.type == joint_type<DistanceRows>) calm_rope(lanes, impulse, step);
            a.sideways = a.sideways + sideways;
            b.sideways = b.sideways + sideways;
            // Turning moves an anchor sideways too, which counts for much where the rod is shorter than the arm.
            if (run.type == joint_type<DistanceRows>) {
                a.turning = a.turning + sideways * at(lanes.joints.anchor_a).dot(at(lanes.joints.anchor_a));
                b.turning = b.turning + sideways * at(lanes.joints.anchor_b).dot(at(lanes.joints.anchor_b));
            }
        }
        const Real arm_a = at(lanes.joints.anchor_a).length(), arm_b = at(lanes.joints.anchor_b).length();
        a.turning = a.turning + impulse * arm_a;
        b.turning = b.turning + impulse * arm_b;
        a.longest_arm = maximum(a.longest_arm, arm_a);
        b.longest_arm = maximum(b.longest_arm, arm_b);
        a.stiffening = b.stiffening = 1.f;
        a.put(at, step, pulled_a);
        b.put(at, step, pulled_b);
    }
}

/// Returns the slot at which it stopped, which is short of the end unless the range is a whole number of Real::width.
template <class Real>
Index stiffen_links(const StiffenTask& task, const SolverStep& step, Index begin, Index end) {
    Index slot = begin;
    for (; slot + Real::width <= end; slot += Real::width) {
        const Columns<Real> mass = Real::gather(&task.bodies.mass[slot]), push = Real::gather(step.acceleration + slot);
        const Columns<Real> pull = Real::gather(step.tension + slot);
        const WideTension<Real> tension{pull.x, pull.y, pull.z, pull.w};
        const Real mobility = maximum(mass.x, mass.y), arm = tension.longest_arm;
        const Real loaded = mass.z * 4.f * step.h * tension.turning,
                   moving = mobility * 4.f * step.h * tension.sideways;
        const Real stiffening = maximum(loaded, moving);
        // Floats cannot turn a body on an arm that is thousands of times its size. This much inertia does not show.
        const Real least_inertia = select(mobility > 0.f, 1e-4f * arm * arm / mobility, 0.f);
        const Real angular = maximum(maximum(loaded, mass.z * least_inertia), 1.f), linear = maximum(moving, 1.f);
        Real::scatter(task.mass + slot, {mass.x / linear, mass.y / linear, mass.z / angular, mass.w});
        Real::scatter(task.acceleration + slot, {push.x / linear, push.y / linear, push.z / angular, 0.f});
        Real::scatter(step.tension + slot, {pull.x, pull.y, pull.z, stiffening});

        const unsigned raised = bits(moving > 1.f);
        for (unsigned left = bits(stiffening > 0.25f); left != 0; left &= left - 1) {
            const auto lane = static_cast<Index>(std::countr_zero(left));
            step.symptoms[slot + lane] |= (raised >> lane & 1) != 0 ? approximated | giving_way : approximated;
        }
        // A joint turns, and would turn a drift into motion that nothing corrects.
        const Columns<Real> drift = Real::gather(&task.bodies.drift[slot]);
        const auto jointed = tension.stiffening > 0.f;
        if (bits(jointed & (absolute(drift.x) + absolute(drift.y) > 0.f)) != 0)
            Real::scatter(&task.bodies.drift[slot],
                          {select(jointed, 0.f, drift.x), select(jointed, 0.f, drift.y), 0.f, 0.f});
    }
    return slot;
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
