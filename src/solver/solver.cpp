#include "solver/solver.hpp"

#include "simd/baseline.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// The contacts of the colours that hold any, each with the kernels that may solve it.
class ContactRuns {
public:
    void add(const ContactRun& run, const SolverKernels* kernels) { items_[size_++] = {run, kernels}; }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.begin() + size_; }

private:
    struct Item {
        ContactRun run;
        const SolverKernels* kernels;
    };
    std::array<Item, color_count> items_;  // NOLINT(*-member-init): a step of a small world would notice.
    std::ptrdiff_t size_ = 0;
};

class Stepper {
public:
    Stepper(Solver& solver, Movers& movers, Joints& joints, Forest& forest, const Tuning& tuning, float h, float last_h)
        : solver_(solver),
          movers_(movers),
          joints_(joints),
          forest_(forest),
          tuning_(tuning),
          floats_(4 * movers.awake_end) {
        for (Array<Motion>* array :
             {&solver.displacement, &solver.start_velocity, &solver.free_velocity, &solver.guess, &solver.decay}) {
            grow_to(*array, movers.awake_end);
        }
        step_ = {.velocity = movers.velocity.data(),
                 .displacement = solver.displacement.data(),
                 .tension = solver.guess.data(),
                 .start_velocity = solver.start_velocity.data(),
                 .acceleration = movers.acceleration.data(),
                 .mass = movers.mass.data(),
                 .center = movers.center.data(),
                 .frame = movers.frame.data(),
                 .awake_end = movers.awake_end,
                 .h = h,
                 .inverse_h = 1 / h,
                 .inverse_dt = 1 / (h * static_cast<float>(tuning.substeps)),
                 .warm_start = tuning.warm_starting && last_h > 0 ? h / last_h : 0,
                 .baumgarte = tuning.baumgarte,
                 .max_correction = tuning.max_correction,
                 .slop = tuning.slop,
                 .restitution_threshold = tuning.restitution_threshold,
                 .hit_threshold = tuning.hit_threshold,
                 .impacts = &solver.impacts,
                 .strained = &solver.strained,
                 .broken = &solver.broken};
        solver.strained.clear();
        solver.broken.clear();
        solver.impacts.clear();
    }

    void gather_runs(Contacts& contacts) {
        Index contact_blocks = 0, joint_blocks = 0, jacobian_blocks = 0;
        for (Index color = 0; color < color_count; ++color) contact_blocks += blocks_for(contacts.tables[color].size());
        joints_.for_each_table([&](Index table) {
            joint_blocks += blocks_for(joints_.tables[table].size());
            if (Joints::family_of(table) != Family::Hinge) jacobian_blocks += blocks_for(joints_.tables[table].size());
        });
        any_joints_ = joint_blocks > 0;
        grow_to(solver_.contact_masses, contact_blocks);
        grow_to(solver_.joint_rows, joint_blocks);
        grow_to(solver_.jacobians, jacobian_blocks);
        grow_to(solver_.traits, contact_blocks + joint_blocks);
        grow_to(solver_.joint_runs, joints_.tables.size());

        ContactMassBlock* masses = solver_.contact_masses.data();
        Traits* traits = solver_.traits.data();
        for (Index color = 0; color < color_count; ++color) {
            ContactTable& table = contacts.tables[color];
            if (table.size() == 0) continue;
            contacts_.add({table.watch.data(), table.rows.data(), table.details.data(), masses, traits, table.size(),
                           color >= first_one_sided_color},
                          &kernels_for(color));
            masses += blocks_for(table.size());
            traits += blocks_for(table.size());
        }

        JointRowBlock* rows = solver_.joint_rows.data();
        JacobianBlock* jacobians = solver_.jacobians.data();
        joints_.for_each_table([&](Index index) {
            JointTable& table = joints_.tables[index];
            const Family family = Joints::family_of(index);
            solver_.joint_runs[index] = {
                table.joints.data(), table.impulses.data(), rows, jacobians, traits, table.size(), family};
            rows += blocks_for(table.size());
            traits += blocks_for(table.size());
            if (family != Family::Hinge) jacobians += blocks_for(table.size());
        });
    }

