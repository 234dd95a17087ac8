// What the solver hands to its kernels.
#pragma once

#include "contacts/blocks.hpp"
#include "joints/blocks.hpp"
#include "model/movers.hpp"

namespace rigid::inline v1::detail {

/// A pair with a point that bore no load and closes faster than the hit threshold.
struct Impact {
    Index pair = 0;
    float speed = 0;
};

/// The awake bodies, by slot, and the constants of a step.
struct SolverStep {
    Motion* velocity = nullptr;
    Motion* displacement = nullptr;  ///< Since the step began.
    /// At first, over a body's joints: Σ |λ| |r| in `angular`, Σ |λ| / length in `linear.x`. When joints are prepared,
    /// `angular` is by how many times its inertia or mass was raised.
    Motion* tension = nullptr;
    const Motion* start_velocity = nullptr;
    const Motion* acceleration = nullptr;
    const InverseMass* mass = nullptr;
    const Center* center = nullptr;
    const Transform* frame = nullptr;
    Index awake_end = 0;

    float h = 0, inverse_h = 0;  ///< The substep.
    float inverse_dt = 0;
    float warm_start = 0;  ///< Scales last step's impulses to this one's substep.
    float baumgarte = 0, max_correction = 0, slop = 0;
    float restitution_threshold = 0, hit_threshold = 0;

    /// A kinematic body may sleep under awake ones. It is then as good as static.
    [[nodiscard]] Indices solver_slots(const Indices& slots) const {
        Indices awake{};
        for (Index lane = 0; lane < block_width; ++lane) awake[lane] = slots[lane] < awake_end ? slots[lane] : 0;
        return awake;
    }
};

enum class BodyPass : std::uint8_t { FirstSubstep, Guess, Extrapolate, NextSubstep, Correction };

/// By slot; see Solver.
struct BodyArrays {
    Motion *velocity, *displacement, *start_velocity, *free_velocity, *guess;
    const Motion *acceleration, *damping, *drift;
    float h;
};

struct Iteration {
    bool first = false, last = false;  ///< Of its substep.
    float gain = 1;                    ///< 2 where it is followed by extrapolation.
};

/// What a block of contacts needs beyond the plainest kernel. Found for all eight lanes, so that every width agrees.
using Traits = std::uint8_t;
inline constexpr Traits two_points = 1, bouncy = 2, uncommon = 4;

/// Derived for each step.
struct ContactMassBlock {
    Indices slot_a{}, slot_b{};
    Floats mass_a{}, inertia_a{}, mass_b{}, inertia_b{};  ///< Inverse.
    Floats tangent_mass{};
    Floats own_0{};        ///< See PointPair.
    Floats most_relief{};  ///< The share of its impulse that an extrapolated iteration may take away; negated.
    std::array<Floats, 2> bias{};
    Floats own_1{}, guess_0{}, guess_1{}, cross_0{}, cross_1{};
    Floats mass_a_y{}, mass_b_y{};  ///< They differ from the others under an axis lock, which is uncommon.
};

/// The contacts of one colour.
struct ContactRun {
    const WatchBlock* watch;
    RowBlock* rows;
    DetailBlock* details;
    ContactMassBlock* masses;
    Traits* traits;
    Index size;
    bool one_sided;  ///< No a is dynamic.
    Array<Impact>* impacts;

    [[nodiscard]] ContactRun blocks(Index begin, Index end) const {
        return {watch + begin,  rows + begin,   details + begin,
                masses + begin, traits + begin, minimum(size, end * block_width) - begin * block_width,
                one_sided,      impacts};
    }
};

struct DriveRows {
    Floats stiffness{}, drag{}, softness{};
    Floats max_impulse{};
    Floats spring_bias{}, slowest{}, fastest{};  ///< For the substep.
};

/// Derived for each step, or substep.
struct JointRowBlock {
    Indices slot_a{}, slot_b{};
    Vectors mass_a{}, mass_b{};  ///< Inverse, as is the inertia.
    Floats inertia_a{}, inertia_b{};
    Vectors arm_a{}, arm_b{};
    Floats point_xx{}, point_xy{}, point_yy{};  ///< The inverse of the point's K.
    Vectors bias{};
    Vectors start_arm_a{}, start_arm_b{}, offset{};  ///< As the step began, like the angle.
    Floats angle{};
    Floats most_curving{};
    Vectors coupling{};
    Floats axial_mass{};
    DriveRows angular{};
};

struct AxisLanes {
    Vectors linear_a{}, linear_b{};
    Floats arm_a{}, arm_b{};
};

/// What joints other than hinges need besides.
struct JacobianBlock {
    std::array<AxisLanes, 3> rows{};
    DriveRows linear{};
    Vectors start_axis{}, from_pulley_a{}, from_pulley_b{};
};

/// The joints of one family and colour.
struct JointRun {
    JointBlock* joints = nullptr;
    JointImpulseBlock* impulses = nullptr;
    JointRowBlock* rows = nullptr;
    JacobianBlock* jacobians = nullptr;
    Traits* driven = nullptr;  ///< Whether any lane of a block of hinges has a limit, spring or motor.
    Index size = 0;
    Family family{};
    bool shares_bodies = false;        ///< Some of its bodies may be static or kinematic, and so in other lanes too.
    Array<Index>* strained = nullptr;  ///< Joints, as are the broken.
    Array<Index>* broken = nullptr;

    [[nodiscard]] JointRun blocks(Index begin, Index end) const {
        return {joints + begin, impulses + begin,
                rows + begin,   family == Family::Hinge ? nullptr : jacobians + begin,
                driven + begin, minimum(size, end * block_width) - begin * block_width,
                family,         shares_bodies,
                strained,       broken};
    }
};

template <class Run>
struct RowKernels {
    void (*prepare)(const Run&, const SolverStep&);  ///< Also applies the warm start.
    void (*iterate)(const Run&, const SolverStep&, Iteration);
    void (*correct)(const Run&, const SolverStep&);
};

struct ContactKernels : RowKernels<ContactRun> {
    void (*bounce)(const ContactRun&, const SolverStep&);
};

struct JointKernels : RowKernels<JointRun> {
    void (*tally)(const JointRun&, const SolverStep&, bool last);  ///< After each substep; the last after correction.
};

/// Moves a range of awake bodies by their displacements.
struct FinalizeTask {
    Movers& movers;
    const Motion* displacement;
    const Motion* uncorrected;  ///< The displacement before the passes of position correction.
    Index begin, end;
    float dt, max_speed, slop;
    Array<Index>& strayed;   ///< Slots that may have left their broadphase boxes.
    Array<Index>& fast;      ///< Slots that moved far enough to tunnel.
    Array<Index>& runaways;  ///< Slots that left the range, or whose motion overflowed.
};

struct SolverKernels {
    std::array<Index (*)(const BodyArrays&, Index begin, Index end), 5> bodies;  ///< By BodyPass.
    ContactKernels contacts;
    std::array<JointKernels, family_count> joints;
    void (*add_tension)(const JointRun&, const SolverStep&);
    bool (*finalize)(const FinalizeTask&);  ///< Returns whether some body has been quiet for long enough to sleep.
    Index width;
};

}  // namespace rigid::inline v1::detail
