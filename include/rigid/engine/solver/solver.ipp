#include <rigid/engine/solver/constants.hpp>
#include <rigid/engine/solver/runs.hpp>
#include <rigid/engine/solver/solver.hpp>

#include <algorithm>
#include <atomic>

namespace rigid::inline v1::detail {
namespace {

constexpr Index body_grain = 1024;

/// What a rate does in a step. It is capped for very long ones.
float share_of_step(float rate, float dt) { return minimum(rate * dt, 0.5f); }

class Stepper {
public:
    Stepper(Solver& solver, const SolverInputs& inputs, float h)
        : solver_(solver),
          inputs_(inputs),
          bodies_(inputs.bodies),
          joints_(inputs.joints),
          forest_(inputs.forest),
          tuning_(inputs.tuning),
          runs_(solver, inputs.contacts, inputs.joints) {
        BodyArrays& bodies = inputs.bodies;
        const Tuning& tuning = inputs.tuning;
        const float last_h = inputs.contacts.substep, dt = h * static_cast<float>(tuning.substeps);
        for (Array<Motion>* array :
             {&solver.displacement, &solver.start_velocity, &solver.free_velocity, &solver.uncorrected}) {
            grow_to(*array, bodies.awake_end);
        }
        grow_to(solver.symptoms, bodies.awake_end);
        std::fill_n(solver.symptoms.begin(), bodies.awake_end, Symptoms{0});
        step_ = {.velocity = bodies.velocity.data(),
                 .displacement = solver.displacement.data(),
                 .symptoms = solver.symptoms.data(),
                 .start_velocity = solver.start_velocity.data(),
                 .acceleration = bodies.acceleration.data(),
                 .mass = bodies.mass.data(),
                 .center = bodies.center.data(),
                 .frame = bodies.frame.data(),
                 .corrected = &corrected_,
                 .ranked = bodies.any_dominance ? &bodies : nullptr,
                 .awake_end = bodies.awake_end,
                 .h = h,
                 .inverse_h = 1 / h,
                 .inverse_dt = 1 / dt,
                 .warm_start =
                     tuning.warm_starting && last_h > 0 ? minimum(h / last_h, solver_constants::most_rescaling) : 0,
                 .leak = share_of_step(solver_constants::leak_rate, dt),
                 .averaging = share_of_step(solver_constants::averaging_rate, dt),
                 .baumgarte = tuning.baumgarte,
                 .max_correction = tuning.max_correction,
                 .slop = tuning.slop,
                 .restitution_threshold = tuning.restitution_threshold,
                 .hit_threshold = tuning.hit_threshold,
                 .residual = most_residual * inputs.units_per_meter,
                 .meter = inputs.units_per_meter};
    }

    void run() {
        if (runs_.any_joints()) stiffen_loaded_links();
        run_bodies(BodyPass::FirstSubstep);
        run_joints(&JointKernels::prepare);
        run_contacts(&ContactKernels::prepare);
        if (runs_.any_contact(bouncy)) play_bounces();
        choose_trees();
        if (step_.awake_end >= bodies_in_cache) runs_.plan_wavefront(step_.awake_end);
        const bool displaced = step_.displaced;
        do {
            step_.displaced = displaced;
            run_substeps();
            correct_positions();
        } while (solver_.wavefront.active() && solver_.wavefront.next_round());
        solve_exactly();
        if (!solver_.trees.empty()) solver_.trees.return_energy(scene().solved(), step_, solver_.executor);
        solver_.bounces.add_impulses(inputs_.contacts);
        run_joints(&JointKernels::finish);
        solver_.broken.join();
    }

private:
    void run_substeps() {
        run_bodies(BodyPass::BeginIteration);
        for (int substep = 1; substep <= tuning_.substeps; ++substep) {
            const bool last = substep == tuning_.substeps;
            iterate(last);
            if (joints_are_due()) {
                run_joints(&JointKernels::tally, last);
                run_tree_pass(substep == 1 ? TreePass::FirstWork : TreePass::MoreWork);
            }
            run_bodies(last ? BodyPass::Correction : BodyPass::NextSubstep);
            step_.displaced = true;
        }
    }