    void run() {
        if (any_joints_) stiffen_loaded_links();
        begin_first_substep();
        run_joints(&JointKernels::prepare);
        for (const auto& [run, kernels] : contacts_) kernels->contacts.prepare(run, step_);
        if (any_joints_) trees_ = forest_.choose(movers_, solver_.strained);
        std::copy_n(movers_.velocity.begin(), step_.awake_end, solver_.guess.begin());

        iterate();
        for (int substep = 1; substep < tuning_.substeps; ++substep) {
            run_joints(&JointKernels::tally, false);
            begin_next_substep();
            iterate();
        }

        begin_correction();
        for (int pass = 0; pass < tuning_.position_iterations; ++pass) {
            run_joints(&JointKernels::correct);
            for (const Index tree : trees_) tree_solver().correct_positions(tree);
            for (const auto& [run, kernels] : contacts_) kernels->contacts.correct(run, step_);
        }
        run_joints(&JointKernels::tally, true);
        for (const auto& [run, kernels] : contacts_) kernels->bounce(run, step_);

        // Joints write back to slot 0, and one that is not finite would reach every static contact.
        movers_.velocity[0] = {};
    }

private:
    // The passes over bodies treat all components alike, so they run over the arrays as plain floats.
    using Real = Baseline;
    static Real load(const Array<Motion>& array, Index i) {
        return Real::load(reinterpret_cast<const float*>(array.data()) + i);
    }
    static void store(Array<Motion>& array, Index i, Real value) {
        value.store(reinterpret_cast<float*>(array.data()) + i);
    }

    [[nodiscard]] const SolverKernels& kernels_for(Index color) const {
        return color == overflow_color ? *solver_.single : *solver_.wide;
    }
    [[nodiscard]] TreeSolver tree_solver() const {
        return {solver_.trees, forest_, joints_, movers_, solver_.joint_runs, step_};
    }

    template <class Kernel, class... Arguments>
    void run_joints(Kernel kernel, Arguments... arguments) {
        if (!any_joints_) return;
        joints_.for_each_table([&](Index table) {
            const JointRun& run = solver_.joint_runs[table];
            (kernels_for(Joints::color_of(table)).joints[static_cast<std::size_t>(run.family)].*kernel)(run, step_,
                                                                                                        arguments...);
        });
    }

    void iterate() {
        for (int i = 0; i < tuning_.velocity_iterations; ++i) {
            const bool last = i + 1 == tuning_.velocity_iterations, extrapolated = i == 0 && !last;
            const Iteration iteration{i == 0, last, extrapolated ? 2.f : 1.f};
            run_joints(&JointKernels::iterate, iteration);
            if (last) {  // An exact answer gains nothing from a second time, or from extrapolation.
                for (const Index tree : trees_) tree_solver().solve_velocities(tree);
            }
            for (const auto& [run, kernels] : contacts_) kernels->contacts.iterate(run, step_, iteration);
            if (extrapolated) extrapolate();
        }
    }

    void begin_first_substep() {
        const Real h = step_.h;
        for (Index i = 0; i < floats_; i += Real::width) {
            const Real velocity = load(movers_.velocity, i), drag = h * load(movers_.damping, i);
            const Real decay = 1.f / (1.f + drag * (1.f + 0.5f * drag));  // Close to exp(-drag), and never negative.
            const Real free = decay * (velocity + h * load(*acceleration_, i));
            store(solver_.start_velocity, i, velocity);
            store(solver_.decay, i, decay);
            store(solver_.free_velocity, i, free);
            store(solver_.displacement, i, 0.f);
            store(movers_.velocity, i, free);
        }
    }

