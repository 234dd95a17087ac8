#include <rigid/engine/exact/energy.hpp>
#include <rigid/engine/exact/island_step.hpp>
#include <rigid/engine/exact/rows.hpp>
#include <rigid/engine/exact/symptoms.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::exact {
namespace {

constexpr int finer_by = 3;

class Substep {
public:
    Substep(Island& island, const Scene& scene)
        : island_(island), problem_(island.problem), scene_(scene), h_(wide(scene.h)) {}

    static constexpr int failed = 0, too_long = -1;

    /// Returns how many of the substeps that are `left` it took, or why it took none.
    int run(int left, bool may_be_shorter) {
        begin();
        if (scene_.bodies.any_dominance) follow_dominant_bodies(left);
        const Work before = problem_.work;
        const bool curved = solve(Pass::Curved);
        const double turn = largest_turn();
        // Along the tangents, what turns fast loses much of its energy. Past a radian, its joints come apart.
        const Work finer = problem_.work + finer_by * static_cast<Work>(left) * (problem_.work - before);
        const Work affordable = turn > 1 ? problem_.most_work / 2 : problem_.most_work / 4;
        if (may_be_shorter && turn > (curved ? 0.5 : 0.05) && finer < affordable) return too_long;
        if ((!curved || turn > 1) && (island_.joints.empty() || !straighten(turn <= 1))) return failed;
        island_.at_rest = stays_at_rest();
        const int taken = island_.at_rest ? left : 1;
        if (!island_.joints.empty()) book_lost_energy(island_, scene_, turning_work_, left == scene_.tuning.substeps);
        keep_impulses(taken);
        move(taken * h_);
        return taken;
    }

private:
    /// Gravity, forces and damping, as in body_kernel.hpp.
    void begin() {
        for (Index i = 0; i < island_.bodies.size(); ++i) {
            IslandBody& body = island_.bodies[i];
            const Motion &push = scene_.bodies.acceleration[body.slot], &damping = scene_.bodies.damping[body.slot];
            const auto unconstrained = [&](double velocity, float acceleration, float rate) {
                const double drag = h_ * wide(rate), pushed = velocity + h_ * wide(acceleration);
                return drag > 0 ? pushed / (1 + drag * (1 + 0.5 * drag)) : pushed;
            };
            problem_.free[i] = {unconstrained(body.velocity[0], push.linear.x, damping.linear.x),
                                unconstrained(body.velocity[1], push.linear.y, damping.linear.y),
                                unconstrained(body.velocity[2], push.angular, damping.angular)};
            if (!island_.joints.empty())
                body.arc = chord_of(h_ * body.velocity[2]) * (1 / h_) - Vector{0, body.velocity[2]};
        }
    }

    /// Each gets the steady change of velocity that ends the step where it did, and as fast.
    void follow_dominant_bodies(int left) {
        for (Index i = island_.dynamic_count(); i < island_.bodies.size(); ++i) {
            if (!island_.is_dominant(scene_, i)) continue;
            const IslandBody& body = island_.bodies[i];
            const Triple path = widened(scene_.uncorrected[body.slot]),
                         last = widened(scene_.bodies.velocity[body.slot]);
            for (std::size_t k = 0; k < 3; ++k)
                problem_.free[i][k] = left == 1 ? last[k] : 2 * (path[k] - body.moved[k]) / (left * h_) - last[k];
        }
    }

    bool solve(Pass pass) {
        for (Index i = 0; i < island_.bodies.size(); ++i)
            problem_.velocity[i] = i < island_.dynamic_count() ? island_.bodies[i].velocity : problem_.free[i];
        problem_.steady = stays_at_rest();
        const RowWriter writer{island_, scene_, pass};
        writer.write();
        if (!island_.joints.empty()) {
            writer.add_tension_rows();
            if (pass == Pass::Curved) turning_work_ = turning_work(problem_);
        }
        excess_ = problem_.solve() && holds() ? excess_energy(island_, h_) : unbounded;
        return excess_ <= 0;
    }

    /// The curved answer gained energy, and the straight one loses some. Kinetic energy is convex, so this mixture of
    /// the two gains none.
    bool straighten(bool mixed) {
        const double gain = excess_;
        island_.curved_velocity = problem_.velocity;
        island_.curved_impulse.clear();
        for (const Row& row : problem_.rows) {
            if (row.role != Role::Tension) island_.curved_impulse.push_back(row.impulse);
        }
        if (!solve(Pass::Straight)) return false;
        if (!mixed || !(gain < unbounded)) return true;
        const auto mix = [share = excess_ / (excess_ - gain)](double& straight, double curved) {
            straight += share * (curved - straight);
        };
        for (Index i = 0; i < island_.dynamic_count(); ++i) {
            for (std::size_t k = 0; k < 3; ++k) mix(problem_.velocity[i][k], island_.curved_velocity[i][k]);
        }
        for (Index i = 0; i < island_.curved_impulse.size(); ++i)
            mix(problem_.rows[i].impulse, island_.curved_impulse[i]);
        return true;
    }

    /// Of any joint's arm in this substep, in radians.
    [[nodiscard]] double largest_turn() const {
        double spin = 0;
        for (const IslandJoint& joint : island_.joints) {
            for (const auto& [body, arm] : {std::pair{joint.a, joint.arm_a}, std::pair{joint.b, joint.arm_b}}) {
                if (arm.length() > wide(scene_.tuning.slop)) spin = maximum(spin, absolute(problem_.velocity[body][2]));
            }
        }
        return spin * h_;
    }

