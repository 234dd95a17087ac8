#include <rigid/engine/simd/scalar.hpp>
#include <rigid/engine/solver/joint_kernel.hpp>
#include <rigid/engine/solver/trees.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

using simd::Scalar;

using Row = portable::AxisRow<Scalar>;

double precise(Scalar value) { return static_cast<double>(value.value); }

void push(Motion& motion, const TreeBody& body, const Triple& impulse, double scale) {
    const auto change = [&](std::size_t k) { return static_cast<float>(scale * body.inverse_mass[k] * impulse[k]); };
    motion.linear += {change(0), change(1)};
    motion.angular += change(2);
}

/// Writes the rigid rows of one joint into a link: for velocities as the substep has them, for positions afresh.
template <bool Positions>
class LinkWriter {
public:
    LinkWriter(const portable::JointLanes<Scalar>& lanes, const SolverStep& step, bool parent_is_b, TreeLink& link,
               TreeScratch::Home& home)
        : lanes_(lanes), step_(step), parent_is_b_(parent_is_b), link_(link), home_(home) {
        if constexpr (Positions) {
            ends_ = lanes.ends(step);
        } else {
            a_ = lanes.get_a(step.velocity);
            b_ = lanes.get_b(step.velocity);
        }
    }

    void write() {
        if (lanes_.run.type == joint_type<HingeRows>) hinge();
        if (lanes_.run.type == joint_type<SliderRows>) slider();
        if (lanes_.run.type == joint_type<DistanceRows>) distance();
    }

    /// Gives a rod's link a second, soft row across it.
    void resist_swing(double pull) {
        const Scalar length = ends_.span.length();
        if (length.value <= step_.slop) return;
        add(Row::along(ends_.span.perp() * (1.f / length), ends_.arm_a, ends_.arm_b), 0.f, lanes_.impulses.point.y);
        link_.softness[1] = precise(length) / pull;
    }

private:
    void hinge() {
        const JointRowBlock& rows = lanes_.rows;
        const portable::WideVec<Scalar> arm_a = Positions ? ends_.arm_a : lanes_.at(rows.arm_a),
                                        arm_b = Positions ? ends_.arm_b : lanes_.at(rows.arm_b);
        const portable::WideVec<Scalar> error = Positions ? ends_.span : lanes_.at(rows.bias);
        add(Row::along({1.f, 0.f}, arm_a, arm_b), error.x, lanes_.impulses.point.x);
        add(Row::along({0.f, 1.f}, arm_a, arm_b), error.y, lanes_.impulses.point.y);
        locked_angle();
    }

    void slider() {
        const auto placed = placement<SliderRows, 3>();
        add(placed.rows[0], Positions ? placed.position[0] : lanes_.at(lanes_.more().rows[0].bias),
            lanes_.impulses.point.x);
        locked_angle();
    }

    void distance() {
        const bool rod = lanes_.linear().locked().value;
        const auto placed = placement<DistanceRows, 1>();
        const float impulse = lanes_.at(lanes_.impulses.linear.limit).value;
        if constexpr (Positions) {
            const Scalar error = -lanes_.linear().way_back(placed.position[0], far_limit);
            if (rod || impulse != 0 || error.value != 0) add(placed.rows[0], error, lanes_.impulses.linear.limit);
            return;
        }
        const AxisTerms& axis = lanes_.more().linear;
        const Scalar bias = lanes_.at(lanes_.more().rows[0].bias), slowest = lanes_.at(axis.slowest),
                     fastest = lanes_.at(axis.fastest);
        if (!rod) {
            // A limit that would be passed counts too, or one slack link would cut the chain.
            const Scalar rate = placed.rows[0].rate(a_, b_) + bias;
            const float wanted = impulse != 0 ? impulse : (portable::clamp(rate, slowest, fastest) - rate).value;
            if (wanted == 0 || home_.released) return;
            home_.sign = wanted > 0 ? 1 : -1;
        }
        add(placed.rows[0], bias - (home_.sign > 0 ? slowest : fastest), lanes_.impulses.linear.limit);
    }