    void begin_next_substep() {
        const Real h = step_.h;
        for (Index i = 0; i < floats_; i += Real::width) {
            const Real velocity = load(movers_.velocity, i);
            store(solver_.displacement, i, load(solver_.displacement, i) + h * velocity);
            const Real free = load(solver_.decay, i) * (velocity + h * load(*acceleration_, i));
            const Real guess = free + (velocity - load(solver_.free_velocity, i));
            store(solver_.free_velocity, i, free);
            store(solver_.guess, i, guess);
            store(movers_.velocity, i, guess);
        }
    }

    void begin_correction() {
        for (Index i = 0; i < floats_; i += Real::width) {
            const Real moved =
                load(solver_.displacement, i) + step_.h * load(movers_.velocity, i) + load(movers_.drift, i);
            store(solver_.displacement, i, moved);
            store(solver_.guess, i, moved);
        }
    }

    void extrapolate() {
        for (Index i = 0; i < floats_; i += Real::width) {
            const Real velocity = load(movers_.velocity, i);
            store(movers_.velocity, i, velocity + (velocity - load(solver_.guess, i)));
        }
    }

    // Tension acts across a link like a stiff spring, which explodes once its period nears the substep. Raising the
    // link's inertia to 4h Σ|λ||r|, and on a rope its mass to 4h Σ|λ| / length, keeps that period longer. Its weight
    // stays.
    void stiffen_loaded_links() {
        std::fill_n(step_.tension, step_.awake_end, Motion{});
        joints_.for_each_table(
            [&](Index table) { kernels_for(Joints::color_of(table)).add_tension(solver_.joint_runs[table], step_); });
        grow_to(solver_.mass, step_.awake_end);
        grow_to(solver_.acceleration, step_.awake_end);
        for (Index slot = 0; slot < step_.awake_end; ++slot) {
            InverseMass& mass = solver_.mass[slot] = movers_.mass[slot];
            Motion& acceleration = solver_.acceleration[slot] = movers_.acceleration[slot];
            Motion& tension = step_.tension[slot];
            const float turning = mass.angular * 4 * step_.h * tension.angular;
            const float moving = maximum(mass.linear.x, mass.linear.y) * 4 * step_.h * tension.linear.x;
            tension.angular = maximum(turning, moving);
            if (turning > 1) {
                mass.angular /= turning;
                acceleration.angular /= turning;
            }
            if (moving > 1) {
                mass.linear /= moving;
                acceleration.linear /= moving;
            }
            // A joint turns, and would turn a drift into motion that nothing corrects.
            if (movers_.links[slot].jointed) movers_.drift[slot] = {};
        }
        step_.mass = solver_.mass.data();
        acceleration_ = &solver_.acceleration;
    }

    Solver& solver_;
    Movers& movers_;
    Joints& joints_;
    Forest& forest_;
    const Tuning& tuning_;
    Index floats_;
    SolverStep step_;
    const Array<Motion>* acceleration_ = &movers_.acceleration;
    ContactRuns contacts_;
    bool any_joints_ = false;
    std::span<const Index> trees_;
};

}  // namespace

void solve(Solver& solver, Movers& movers, Contacts& contacts, Joints& joints, Forest& forest, const Tuning& tuning,
           float dt) {
    const float h = dt / static_cast<float>(tuning.substeps);
    Stepper stepper{solver, movers, joints, forest, tuning, h, contacts.substep};
    contacts.substep = joints.substep = h;
    stepper.gather_runs(contacts);
    stepper.run();
}

void finalize(Solver& solver, Movers& movers, const Tuning& tuning, float dt) {
    solver.strayed.clear();
    solver.fast.clear();
    solver.any_drowsy = false;
    const auto run = [&](const SolverKernels& kernels, Index begin, Index end) {
        kernels.finalize({movers, solver.displacement.data(), solver.guess.data(), begin, end, dt, tuning.max_speed,
                          tuning.slop, solver.strayed, solver.fast, solver.any_drowsy});
    };
    const Index split = movers.awake_end - (movers.awake_end - Movers::first) % solver.wide->width;
    run(*solver.wide, Movers::first, split);
    run(*solver.single, split, movers.awake_end);
}

}  // namespace rigid::inline v1::detail
