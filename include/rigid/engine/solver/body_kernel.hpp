// The passes over bodies between the iterations. They treat all components alike, so they run over plain floats.
#ifndef RIGID_HAS_BODY_KERNEL
#define RIGID_HAS_BODY_KERNEL

#include <rigid/engine/solver/tasks.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// Real::width floats of each array of Motions, from one offset.
template <class Real>
struct MotionCursor {
    Index offset;

    RIGID_INLINE Real operator()(const Motion* motions) const {
        return Real::load(reinterpret_cast<const float*>(motions) + offset);
    }
    RIGID_INLINE void put(Motion* motions, Real value) const {
        value.store(reinterpret_cast<float*>(motions) + offset);
    }
};

/// The velocity after a substep of gravity and damping.
template <class Real>
RIGID_INLINE Real unconstrained(MotionCursor<Real> at, const MotionArrays& bodies, Real velocity) {
    const Real pushed = velocity + bodies.h * at(bodies.acceleration), drag = bodies.h * at(bodies.damping);
    if (bits(drag > 0.f) == 0) return pushed;
    return pushed / (1.f + drag * (1.f + 0.5f * drag));  // Close to exp(-drag), and never negative.
}

template <class Real, BodyPass Pass>
RIGID_INLINE void pass_over(MotionCursor<Real> at, const MotionArrays& bodies) {
    const Real velocity = at(bodies.velocity);
    [[maybe_unused]] Motion* const iteration_start = bodies.uncorrected;
    if constexpr (Pass == BodyPass::FirstSubstep) {
        const Real free = unconstrained(at, bodies, velocity);
        at.put(bodies.start_velocity, velocity);
        at.put(bodies.free_velocity, free);
        at.put(bodies.displacement, 0.f);
        at.put(bodies.velocity, free);
    } else if constexpr (Pass == BodyPass::BeginIteration) {
        at.put(iteration_start, velocity);
    } else if constexpr (Pass == BodyPass::Extrapolate) {
        at.put(bodies.velocity, velocity + (velocity - at(iteration_start)));
    } else if constexpr (Pass == BodyPass::NextSubstep) {
        const Real free = unconstrained(at, bodies, velocity), warm = free + (velocity - at(bodies.free_velocity));
        at.put(bodies.displacement, at(bodies.displacement) + bodies.h * velocity);
        at.put(bodies.free_velocity, free);
        at.put(iteration_start, warm);
        at.put(bodies.velocity, warm);
    } else {
        const Real moved = at(bodies.displacement) + bodies.h * velocity + at(bodies.drift);
        at.put(bodies.displacement, moved);
        at.put(bodies.uncorrected, moved);
    }
}

/// Returns the slot at which it stopped, which is short of the end if an odd body is left.
template <class Real, BodyPass Pass>
Index pass_over_bodies(const MotionArrays& shared_bodies, Index begin, Index end) {
    const MotionArrays bodies = shared_bodies;  // A copy, which the compiler knows that no store changes.
    MotionCursor<Real> at{4 * begin};
    for (; at.offset + Real::width <= 4 * end; at.offset += Real::width) pass_over<Real, Pass>(at, bodies);
    return at.offset / 4;
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
