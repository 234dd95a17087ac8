#include "world/step.hpp"

#include "broadphase/fat_boxes.hpp"
#include "contacts/pairing.hpp"
#include "continuous/passes.hpp"
#include "world/edits.hpp"
#include "world/inputs.hpp"
#include "world/pre_solve.hpp"
#include "world/reporting.hpp"

#include <chrono>

namespace rigid::inline v1::detail {
namespace {

/// With fewer awake, waking a thread and passing it the data costs more than it saves.
constexpr Index fewest_bodies_for_a_thread = 300;

class Stopwatch {
public:
    explicit Stopwatch(StageTimes& times) : times_(times = {}) {}

    /// Charges the time since the last lap to a stage.
    void lap(double StageTimes::* stage) {
        const Clock::time_point now = Clock::now();
        const double milliseconds = std::chrono::duration<double, std::milli>(now - std::exchange(last_, now)).count();
        times_.*stage += milliseconds;
        times_.total += milliseconds;
    }

private:
    using Clock = std::chrono::steady_clock;
    StageTimes& times_;
    Clock::time_point last_ = Clock::now();
};

/// What wakes has pairs of its own, which may wake more.
void update_contacts(State& state) {
    Narrowphase& narrowphase = state.narrowphase;
    narrowphase.begin_step(state.contacts);
    state.contacts.tidy(state.step_count, narrowphase.order, state.scratch);
    do {
        for (const Index body : narrowphase.disturbed) state.wake(body);
        narrowphase.disturbed.clear();
        update_manifolds(narrowphase, state.contacts, state.movers,
                         {state.catalog, state.broadphase, state.tuning, state.kernels->narrow});
    } while (!narrowphase.disturbed.empty());

    for (const Index body : state.fresh) state.movers.links[state.movers.slot_of[body]].fresh = false;
    state.fresh.clear();
    state.reporter().report_ends(narrowphase.ended);
    if (state.pre_solve) run_pre_solve(state);
}

/// After the solver, for the impulses, and before the bodies move.
void report_impacts(State& state) {
    for (const Index pair : state.narrowphase.began) state.reporter().report_begin(pair);
    state.reporter().report_hits(state.solver.impacts.items);
}

SweepInputs sweep_inputs(const State& state, float dt) {
    return {state.catalog, state.contacts, state.broadphase, state.tuning, state.solver.fast.items, dt};
}

EffectsInput effects_input(const State& state, float dt) {
    return {state.catalog, state.contacts, state.def.gravity, dt, state.tuning.substeps};
}

void wake_in_moving_areas(State& state, float dt) {
    for (const Index body : review_areas(state.effects, state.areas, state.movers, effects_input(state, dt)))
        state.wake(body);
}

void add_new_pairs(State& state) {
    for (const ProxyPair pair : state.broadphase.update(state.kernels->sweep_band)) {
        add_pair(state.contacts, state.catalog, state.movers, static_cast<Index>(pair), static_cast<Index>(pair >> 32));
    }
}

void note_runaways(State& state) {
    for (const Index slot : state.solver.runaways.items) {
        state.events.out_of_range.push_back(state.movers.id[slot]);
        cancel_target(state, state.movers.links[slot].body);
    }
}

/// Last of all, as an edit after the step would.
void disable_runaways(State& state) {
    const Array<BodyId>& runaways = state.events.out_of_range;
    for (Index i = state.events.last_step.out_of_range; i < runaways.size(); ++i)
        set_enabled(state, state.catalog.bodies.find(static_cast<std::uint64_t>(runaways[i])), false);
}

void update_sleep(State& state) {
    Islands& islands = state.islands;
    // Finding the islands takes a pass over all contacts, and it does no harm to sleep a few steps late.
    if (state.solver.any_drowsy && state.step_count % 4 == 0) rest_quiet_islands(islands, state.graph());
    state.events.woke.insert(state.events.woke.end(), islands.woke.begin(), islands.woke.end());
    state.events.fell_asleep.insert(state.events.fell_asleep.end(), islands.fell_asleep.begin(),
                                    islands.fell_asleep.end());
    islands.woke.clear();
    islands.fell_asleep.clear();
}

}  // namespace

void advance(State& state, float dt, int steps_left) {
    const Crew::Shift shift{state.crew, state.movers.awake_end / fewest_bodies_for_a_thread};
    Stopwatch watch{state.times};
    ++state.step_count;
    state.time += static_cast<double>(dt);
    state.events.begin_step();

    flush_edits(state);
    apply_inputs(state, dt, steps_left);
    wake_in_moving_areas(state, dt);
    watch.lap(&StageTimes::broadphase);

    update_contacts(state);
    watch.lap(&StageTimes::narrowphase);

    apply_effects(state.effects, state.areas, state.movers, effects_input(state, dt));
    if (std::exchange(state.joints.changed, false)) state.forest.rebuild(state.catalog, state.movers, state.joints);
    solve(state.solver, state.movers, state.contacts, state.joints, state.forest, state.tuning, dt);
    retire_effects(state.effects, state.movers);
    watch.lap(&StageTimes::solver);

    report_impacts(state);
    finalize(state.solver, state.movers, state.tuning, dt);
    note_runaways(state);
    watch.lap(&StageTimes::finalize);

    if (state.def.continuous)
        sweep_fast_bodies(state.sweeps, state.movers, state.solver.strayed.items, sweep_inputs(state, dt));
    retire_inputs(state, steps_left);
    watch.lap(&StageTimes::sweeps);

    refresh_boxes(state.broadphase, state.catalog, state.movers, state.solver.strayed.items,
                  state.tuning.contact_margin);
    add_new_pairs(state);
    watch.lap(&StageTimes::broadphase);

    if (state.def.continuous && state.catalog.sensor_pieces > 0) {
        report_passes(state.sweeps, state.movers, state.narrowphase.began, state.reporter(), sweep_inputs(state, dt));
        watch.lap(&StageTimes::sweeps);
    }

    break_joints(state);
    log_bodies(state);
    update_sleep(state);
    state.touches.current = false;
    disable_runaways(state);
    watch.lap(&StageTimes::islands);
}

}  // namespace rigid::inline v1::detail
