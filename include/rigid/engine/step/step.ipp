#include <rigid/engine/broadphase/fat_boxes.hpp>
#include <rigid/engine/character/ropes.hpp>
#include <rigid/engine/character/stepping.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/continuous/passes.hpp>
#include <rigid/engine/step/step.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/inputs.hpp>
#include <rigid/engine/world/pre_solve.hpp>
#include <rigid/engine/world/reporting.hpp>

#include <algorithm>
#include <chrono>
#include <iterator>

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

ContinuousInputs continuous_inputs(const State& state, float dt) {
    return {state.objects, state.broadphase, state.tuning, dt};
}

void wake_for_impacts(State& state, float dt) {
    state.continuous.foreseen.clear();
    if (!state.def.continuous) return;
    forecast_impacts(state.continuous, state.bodies, state.contacts, continuous_inputs(state, dt),
                     state.objects.joints.size() > 0);
    for (const ForeseenContact& contact : state.continuous.foreseen) {
        for (const Index piece : {contact.piece, contact.obstacle}) {
            const Index body = state.objects.pieces[piece].body, slot = state.bodies.slot_of[body];
            if (state.bodies.is_asleep(slot) && state.bodies.links[slot].dynamic) state.wake(body);
        }
    }
}

/// What wakes has pairs of its own, which may wake more.
void update_contacts(State& state, float dt) {
    Narrowphase& narrowphase = state.narrowphase;
    narrowphase.begin_step(state.contacts);
    state.contacts.tidy(state.bodies, state.step_count, narrowphase.order, state.scratch);
    do {
        for (const Index body : narrowphase.disturbed) state.wake(body);
        narrowphase.disturbed.clear();
        update_manifolds(narrowphase, state.contacts, state.bodies, {state.objects, state.broadphase, state.tuning});
    } while (!narrowphase.disturbed.empty());

    for (const Index body : state.fresh) state.bodies.links[state.bodies.slot_of[body]].fresh = false;
    state.fresh.clear();
    state.reporter().report_ends(narrowphase.ended);
    add_foreseen_contacts(state.continuous, state.bodies, state.contacts, narrowphase.began,
                          continuous_inputs(state, dt));
    if (state.pre_solve) run_pre_solve(state);
}

/// After the solver, for the impulses, and before the bodies move.
void report_impacts(State& state) {
    drop_missed_contacts(state.bodies, state.contacts);
    state.reporter().report_begins(state.narrowphase.began);
    state.reporter().report_hits(state.solver.impacts.items);
    state.contacts.foreseen.clear();
}

void sweep_fast_bodies(State& state, float dt) {
    Solver& solver = state.solver;
    solve_continuous(state.continuous, state.bodies, state.contacts, continuous_inputs(state, dt), solver.fast.items,
                     solver.start_velocity.data());
    Array<Index>& diverted = state.continuous.diverted;
    if (diverted.empty()) return;
    for (const Index body : diverted) state.wake(body);
    for (Index& body : diverted) body = state.bodies.slot_of[body];
    std::sort(diverted.begin(), diverted.end());
    for (Array<Index>* slots : {&solver.enlarged.items, &solver.fast.items}) {
        state.scratch.clear();
        std::set_union(slots->begin(), slots->end(), diverted.begin(), diverted.end(),
                       std::back_inserter(state.scratch));
        slots->assign(state.scratch.begin(), state.scratch.end());
    }
}

void report_sweeps(State& state, float dt) {
    const ContinuousInputs inputs = continuous_inputs(state, dt);
    report_rebounds(state.continuous, state.bodies, state.narrowphase.began, state.reporter(), inputs);
    if (state.objects.sensor_pieces > 0)
        report_passes(state.continuous, state.bodies, state.narrowphase.began, state.reporter(), inputs,
                      state.solver.fast.items);
}

void wake_in_moving_areas(State& state, float dt) {
    for (const Index body : review_areas(state.effects, state.areas, state.bodies, state.effects_input(dt)))
        state.wake(body);
}

void add_new_pairs(State& state) {
    const auto add = state.continuous.foreseen.empty() ? add_pair : ensure_pair;
    const ObjectStore& objects = state.objects;
    const std::span<const ProxyPair> pairs = state.broadphase.update(state.kernels->sweep_and_prune);
    const auto pieces = [&](std::size_t i) {
        const ProxyPair pair = pairs[minimum(i, pairs.size() - 1)];
        return std::array{static_cast<Index>(pair), static_cast<Index>(pair >> 32)};
    };
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (const Index piece : pieces(i + 8)) prefetch(objects.pieces[piece]);
        for (const Index piece : pieces(i + 4)) {
            prefetch(objects.material(piece).filter);
            prefetch(state.bodies.links[state.bodies.slot_of[objects.pieces[piece].body]]);
        }
        add(state.contacts, objects, state.bodies, pieces(i)[0], pieces(i)[1]);
    }
}

