#include "world/step.hpp"

#include "broadphase/fat_boxes.hpp"
#include "contacts/pairing.hpp"
#include "continuous/sweeps.hpp"
#include "support/float_mode.hpp"
#include "world/edits.hpp"
#include "world/inputs.hpp"

#include <chrono>

namespace rigid::inline v1::detail {
namespace {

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
    narrowphase.begin_step();
    do {
        for (const Index body : narrowphase.disturbed) state.wake(body);
        narrowphase.disturbed.clear();
        update_manifolds(narrowphase, state.contacts, state.movers,
                         {state.catalog, state.broadphase.boxes(), state.tuning, state.kernels->narrow});
    } while (!narrowphase.disturbed.empty());

    for (const Index body : state.fresh) state.movers.links[state.movers.slot_of[body]].fresh = false;
    state.fresh.clear();
}

void add_new_pairs(State& state) {
    for (const ProxyPair pair : state.broadphase.update(state.kernels->sweep_band)) {
        add_pair(state.contacts, state.catalog, state.movers, static_cast<Index>(pair), static_cast<Index>(pair >> 32));
    }
}

/// Finding the islands takes a pass over all contacts, and it does no harm to sleep a few steps late.
bool is_bedtime(const State& state) { return state.solver.any_drowsy && state.step_count % 4 == 0; }

}  // namespace

void advance(State& state, float dt, int steps_left) {
    const IeeeScope ieee;
    Stopwatch watch{state.times};
    ++state.step_count;

    flush_edits(state);
    apply_inputs(state, dt, steps_left);
    watch.lap(&StageTimes::broadphase);

    update_contacts(state);
    watch.lap(&StageTimes::narrowphase);

    solve(state.solver, state.movers, state.contacts, state.joints, state.tuning, dt);
    watch.lap(&StageTimes::solver);

    finalize(state.solver, state.movers, state.tuning, dt);
    watch.lap(&StageTimes::finalize);

    if (state.def.continuous)
        sweep_fast_bodies(state.movers, state.solver.fast, state.catalog, state.broadphase, state.tuning, dt);
    retire_inputs(state, steps_left);
    watch.lap(&StageTimes::sweeps);

    refresh_boxes(state.broadphase, state.catalog, state.movers, state.solver.strayed, state.tuning.contact_margin);
    add_new_pairs(state);
    watch.lap(&StageTimes::broadphase);

    if (is_bedtime(state)) rest_quiet_islands(state.islands, state.graph());
    watch.lap(&StageTimes::islands);
}

}  // namespace rigid::inline v1::detail
