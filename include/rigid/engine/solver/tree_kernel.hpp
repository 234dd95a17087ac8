// Solves J M⁻¹ Jᵀ λ = -e exactly for joints that form a tree, in time linear in their number.
//
// From the leaves in, each joint is solved by itself and folded into its parent body, whose inverse mass W becomes
// that of the body with all that hangs from it. From the root out, each impulse is then amended for those that came
// after it. This is an LDLᵀ factorisation in the order that makes no fill-in, after Baraff's "Linear-Time Dynamics
// using Lagrange Multipliers".
#ifndef RIGID_HAS_TREE_KERNEL
#define RIGID_HAS_TREE_KERNEL

#include <rigid/engine/simd/wide_math.hpp>
#include <rigid/engine/solver/tree_tasks.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// Along x, along y and about the centre.
template <class Real>
struct WideTriple {
    Real x, y, z;

    RIGID_INLINE static WideTriple of(const Columns<Real>& columns) { return {columns.x, columns.y, columns.z}; }
    [[nodiscard]] RIGID_INLINE Real dot(const WideTriple& b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] RIGID_INLINE WideTriple plus(const WideTriple& b, Real s) const {
        return {x + b.x * s, y + b.y * s, z + b.z * s};
    }
};

template <auto Member, class Real, class T>
RIGID_INLINE Columns<Real> gather_member(Cursor<Real> at, const T* items, const Indices& indices) {
    return Real::gather(PickedMember<Member, const T>{items, indices.data() + at.lane});
}
template <auto Member, class Real, class T>
RIGID_INLINE void scatter_member(Cursor<Real> at, T* items, const Indices& indices, const Columns<Real>& columns) {
    Real::scatter(PickedMember<Member, T>{items, indices.data() + at.lane}, columns);
}

template <class Real>
struct WideMobility {
    Columns<Real> x, y, z;

    RIGID_INLINE static WideMobility of(Cursor<Real> at, const TreeBody* bodies, const Indices& indices) {
        return {gather_member<&TreeBody::x>(at, bodies, indices), gather_member<&TreeBody::y>(at, bodies, indices),
                gather_member<&TreeBody::angle>(at, bodies, indices)};
    }
    RIGID_INLINE void put(Cursor<Real> at, TreeBody* bodies, const Indices& indices) const {
        scatter_member<&TreeBody::x>(at, bodies, indices, x);
        scatter_member<&TreeBody::y>(at, bodies, indices, y);
        scatter_member<&TreeBody::angle>(at, bodies, indices, z);
    }
    [[nodiscard]] RIGID_INLINE WideTriple<Real> change() const { return {x.w, y.w, z.w}; }
    [[nodiscard]] RIGID_INLINE WideTriple<Real> times(const WideTriple<Real>& v) const {
        return {v.dot({x.x, x.y, x.z}), v.dot({x.y, y.y, y.z}), v.dot({x.z, y.z, z.z})};
    }
    /// Takes in a row that moves it by `pushed` for a unit of impulse. Only the upper half is kept up.
    RIGID_INLINE void fold(const WideTriple<Real>& pushed, const WideTriple<Real>& yield, Real impulse) {
        x = {x.x - pushed.x * yield.x, x.y - pushed.x * yield.y, x.z - pushed.x * yield.z, x.w + pushed.x * impulse};
        y = {y.x, y.y - pushed.y * yield.y, y.z - pushed.y * yield.z, y.w + pushed.y * impulse};
        z = {z.x, z.y, z.z - pushed.z * yield.z, z.w + pushed.z * impulse};
    }
};

/// A link's row on its parent, and the opposite of that on its child.
template <class Real>
RIGID_INLINE std::array<WideTriple<Real>, 2> link_row(Cursor<Real> at, const TreeFactorBlock& factors, Real side,
                                                      std::size_t i) {
    if (i == 2) return {{{0.f, 0.f, side}, {0.f, 0.f, side}}};
    const WideVec<Real> direction = at(factors.direction[i]);
    return {
        {{direction.x, direction.y, at(factors.parent_arm[i])}, {direction.x, direction.y, at(factors.child_arm[i])}}};
}