void note_out_of_range(State& state) {
    for (const Index slot : state.solver.out_of_range.items) {
        state.events.bodies[EventKind::OutOfRange].push_back(state.bodies.id[slot]);
        cancel_target(state, state.bodies.links[slot].body);
    }
}

/// Last of all, as an edit after the step would.
void disable_out_of_range(State& state) {
    const Array<BodyId>& out_of_range = state.events.bodies[EventKind::OutOfRange];
    for (Index i = state.events.last_step.bodies[EventKind::OutOfRange]; i < out_of_range.size(); ++i)
        set_enabled(state, state.objects.bodies.find(static_cast<std::uint64_t>(out_of_range[i])), false);
}

void update_sleep(State& state) {
    Islands& islands = state.islands;
    // Finding the islands takes a pass over all contacts, and it does no harm to sleep a few steps late.
    if (state.solver.any_can_sleep && state.step_count % 4 == 0)
        rest_quiet_islands(islands, state.graph(), state.def.units_per_meter);
    state.events.bodies[EventKind::Woke].insert(state.events.bodies[EventKind::Woke].end(), islands.woke.begin(),
                                                islands.woke.end());
    state.events.bodies[EventKind::FellAsleep].insert(state.events.bodies[EventKind::FellAsleep].end(),
                                                      islands.fell_asleep.begin(), islands.fell_asleep.end());
    islands.woke.clear();
    islands.fell_asleep.clear();
}

void advance(State& state, float dt) {
    const Index work = state.bodies.awake_end + (state.extension ? state.extension->work() : 0);
    const Executor::ParallelScope parallel{state.executor, work / fewest_bodies_for_a_thread};
    Stopwatch timer{state.times};
    ++state.step_count;
    state.time += static_cast<double>(dt);
    state.events.begin_step();

    if (state.pairs_filtered != state.filtering()) refilter_all(state);
    flush_edits(state);
    apply_inputs(state, dt);
    character::move_characters(state, dt);
    wake_in_moving_areas(state, dt);
    timer.lap(&StageTimes::broadphase);

    wake_for_impacts(state, dt);
    if (!state.continuous.foreseen.empty())
        timer.lap(&StageTimes::sweeps);  // A tiny world feels each look at the clock.

    update_contacts(state, dt);
    timer.lap(&StageTimes::narrowphase);

    if (state.extension) state.extension->before_solver(state, dt);
    apply_effects(state.effects, state.areas, state.bodies, state.effects_input(dt));
    if (std::exchange(state.joints.changed, false)) state.forest.rebuild(state.objects, state.bodies, state.joints);
    solve(state.solver,
          {state.objects, state.bodies, state.contacts, state.joints, state.forest, state.broadphase, state.tuning,
           state.def.units_per_meter},
          dt);
    retire_effects(state.effects, state.bodies);
    timer.lap(&StageTimes::solver);

    report_impacts(state);
    finalize(state.solver, state.bodies, state.tuning, dt);
    note_out_of_range(state);
    timer.lap(&StageTimes::finalize);

    if (state.def.continuous) sweep_fast_bodies(state, dt);
    if (state.extension) {
        timer.lap(&StageTimes::sweeps);
        state.extension->after_solver(state, dt);
        timer.lap(&StageTimes::solver);
    }
    character::retire_characters(state);
    retire_inputs(state, dt);
    if (!state.solver.fast.items.empty()) timer.lap(&StageTimes::sweeps);

    refresh_boxes(state.broadphase, state.box_kernels, state.objects, state.bodies, state.solver.enlarged.items,
                  state.tuning.contact_margin);
    add_new_pairs(state);
    timer.lap(&StageTimes::broadphase);

    if (state.def.continuous && !state.solver.fast.items.empty()) {
        report_sweeps(state, dt);
        timer.lap(&StageTimes::sweeps);
    }

    character::list_torn_joints(state);
    break_joints(state);
    log_bodies(state);
    update_sleep(state);
    state.touches.current = false;
    disable_out_of_range(state);
    timer.lap(&StageTimes::islands);
}

}  // namespace

void begin_call(State& state) { state.events.clear(); }

void run_step(State& state, float dt) {
    const bool first = state.clock.in_first_step();
    advance(state, dt);
    --state.clock.steps_left;
    merge_sleep_changes(state);
    notify_after_step(state);
    if (!first && !state.damaged) merge_moved(state, 0);
}

void end_call(State& state, float dt) { retire_call_forces(state, dt); }

}  // namespace rigid::inline v1::detail