    void correct_positions() {
        for (int pass = 0; pass < tuning_.position_iterations; ++pass) {
            if (joints_are_due()) {
                run_joints(&JointKernels::correct);
                if (pass + 1 == tuning_.position_iterations) run_trees(true);
            }
            run_contacts(&ContactKernels::correct);
            // The next would find nothing either.
            if (!runs_.any_joints() && !corrected_.load(std::memory_order_relaxed)) break;
        }
    }

    [[nodiscard]] bool joints_are_due() {
        return runs_.any_joints() && (!solver_.wavefront.active() || solver_.wavefront.take_joints());
    }

    void run_bodies(BodyPass pass) {
        const MotionArrays bodies{step_.velocity,
                                  step_.displacement,
                                  solver_.start_velocity.data(),
                                  solver_.free_velocity.data(),
                                  solver_.uncorrected.data(),
                                  acceleration_->data(),
                                  bodies_.damping.data(),
                                  bodies_.drift.data(),
                                  step_.h};
        const Wavefront::Slots slots =
            solver_.wavefront.active() ? solver_.wavefront.take_bodies() : Wavefront::Slots{0, step_.awake_end};
        solver_.executor.split(slots.end - slots.begin, body_grain, [=, this](Share share) {
            const auto kernel = static_cast<std::size_t>(pass);
            const Index end = slots.begin + share.end;
            const Index odd = solver_.kernels.widest().bodies[kernel](bodies, slots.begin + share.begin, end);
            if (odd < end) solver_.kernels.for_lanes(4).bodies[kernel](bodies, odd, end);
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
            (kernels.joints[static_cast<std::size_t>(run.type)].*kernel)(run, step_, arguments...);
        });
    }

    void choose_trees() {
        solver_.trees.clear();
        if (!runs_.any_joints()) return;
        solver_.strained.join();
        const float fast = 2 * step_.slop * step_.inverse_dt;
        solver_.trees.arrange(forest_, forest_.choose(solver_.strained.items, bodies_, step_.start_velocity, fast),
                              joints_, bodies_, solver_.joint_runs, solver_.joint_rows);
    }

    void run_tree_pass(TreePass pass) {
        if (solver_.trees.empty()) return;
        runs_.over_joints(
            [=, this, task = solver_.trees.rows_task()](const SolverKernels& kernels, const JointRun& run) {
                const auto kernel =
                    kernels.joints[static_cast<std::size_t>(run.type)].tree_rows[static_cast<std::size_t>(pass)];
                if (kernel != nullptr) kernel(run, step_, task);
            });
    }

    void run_trees(bool positions) {
        TreeBatches& trees = solver_.trees;
        if (trees.empty()) return;
        run_tree_pass(positions ? TreePass::Positions : TreePass::Velocities);
        positions ? trees.correct_positions(step_, solver_.kernels, solver_.executor)
                  : trees.solve_velocities(step_, solver_.kernels, solver_.executor);
    }

    [[nodiscard]] exact::Scene scene() const {
        const Motion* start = runs_.any_joints() ? solver_.uncalmed.data() : step_.start_velocity;
        const Motion* head_start = solver_.bounces.kicks.empty() ? nullptr : solver_.bounces.head_start.data();
        return {inputs_.objects,
                bodies_,
                inputs_.contacts,
                joints_,
                tuning_,
                inputs_.units_per_meter,
                step_.h,
                start,
                step_.displacement,
                solver_.uncorrected.data(),
                head_start};
    }

    /// The first substep has begun, but all that it has done so far only adds to the velocities.
    void play_bounces() {
        bounce::Bounces& bounces = solver_.bounces;
        run_contacts(&ContactKernels::find_closing);
        if (bounces.closing.size() == 0) return;
        bounces.play(scene(), inputs_.broadphase, solver_.start_velocity.data(), solver_.impacts.items);
        for (const auto& [slot, change] : bounces.kicks) {
            add_motion(step_.velocity[slot], change, 1);
            add_motion(solver_.free_velocity[slot], change, 1);
            if (runs_.any_joints()) add_motion(solver_.uncalmed[slot], change, 1);
            step_.displacement[slot] = bounces.head_start[slot];
            step_.displaced = true;
        }
    }

    void solve_exactly() {
        for (const Contacts::Foreseen& impact : inputs_.contacts.foreseen) {
            for (const Index slot : inputs_.contacts.pairs[impact.pair].slot) {
                if (bodies_.is_awake(slot) && bodies_.links[slot].jointed) step_.symptoms[slot] |= approximated;
            }
        }
        solver_.exact.run(scene(), solver_.symptoms, solver_.executor);
    }

