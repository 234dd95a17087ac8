// Writes out the rigid rows of joints for the tree solver: for velocities as the substep has them, for positions
// afresh.
#ifndef RIGID_HAS_TREE_ROWS_KERNEL
#define RIGID_HAS_TREE_ROWS_KERNEL

#include <rigid/engine/solver/joint_kernel.hpp>
#include <rigid/engine/solver/tree_kernel.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
struct RigidRows {
    std::array<AxisRow<Real>, 3> rows;
    std::array<Real, 3> error;  ///< A position, or the bias on a rate.
    std::array<Real, 3> used;   ///< 1 or 0.
    Real sign;
};

template <class Real, bool Positions>
RIGID_INLINE void add_rope_row(RigidRows<Real>& rigid, const JointLanes<Real>& lanes, Real rate) {
    const Cursor<Real> at = lanes.at;
    const auto rod = lanes.linear().locked();
    const Real impulse = at(lanes.impulses.linear.limit), free = rate + rigid.error[0];
    if constexpr (Positions) {
        rigid.error[0] = -lanes.linear().way_back(rigid.error[0], far_limit);
        rigid.used[0] = select(rod | (absolute(impulse) + absolute(rigid.error[0]) > 0.f), Real{1.f}, 0.f);
    } else {
        // A limit that would be passed counts too, or one slack link would cut the chain.
        const Real slowest = at(lanes.more().linear.slowest), fastest = at(lanes.more().linear.fastest);
        const Real wanted = select(absolute(impulse) > 0.f, impulse, clamp(free, slowest, fastest) - free);
        rigid.sign = select(rod, 0.f, select(wanted > 0.f, 1.f, select(wanted < 0.f, Real{-1.f}, 0.f)));
        rigid.used[0] = select(rod, 1.f, absolute(rigid.sign));
        rigid.error[0] = rigid.error[0] - select(rigid.sign > 0.f, slowest, fastest);
    }
}

template <class Real, class Rows, bool Positions>
RIGID_INLINE RigidRows<Real> rigid_rows(const JointLanes<Real>& lanes, const SolverStep& step,
                                        const WideMotion<Real>& a, const WideMotion<Real>& b) {
    const Cursor<Real> at = lanes.at;
    const JointEnds<Real> ends = Positions ? lanes.ends(step) : JointEnds<Real>{};
    const auto turning = AxisRow<Real>::turning();
    RigidRows<Real> rigid{{turning, turning, turning}, {0.f, 0.f, 0.f}, {1.f, 0.f, 0.f}, 0.f};
    if constexpr (Rows::layout == Layout::Point) {
        const WideVec<Real> arm_a = Positions ? ends.arm_a : at(lanes.rows.arm_a),
                            arm_b = Positions ? ends.arm_b : at(lanes.rows.arm_b),
                            error = Positions ? ends.span : at(lanes.rows.bias);
        rigid.rows[0] = AxisRow<Real>::along({1.f, 0.f}, arm_a, arm_b);
        rigid.rows[1] = AxisRow<Real>::along({0.f, 1.f}, arm_a, arm_b);
        rigid.error = {error.x, error.y, 0.f};
        rigid.used[1] = 1.f;
    } else if constexpr (Positions) {
        const auto placed = place<Rows>(lanes, ends, step);
        rigid.rows[0] = placed.rows[0];
        rigid.error[0] = placed.position[0];
    } else {
        rigid.rows[0] = AxisRow<Real>::of(at, lanes.more().rows[0]);
        rigid.error[0] = at(lanes.more().rows[0].bias);
    }
    if constexpr (Rows::layout == Layout::Line) {
        add_rope_row<Real, Positions>(rigid, lanes, rigid.rows[0].rate(a, b));
    } else {
        rigid.used[2] = select(lanes.angular().locked(), Real{1.f}, 0.f);
        if constexpr (Positions) rigid.error[2] = ends.angle - at(lanes.joints.angular.lower);
    }
    return rigid;
}

template <class Real, class Rows, bool Positions>
void write_tree_rows(const JointRun& run, const SolverStep& step, const TreeRowsTask& task) {
    // A taut chain between two walls has no answer to a sideways pull. This much give keeps the impulses finite.
    constexpr float give = 1e-5f;
    static constexpr Indices in_order{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const auto block = static_cast<std::size_t>(&lanes.rows - task.first_block);
        if (task.in_tree[block] == 0) continue;
        const Cursor<Real> at = lanes.at;
        const WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        RigidRows<Real> rigid = rigid_rows<Real, Rows, Positions>(lanes, step, a, b);
        const auto [mass_a, mass_b] =
            Positions ? felt_masses<true>(at, lanes.rows, step) : std::array{lanes.mass_a(), lanes.mass_b()};
        for (std::size_t row = 0; row < 3; ++row) {
            const Real error = Positions ? clamp<Real>(rigid.error[row], -step.max_correction, step.max_correction)
                                         : rigid.error[row] + rigid.rows[row].rate(a, b);
            rigid.error[row] = rigid.used[row] * error;
            rigid.used[row] = give * rigid.used[row] * rigid.rows[row].response(rigid.rows[row], mass_a, mass_b);
        }

        TreeJoint* joints = task.joints + block * block_width;
        const auto columns = [](const AxisRow<Real>& row) {
            return Columns<Real>{row.linear_b.x, row.linear_b.y, row.arm_a, row.arm_b};
        };
        scatter_member<&TreeJoint::first>(at, joints, in_order, columns(rigid.rows[0]));
        scatter_member<&TreeJoint::second>(at, joints, in_order, columns(rigid.rows[1]));
        scatter_member<&TreeJoint::error>(at, joints, in_order,
                                          {rigid.error[0], rigid.error[1], rigid.error[2], rigid.sign});
        scatter_member<&TreeJoint::give>(at, joints, in_order, {rigid.used[0], rigid.used[1], rigid.used[2], 0.f});
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