    void locked_angle() {
        if (!lanes_.angular().locked().value) return;
        add(Row::turning(), Positions ? ends_.angle - lanes_.at(lanes_.joints.angular.lower) : 0.f,
            lanes_.impulses.angular.limit);
    }

    template <class Rows, std::size_t Size>
    portable::Placement<Scalar, Size> placement() const {
        if constexpr (Positions) return portable::place<Rows>(lanes_, ends_, step_);
        return {stored_rows<Scalar, Size>(lanes_).rows, {}, {}, 0.f};
    }

    /// `error` is the row's position, or the bias on its rate.
    void add(const Row& row, Scalar error, Floats& impulse) {
        const Index i = link_.rows++;
        (parent_is_b_ ? link_.on_child : link_.on_parent)[i] = {-precise(row.linear_a.x), -precise(row.linear_a.y),
                                                                -precise(row.arm_a)};
        (parent_is_b_ ? link_.on_parent : link_.on_child)[i] = {precise(row.linear_b.x), precise(row.linear_b.y),
                                                                precise(row.arm_b)};
        link_.error[i] = precise(Positions ? portable::clamp<Scalar>(error, -step_.max_correction, step_.max_correction)
                                           : error + row.rate(a_, b_));
        home_.impulse[i] = &impulse[lanes_.at.lane];
    }

    const portable::JointLanes<Scalar>& lanes_;
    const SolverStep& step_;
    bool parent_is_b_;
    TreeLink& link_;
    TreeScratch::Home& home_;
    portable::JointEnds<Scalar> ends_{};
    portable::WideMotion<Scalar> a_{}, b_{};
};

}  // namespace

template <bool Positions>
bool TreeSolver::solve(Index tree) const {
    const std::span<const Index> members = forest.bodies(tree);
    const std::span<const Branch> branches = forest.branches(tree);
    grow_to(scratch.bodies, members.size());
    grow_to(scratch.links, branches.size());

    for (std::size_t i = 0; i < members.size(); ++i) {
        const InverseMass& mass = step.mass[bodies.slot_of[members[i]]];
        scratch.bodies[i].inverse_mass = {precise(mass.linear.x), precise(mass.linear.y), precise(mass.angular)};
    }
    for (std::size_t i = 0; i < branches.size(); ++i) {
        TreeLink& link = scratch.links[i];
        link.parent = branches[i].parent;
        link.child = branches[i].child;
        link.rows = 0;
        link.error = link.softness = {};
        scratch.homes[i].sign = 0;
        const Joints::Place place = joints.place(branches[i].joint);
        const auto lanes = portable::JointLanes<Scalar>::of(runs[place.table], place.lane);
        LinkWriter<Positions>{lanes, step, branches[i].parent_is_b, link, scratch.homes[i]}.write();
    }
    const std::span links{scratch.links.data(), branches.size()};
    const auto is_open = [tolerance = precise(0.02f * step.slop)](const TreeLink& link) {
        return absolute(link.error[0]) > tolerance || absolute(link.error[1]) > tolerance || link.rows == 3;
    };
    if (Positions && std::none_of(links.begin(), links.end(), is_open)) return false;
    solve_tree({scratch.bodies.data(), members.size()}, links);
    return true;
}

void TreeSolver::move_bodies(Index tree, Motion* motions, double share) const {
    const TreeBody* solved = scratch.bodies.data();
    for (const Index body : forest.bodies(tree)) {
        push(motions[bodies.slot_of[body]], *solved, solved->impulse, share);
        ++solved;
    }
}

