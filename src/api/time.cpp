#include <rigid/world.hpp>

#include "support/float_mode.hpp"
#include "world/handles.hpp"
#include "world/reporting.hpp"
#include "world/step.hpp"

namespace rigid::inline v1 {

using detail::State;
using detail::WorldCall;

namespace {

/// One call of step() or update(). However it ends, the forces given for it are spent.
class Stepping {
public:
    explicit Stepping(const detail::WorldEdit& call) : state_(call.state) {
        if (state_.stepping) call.fail(ErrorCode::Reentrant, "a listener cannot step its own world");
        state_.stepping = true;
        state_.events.clear();
    }
    ~Stepping() {
        state_.stepping = false;
        state_.call_forces.clear();
    }
    Stepping(const Stepping&) = delete;
    Stepping(Stepping&&) = delete;
    Stepping& operator=(const Stepping&) = delete;
    Stepping& operator=(Stepping&&) = delete;

    void run(float dt, int steps_left) {
        notify_before_step(state_, dt);
        advance(state_, dt, steps_left);
        merge_sleep_changes(state_);
        notify_after_step(state_);
        if (std::exchange(ran_, true)) merge_moved(state_, 0);
        state_.guard.rethrow();
    }

private:
    State& state_;
    bool ran_ = false;
};

float fixed_dt(const State& state) {
    const detail::IeeeScope ieee;
    // Volatile, or the compiler may move the division out of the scope.
    const volatile float hz = state.def.hz;
    const volatile float dt = 1 / hz;
    return dt;
}

int take_due_steps(State& state, float frame_seconds) {
    // The allowance lets a frame of 1 / 60.f be exactly one step, however it was rounded.
    const double due = state.steps_owed + static_cast<double>(frame_seconds) * static_cast<double>(state.def.hz);
    const int steps = static_cast<int>(minimum(due + 1e-4, static_cast<double>(state.def.max_steps)));
    state.steps_owed = due - steps < 1 ? due - steps : 0;
    state.alpha = maximum(static_cast<float>(state.steps_owed), 0.f);
    return steps;
}

}  // namespace

void World::step() { step(fixed_dt(WorldCall{*this, "World::step"}.state)); }

void World::step(float dt) {
    const detail::WorldEdit call{*this, "World::step"};
    call.not_negative("dt", dt, 100);
    Stepping stepping{call};
    if (dt < 1e-9f) return;  // The solver divides by it.
    call.state.alpha = 1;
    stepping.run(dt, 1);
}

float World::update(float frame_seconds) {
    const detail::WorldEdit call{*this, "World::update"};
    call.not_negative("frame_seconds", frame_seconds);
    State& state = call.state;
    Stepping stepping{call};
    const float dt = fixed_dt(state);
    const int due = state.paused ? 0 : take_due_steps(state, frame_seconds);
    for (int left = due; left > 0 && !state.paused; --left) stepping.run(dt, left);
    state.guard.rethrow();  // A hook may have thrown during an edit, and no step may come for a long time.
    return state.alpha;
}

float World::alpha() const { return WorldCall{*this, "World::alpha"}.state.alpha; }
bool World::paused() const { return WorldCall{*this, "World::paused"}.state.paused; }
void World::set_paused(bool paused) { detail::WorldEdit{*this, "World::set_paused"}.state.paused = paused; }
double World::time() const { return WorldCall{*this, "World::time"}.state.time; }
std::uint64_t World::step_count() const { return WorldCall{*this, "World::step_count"}.state.step_count; }

}  // namespace rigid::inline v1
