#pragma once

#include <rigid/world.hpp>

#include "broadphase/broadphase.hpp"
#include "contacts/narrowphase.hpp"
#include "islands/islands.hpp"
#include "kernels/kernels.hpp"
#include "solver/solver.hpp"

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

}  // namespace rigid::inline v1::detail