bool TreeSolver::release_pushing_ropes(Index tree) const {
    const std::span<const Index> members = forest.bodies(tree);
    bool any = false;
    for (std::size_t i = 0; i < forest.branches(tree).size(); ++i) {
        TreeScratch::Home& home = scratch.homes[i];
        const TreeLink& link = scratch.links[i];
        if (home.sign == 0 || precise(home.sign) * (precise(*home.impulse[0]) + link.impulse[0]) >= 0) continue;
        const double held = precise(std::exchange(*home.impulse[0], 0.f));
        const auto let_go = [&](Index body, const Triple& row) {
            push(step.velocity[bodies.slot_of[members[body]]], scratch.bodies[body], row, -held);
        };
        let_go(link.parent, link.on_parent[0]);
        if (link.child != no_index) let_go(link.child, link.on_child[0]);
        any = home.released = true;
    }
    return any;
}

void TreeSolver::solve_velocities(Index tree) const {
    const std::size_t links = forest.branches(tree).size();
    scratch.homes.assign(links, {});
    solve<false>(tree);
    for (int round = 0; round < 8 && release_pushing_ropes(tree); ++round) solve<false>(tree);

    // Should some rope still push, it goes only so far toward the answer as keeps them all pulling.
    double share = 1;
    for (std::size_t i = 0; i < links; ++i) {
        if (scratch.homes[i].sign == 0) continue;
        const double held = precise(*scratch.homes[i].impulse[0]), change = scratch.links[i].impulse[0];
        if (precise(scratch.homes[i].sign) * (held + share * change) < 0) share = -held / change;
    }
    for (std::size_t i = 0; i < links; ++i) {
        for (std::size_t row = 0; row < scratch.links[i].rows; ++row) {
            *scratch.homes[i].impulse[row] += static_cast<float>(share * scratch.links[i].impulse[row]);
        }
    }
    move_bodies(tree, step.velocity, share);
}

double TreeSolver::farthest_turn(Index tree) const {
    double farthest = 0;
    for (const TreeBody& body : std::span{scratch.bodies}.first(forest.bodies(tree).size())) {
        farthest = maximum(farthest, absolute(body.inverse_mass[2] * body.impulse[2]));
    }
    return farthest;
}

// A pull λ resists turning by λ |r|, and a rod of length L resists sideways motion by λ / L. Those are the second
// derivatives that Newton's method wants beside the masses; without them a taut chain is corrected into a zigzag.
void TreeSolver::weigh_tension(Index tree) const {
    const std::span<const Branch> branches = forest.branches(tree);
    for (std::size_t i = 0; i < branches.size(); ++i) {
        TreeLink& link = scratch.links[i];
        const Joints::Place place = joints.place(branches[i].joint);
        const auto lanes = portable::JointLanes<Scalar>::of(runs[place.table], place.lane);
        if (link.rows == 0 || lanes.run.type == joint_type<SliderRows>) continue;
        const bool rod = lanes.run.type == joint_type<DistanceRows>;
        const double pull = absolute(link.impulse[0]) + (rod ? 0 : absolute(link.impulse[1]));
        for (const bool is_parent : {true, false}) {
            if (!is_parent && link.child == no_index) continue;
            const bool is_b = is_parent == branches[i].parent_is_b;
            const double arm = precise(lanes.at(is_b ? lanes.rows.start_arm_b : lanes.rows.start_arm_a).length());
            double& inverse_inertia = scratch.bodies[is_parent ? link.parent : link.child].inverse_mass[2];
            inverse_inertia /= 1 + inverse_inertia * arm * pull;
        }
        if (rod && pull > 0)
            LinkWriter<true>{lanes, step, branches[i].parent_is_b, link, scratch.homes[i]}.resist_swing(pull);
    }
}

void TreeSolver::correct_positions(Index tree) const {
    const std::size_t links = forest.branches(tree).size();
    scratch.homes.resize(links);
    if (!solve<true>(tree)) return;
    // The rows are tangents, and hold only for small turns.
    const double most_turn = precise(portable::max_angular_correction);
    if (farthest_turn(tree) > 0.1 * most_turn) {
        weigh_tension(tree);
        solve_tree({scratch.bodies.data(), forest.bodies(tree).size()}, {scratch.links.data(), links});
    }
    move_bodies(tree, step.displacement, most_turn / maximum(farthest_turn(tree), most_turn));
}

}  // namespace rigid::inline v1::detail
