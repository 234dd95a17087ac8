// Chooses the islands to solve exactly: those where iteration left an error that it is too slow to take out, and that
// can pay for it.
//
// The budget is kept by each body, so no island takes from another. A body earns some work in each step, and may run
// into a limited debt, which pays for an impact.
#pragma once

#include <rigid/engine/exact/island.hpp>
#include <rigid/engine/exact/symptoms.hpp>

namespace rigid::inline v1::detail::exact {

inline constexpr Index most_bodies = 512;

class Selection {
public:
    /// What is known of an island before it is solved, and what came of it.
    struct Choice {
        Index first_slot = 0, first_pair = 0, first_joint = 0;
        Index slots = 0, pairs = 0, joints = 0;
        Work budget = 0;
        bool needed = false;  ///< Else it is only seeing out the time for which it is held.
        bool demanding = false;
        std::optional<int> dominance{};  ///< Of a body of it, if one of a higher dominance pushes that.

        Work work = 0;
        bool solved = false, at_rest = false;
    };

    explicit Selection(Memory* memory) : memory_(memory) {}

    std::span<Choice> choose(const Scene& scene, std::span<const Symptoms> symptoms);
    [[nodiscard]] Members members(const Choice& choice) const;
    /// Charges the chosen islands for their work.
    void settle(const Scene& scene) const;

private:
    class IslandWalk;

    Memory* memory_;
    Array<Choice> choices_{memory_};
    Array<Index> slots_{memory_}, pairs_{memory_}, joints_{memory_};
    Array<Index> index_of_{memory_};  ///< By slot: its place in its island, once that has been surveyed in this step.
    Array<Index> sets_{memory_};
};

}  // namespace rigid::inline v1::detail::exact
