#pragma once

#include <rigid/world.hpp>

#include "broadphase/broadphase.hpp"
#include "contacts/narrowphase.hpp"
#include "islands/islands.hpp"
#include "kernels/kernels.hpp"
#include "solver/solver.hpp"

#include <atomic>

namespace rigid::inline v1::detail {

struct AppliedForce {
    BodyId body{};
    Vec2 force{};
    float torque = 0;
};

struct MoveTarget {
    BodyId body{};
    Pose pose{};
};

inline constexpr Index ground_body = 0;

/// All of a world. Only this folder knows it: the stages take the parts that they need.
struct State {
    explicit State(const WorldDef& settings)
        : def(settings), memory(settings.memory), tuning(settings.units_per_meter) {}

    WorldDef def;
    Memory* memory;
    Tuning tuning;
    const Kernels* kernels = nullptr;
    std::uint64_t step_count = 0;
    mutable std::atomic<int> locks = 0;  ///< Hooks and query predicates that are running; see ReadOnly.

    Catalog catalog{memory};
    Movers movers{memory};
    Broadphase broadphase{memory};
    Contacts contacts{memory};
    Joints joints{memory};

    // Waiting for the next step.
    Array<AppliedForce> forces{memory};
    Array<MoveTarget> targets{memory};             ///< A later one overrides an earlier one.
    Array<Index> fresh{memory}, reshaped{memory};  ///< Bodies whose Links may say so.

    // Scratch space.
    Narrowphase narrowphase{memory};
    Solver solver{memory};
    Islands islands{memory};
    Array<Index> scratch{memory};
    StageTimes times{};

    void use_kernels() {
        kernels = &kernels_for(def.simd);
        solver.wide = &kernels->solver;
        solver.single = &scalar_kernels.solver;
    }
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

}  // namespace rigid::inline v1::detail
