#include <rigid/world.hpp>

#include "support/float_mode.hpp"
#include "world/handles.hpp"
#include "world/lifetime.hpp"
#include "world/reporting.hpp"
#include "world/step.hpp"

namespace rigid::inline v1 {

using detail::State;
using detail::WorldCall;

namespace {

/// One call of step() or update().
class Stepping {
public:
    explicit Stepping(const detail::WorldEdit& call) : state_(call.state) {
        if (state_.stepping) call.fail(ErrorCode::Reentrant, "a listener cannot step its own world");
        state_.stepping = true;
        state_.events.clear();
        state_.views.begin_call();
    }
    ~Stepping() {
        state_.stepping = false;
        state_.steps_left = 0;
        state_.call_forces.clear();  // However it ends, they are spent.
    }
    Stepping(const Stepping&) = delete;
    Stepping(Stepping&&) = delete;
    Stepping& operator=(const Stepping&) = delete;
    Stepping& operator=(Stepping&&) = delete;

    void run(float dt, int steps) {
        for (state_.steps_left = steps; state_.steps_left > 0;) {
            const bool first = state_.steps_left == steps;
            notify_before_step(state_, dt);
            if (state_.damaged) return;
            state_.views.begin_step();
            advance(state_, dt, state_.steps_left--);
            merge_sleep_changes(state_);
            notify_after_step(state_);
            if (state_.damaged) return;
            if (!first) merge_moved(state_, 0);
            if (state_.guard.has_caught() || state_.paused) return;
        }
    }

private:
    State& state_;
};

/// Calls work(call), then passes on what the game's code threw, which is no damage. By then the World may be gone.
template <class Work>
void pass_time(const World& world, std::string_view call_name, const Work& work) {
    const auto destroy_if_disowned = [](State* state) {
        if (state->owner == nullptr) destroy_state(state);
    };
    const std::unique_ptr<State, decltype(destroy_if_disowned)> state{&WorldCall{world, call_name}.state};
    work(detail::WorldEdit{world, call_name});
    state->guard.rethrow();
}

float fixed_dt(const State& state) {
    const detail::IeeeScope ieee;
    // Volatile, or the compiler may move the division out of the scope.
    const volatile float hz = state.def.hz;
    const volatile float dt = 1 / hz;
    return dt;
}

}  // namespace

void World::step() { step(fixed_dt(WorldCall{*this, "World::step"}.state)); }

void World::step(float dt) {  // NOLINT(*-make-member-function-const): it changes the world.
    pass_time(*this, "World::step", [dt](const detail::WorldEdit& call) {
        call.not_negative("dt", dt, 100);
        Stepping stepping{call};
        if (dt < 1e-9f) return;  // The solver divides by it.
        call.state.clock.alpha = 1;
        stepping.run(dt, 1);
    });
}

float World::update(float frame_seconds) {  // NOLINT(*-make-member-function-const): it changes the world.
    float alpha = 0;
    pass_time(*this, "World::update", [&](const detail::WorldEdit& call) {
        call.not_negative("frame_seconds", frame_seconds);
        State& state = call.state;
        Stepping stepping{call};
        if (!state.paused)
            stepping.run(fixed_dt(state), state.clock.take_due_steps(frame_seconds, state.def.hz, state.def.max_steps));
        alpha = state.clock.alpha;
    });
    return alpha;
}

float World::alpha() const { return WorldCall{*this, "World::alpha"}.state.clock.alpha; }
bool World::paused() const { return WorldCall{*this, "World::paused"}.state.paused; }
void World::set_paused(bool paused) { detail::WorldEdit{*this, "World::set_paused"}.state.paused = paused; }
double World::time() const { return WorldCall{*this, "World::time"}.state.time; }
std::uint64_t World::step_count() const { return WorldCall{*this, "World::step_count"}.state.step_count; }

}  // namespace rigid::inline v1
