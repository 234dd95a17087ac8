// step() and update(), for any kind of world.
#pragma once

#include <rigid/engine/base/calls.hpp>

namespace rigid::inline v1::detail {

template <class AnyWorld>
concept Steppable = std::derived_from<AnyWorld, WorldBase> && requires(AnyWorld& world, float dt) {
    begin_call(world);    // Forgets the last call's events.
    run_step(world, dt);  // Takes one from the clock's steps_left, before it calls the listeners.
    end_call(world, dt);  // However the call ends, and also if it ran no step.
};

[[nodiscard]] inline float fixed_dt(float steps_per_second) {
    const IeeeScope ieee;
    // Volatile, or the compiler may move the division out of the scope.
    const volatile float hz = steps_per_second;
    const volatile float dt = 1 / hz;
    return dt;
}

/// Runs the steps that plan() returns, then passes on what the game's code threw, which is no damage. Returns alpha.
template <Steppable AnyWorld, class Plan>
float pass_time(const CallOn<AnyWorld>& checked, float dt, const Plan& plan) {
    AnyWorld& world = checked.state;
    const KeepAlive keep{&world};
    {
        const Changing<CallOn<AnyWorld>> call{&world, checked.name};
        if (world.stepping) call.fail(ErrorCode::Reentrant, "a listener cannot step its own world");
        struct Stepping : Immovable {
            WorldBase& world;
            explicit Stepping(WorldBase& stepped) : world(stepped) { world.stepping = true; }
            ~Stepping() {
                world.stepping = false;
                world.clock.steps_left = 0;
            }
        } const stepping{world};

        world.views.begin_call();
        begin_call(world);
        world.clock.frame = plan();
        for (world.clock.steps_left = world.clock.frame.count; world.clock.steps_left > 0;) {
            if (world.listeners->wants(EventKind::BeforeStep)) {
                world.listeners->begin_round();
                world.listeners->template call<void(float)>(world.guard, EventKind::BeforeStep, {}, dt);
            }
            if (world.damaged) break;
            world.views.begin_step();
            run_step(world, dt);
            if (world.damaged || world.guard.has_caught() || world.paused) break;
        }
        end_call(world, dt);
    }
    world.guard.rethrow();
    return world.clock.alpha;
}

template <Steppable AnyWorld>
void step_world(const CallOn<AnyWorld>& call, float dt) {
    call.not_negative("dt", dt, 100);
    pass_time(call, dt, [&] {
        if (dt < 1e-9f) return FrameSteps{.count = 0};  // A solver divides by it.
        call.state.clock.alpha = 1;
        return FrameSteps{};
    });
}

template <Steppable AnyWorld>
float update_world(const CallOn<AnyWorld>& call, float frame_seconds, float hz, int max_steps) {
    call.not_negative("frame_seconds", frame_seconds);
    return pass_time(call, fixed_dt(hz), [&] {
        return call.state.paused ? FrameSteps{.count = 0}
                                 : call.state.clock.take_due_steps(frame_seconds, hz, max_steps);
    });
}

}  // namespace rigid::inline v1::detail
