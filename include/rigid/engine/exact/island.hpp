// A copy of one island, in doubles. The world sees nothing of the exact solve until store().
#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/exact/problem.hpp>
#include <rigid/engine/joints/energy.hpp>
#include <rigid/engine/joints/joints.hpp>
#include <rigid/tuning.hpp>

namespace rigid::inline v1::detail::exact {

/// The world once its step has been iterated.
struct Scene {
    const ObjectStore& objects;
    BodyArrays& bodies;
    Contacts& contacts;
    Joints& joints;
    const Tuning& tuning;
    float meter, h;

    // By awake slot; see Solver.
    const Motion* start_velocity;
    Motion *displacement, *uncorrected;
    const Motion* head_start = nullptr;  ///< Null if nothing has bounced; see Bounces.

    [[nodiscard]] SolvedStep solved() const { return {bodies, start_velocity, displacement, uncorrected, meter}; }
};

inline Triple widened(const Motion& motion) {
    return {wide(motion.linear.x), wide(motion.linear.y), wide(motion.angular)};
}
inline Motion narrowed(const Triple& motion) { return {{narrow(motion[0]), narrow(motion[1])}, narrow(motion[2])}; }

/// What an island consists of.
struct Members {
    std::span<const Index> slots, pairs, joints;
    std::span<const Index> index_of;  ///< By slot: where it is in `slots`.
};

struct IslandBody {
    Index slot = 0;
    Triple velocity{};  ///< As the substep began.
    Triple moved{};     ///< Since the step began.
    Triple uncorrected{};
    Vector turn{1, 0};   ///< (cos, sin) of moved[2].
    Vector arc{};        ///< An arm times this is what its tip's mean velocity over the substep has beyond ω × r.
    double tension = 0;  ///< Σ |λ| |r|
};

struct IslandContact {
    RowBlock* rows = nullptr;
    DetailBlock* details = nullptr;
    Index lane = 0;
    Index a = 0, b = 0, block = no_index;
    std::array<double, 2> normal{};  ///< Impulses, as are the next four.
    double tangent = 0, rolling = 0, total = 0, total_friction = 0;
};

struct AxisImpulse {
    double spring = 0, motor = 0, limit = 0;
};

struct IslandJoint {
    JointBlock* settings = nullptr;
    JointImpulseBlock* lanes = nullptr;
    Index lane = 0;
    JointType type{};
    Index a = 0, b = 0, block = no_index;

    // As the step began.
    Vector start_arm_a{}, start_arm_b{}, offset{};
    double start_angle = 0;

    // As its rows were last written.
    Vector arm_a{}, arm_b{}, span{};
    Index first_row = 0, end_row = 0;

    std::array<double, 2> point{};  ///< Impulses, as in JointImpulseBlock.
    AxisImpulse angular{}, linear{};
    Triple total{};   ///< On b over the step, about its anchor.
    double load = 0;  ///< Of a Line, over the step.
    double lag = 0;   ///< As ReelLanes::lag, but now.

    [[nodiscard]] double operator()(const Floats& field) const { return wide(field[lane]); }
    [[nodiscard]] Vector operator()(const Vectors& field) const { return {(*this)(field.x), (*this)(field.y)}; }
};

struct Island {
    Memory* memory;
    Problem problem{memory};
    Array<IslandBody> bodies{memory};  ///< The dynamic ones, the ground, and then kinematic and dominant ones.
    Array<IslandContact> contacts{memory};
    Array<IslandJoint> joints{memory};
    Array<Triple> curved_velocity{memory};  ///< An answer that added energy, while the next is found.
    Array<double> curved_impulse{memory};
    double reach = 0;  ///< Of the largest body. It makes angles comparable with lengths.
    Work budget = 0;
    bool at_rest = false;  ///< After its last substep.

    Linkage linkage{};
    Array<Index> jointed{memory};  ///< Its slots.
    float usual_h = 0;             ///< The substep, before any was made shorter.

    [[nodiscard]] Index dynamic_count() const { return problem.matrix.size(); }
    /// A dynamic body that pushes the island, which does not push it. Its own step has been taken.
    [[nodiscard]] bool is_dominant(const Scene& scene, Index body) const {
        return scene.bodies.any_dominance && body > dynamic_count() && scene.bodies.links[bodies[body].slot].dynamic;
    }

    void copy(const Scene& scene, const Members& members);
    /// Gives its matrix a shape. False if that is too dense for `most_work`.
    [[nodiscard]] bool order(const Scene& scene, Work most_work);
    [[nodiscard]] bool load(const Scene& scene, const Members& members, Work most_work) {
        copy(scene, members);
        return order(scene, most_work);
    }
    /// With `evened`, as position correction has them.
    void load_masses(const Scene& scene, bool evened);
    void store(const Scene& scene) const;
};

}  // namespace rigid::inline v1::detail::exact
