#include "solver/solver.hpp"

#include "simd/baseline.hpp"
#include "solver/runs.hpp"

#include <algorithm>
#include <atomic>

namespace rigid::inline v1::detail {
namespace {

constexpr Index body_grain = 1024;

class Stepper {
public:
    Stepper(Solver& solver, Movers& movers, Contacts& contacts, Joints& joints, Forest& forest, const Tuning& tuning,
            float h)
        : solver_(solver),
          movers_(movers),
          joints_(joints),
          forest_(forest),
          tuning_(tuning),
          runs_(solver, contacts, joints) {
        const float last_h = contacts.substep;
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
                 .hit_threshold = tuning.hit_threshold};
    }

    void run() {
        if (runs_.any_joints()) stiffen_loaded_links();
        begin_first_substep();
        run_joints(&JointKernels::prepare);
        run_contacts(&ContactKernels::prepare);
        choose_trees();
        over_bodies([this](Index i) { store(solver_.guess, i, load(movers_.velocity, i)); });

        iterate();
        for (int substep = 1; substep < tuning_.substeps; ++substep) {
            run_joints(&JointKernels::tally, false);
            begin_next_substep();
            iterate();
        }

        begin_correction();
        for (int pass = 0; pass < tuning_.position_iterations; ++pass) {
            run_joints(&JointKernels::correct);
            run_trees(&TreeSolver::correct_positions);
            run_contacts(&ContactKernels::correct);
        }
        run_joints(&JointKernels::tally, true);
        solver_.broken.join();
        run_contacts(&ContactKernels::bounce);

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

    template <class Pass>
    void over_bodies(const Pass& pass) {
        solver_.crew.split(step_.awake_end, body_grain, [pass](Share share) {
            for (Index i = 4 * share.begin; i < 4 * share.end; i += Real::width) pass(i);
        });
    }

    template <class Kernel, class... Arguments>
    void run_contacts(Kernel kernel, Arguments... arguments) {
        runs_.over_contacts([=, this](const SolverKernels& kernels, const ContactRun& run) {
            (kernels.contacts.*kernel)(run, step_, arguments...);
        });
    }

    template <class Kernel, class... Arguments>
    void run_joints(Kernel kernel, Arguments... arguments) {
        runs_.over_joints([=, this](const SolverKernels& kernels, const JointRun& run) {
            (kernels.joints[static_cast<std::size_t>(run.family)].*kernel)(run, step_, arguments...);
        });
    }

    void choose_trees() {
        if (!runs_.any_joints()) return;
        solver_.strained.join();
        solver_.trees.reserve(solver_.crew);
        trees_ = forest_.choose(movers_, solver_.strained.items);
    }

    void run_trees(void (TreeSolver::*pass)(Index) const) {
        if (trees_.empty()) return;
        solver_.crew.split(count(trees_), 2, [=, this](Share share) {
            const TreeSolver solver{solver_.trees[share.part], forest_, joints_, movers_, solver_.joint_runs, step_};
            for (Index i = share.begin; i < share.end; ++i) (solver.*pass)(trees_[i]);
        });
    }

    void iterate() {
        for (int i = 0; i < tuning_.velocity_iterations; ++i) {
            const bool last = i + 1 == tuning_.velocity_iterations, extrapolated = i == 0 && !last;
            const Iteration iteration{i == 0, last, extrapolated ? 2.f : 1.f};
            run_joints(&JointKernels::iterate, iteration);
            // An exact answer gains nothing from a second time, or from extrapolation.
            if (last) run_trees(&TreeSolver::solve_velocities);
            run_contacts(&ContactKernels::iterate, iteration);
            if (extrapolated) extrapolate();
        }
    }

    void begin_first_substep() {
        over_bodies([this, h = step_.h](Index i) {
            const Real velocity = load(movers_.velocity, i), drag = h * load(movers_.damping, i);
            const Real decay = 1.f / (1.f + drag * (1.f + 0.5f * drag));  // Close to exp(-drag), and never negative.
            const Real free = decay * (velocity + h * load(*acceleration_, i));
            store(solver_.start_velocity, i, velocity);
            store(solver_.decay, i, decay);
            store(solver_.free_velocity, i, free);
            store(solver_.displacement, i, 0.f);
            store(movers_.velocity, i, free);
        });
    }

    void begin_next_substep() {
        over_bodies([this, h = step_.h](Index i) {
            const Real velocity = load(movers_.velocity, i);
            store(solver_.displacement, i, load(solver_.displacement, i) + h * velocity);
            const Real free = load(solver_.decay, i) * (velocity + h * load(*acceleration_, i));
            const Real guess = free + (velocity - load(solver_.free_velocity, i));
            store(solver_.free_velocity, i, free);
            store(solver_.guess, i, guess);
            store(movers_.velocity, i, guess);
        });
    }

    void begin_correction() {
        over_bodies([this, h = step_.h](Index i) {
            const Real moved = load(solver_.displacement, i) + h * load(movers_.velocity, i) + load(movers_.drift, i);
            store(solver_.displacement, i, moved);
            store(solver_.guess, i, moved);
        });
    }

    void extrapolate() {
        over_bodies([this](Index i) {
            const Real velocity = load(movers_.velocity, i);
            store(movers_.velocity, i, velocity + (velocity - load(solver_.guess, i)));
        });
    }

    // Tension acts across a link like a stiff spring, which explodes once its period nears the substep. Raising the
    // link's inertia to 4h Σ|λ||r|, and on a rope its mass to 4h Σ|λ| / length, keeps that period longer. Its weight
    // stays.
    void stiffen_loaded_links() {
        std::fill_n(step_.tension, step_.awake_end, Motion{});
        runs_.over_joints(
            [this](const SolverKernels& kernels, const JointRun& run) { kernels.add_tension(run, step_); });
        grow_to(solver_.mass, step_.awake_end);
        grow_to(solver_.acceleration, step_.awake_end);
        solver_.crew.split(step_.awake_end, body_grain, [this](Share share) {
            for (Index slot = share.begin; slot < share.end; ++slot) stiffen(slot);
        });
        step_.mass = solver_.mass.data();
        acceleration_ = &solver_.acceleration;
    }

    void stiffen(Index slot) {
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

    Solver& solver_;
    Movers& movers_;
    Joints& joints_;
    Forest& forest_;
    const Tuning& tuning_;
    Runs runs_;
    SolverStep step_;
    const Array<Motion>* acceleration_ = &movers_.acceleration;

    std::span<const Index> trees_;
};

}  // namespace

void solve(Solver& solver, Movers& movers, Contacts& contacts, Joints& joints, Forest& forest, const Tuning& tuning,
           float dt) {
    const float h = dt / static_cast<float>(tuning.substeps);
    Stepper stepper{solver, movers, contacts, joints, forest, tuning, h};
    contacts.substep = joints.substep = h;

    stepper.run();
}

void finalize(Solver& solver, Movers& movers, const Tuning& tuning, float dt) {
    solver.strayed.reset(solver.crew);
    solver.fast.reset(solver.crew);
    std::atomic<bool> any_drowsy = false;
    const auto run = [&](const SolverKernels& kernels, Index part, Index begin, Index end) {
        if (kernels.finalize({movers, solver.displacement.data(), solver.guess.data(), begin, end, dt, tuning.max_speed,
                              tuning.slop, solver.strayed.of(part), solver.fast.of(part)})) {
            any_drowsy.store(true, std::memory_order_relaxed);
        }
    };
    const Index width = solver.wide->width, groups = (movers.awake_end - Movers::first) / width;
    solver.crew.split(groups, 256 / width, [&](Share share) {
        run(*solver.wide, share.part, Movers::first + share.begin * width, Movers::first + share.end * width);
    });
    solver.strayed.join();
    solver.fast.join();
    run(*solver.single, 0, Movers::first + groups * width, movers.awake_end);
    solver.any_drowsy = any_drowsy;
}

}  // namespace rigid::inline v1::detail
