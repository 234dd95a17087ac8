#pragma once

#include <rigid/detail/frame_clock.hpp>
#include <rigid/world.hpp>

#include "broadphase/broadphase.hpp"
#include "contacts/narrowphase.hpp"
#include "continuous/sweeps.hpp"
#include "effects/effects.hpp"
#include "events/event_log.hpp"
#include "events/listeners.hpp"
#include "islands/islands.hpp"
#include "kernels/kernels.hpp"
#include "solver/solver.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace rigid::inline v1::detail {

struct AppliedForce {
    BodyId body{};
    Vec2 force{};
    float torque = 0;
};

struct PendingMove {
    BodyId body{};
    Pose pose{};
    bool one_step = false;  ///< Else it has all steps of the next call to get there.
};

/// Filled by the first reader after a step, who may be on any thread.
struct TouchCache {
    Memory* memory;
    std::mutex mutex{};
    bool current = true;
    TouchList list{memory};
    Array<std::pair<TouchRecord, Parties>> scratch{memory};
};

inline constexpr Index ground_body = 0;

/// All of a world. Only this folder knows it: the stages take the parts that they need.
struct State {
    explicit State(const WorldDef& settings)
        : def(settings), memory(settings.memory), tuning(settings.units_per_meter) {
        crew.configure(static_cast<Index>(def.threads), def.scheduler);
    }

    WorldDef def;
    Memory* memory;
    Tuning tuning;
    const Kernels* kernels = nullptr;
    std::uint64_t step_count = 0;
    double time = 0;
    FrameClock clock;
    ViewClock views;
    int steps_left = 0;  ///< Of the call under way.
    bool paused = false;
    bool stepping = false;  ///< Inside step() or update(), where listeners run.
    bool in_hook = false;
    bool damaged = false;  ///< Its parts may disagree, so nothing may read them.
    /// Null once a listener has destroyed the World; the step then destroys this.
    std::shared_ptr<World*> owner = std::make_shared<World*>();
    mutable std::atomic<int> locks = 0;  ///< Hooks and query predicates that are running; see ReadOnly.

    Crew crew;
    LockedMemory shared_memory{memory};  ///< For the stages that run on several threads.

    Catalog catalog{memory};
    Movers movers{memory};
    Broadphase broadphase{&shared_memory, crew};
    Contacts contacts{memory};
    Joints joints{memory};
    Forest forest{memory};
    Areas areas{memory};

    EventLog events{memory};
    mutable TouchCache touches{memory};
    std::shared_ptr<Listeners> listeners = std::make_shared<Listeners>();  ///< Connections may outlive the world.
    std::function<void(PreSolve&)> pre_solve;
    Guard guard;

    // Waiting for the next step.
    Array<AppliedForce> call_forces{memory}, step_forces{memory};
    Array<PendingMove> targets{memory};
    Array<Index> fresh{memory}, reshaped{memory};  ///< Bodies whose Links may say so.

    // Scratch space.
    Narrowphase narrowphase{&shared_memory, crew};
    Effects effects{memory};
    Solver solver{&shared_memory, crew};
    Islands islands{memory};
    Sweeps sweeps{&shared_memory, crew};
    Array<Index> scratch{memory};
    Array<Broadphase::Edit> saved_edits{memory};
    Array<Index> seen_bodies{memory};  ///< All zero between uses.
    StageTimes times{};

    void use_kernels() {
        kernels = &kernels_for(def.simd);
        solver.wide = &kernels->solver;
        solver.single = &scalar_kernels.solver;
    }
    template <class Hook>
    void run_hook(const Hook& hook);
    void note_damage() {
        damaged = true;
        listeners->abandon_round();
    }
    [[nodiscard]] Reporter reporter() { return {events, catalog, movers, contacts, step_count}; }
    [[nodiscard]] Graph graph() { return {catalog, movers, contacts, joints}; }
    [[nodiscard]] const Transform& frame(Index body) const { return frame_of(catalog, movers, body); }
    void wake(Index body) { wake_island(islands, graph(), body); }
};

/// Refuses changes to the world while the game's code runs in the middle of ours.
class ReadOnly {
public:
    explicit ReadOnly(const State& state) : state_(state) { ++state_.locks; }
    ~ReadOnly() { --state_.locks; }
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly(ReadOnly&&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;
    ReadOnly& operator=(ReadOnly&&) = delete;

private:
    const State& state_;
};

template <class Hook>
void State::run_hook(const Hook& hook) {
    const ReadOnly read_only{*this};
    const bool nested = std::exchange(in_hook, true);
    guard.run(hook);
    in_hook = nested;
}

}  // namespace rigid::inline v1::detail
