#pragma once

#include "joints/blocks.hpp"
#include "model/colors.hpp"
#include "model/movers.hpp"

namespace rigid::inline v1::detail {

struct JointTable {
    Memory* memory;
    LaneArray<JointBlock> joints{memory};
    LaneArray<JointImpulseBlock> impulses{memory};

    [[nodiscard]] Index size() const { return joints.size(); }
};

/// What a joint did to b over the last step.
struct JointLoad {
    Vec2 force{};
    float torque = 0;
    float motor = 0;
};

/// The lanes of the joints that are in force: both bodies are enabled, and one is dynamic.
class Joints {
public:
    static constexpr Index parked = color_count;  ///< The table of those that sleep.

    explicit Joints(Memory* memory);

    Array<JointTable> tables;  ///< By colour.
    float substep = 0;         ///< The time that awake impulses are for. Parked ones are for one second.

    [[nodiscard]] bool in_force(Index joint) const {
        return joint < places_.size() && places_[joint].table != no_index;
    }
    [[nodiscard]] bool any_awake() const { return awake_count_ > 0; }
    [[nodiscard]] JointLoad load(Index joint) const;

    /// Does nothing unless the joint is in force. It starts parked.
    void add(const Catalog& catalog, const Movers& movers, Index joint);
    void remove(Movers& movers, Index joint);
    /// After a change to its settings, or to where a body's centre of mass or a static body lies.
    void refresh(const Catalog& catalog, const Movers& movers, Index joint);

    // For when one of its dynamic bodies wakes or falls asleep; the other always goes along.
    void wake(Movers& movers, Index joint);
    void rest(Movers& movers, Index joint);
    /// Tells a mover's joints that it now has this slot.
    void renumber(const Catalog& catalog, const Movers& movers, Index slot);

    /// visit(slot_a, slot_b, running), where running means that a motor turns, however slowly, and has not stalled.
    template <class Visit>
    void for_each_awake(Visit visit) const {
        for (Index color = 0; any_awake() && color < color_count; ++color) {
            const JointTable& table = tables[color];
            for (Index i = 0; i < table.size(); ++i) {
                const JointBlock& block = table.joints.block_of(i);
                const Index at = i % block_width;
                const float effort = absolute(table.impulses.block_of(i).angular.motor[at]);
                visit(block.slot_a[at], block.slot_b[at],
                      block.angular.speed[at] != 0 && effort < 0.99f * substep * block.angular.max_force[at]);
            }
        }
    }

private:
    struct Place {
        Index table = no_index, lane = 0;
    };

    [[nodiscard]] JointBlock& block_of(Place place) { return tables[place.table].joints.block_of(place.lane); }
    void transfer(Movers& movers, Index joint, Index table, float impulse_scale);

    Array<Place> places_;  ///< By joint.
    Index awake_count_ = 0;
};

}  // namespace rigid::inline v1::detail
