#include <rigid/engine/exact/energy.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::exact {
namespace {

/// Of the kinetic energy, per second. On a path whose curve changes, the integrator's energy wavers by less.
constexpr double most_growth = 0.1;

/// The work of the substep's impulses on some motion of the bodies, by `rate_of(row, body)`. It takes that of all, from
/// the bodies, and leaves out what is meant: that of rows that do not curve, of reeling, and of what cannot be pushed.
template <class Rate>
double unmeant_work(const Island& island, double reeling, const Rate& rate_of) {
    const Problem& problem = island.problem;
    double work = 0;
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        Triple impulse{};
        for (std::size_t k = 0; k < 3; ++k) {
            if (problem.inverse_mass[i][k] > 0)
                impulse[k] = problem.mass[i][k] * (problem.velocity[i][k] - problem.free[i][k]);
        }
        work += rate_of(impulse, i);
    }
    for (const Row& row : problem.rows) {
        if (row.role == Role::Tension) continue;
        const double a = rate_of(row.on_a, row.a), b = rate_of(row.on_b, row.b);
        const double pushed = (row.a < island.dynamic_count() ? a : 0) + (row.b < island.dynamic_count() ? b : 0);
        work -= row.impulse * (row.curvature == 0 ? pushed : pushed - (a + b - reeling * row.speed));
    }
    return work;
}

// The integrator keeps E + ½ h m a · v, not E. So substeps that are shorter for part of a swing would lose the
// difference.
double loss_by_shortening(const Island& island, const Scene& scene) {
    double sum = 0;
    for (Index i = 0; i < island.dynamic_count() && scene.h != island.usual_h; ++i) {
        const IslandBody& body = island.bodies[i];
        if (!scene.bodies.links[body.slot].jointed) continue;
        Triple change = island.problem.velocity[i];
        add_scaled(change, body.velocity, -1);
        sum += wide(scene.bodies.mass[body.slot].mass()) *
               Vector::of(scene.bodies.acceleration[body.slot].linear).dot(Vector::of(change));
    }
    return 0.5 * wide(scene.h - island.usual_h) * sum;
}

}  // namespace

// With v₀ before the substep and v after it, the kinetic energy changes by the work of gravity and forces, plus
//   Σ λ J v - ½ (v - free) · M (v - v₀)
// The sum is taken without motors, springs, friction and reeling, and on relative rates, which leaves out the work of
// kinematic bodies. The rest is zero on a steady curve, and otherwise at most ⅛ |free - v₀|².
double excess_energy(const Island& island, double h) {
    const Problem& problem = island.problem;
    double gain = 0, allowed = 0;
    for (const Row& row : problem.rows) {
        if (row.role == Role::Drive) continue;
        gain += row.impulse * (row.rate(problem.velocity) - row.speed);
        if (row.role == Role::Rigid) allowed += 2 * problem.tolerance * row.unit * absolute(row.impulse);
    }
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        for (std::size_t k = 0; k < 3; ++k) {
            if (problem.inverse_mass[i][k] == 0) continue;
            const double before = island.bodies[i].velocity[k], after = problem.velocity[i][k];
            const double free = problem.free[i][k], mass = problem.mass[i][k];
            gain -= 0.5 * mass * (after - free) * (after - before);
            allowed += mass * (0.125 * (free - before) * (free - before) + 0.5 * h * most_growth * before * before);
        }
    }
    return gain - allowed;
}

double turning_work(const Problem& problem) {
    double size = 0;
    for (const Row& row : problem.rows) size += absolute(row.impulse * row.curvature);
    return size;
}

void book_lost_energy(Island& island, const Scene& scene, double earlier_work, bool first) {
    constexpr double most_error = 3;  // Of the curvature, as a multiple of itself. Any more is an impact.
    const double turning = earlier_work + turning_work(island.problem);
    // An impulse does work at the mean of the rates before and after it.
    const double work = unmeant_work(island, 1, [&](const Triple& row, Index body) {
        return 0.5 * (inner(row, island.bodies[body].velocity) + inner(row, island.problem.velocity[body]));
    });
    Linkage& linkage = island.linkage;
    const auto is_taut_rope = [](const Row& row) {
        return row.curvature * row.impulse != 0 && (row.lower == 0 || row.upper == 0);
    };
    // Only a rope can be jerked after the step has begun.
    const bool may_be_jerk = first || std::any_of(island.problem.rows.begin(), island.problem.rows.end(), is_taut_rope);
    if (!may_be_jerk || work > -most_error * turning)
        (first ? linkage.first_loss : linkage.lost_energy) -= narrow(work);
    linkage.lost_energy += narrow(loss_by_shortening(island, scene));
    linkage.turning_work += narrow(0.5 * turning);
    if (linkage.support != no_index) return;
    // Its torque is its work on a turn of the whole.
    const Vector origin = Vector::of(scene.bodies.center[island.bodies.front().slot].position);
    const double torque = unmeant_work(island, 0, [&](const Triple& row, Index index) {
        const IslandBody& body = island.bodies[index];
        const Vector arm =
            Vector::of(scene.bodies.center[body.slot].position) - origin + Vector{body.moved[0], body.moved[1]};
        return inner(row, {-arm.y, arm.x, 1});
    });
    linkage.lost_spin -= narrow(torque);
}

void find_linkage(Island& island, const Scene& scene) {
    island.jointed.clear();
    for (const IslandBody& body : std::span{island.bodies}.first(island.dynamic_count())) {
        if (scene.bodies.links[body.slot].jointed) island.jointed.push_back(body.slot);
    }
    island.linkage = {island.jointed};
    island.usual_h = scene.h;
    for (const IslandJoint& joint : island.joints) {
        const Index end = maximum(joint.a, joint.b);
        if (end >= island.dynamic_count() && can_support(joint.type)) island.linkage.support = island.bodies[end].slot;
    }
}

}  // namespace rigid::inline v1::detail::exact