    /// Rows that contradict each other have an answer too, in which they give way under absurd impulses.
    [[nodiscard]] bool holds() const {
        return std::none_of(problem_.rows.begin(), problem_.rows.end(), [&](const Row& row) {
            return row.role == Role::Rigid && row.impulse != 0 &&
                   absolute(row.give()) > 100 * problem_.tolerance * row.unit;
        });
    }

    /// Then the later substeps would all have the same answer.
    [[nodiscard]] bool stays_at_rest() const {
        const double most_speed = problem_.tolerance, most_change = 1e-3 * wide(scene_.meter) * h_;
        for (Index i = 0; i < island_.bodies.size(); ++i) {
            for (std::size_t k = 0; k < 3; ++k) {
                const double arm = k == 2 ? island_.reach : 1, velocity = problem_.velocity[i][k];
                if (arm * absolute(velocity) > most_speed ||
                    arm * absolute(velocity - island_.bodies[i].velocity[k]) > most_change)
                    return false;
            }
        }
        return true;
    }

    void keep_impulses(int substeps) {
        for (IslandJoint& joint : island_.joints) {
            add_scaled(joint.total, impulse_of(joint, problem_), substeps);
            joint.point = {};
            joint.angular = joint.linear = {};
        }
        for (IslandContact& contact : island_.contacts) {
            contact.normal = {};
            contact.tangent = contact.rolling = 0;
        }
        for (const Row& row : problem_.rows) {
            if (row.home == nullptr) continue;
            row.home[0] += row.share.x * row.impulse;
            if (row.share.y != 0) row.home[1] += row.share.y * row.impulse;
        }
        for (IslandJoint& joint : island_.joints)
            joint.load += substeps * (joint.linear.spring + joint.linear.motor + joint.linear.limit);
        for (IslandContact& contact : island_.contacts) {
            contact.total += substeps * (contact.normal[0] + contact.normal[1]);
            contact.total_friction += substeps * contact.tangent;
        }
    }

    void move(double time) {
        for (IslandJoint& joint : island_.joints) joint.lag += time * joint(joint.settings->reel.speed);
        for (Index i = 0; i < island_.bodies.size(); ++i) {
            IslandBody& body = island_.bodies[i];
            body.velocity = problem_.velocity[i];
            add_scaled(body.moved, body.velocity, time);
            body.uncorrected = body.moved;
            if (!island_.joints.empty()) body.turn = chord_of(body.moved[2]) + Vector{1, 0};
        }
    }

    Island& island_;
    Problem& problem_;
    const Scene& scene_;
    double h_;
    double turning_work_ = 0;
    double excess_ = 0;  ///< The energy that the last answer added, beyond what it may.
};

void rescale_impulses(Island& island, double scale) {
    for (IslandContact& contact : island.contacts) {
        for (double* impulse : {&contact.normal.front(), &contact.normal.back(), &contact.tangent, &contact.rolling})
            *impulse *= scale;
    }
    for (IslandJoint& joint : island.joints) {
        for (double& impulse : joint.point) impulse *= scale;
        for (AxisImpulse* axis : {&joint.angular, &joint.linear})
            *axis = {scale * axis->spring, scale * axis->motor, scale * axis->limit};
    }
}

bool take_substeps(Island& island, const Scene& scene, int left, int refinements);

/// Takes the last `left` substeps of a step that has `substeps` of them, in place of the scene's.
// NOLINTNEXTLINE(misc-no-recursion): `refinements` bounds it.
bool take_resized_substeps(Island& island, const Scene& scene, int substeps, int left, int refinements) {
    Tuning tuning = scene.tuning;
    const double scale = static_cast<double>(std::exchange(tuning.substeps, substeps)) / substeps;
    const Scene resized{scene.objects,
                        scene.bodies,
                        scene.contacts,
                        scene.joints,
                        tuning,
                        scene.meter,
                        narrow(wide(scene.h) * scale),
                        scene.start_velocity,
                        scene.displacement,
                        scene.uncorrected};
    rescale_impulses(island, scale);
    const bool solved = take_substeps(island, resized, left, refinements);
    rescale_impulses(island, 1 / scale);
    return solved;
}

// NOLINTNEXTLINE(misc-no-recursion)
bool take_substeps(Island& island, const Scene& scene, int left, int refinements) {
    while (left > 0) {
        const int taken = Substep{island, scene}.run(left, refinements > 0);
        if (taken == Substep::failed) return false;
        if (taken == Substep::too_long)
            return take_resized_substeps(island, scene, finer_by * scene.tuning.substeps, finer_by * left,
                                         refinements - 1);
        left -= taken;
    }
    return true;
}

}  // namespace

bool advance_island(Island& island, const Scene& scene) {
    island.load_masses(scene, false);
    find_linkage(island, scene);
    island.problem.tolerance = wide(rest_speed * scene.meter);
    // An impact takes some 30 interior-point iterations in each substep, and a contact adds 30 operations to each.
    const Work impact = 30 * (island.problem.matrix.factor_work() + 30 * island.contacts.size());
    const bool dear = impact * static_cast<Work>(scene.tuning.substeps) > island.problem.most_work;
    // The rows of contacts are fixed for the step, so without joints one long substep loses little.
    if (dear && island.joints.empty()) return take_resized_substeps(island, scene, 1, 1, 0);
    return take_substeps(island, scene, scene.tuning.substeps, 2);
}

}  // namespace rigid::inline v1::detail::exact
