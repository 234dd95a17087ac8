#include "solver/solver.hpp"

#include "simd/baseline.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// The runs of the colours that hold anything, each with the kernels that may solve it.
template <class Run>
class Runs {
public:
    void add(const Run& run, const SolverKernels* kernels) { items_[size_++] = {run, kernels}; }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.begin() + size_; }

private:
    struct Item {
        Run run;
        const SolverKernels* kernels;
    };
    std::array<Item, color_count> items_;  // NOLINT(*-member-init): a step of a small world would notice.
    std::ptrdiff_t size_ = 0;
};

template <class Tables>
Index blocks_in(const Tables& tables) {
    Index blocks = 0;
    for (Index color = 0; color < color_count; ++color) blocks += blocks_for(tables[color].size());
    return blocks;
}

class Stepper {
public:
    Stepper(Solver& solver, Movers& movers, const Tuning& tuning, float h, float last_h)
        : solver_(solver), movers_(movers), tuning_(tuning), floats_(4 * movers.awake_end) {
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
                 .warm_start = tuning.warm_starting && last_h > 0 ? h / last_h : 0,
                 .baumgarte = tuning.baumgarte,
                 .max_correction = tuning.max_correction,
                 .slop = tuning.slop,
                 .restitution_threshold = tuning.restitution_threshold,
                 .hit_threshold = tuning.hit_threshold,
                 .impacts = &solver.impacts};
        solver.impacts.clear();
    }

    void gather_runs(Contacts& contacts, Joints& joints) {
        const Index contact_blocks = blocks_in(contacts.tables),
                    joint_blocks = joints.any_awake() ? blocks_in(joints.tables) : 0;
        grow_to(solver_.contact_masses, contact_blocks);
        grow_to(solver_.joint_rows, joint_blocks);
        grow_to(solver_.traits, contact_blocks + joint_blocks);

        ContactMassBlock* masses = solver_.contact_masses.data();
        JointRowBlock* rows = solver_.joint_rows.data();
        Traits* traits = solver_.traits.data();
        for (Index color = 0; color < color_count; ++color) {
            const SolverKernels* kernels = color == overflow_color ? solver_.single : solver_.wide;
            if (ContactTable& table = contacts.tables[color]; table.size() > 0) {
                contacts_.add({table.watch.data(), table.rows.data(), table.details.data(), masses, traits,
                               table.size(), color >= first_one_sided_color},
                              kernels);
                masses += blocks_for(table.size());
                traits += blocks_for(table.size());
            }
            if (JointTable& table = joints.tables[color]; table.size() > 0) {
                joints_.add({table.joints.data(), table.impulses.data(), rows, traits, table.size()}, kernels);
                rows += blocks_for(table.size());
                traits += blocks_for(table.size());
            }
        }
    }

    void run() {
        if (joints_.begin() != joints_.end()) stiffen_loaded_links();
        begin_first_substep();
        for (const auto& [run, kernels] : joints_) kernels->joints.prepare(run, step_);
        for (const auto& [run, kernels] : contacts_) kernels->contacts.prepare(run, step_);
        std::copy_n(movers_.velocity.begin(), step_.awake_end, solver_.guess.begin());

        for (int substep = 0; substep < tuning_.substeps; ++substep) {
            if (substep > 0) begin_next_substep();
            iterate();
        }
        begin_correction();

        for (int pass = 0; pass < tuning_.position_iterations; ++pass) {
            for (const auto& [run, kernels] : joints_) kernels->joints.correct(run, step_);
            for (const auto& [run, kernels] : contacts_) kernels->contacts.correct(run, step_);
        }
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

    void iterate() {
        for (int i = 0; i < tuning_.velocity_iterations; ++i) {
            const bool last = i + 1 == tuning_.velocity_iterations, extrapolated = i == 0 && !last;
            const Iteration iteration{i == 0, last, extrapolated ? 2.f : 1.f};
            for (const auto& [run, kernels] : joints_) kernels->joints.iterate(run, step_, iteration);
            for (const auto& [run, kernels] : contacts_) kernels->contacts.iterate(run, step_, iteration);
            if (extrapolated) extrapolate();
        }
    }

    void begin_first_substep() {
        const Real h = step_.h;
        for (Index i = 0; i < floats_; i += Real::width) {
            const Real velocity = load(movers_.velocity, i), drag = h * load(movers_.damping, i);
            const Real decay = 1.f / (1.f + drag * (1.f + 0.5f * drag));  // Close to exp(-drag), and never negative.
            const Real free = decay * (velocity + h * load(movers_.acceleration, i));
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
            const Real free = load(solver_.decay, i) * (velocity + h * load(movers_.acceleration, i));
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

    // Tension acts on a link like a stiff torsion spring, which explodes once its period nears the substep. Raising
    // the link's inertia to 4h Σ|λ||r| keeps that period longer.
    void stiffen_loaded_links() {
        std::fill_n(step_.tension, step_.awake_end, Motion{});
        for (const auto& [run, kernels] : joints_) kernels->add_tension(run, step_);
        grow_to(solver_.mass, step_.awake_end);
        for (Index slot = 0; slot < step_.awake_end; ++slot) {
            InverseMass& mass = solver_.mass[slot] = movers_.mass[slot];
            const float least_inertia = 4 * step_.h * step_.tension[slot].angular;
            if (mass.angular * least_inertia > 1) mass.angular = 1 / least_inertia;
            // A joint turns, and would turn a drift into motion that nothing corrects.
            if (movers_.links[slot].jointed) movers_.drift[slot] = {};
        }
        step_.mass = solver_.mass.data();
    }

    Solver& solver_;
    Movers& movers_;
    const Tuning& tuning_;
    Index floats_;
    SolverStep step_;
    Runs<ContactRun> contacts_;
    Runs<JointRun> joints_;
};

}  // namespace

void solve(Solver& solver, Movers& movers, Contacts& contacts, Joints& joints, const Tuning& tuning, float dt) {
    const float h = dt / static_cast<float>(tuning.substeps);
    Stepper stepper{solver, movers, tuning, h, contacts.substep};
    contacts.substep = joints.substep = h;
    stepper.gather_runs(contacts, joints);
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
