#include <rigid/engine/exact/rows.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

// How far a rigid row gives, as a share of the speed that its impulse would give the whole island. That makes the
// impulses of redundant rows unique. Contacts are softer, but only toward a change of load, so they do not creep.
// In position correction, that lets a joint hold where overlaps contradict each other.
constexpr double joint_give = 1e-6, contact_give = 1e-4;

void soften_contact_row(Row& row, const Problem& problem, Pass pass) {
    row.softness *= contact_give / joint_give;
    if (pass == Pass::Positions) return;
    const double most = problem.tolerance * row.unit / row.softness;
    row.reference = clamp(row.impulse, -most, most);
}

}  // namespace

Row& RowWriter::add(const Jacobian& jacobian, double unit, double* home) const {
    Problem& problem = island.problem;
    Row& row = problem.rows.emplace_back();
    static_cast<Jacobian&>(row) = jacobian;
    row.unit = unit;
    row.softness = joint_give * unit * unit / problem.total_mass;
    row.response = problem.response(jacobian, jacobian);
    if (pass != Pass::Positions && home != nullptr) {
        row.home = home;
        row.impulse = row.guess = *home;
    }
    return row;
}

void RowWriter::write() const {
    Problem& problem = island.problem;
    problem.rows.clear();
    for (IslandJoint& joint : island.joints) {
        joint.first_row = count(problem.rows);
        add_joint(joint);
        joint.end_row = count(problem.rows);
    }
    for (IslandContact& contact : island.contacts) add_contact(contact);
    for (Row& row : problem.rows) {
        // Axis locks can leave a row nothing to move.
        if (row.response == 0) row.lower = row.upper = row.impulse = row.friction = 0;
    }
    if (!island.joints.empty()) problem.factored.clear();
    problem.work += 2 * problem.rows.size();
}

// The rows of contact_kernel.hpp, which stay fixed for the step.
void RowWriter::add_contact(IslandContact& contact) const {
    const RowBlock& lanes = *contact.rows;
    const DetailBlock& details = *contact.details;
    const auto at = [&](const Floats& field) { return wide(field[contact.lane]); };
    const Vector normal{at(lanes.normal.x), at(lanes.normal.y)};
    const double slop = wide(scene.tuning.slop);
    Problem& problem = island.problem;

    const Index first = count(problem.rows);
    for (std::size_t p = 0; p < (at(details.points) > 1 ? 2U : 1U); ++p) {
        Row& row = add(along(contact, normal, at(lanes.arm_a[p]), at(lanes.arm_b[p])), 1, &contact.normal[p]);
        const double gap = at(lanes.separation[p]) + inner(row.on_a, island.bodies[contact.a].moved) +
                           inner(row.on_b, island.bodies[contact.b].moved);
        row.lower = 0;
        row.impulse = maximum(row.impulse, 0.0);
        // A gap that is only rounding would decide which of several contacts bears a load.
        row.bias = pass == Pass::Positions ? maximum(gap, 0.0) + minimum(gap + slop, 0.0)
                                           : maximum(gap - 0.002 * slop, 0.0) / wide(scene.h);
        soften_contact_row(row, problem, pass);
    }
    if (pass == Pass::Positions) return;

    const Index end = count(problem.rows);
    const auto add_friction = [&](const Jacobian& jacobian, double unit, double* home, double friction, double bias) {
        if (friction <= 0) {
            *home = 0;
            return;
        }
        Row& row = add(jacobian, unit, home);
        row.role = Role::Drive;
        row.bias = bias;
        row.friction = friction;
        row.first_load = first;
        row.end_load = end;
        soften_contact_row(row, problem, pass);
    };
    add_friction(along(contact, normal.perp(), at(lanes.tangent_arm_a), at(lanes.tangent_arm_b)), 1, &contact.tangent,
                 at(lanes.friction), at(details.surface_speed));
    add_friction(turning(contact), 1 / island.reach, &contact.rolling, at(details.rolling_arm), 0);
}

Triple impulse_of(const IslandJoint& joint, const Problem& problem) {
    Triple impulse{};
    for (Index i = joint.first_row; i < joint.end_row; ++i)
        add_scaled(impulse, problem.rows[i].on_b, problem.rows[i].impulse);
    impulse[2] -= joint.arm_b.cross(Vector::of(impulse));
    return impulse;
}

}  // namespace rigid::inline v1::detail::exact
