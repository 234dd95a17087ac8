// How the iterations solve each Layout but Point. joint_kernel.hpp does the rest.
#ifndef RIGID_HAS_JOINT_LAYOUTS
#define RIGID_HAS_JOINT_LAYOUTS

#include <rigid/engine/solver/joint_lanes.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real, std::size_t N>
using PerRow = std::array<Real, N>;

/// A joint's rows, and the coordinate that each measures.
template <class Real, std::size_t N>
struct Placement {
    std::array<AxisRow<Real>, N> rows;
    PerRow<Real, N> position, bias;
    Real spin;
};

/// A joint's rows with its bodies' masses.
template <class Real, std::size_t N>
struct RowSystem {
    std::array<AxisRow<Real>, N> rows;
    WideMass<Real> a, b;

    RIGID_INLINE Real response(std::size_t i, std::size_t j) const { return rows[i].response(rows[j], a, b); }
};

// A game reels a rope in by setting its length again and again, once a frame. The limits then move at the speed of
// those changes, so the bodies get that velocity. A change on its own, or a very fast one, has no speed that could be
// meant, and would fling a load. It is left to position correction.
template <class Real>
RIGID_INLINE void reel_limits(const JointLanes<Real>& lanes, const SolverStep& step) {
    constexpr float longest_pause = 0.11f, fastest = 30;  // In s and m/s.
    const Cursor<Real> at = lanes.at;
    ReelLanes& reel = lanes.joints.reel;
    const float dt = 1 / step.inverse_dt;
    const Real change = at(reel.change), window = at(reel.window);
    const auto changed = absolute(change) > 0.f;
    const Real pause = (longest_pause + dt) - window;
    const auto continued = (window > 0.f) & (absolute(change) <= pause * (fastest * step.meter));
    const Real lag = select(changed & ~continued, 0.f, at(reel.lag) - change);
    const Real pace = select(changed, absolute(lag) / maximum(pause, dt), at(reel.pace));
    const Real travel = select(absolute(lag) > 1.001f * dt * pace, select(lag > 0.f, -pace, pace) * dt, -lag);
    at.put(reel.change, 0.f);
    at.put(reel.lag, lag + travel);
    at.put(reel.pace, pace);
    at.put(reel.window, select(changed, longest_pause, maximum(window - dt, 0.f)));
    at.put(reel.speed, travel * step.inverse_dt);
    at.put(lanes.more().lag, lag);
}

template <class Real, Layout>
struct LayoutSolver;

/// The position of its row is measured from where the limits lag.
template <class Real>
struct LayoutSolver<Real, Layout::Line> {
    static constexpr std::size_t size = 1;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static PerRow<Real, 1> prepare(const Lanes& lanes, const Placement<Real, 1>& placed,
                                                const SolverStep& step) {
        if (lanes.run.type == joint_type<DistanceRows>)
            lanes.note_gap(absolute(lanes.linear().way_back(placed.position[0], far_limit)), step);
        lanes.at.put(lanes.joints.load, 0.f);
        return {lanes.linear().prepare(lanes.joints.average.linear, step)};
    }
    RIGID_INLINE static PerRow<Real, 1> totals(const Lanes& lanes) { return {lanes.linear().total()}; }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const Placement<Real, 1>& placed,
                                           const SolverStep& step) {
        const Real lag = lanes.at(lanes.more().lag), speed = lanes.at(lanes.joints.reel.speed);
        lanes.linear().begin_substep(placed.position[0], step);
        lanes.linear().move_limits(lag, speed);
        lanes.at.put(lanes.more().lag, lag + speed * step.h);
    }

    RIGID_INLINE static PerRow<Real, 1> solve(const Lanes& lanes, const RowSystem<Real, 1>& system,
                                              const PerRow<Real, 1>& rate, Real gain) {
        return {lanes.linear().solve(rate[0], inverse_or_zero(system.response(0, 0)), gain)};
    }

    RIGID_INLINE static void note_symptoms(const Lanes& lanes, const PerRow<Real, 1>& rate, const SolverStep& step) {
        const auto taut = absolute(lanes.at(lanes.impulses.linear.limit)) > 0.f;
        lanes.template note_symptoms<Layout::Line>(lanes.linear().residual(rate[0]),
                                                   select(taut, lanes.at(lanes.more().spin), 0.f), step);
    }

    RIGID_INLINE static PerRow<Real, 1> correct(const Lanes& lanes, const RowSystem<Real, 1>& system,
                                                const PerRow<Real, 1>& position, const SolverStep& step) {
        const Real way = lanes.linear().way_back(position[0], step.max_correction);
        if (lanes.run.type == joint_type<DistanceRows>) lanes.note_opening(absolute(way), step);
        return {way * inverse_or_zero(system.response(0, 0))};
    }
};

