#pragma once

#include <rigid/engine/base/world_base.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/contacts/narrowphase.hpp>
#include <rigid/engine/continuous/continuous.hpp>
#include <rigid/engine/effects/effects.hpp>
#include <rigid/engine/events/event_log.hpp>
#include <rigid/engine/islands/islands.hpp>
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/engine/model/characters.hpp>
#include <rigid/engine/model/name_index.hpp>
#include <rigid/engine/solver/solver.hpp>
#include <rigid/engine/world/extension.hpp>
#include <rigid/world.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace rigid::inline v1::detail {

struct AppliedForce {
    BodyId body{};
    Vec2 force{};
    float torque = 0;

    friend bool operator==(const AppliedForce&, const AppliedForce&) = default;
};

/// A force of one or more frames, whose time has passed but has not been stepped yet.
struct PendingImpulse {
    AppliedForce applied{};
    double seconds = 0;
};

struct PendingMove {
    BodyId body{};
    Pose pose{};
    bool one_step = false;  ///< Else it has all steps of the next call to get there.
};

/// Of several records of one touch, the one of the lowest rank is the true one.
struct RankedTouch {
    TouchRecord touch{};
    Parties parties{};
    std::size_t rank = 0;
};

/// Filled by the first reader after a step, who may be on any thread.
struct TouchCache {
    Memory* memory;
    std::mutex mutex{};
    bool current = true;
    TouchList list{memory};
    TouchList listened{memory};  ///< Those of the bodies that have on_contact_stay, if no one wants all.
    Array<RankedTouch> scratch{memory};
};

/// Which pairs a pair filter has judged. A snapshot may bring them into a world that has no filter, or the reverse.
enum class Filtered : std::uint8_t { None, All, Some };

inline constexpr Index ground_body = 0;

/// All of a world. Edits, snapshots, validation and the API know it; a stage takes only the parts that it needs.
struct State : WorldBase {
    explicit State(const WorldDef& settings)
        : WorldBase(settings.memory), def(settings), tuning(settings.units_per_meter) {
        executor.configure(static_cast<Index>(def.threads), def.scheduler);
    }

    World* owner = nullptr;
    WorldDef def;
    Tuning tuning;
    const Kernels* kernels = nullptr;
    std::uint64_t step_count = 0;
    double time = 0;
    bool in_hook = false;
    Filtered pairs_filtered = Filtered::None;

    Executor executor;
    LockedMemory shared_memory{memory};  ///< For the stages that run on several threads.

    ObjectStore objects{memory};
    BodyArrays bodies{memory};
    Broadphase broadphase{&shared_memory, executor};
    Contacts contacts{memory};
    Joints joints{memory};
    Forest forest{memory};
    Areas areas{memory};
    character::Characters characters{memory};
    std::unique_ptr<Extension> extension;

    EventLog events{memory};
    mutable TouchCache touches{memory};
    mutable NameIndex names;
    std::function<void(PreSolve&)> pre_solve;

    // Waiting for the next step.
    Array<AppliedForce> call_forces{memory}, step_forces{memory};
    Array<PendingImpulse> impulses{memory};
    Array<PendingMove> targets{memory};
    Array<Index> fresh{memory}, reshaped{memory};  ///< Bodies whose Links may say so.

    // Scratch space.
    Narrowphase narrowphase{&shared_memory, executor};
    Effects effects{memory};
    Solver solver{&shared_memory, executor};
    Islands islands{memory};
    Continuous continuous{&shared_memory, executor};
    Array<Index> scratch{memory};
    Array<Index> force_entry{memory};  ///< By body, for merge_forces. Most are out of date.
    Array<Broadphase::Edit> saved_edits{memory};
    Array<Index> seen_bodies{memory};  ///< All zero between uses.
    ByWidth<BoxKernels> box_kernels{};
    StageTimes times{};

    void use_kernels() {
        const ByWidth<Kernels> all = kernels_for(def.simd);
        kernels = &all.widest();
        for (std::size_t i = 0; i < all.sets.size(); ++i) {
            box_kernels.sets[i] = &all.sets[i]->boxes;
            narrowphase.kernels.sets[i] = &all.sets[i]->narrow;
            solver.kernels.sets[i] = &all.sets[i]->solver;
        }
    }
    template <class Hook>
    void run_hook(const Hook& hook) {
        if (gone) return;
        const ReadOnly read_only{*this};
        const bool nested = std::exchange(in_hook, true);
        guard.run(hook);
        in_hook = nested;
    }
    [[nodiscard]] Filtered filtering() const { return objects.hooks.allows ? Filtered::All : Filtered::None; }
    [[nodiscard]] Reporter reporter() { return {events, objects, bodies, contacts, step_count}; }
    [[nodiscard]] EffectsInput effects_input(float dt) const {
        return {objects, contacts, def.gravity, dt, tuning.substeps, def.units_per_meter};
    }
    [[nodiscard]] Graph graph() { return {objects, bodies, contacts, joints}; }
    [[nodiscard]] const Transform& frame(Index body) const { return frame_of(objects, bodies, body); }
    /// With the pull of the characters that hang on it.
    [[nodiscard]] JointLoad load(Index joint) const {
        JointLoad sum = joints.load(joint);
        const JointId id{objects.joints.id(joint)};
        const auto is_before = [id](const character::Pull& pull) { return pull.joint < id; };
        for (auto pull = std::partition_point(characters.pulls.begin(), characters.pulls.end(), is_before);
             pull != characters.pulls.end() && pull->joint == id; ++pull) {
            sum.force += pull->force;
            sum.along += pull->along;
        }
        return sum;
    }
    RIGID_INLINE void wake(Index body) {
        const Index slot = bodies.slot_of[body];
        bodies.quiet_time[slot] = 0;
        if (bodies.is_asleep(slot)) wake_island(islands, graph(), body);
    }
};

}  // namespace rigid::inline v1::detail
