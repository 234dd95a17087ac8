// A pull λ resists the turning of an arm r like a spring of stiffness λ |r|, and motion across a rod of length L like
// one of λ / L. On a light body that spring is too stiff for a substep. So the part that the body's own inertia cannot
// bear is added as inertia, by a soft row that resists a change of that rate, which takes no energy out.
//
// A row that resists the rate itself makes the spring implicit, and so damps it. That is for the other passes, and for
// a taut thing that hums, which it would otherwise do for ever.
#include <rigid/engine/exact/rows.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

struct TensionSpring {
    Jacobian jacobian;
    double unit;
    double stiffness;  ///< Times the substep.
    double length;     ///< Its rate for a spin of one.
};

template <class Visit>
void for_each_tension_spring(const RowWriter& writer, Visit visit) {
    const Island& island = writer.island;
    for (const IslandJoint& joint : island.joints) {
        if (joint.type != joint_type<DistanceRows>) continue;
        const double length = joint.span.length(), pull = Vector::of(impulse_of(joint, island.problem)).length();
        if (length <= wide(writer.scene.tuning.slop) || pull == 0) continue;
        visit(TensionSpring{along(joint, joint.span.perp() * (1 / length), joint.arm_a, joint.arm_b), 1, pull / length,
                            length});
    }
    const Index ground = island.dynamic_count();
    for (Index i = 0; i < ground; ++i) {
        if (const double tension = island.bodies[i].tension; tension > 0)
            visit(TensionSpring{{ground, i, no_index, {}, {0, 0, 1}}, 1 / island.reach, tension, 1});
    }
}

double starting_rate(const Island& island, const Jacobian& row) {
    return inner(row.on_a, island.bodies[row.a].velocity) + inner(row.on_b, island.bodies[row.b].velocity);
}

/// Whether its motion is a small, fast vibration. The frequency is Rayleigh's quotient, which for a swing or a whirl is
/// about the spin itself.
bool hums(const RowWriter& writer) {
    constexpr double lowest_hum = 2 * 6.283;  // In rad/s.
    constexpr double widest_hum = 0.1;        // In radians: the mean spin over the frequency.
    const Island& island = writer.island;
    double bending = 0, weight = 0, energy = 0;
    for_each_tension_spring(writer, [&](const TensionSpring& spring) {
        const double rate = starting_rate(island, spring.jacobian);
        bending += spring.stiffness * rate * rate;
        weight += spring.stiffness * spring.length * spring.length;
    });
    const Problem& problem = island.problem;
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        for (std::size_t k = 0; k < 3; ++k) {
            const double velocity = island.bodies[i].velocity[k];
            if (problem.inverse_mass[i][k] > 0) energy += problem.mass[i][k] * velocity * velocity;
        }
    }
    return weight > 0 && energy > problem.total_mass * problem.tolerance * problem.tolerance &&
           bending >
               wide(writer.scene.h) * energy * (lowest_hum * lowest_hum + bending / (weight * widest_hum * widest_hum));
}

}  // namespace

void RowWriter::add_tension_rows() const {
    Problem& problem = island.problem;
    for (IslandBody& body : island.bodies) body.tension = 0;
    for (const IslandJoint& joint : island.joints) {
        const double pull = Vector::of(impulse_of(joint, problem)).length();
        island.bodies[joint.a].tension += pull * joint.arm_a.length();
        island.bodies[joint.b].tension += pull * joint.arm_b.length();
    }

    const bool damped = pass != Pass::Curved || hums(*this);
    const double h = pass == Pass::Positions ? 1 : wide(scene.h), borne = damped ? 1e-3 : 0.25;
    for_each_tension_spring(*this, [&](const TensionSpring& spring) {
        const double response = problem.response(spring.jacobian, spring.jacobian), inertia = h * spring.stiffness;
        if (inertia * response <= borne) return;
        Row& row = add(spring.jacobian, spring.unit, nullptr);
        row.role = Role::Tension;
        row.softness = maximum(row.softness, 1 / (inertia - borne / response));
        row.bias = damped ? 0 : -starting_rate(island, row);
        problem.factored.clear();
    });
}

}  // namespace rigid::inline v1::detail::exact
