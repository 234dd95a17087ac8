#include "solver/solver.hpp"

#include "solver/runs.hpp"

#include <algorithm>
#include <atomic>

namespace rigid::inline v1::detail {
namespace {

constexpr Index body_grain = 1024;

// Impulses are scaled to the length of the next step. But the part of one that stopped a motion does not grow with
// time, and after a very short step it is nearly all of it.
constexpr float most_rescaling = 8;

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
             {&solver.displacement, &solver.start_velocity, &solver.free_velocity, &solver.guess}) {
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
                 .warm_start = tuning.warm_starting && last_h > 0 ? minimum(h / last_h, most_rescaling) : 0,
                 .baumgarte = tuning.baumgarte,
                 .max_correction = tuning.max_correction,
                 .slop = tuning.slop,
                 .restitution_threshold = tuning.restitution_threshold,
                 .hit_threshold = tuning.hit_threshold};
    }

    void run() {
        if (runs_.any_joints()) stiffen_loaded_links();
        run_bodies(BodyPass::FirstSubstep);
        run_joints(&JointKernels::prepare);
        run_contacts(&ContactKernels::prepare);
        choose_trees();
        run_bodies(BodyPass::Guess);

        iterate();
        for (int substep = 1; substep < tuning_.substeps; ++substep) {
            run_joints(&JointKernels::tally, false);
            run_bodies(BodyPass::NextSubstep);
            iterate();
        }

        run_bodies(BodyPass::Correction);
        for (int pass = 0; pass < tuning_.position_iterations; ++pass) {
            run_joints(&JointKernels::correct);
            run_trees(&TreeSolver::correct_positions);
            run_contacts(&ContactKernels::correct);
        }
        run_joints(&JointKernels::tally, true);
        solver_.broken.join();
        run_contacts(&ContactKernels::bounce);
    }

private:
    void run_bodies(BodyPass pass) {
        const BodyArrays bodies{step_.velocity,
                                step_.displacement,
                                solver_.start_velocity.data(),
                                solver_.free_velocity.data(),
                                solver_.guess.data(),
                                acceleration_->data(),
                                movers_.damping.data(),
                                movers_.drift.data(),
                                step_.h};
        solver_.crew.split(step_.awake_end, body_grain, [=, this](Share share) {
            const auto kernel = static_cast<std::size_t>(pass);
            const Index odd = solver_.wide->bodies[kernel](bodies, share.begin, share.end);
            if (odd < share.end) solver_.single->bodies[kernel](bodies, odd, share.end);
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
            if (extrapolated) run_bodies(BodyPass::Extrapolate);
        }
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
        const float mobility = maximum(mass.linear.x, mass.linear.y), arm = tension.linear.y;
        const float loaded = mass.angular * 4 * step_.h * tension.angular;
        const float moving = mobility * 4 * step_.h * tension.linear.x;
        tension.angular = maximum(loaded, moving);
        // Floats cannot turn a body on an arm that is thousands of times its size. This much inertia does not show.
        const float least_inertia = mobility > 0 ? 1e-4f * arm * arm / mobility : 0;
        const float turning = maximum(loaded, mass.angular * least_inertia);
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
    contacts.substep = joints.substep = maximum(h, contacts.substep / most_rescaling);

    stepper.run();
}

void finalize(Solver& solver, Movers& movers, const Tuning& tuning, float dt) {
    solver.strayed.reset(solver.crew);
    solver.fast.reset(solver.crew);
    solver.runaways.reset(solver.crew);
    std::atomic<bool> any_drowsy = false;
    const auto run = [&](const SolverKernels& kernels, Index part, Index begin, Index end) {
        if (kernels.finalize({movers, solver.displacement.data(), solver.guess.data(), begin, end, dt, tuning.max_speed,
                              tuning.slop, solver.strayed.of(part), solver.fast.of(part), solver.runaways.of(part)})) {
            any_drowsy.store(true, std::memory_order_relaxed);
        }
    };
    const Index width = solver.wide->width, groups = (movers.awake_end - Movers::first) / width;
    solver.crew.split(groups, 256 / width, [&](Share share) {
        run(*solver.wide, share.part, Movers::first + share.begin * width, Movers::first + share.end * width);
    });
    solver.strayed.join();
    solver.fast.join();
    solver.runaways.join();
    run(*solver.single, 0, Movers::first + groups * width, movers.awake_end);
    solver.any_drowsy = any_drowsy;

    for (const Index slot : solver.runaways.items) {
        movers.place(slot, movers.previous[slot]);
        movers.velocity[slot] = movers.drift[slot] = {};
        movers.quiet_time[slot] = 0;
    }
}

}  // namespace rigid::inline v1::detail
