// What the solver hands to its kernels.
#pragma once

#include <rigid/engine/contacts/blocks.hpp>
#include <rigid/engine/exact/symptoms.hpp>
#include <rigid/engine/joints/blocks.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/engine/simd/by_width.hpp>
#include <rigid/engine/solver/tree_tasks.hpp>

#include <atomic>

namespace rigid::inline v1::detail {

/// The pull of a body's joints.
struct alignas(16) Tension {
    float sideways = 0;  ///< Σ |λ| / length
    float longest_arm = 0;
    float turning = 0;  ///< Σ |λ| |r|
    /// By how many times its inertia or mass was raised for that. Until then, 1 if it is jointed.
    float stiffening = 0;
};

/// The awake bodies, by slot, and the constants of a step.
struct SolverStep {
    Motion* velocity = nullptr;
    Motion* displacement = nullptr;  ///< Since the step began.
    Tension* tension = nullptr;
    Symptoms* symptoms = nullptr;
    const Motion* start_velocity = nullptr;
    const Motion* acceleration = nullptr;
    const InverseMass* mass = nullptr;
    const Center* center = nullptr;
    const Transform* frame = nullptr;
    std::atomic<bool>* corrected = nullptr;  ///< Set once position correction has moved something for a contact.
    const BodyArrays* ranked = nullptr;      ///< Null unless some body may have a dominance.
    Index awake_end = 0;
    bool displaced = false;  ///< Until then, every displacement is zero.

    float h = 0, inverse_h = 0;  ///< The substep.
    float inverse_dt = 0;
    float warm_start = 0;           ///< Scales last step's impulses to this one's substep.
    float leak = 0, averaging = 0;  ///< Of contacts: the shares for this step.
    float baumgarte = 0, max_correction = 0, slop = 0;
    float restitution_threshold = 0, hit_threshold = 0;
    float residual = 0;  ///< most_residual, in world units.
    float meter = 0;

    /// A kinematic body may sleep under awake ones. It is then as good as static.
    [[nodiscard]] Indices solver_slots(const Indices& slots) const {
        Indices awake{};
        for (Index lane = 0; lane < block_width; ++lane) awake[lane] = slots[lane] < awake_end ? slots[lane] : 0;
        return awake;
    }

    /// To a constraint, a body that dominates the other has the mass of a static one.
    [[nodiscard]] Indices mass_slots(const Indices& slots, const Indices& others) const {
        if (ranked == nullptr) return slots;
        Indices pushed{};
        for (Index lane = 0; lane < block_width; ++lane)
            pushed[lane] = ranked->dominates(slots[lane], others[lane]) ? 0 : slots[lane];
        return pushed;
    }
};

inline constexpr float max_angular_correction = 0.1f;

enum class BodyPass : std::uint8_t { FirstSubstep, BeginIteration, Extrapolate, NextSubstep, Correction };

/// By slot; see Solver.
struct MotionArrays {
    Motion *velocity, *displacement, *start_velocity, *free_velocity;
    /// Until the last pass it holds the velocity before a substep's first iteration.
    Motion* uncorrected;
    const Motion *acceleration, *damping, *drift;
    float h;
};

/// One byte. A struct that is written by the member and read whole stalls the processor, before each colour.
struct Iteration {
    bool first : 1 = false, last : 1 = false;  ///< Of its substep.
    bool extrapolated : 1 = false;
    bool ends_step : 1 = false;

    [[nodiscard]] float gain() const { return extrapolated ? 2.f : 1.f; }
    [[nodiscard]] float inverse_gain() const { return extrapolated ? 0.5f : 1.f; }
};

/// What a block of contacts needs beyond the plainest kernel. Found for all its lanes, so that every width agrees.
using Traits = std::uint8_t;
inline constexpr Traits two_points = 1, bouncy = 2, uncommon = 4;

/// Derived for each step.
struct ContactMassBlock {
    Indices slot_a{}, slot_b{};
    Floats mass_a{}, inertia_a{}, mass_b{}, inertia_b{};  ///< Inverse.
    Floats tangent_mass{};
    Floats normal_mass_0{};  ///< See PointPair.
    std::array<Floats, 2> bias{};
    Floats normal_mass_1{}, block_mass_0{}, block_mass_1{}, coupling_0{}, coupling_1{};
    Floats mass_a_y{}, mass_b_y{};  ///< They differ from the others under an axis lock, which is uncommon.
};

/// The contacts of one colour, of which a kernel solves the lanes from `begin` to `end`.
struct ContactRun {
    const RecycleBlock* recycle;
    RowBlock* rows;
    DetailBlock* details;
    ContactMassBlock* masses;
    Traits* traits;
    Floats* least_speeds;  ///< See Bounces, also for `closing`.
    Index size, begin, end;
    std::uint8_t color;
    bool one_sided;  ///< No a is dynamic.
    Array<Impact>* impacts;
    Array<Index>* closing;