/// Returns the parents.
template <std::size_t Rows, class Real>
RIGID_INLINE WideMobility<Real> fold_links(Cursor<Real> at, const TreeTask& task, const TreeLinkBlock& link,
                                           TreeFactorBlock& factors, const WideMobility<Real>& child) {
    const Columns<Real> give = gather_member<&TreeJoint::give>(at, task.joints, link.joint);
    const Columns<Real> error = gather_member<&TreeJoint::error>(at, task.joints, link.joint);
    WideMobility<Real> parent = WideMobility<Real>::of(at, task.bodies, link.parent);
    const std::array<Real, 3> gives{give.x, give.y, give.z}, errors{error.x, error.y, error.z};

    std::array<std::array<WideTriple<Real>, 2>, Rows> rows;  // NOLINT(*-member-init)
    std::array<WideTriple<Real>, Rows> pushed;               // NOLINT(*-member-init)
    std::array<Real, Rows> inverse, wanted;                  // NOLINT(*-member-init)
    for (std::size_t i = 0; i < Rows; ++i) {
        rows[i] = link_row(at, factors, at(link.side), i);
        const WideTriple<Real> on_parent = parent.times(rows[i][0]), on_child = child.times(rows[i][1]);
        const auto response = [&](std::size_t j) { return on_parent.dot(rows[j][0]) + on_child.dot(rows[j][1]); };
        pushed[i] = on_parent;
        wanted[i] = rows[i][1].dot(child.change()) - rows[i][0].dot(parent.change()) - errors[i];
        Real diagonal = response(i);
        for (std::size_t j = 0; j < i; ++j) {
            const Real coupling = i + j == 3 ? response(1) - at(factors.lower[0]) * response(0) : response(j);
            const Real lower = coupling * inverse[j];
            at.put(factors.lower[i + j - 1], lower);
            diagonal = diagonal - lower * coupling;
            pushed[i] = pushed[i].plus(pushed[j], -lower);
            wanted[i] = wanted[i] - lower * wanted[j];
        }
        // Folding a heavy load into a light link cancels most of W, and rounding may leave it below zero.
        inverse[i] = select(gives[i] > 0.f, 1.f / (maximum(diagonal, 0.f) + gives[i]), 0.f);
    }
    for (std::size_t i = 0; i < Rows; ++i) {
        const WideTriple<Real> yield{pushed[i].x * inverse[i], pushed[i].y * inverse[i], pushed[i].z * inverse[i]};
        const Real impulse = i == 0 ? wanted[i] * inverse[i] + give.w : wanted[i] * inverse[i];
        parent.fold(pushed[i], yield, impulse);
        at.put(factors.yield[i][0], yield.x);
        at.put(factors.yield[i][1], yield.y);
        at.put(factors.yield[i][2], yield.z);
        at.put(factors.impulse[i], impulse);
    }
    return parent;
}

/// `later` is the impulse on the parents so far. Returns that on the children.
template <std::size_t Rows, class Real>
RIGID_INLINE WideTriple<Real> amend_links(Cursor<Real> at, const TreeTask& task, const TreeLinkBlock& link,
                                          TreeFactorBlock& factors, const WideTriple<Real>& later) {
    WideTriple<Real> on_parent = later, on_child{0.f, 0.f, 0.f};
    for (std::size_t i = Rows; i-- > 0;) {
        const auto& yield = factors.yield[i];
        Real impulse = at(factors.impulse[i]) - later.dot({at(yield[0]), at(yield[1]), at(yield[2])});
        for (std::size_t j = i + 1; j < Rows; ++j)
            impulse = impulse - at(factors.lower[i + j - 1]) * at(factors.impulse[j]);
        at.put(factors.impulse[i], impulse);
        const auto row = link_row(at, factors, at(link.side), i);
        on_parent = on_parent.plus(row[0], impulse);
        on_child = on_child.plus(row[1], -impulse);
    }
    scatter_member<&TreeBody::impulse>(at, task.bodies, link.parent, {on_parent.x, on_parent.y, on_parent.z, 0.f});
    return on_child;
}

template <class Real, std::size_t Rows>
void solve_trees(const TreeTask& shared_task) {
    const TreeTask task = shared_task;  // A copy, which the compiler knows that no store changes.
    for (Cursor<Real> at{0}; at.lane < task.lanes; at.lane += Real::width) {
        // Along a chain, one link's parent is the next one's child, and stays in the registers.
        auto folded = WideMobility<Real>::of(at, task.bodies, task.links[0].child);
        for (std::size_t i = 0; i < task.links.size(); ++i) {
            const TreeLinkBlock& link = task.links[i];
            if (i > 0 && !link.in_line) {
                folded.put(at, task.bodies, task.links[i - 1].parent);
                folded = WideMobility<Real>::of(at, task.bodies, link.child);
            }
            TreeFactorBlock& factors = task.factors[i];
            const Real side = at(link.side);
            const std::array rows{gather_member<&TreeJoint::first>(at, task.joints, link.joint),
                                  gather_member<&TreeJoint::second>(at, task.joints, link.joint)};
            for (std::size_t row = 0; row < 2; ++row) {
                at.put(factors.direction[row], {side * rows[row].x, side * rows[row].y});
                at.put(factors.parent_arm[row], select(side > 0.f, rows[row].w, -rows[row].z));
                at.put(factors.child_arm[row], select(side > 0.f, rows[row].z, -rows[row].w));
            }
            folded = fold_links<Rows>(at, task, link, factors, folded);
        }
        WideTriple<Real> impulse{0.f, 0.f, 0.f};
        for (std::size_t i = task.links.size(); i-- > 0;) {
            const TreeLinkBlock& link = task.links[i];
            impulse = amend_links<Rows>(at, task, link, task.factors[i], impulse);
            if (link.in_line) continue;
            scatter_member<&TreeBody::impulse>(at, task.bodies, link.child, {impulse.x, impulse.y, impulse.z, 0.f});
            if (i > 0)
                impulse =
                    WideTriple<Real>::of(gather_member<&TreeBody::impulse>(at, task.bodies, task.links[i - 1].parent));
        }
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