/// Each row is solved with the rigid ones before it held, so a motor or spring sees the mass that it really moves.
template <class Real>
struct LayoutSolver<Real, Layout::Slide> {
    static constexpr std::size_t size = 3;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static PerRow<Real, 3> prepare(const Lanes& lanes, const Placement<Real, 3>& placed,
                                                const SolverStep& step) {
        lanes.note_gap(absolute(placed.position[0]), step);
        return {lanes.carried_point(step).x, lanes.angular().prepare(lanes.joints.average.angular, step),
                lanes.linear().prepare(lanes.joints.average.linear, step)};
    }
    RIGID_INLINE static PerRow<Real, 3> totals(const Lanes& lanes) {
        return {lanes.at(lanes.impulses.point.x), lanes.angular().total(), lanes.linear().total()};
    }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const Placement<Real, 3>& placed,
                                           const SolverStep& step) {
        lanes.angular().begin_substep(placed.position[1], step);
        lanes.linear().begin_substep(placed.position[2], step);
    }

    RIGID_INLINE static PerRow<Real, 3> solve(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                              const PerRow<Real, 3>& rate, Real gain) {
        const Factors k = Factors::of(lanes, system);
        const Real turn = lanes.angular().solve(rate[1] + k.side_per_turn * rate[0], k.turn_mass, gain);
        const Real slide =
            lanes.linear().solve(rate[2] + k.side_per_slide * rate[0] + k.slide_from_turn * turn, k.slide_mass, gain);
        const PerRow<Real, 3> change = k.complete(rate[0], turn, slide);
        const Cursor<Real> at = lanes.at;
        at.put(lanes.impulses.point.x, at(lanes.impulses.point.x) + gain * change[0]);
        at.put(lanes.impulses.angular.limit, at(lanes.impulses.angular.limit) + gain * k.turn_per_slide * slide);
        return change;
    }

    RIGID_INLINE static void note_symptoms(const Lanes& lanes, const PerRow<Real, 3>& rate, const SolverStep& step) {
        lanes.template note_symptoms<Layout::Slide>(absolute(rate[0]) + lanes.linear().residual(rate[2]),
                                                    lanes.at(lanes.more().spin), step);
    }

    RIGID_INLINE static PerRow<Real, 3> correct(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                                const PerRow<Real, 3>& position, const SolverStep& step) {
        const Factors k = Factors::of(lanes, system);
        lanes.note_opening(absolute(position[0]), step);
        const Real aside = clamp<Real>(position[0], -step.max_correction, step.max_correction);
        const Real turn =
            k.turn_mass * lanes.angular().way_back(position[1] + k.side_per_turn * aside, max_angular_correction);
        const Real along = position[2] + k.side_per_slide * aside + k.slide_from_turn * turn;
        return k.complete(aside, turn, k.slide_mass * lanes.linear().way_back(along, step.max_correction));
    }

