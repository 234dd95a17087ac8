// Restitution. Before the substeps, the impacts of the step are played in order of time. Only what closes bounces, and
// what that sets closing bounces next, so an impact travels along a row. See Smith, Kaufman, Vouga, Tamstorf and
// Grinspun, "Reflections on simultaneous impact" (2012).
//
// A body whose velocity changes by Δv at time t takes the whole step at the new one, from a head start of -Δv t.
// Whatever still closes after this is stopped by the substeps, which can only lose energy.
#pragma once

#include <rigid/engine/bounce/group.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/parallel/per_part.hpp>

namespace rigid::inline v1::detail::bounce {

/// Scratch space and results. Nothing here lasts from one step to the next.
struct Bounces {
    static constexpr std::uint32_t never = ~std::uint32_t{0};

    struct ContactState {
        std::uint32_t turn = never;  ///< In which it will be struck.
        float time = 0;
        float speed = 0, impulse = 0, friction = 0;
        Index group = 0;  ///< The last that it was in.
        std::uint8_t strikes = 0;
        bool listed = false;
    };

    /// A change of velocity.
    struct Kick {
        Index slot = 0;
        Motion change{};
    };

    struct Moved {
        Index slot = 0;
        float time = 0;
    };

    struct JointImpulse {
        JointBlock* block = nullptr;
        Index lane = 0;
        exact::Triple impulse{};
    };

    Memory* memory;

    // From find_closing.
    JoinedList<Index> closing{memory};
    Array<Floats> least_speeds{memory};            ///< At which contacts bounce; by block.
    std::array<Index, color_count> first_block{};  ///< Of each colour.

    Array<Kick> kicks{memory};
    Array<Motion> head_start{memory};  ///< By awake slot, if there are any kicks.

    Array<ContactState> contacts{memory};  ///< By pair. All but the listed are as new.
    Array<Index> listed{memory};
    Array<JointImpulse> joint_impulses{memory};
    Array<std::uint64_t> queue{memory};  ///< A heap of turns, each with its pair.
    Array<Index> due{memory};
    Array<Moved> moved{memory};
    Array<Index> index_of{memory};  ///< By slot: its place in the group.
    Group group{memory};

    void begin_step(const Executor& executor);
    /// Changes `velocities`, which are the scene's start velocities. Adds the hits that it causes to `impacts`.
    void play(exact::Scene scene, const Broadphase& broadphase, Motion* velocities, Array<Impact>& impacts);
    /// Adds its impulses to those that contacts and joints report for the step.
    void add_impulses(Contacts& all) const;
};

}  // namespace rigid::inline v1::detail::bounce