    [[nodiscard]] ContactRun lanes(Index first, Index last) const {
        ContactRun part = *this;
        part.begin = first;
        part.end = minimum(last, size);
        return part;
    }
};

struct AxisTerms {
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
    AxisTerms angular{};
};

struct AxisLanes {
    Vectors linear_a{}, linear_b{};
    Floats arm_a{}, arm_b{};
    Floats bias{};
};

/// What joints other than hinges need besides.
struct JacobianBlock {
    std::array<AxisLanes, 3> rows{};
    AxisTerms linear{};
    Vectors start_turn_a{}, start_center_a{}, start_center_b{};  ///< As the step began.
    Floats spin{};                                               ///< The fastest that one of its coordinates turns.
    Floats lag{};                                                ///< As ReelLanes::lag, but as the substep begins.
};

/// The joints of one type and colour.
struct JointRun {
    JointBlock* joints = nullptr;
    JointImpulseBlock* impulses = nullptr;
    JointRowBlock* rows = nullptr;
    JacobianBlock* jacobians = nullptr;
    Traits* driven = nullptr;  ///< Whether any lane of a block of hinges has a limit, spring or motor.
    Index size = 0;
    JointType type{};
    bool shares_bodies = false;        ///< Some of its bodies may be static or kinematic, and so in other lanes too.
    Array<Index>* strained = nullptr;  ///< Joints, as are the broken.
    Array<Index>* broken = nullptr;

    [[nodiscard]] JointRun blocks(Index begin, Index end) const {
        return {joints + begin, impulses + begin,
                rows + begin,   layout_of(type) == Layout::Point ? nullptr : jacobians + begin,
                driven + begin, minimum(size, end * block_width) - begin * block_width,
                type,           shares_bodies,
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
    void (*find_closing)(const ContactRun&, const SolverStep&);
};

struct TreeRowsTask {
    const JointRowBlock* first_block;  ///< Of all runs. The others are by block, and by lane, from there.
    const std::uint8_t* in_tree;
    TreeJoint* joints;
    TreeWorkBlock* work;
    bool any_free;  ///< Some tree has no support, and so needs its torque.
};

/// Writes the rows for velocities or for positions, or adds up their work in the first substep or a later one.
enum class TreePass : std::uint8_t { Velocities, Positions, FirstWork, MoreWork };

struct JointKernels : RowKernels<JointRun> {
    void (*tally)(const JointRun&, const SolverStep&, bool last);  ///< After each substep.
    void (*finish)(const JointRun&, const SolverStep&);            ///< After position correction.
    /// By TreePass. Null for a type that is in no tree.
    std::array<void (*)(const JointRun&, const SolverStep&, const TreeRowsTask&), 4> tree_rows;
};

/// Gives the bodies the masses and accelerations that they have under tension.
struct StiffenTask {
    BodyArrays& bodies;
    InverseMass* mass;
    Motion* acceleration;
};

/// Moves a range of awake bodies by their displacements.
struct FinalizeTask {
    BodyArrays& bodies;
    const Motion* displacement;
    const Motion* uncorrected;  ///< The displacement before the passes of position correction.
    const Motion* start_velocity;
    Index begin, end;
    float dt, slop;
    Array<Index>& enlarged;      ///< Slots that may have left their broadphase boxes.
    Array<Index>& fast;          ///< Slots that moved far enough to tunnel.
    Array<Index>& out_of_range;  ///< Slots that left the range, or whose motion overflowed.
};

struct SolverKernels {
    std::array<Index (*)(const MotionArrays&, Index begin, Index end), 5> bodies;  ///< By BodyPass.
    ContactKernels contacts;
    std::array<JointKernels, joint_type_count> joints;
    void (*add_tension)(const JointRun&, const SolverStep&);
    Index (*stiffen)(const StiffenTask&, const SolverStep&, Index begin, Index end);
    std::array<void (*)(const TreeTask&), 2> trees;  ///< Without and with rows for angles.
    bool (*finalize)(const FinalizeTask&);  ///< Returns whether some body has been quiet for long enough to sleep.
    Index width;
};

}  // namespace rigid::inline v1::detail