private:
    /// K = L D Lᵀ, but that a free angle is not held while sliding.
    struct Factors {
        Real side_mass, turn_mass, slide_mass;
        Real side_per_turn, side_per_slide, turn_per_slide;
        Real slide_from_turn;

        RIGID_INLINE static Factors of(const Lanes& lanes, const RowSystem<Real, 3>& system) {
            const Real k01 = system.response(0, 1), k02 = system.response(0, 2), k11 = system.response(1, 1),
                       k22 = system.response(2, 2);
            const Real side_mass = inverse_or_zero(system.response(0, 0));
            const Real side_per_turn = -k01 * side_mass, side_per_slide = -k02 * side_mass;
            const Real turn_mass = inverse_or_zero(maximum(k11 + side_per_turn * k01, 1e-5f * k11));
            const Real slide_from_turn = system.response(1, 2) + side_per_turn * k02;
            const Real turn_per_slide = select(lanes.angular().locked(), -slide_from_turn * turn_mass, 0.f);
            const Real slide = k22 + side_per_slide * k02 + turn_per_slide * slide_from_turn;
            return {side_mass,      turn_mass,      inverse_or_zero(maximum(slide, 1e-5f * k22)),
                    side_per_turn,  side_per_slide, turn_per_slide,
                    slide_from_turn};
        }

        RIGID_INLINE PerRow<Real, 3> complete(Real side_error, Real turn, Real slide) const {
            const Real whole_turn = turn + turn_per_slide * slide;
            return {side_per_turn * whole_turn + side_per_slide * slide - side_mass * side_error, whole_turn, slide};
        }
    };
};

/// Each row is soft, or holds a velocity.
template <class Real>
struct LayoutSolver<Real, Layout::Drive> {
    static constexpr std::size_t size = 3;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static PerRow<Real, 3> prepare(const Lanes& lanes, const Placement<Real, 3>& /*placed*/,
                                                const SolverStep& step) {
        const WideVec<Real> point = lanes.carried_point(step);
        lanes.linear().prepare(lanes.joints.average.linear, step);
        return {point.x, point.y, lanes.angular().prepare(lanes.joints.average.angular, step)};
    }
    RIGID_INLINE static PerRow<Real, 3> totals(const Lanes& lanes) {
        return {lanes.at(lanes.impulses.point.x), lanes.at(lanes.impulses.point.y), lanes.angular().total()};
    }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const Placement<Real, 3>& placed,
                                           const SolverStep& step) {
        lanes.angular().begin_substep(placed.position[2], step);
        lanes.at.put(lanes.rows.bias,
                     WideVec<Real>{placed.position[0], placed.position[1]} * lanes.at(lanes.more().linear.stiffness));
    }

    RIGID_INLINE static PerRow<Real, 3> solve(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                              const PerRow<Real, 3>& rate, Real gain) {
        const Cursor<Real> at = lanes.at;
        const Pull spin = Pull::of(at, lanes.joints.angular, lanes.rows.angular);
        const Real wanted_spin =
            spin.to_change(at(lanes.rows.angular.spring_bias), rate[2] - at(lanes.joints.angular.speed));
        const Real turn = change_within(
            at, lanes.impulses.angular.motor,
            wanted_spin * inverse_or_zero(system.response(2, 2)) - spin.give * at(lanes.impulses.angular.motor),
            at(lanes.rows.angular.max_impulse), gain);

        const Pull pull = Pull::of(at, lanes.joints.linear, lanes.more().linear);
        const WideVec<Real> bias = at(lanes.rows.bias), old = at(lanes.impulses.point);
        const WideVec<Real> wanted{pull.to_change(bias.x, rate[0] + system.response(0, 2) * turn),
                                   pull.to_change(bias.y, rate[1] + system.response(1, 2) * turn)};
        const auto point = PointRows<Real>::of({system.rows[1].arm_a, -system.rows[0].arm_a},
                                               {system.rows[1].arm_b, -system.rows[0].arm_b}, system.a, system.b);
        const WideVec<Real> total = old * (1.f - pull.give) + point.impulse_for(wanted);
        const Real length = total.length(), most = at(lanes.more().linear.max_impulse);
        const WideVec<Real> change = total * select(length > most, most / length, 1.f) - old;
        at.put(lanes.impulses.point, old + change * gain);
        return {change.x, change.y, turn};
    }

private:
    /// MotorLimitSpring's spring where there is one, and otherwise its limit for great damping, which holds the
    /// velocity.
    struct Pull {
        Real give, grip;

        RIGID_INLINE static Pull of(Cursor<Real> at, const AxisSettingLanes& settings, const AxisTerms& rows) {
            const auto soft = at(settings.hz) > 0.f;
            return {select(soft, at(rows.softness), 0.f), select(soft, at(rows.drag) * at(rows.softness), 1.f)};
        }
        RIGID_INLINE Real to_change(Real bias, Real rate) const { return -(give * bias + grip * rate); }
    };
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