    void iterate(bool last_substep) {
        for (int i = 0; i < tuning_.velocity_iterations; ++i) {
            const bool last = i + 1 == tuning_.velocity_iterations, extrapolated = i == 0 && !last;
            const Iteration iteration{i == 0, last, extrapolated, last && last_substep};
            if (joints_are_due()) {
                run_joints(&JointKernels::iterate, iteration);
                // An exact answer gains nothing from a second time, or from extrapolation.
                if (last) run_trees(false);
            }
            run_contacts(&ContactKernels::iterate, iteration);
            if (extrapolated) run_bodies(BodyPass::Extrapolate);
        }
    }

    void stiffen_loaded_links() {
        grow_to(solver_.uncalmed, step_.awake_end);
        std::copy_n(step_.velocity, step_.awake_end, solver_.uncalmed.begin());
        grow_to(solver_.tension, step_.awake_end);
        step_.tension = solver_.tension.data();
        std::fill_n(step_.tension, step_.awake_end, Tension{});
        runs_.over_joints(
            [this](const SolverKernels& kernels, const JointRun& run) { kernels.add_tension(run, step_); });
        grow_to(solver_.mass, step_.awake_end);
        grow_to(solver_.acceleration, step_.awake_end);
        const StiffenTask task{bodies_, solver_.mass.data(), solver_.acceleration.data()};
        solver_.executor.split(step_.awake_end, body_grain, [&](Share share) {
            for (Index next = share.begin; next < share.end;)
                next = solver_.kernels.within(share.end - next).stiffen(task, step_, next, share.end);
        });
        step_.mass = solver_.mass.data();
        acceleration_ = &solver_.acceleration;
    }

    Solver& solver_;
    const SolverInputs& inputs_;
    BodyArrays& bodies_;
    Joints& joints_;
    Forest& forest_;
    const Tuning& tuning_;
    Runs runs_;
    SolverStep step_;
    std::atomic<bool> corrected_ = false;
    const Array<Motion>* acceleration_ = &bodies_.acceleration;
};

}  // namespace

void solve(Solver& solver, const SolverInputs& inputs, float dt) {
    const float h = dt / static_cast<float>(inputs.tuning.substeps);
    Stepper stepper{solver, inputs, h};
    inputs.contacts.substep = inputs.joints.substep =
        maximum(h, inputs.contacts.substep / solver_constants::most_rescaling);

    stepper.run();
}

void finalize(Solver& solver, BodyArrays& bodies, const Tuning& tuning, float dt) {
    solver.enlarged.reset(solver.executor);
    solver.fast.reset(solver.executor);
    solver.out_of_range.reset(solver.executor);
    std::atomic<bool> any_can_sleep = false;
    const auto run = [&](const SolverKernels& kernels, Index part, Index begin, Index end) {
        if (kernels.finalize({bodies, solver.displacement.data(), solver.uncorrected.data(),
                              solver.start_velocity.data(), begin, end, dt, tuning.slop, solver.enlarged.of(part),
                              solver.fast.of(part), solver.out_of_range.of(part)})) {
            any_can_sleep.store(true, std::memory_order_relaxed);
        }
    };
    const Index width = solver.kernels.widest().width, groups = (bodies.awake_end - BodyArrays::first) / width;
    solver.executor.split(groups, 256 / width, [&](Share share) {
        run(solver.kernels.widest(), share.part, BodyArrays::first + share.begin * width,
            BodyArrays::first + share.end * width);
    });
    solver.enlarged.join();
    solver.fast.join();
    solver.out_of_range.join();
    for (Index next = BodyArrays::first + groups * width; next < bodies.awake_end;) {
        const SolverKernels& kernels = solver.kernels.within(bodies.awake_end - next);
        run(kernels, 0, next, next + kernels.width);
        next += kernels.width;
    }
    solver.any_can_sleep = any_can_sleep;

    for (const Index slot : solver.out_of_range.items) {
        bodies.place(slot, bodies.previous[slot]);
        bodies.velocity[slot] = {};
        bodies.forget_drift(slot);
        bodies.quiet_time[slot] = 0;
    }
}

}  // namespace rigid::inline v1::detail
