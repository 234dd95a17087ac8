// The pieces that contact and joint kernels share.
#ifndef RIGID_HAS_WIDE_BODY
#define RIGID_HAS_WIDE_BODY

#include <rigid/engine/simd/wide_math.hpp>
#include <rigid/engine/solver/constants.hpp>
#include <rigid/engine/solver/tasks.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
struct WideMass {
    WideVec<Real> linear;
    Real angular;

    RIGID_INLINE static WideMass of(Cursor<Real> at, const InverseMass* masses, const Indices& slots) {
        const Columns<Real> mass = at.gather(masses, slots);
        return {{mass.x, mass.y}, mass.z};
    }
    /// For position correction. True masses make mixed piles jitter, and equal ones let a pebble shift a boulder.
    RIGID_INLINE static WideMass evened(Cursor<Real> at, const InverseMass* masses, const Indices& slots) {
        const Columns<Real> mass = at.gather(masses, slots);
        return {{mass.x * mass.w, mass.y * mass.w}, mass.z * mass.w};
    }
};

/// The masses of a constraint's two bodies, as it feels them. See WideMass for `Evened`.
template <bool Evened = false, class Real, class Block>
RIGID_INLINE std::array<WideMass<Real>, 2> felt_masses(Cursor<Real> at, const Block& block, const SolverStep& step) {
    std::array<Indices, 2> pushed;  // NOLINT(*-member-init)
    const Indices *a = &block.slot_a, *b = &block.slot_b;
    if (step.ranked != nullptr) [[unlikely]] {
        pushed = {step.mass_slots(*a, *b), step.mass_slots(*b, *a)};
        a = &pushed.front();
        b = &pushed.back();
    }
    if constexpr (Evened) return {WideMass<Real>::evened(at, step.mass, *a), WideMass<Real>::evened(at, step.mass, *b)};
    return {WideMass<Real>::of(at, step.mass, *a), WideMass<Real>::of(at, step.mass, *b)};
}

template <class Real>
struct WideMotion {
    WideVec<Real> linear;
    Real angular;

    RIGID_INLINE static WideMotion of(Cursor<Real> at, const Motion* motions, const Indices& slots) {
        const Columns<Real> motion = at.gather(motions, slots);
        return {{motion.x, motion.y}, motion.z};
    }
    RIGID_INLINE void put(Cursor<Real> at, Motion* motions, const Indices& slots) const {
        at.scatter(motions, slots, {linear.x, linear.y, angular, 0.f});
    }

    /// For what may be static or kinematic, and so shared: no mass times an impulse that overflowed is not zero.
    RIGID_INLINE void put_if_pushed(Cursor<Real> at, Motion* motions, const Indices& slots,
                                    const WideMass<Real>& mass) const {
        const auto pushed = mass.linear.x + mass.linear.y + mass.angular > 0.f;
        const WideMotion old = of(at, motions, slots);
        WideMotion{{select(pushed, linear.x, old.linear.x), select(pushed, linear.y, old.linear.y)},
                   select(pushed, angular, old.angular)}
            .put(at, motions, slots);
    }

    RIGID_INLINE void push(const WideMass<Real>& mass, const WideVec<Real>& impulse, Real angular_impulse) {
        linear = linear + WideVec<Real>{mass.linear.x * impulse.x, mass.linear.y * impulse.y};
        angular = angular + mass.angular * angular_impulse;
    }
    RIGID_INLINE void pull(const WideMass<Real>& mass, const WideVec<Real>& impulse, Real angular_impulse) {
        linear = linear - WideVec<Real>{mass.linear.x * impulse.x, mass.linear.y * impulse.y};
        angular = angular - mass.angular * angular_impulse;
    }
};

/// Only the overflow colour, which is solved lane by lane, mixes sides a that can be pushed with those that cannot.
template <class Real>
RIGID_INLINE void put_side_a(const ContactRun& run, Cursor<Real> at, const WideMotion<Real>& a, Motion* motions,
                             const Indices& slots, const WideMass<Real>& mass) {
    if (run.one_sided) return;
    Real::width == 1 ? a.put_if_pushed(at, motions, slots, mass) : a.put(at, motions, slots);
}

template <class Real>
RIGID_INLINE Real linear_response(const WideVec<Real>& direction, const WideMass<Real>& a, const WideMass<Real>& b) {
    const WideVec<Real> sum = a.linear + b.linear;
    return sum.x * direction.x * direction.x + sum.y * direction.y * direction.y;
}

/// Changes an impulse, keeping it within ±bound, and returns by how much.
template <class Real>
RIGID_INLINE Real change_within(Cursor<Real> at, Floats& impulse, Real wanted, Real bound, Real gain) {
    const Real old = at(impulse);
    const Real change = clamp(old + wanted, -bound, bound) - old;
    at.put(impulse, old + gain * change);
    return change;
}

/// Carries an impulse into the next step, leaking it toward its own slow average. That damps the ringing of tall stacks
/// and long chains, and unlike a plain decay it leaves a steady load alone, so nothing creeps.
template <class Real>
RIGID_INLINE Real carried(Cursor<Real> at, Floats& impulse, Floats& average, Real scale, float leak,
                          float averaging = 0.05f) {
    const Real old_average = at(average) * scale, old_impulse = at(impulse) * scale;
    const Real excess = old_impulse - old_average;
    const Real kept = flushed(old_impulse - leak * excess);
    at.put(average, flushed(old_average + averaging * excess));
    at.put(impulse, kept);
    return kept;
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
