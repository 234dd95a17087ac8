#pragma once

#include <rigid/engine/joints/blocks.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/engine/model/colors.hpp>

#include <bit>

namespace rigid::inline v1::detail {

/// The joints of one type and colour.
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
    float motor_force = 0, motor_torque = 0;
    float along = 0;  ///< The coordinate of a Line.
};

/// The lanes of the joints that are in force: they and both bodies are enabled, and one body is dynamic.
class Joints {
public:
    static constexpr Index parked = color_count * joint_type_count;  ///< The table of all that sleep.

    struct Place {
        Index table = no_index, lane = 0;
    };
    static constexpr Index color_of(Index table) { return table / joint_type_count; }
    static constexpr Index table_of(Index color, JointType type) {
        return color * joint_type_count + static_cast<Index>(type);
    }
    static constexpr JointType joint_type_of(Index table) { return static_cast<JointType>(table % joint_type_count); }

    explicit Joints(Memory* memory);

    Array<JointTable> tables;
    float substep = 0;               ///< The time that awake impulses are for. Parked ones are for one second.
    bool changed = false;            ///< Which rigid ones are awake, or what their bodies weigh; for the Forest.
    std::uint64_t awake_digest = 0;  ///< Of those rigid ones. It tells whether a restore may keep the Forest.

    [[nodiscard]] static bool applies(const ObjectStore& objects, Index joint);  ///< Whether it should be in force.
    [[nodiscard]] bool in_force(Index joint) const {
        return joint < places_.size() && places_[joint].table != no_index;
    }
    [[nodiscard]] Place place(Index joint) const { return places_[joint]; }
    [[nodiscard]] JointLoad load(Index joint) const;
    /// During a step: whether it bears a load, and had none to start from.
    [[nodiscard]] bool is_newly_loaded(Index joint) const;

    /// Does nothing unless the joint is in force. It starts parked.
    void add(const ObjectStore& objects, const BodyArrays& bodies, Index joint);
    /// As add() and then wake(). Neither body may be asleep.
    void add_awake(const ObjectStore& objects, BodyArrays& bodies, Index joint);
    void remove(BodyArrays& bodies, Index joint);
    /// After a change to its settings, or to where a body's centre of mass or a static body lies.
    void refresh(const ObjectStore& objects, const BodyArrays& bodies, Index joint);

    // For when one of its dynamic bodies wakes or falls asleep; the other always goes along.
    void wake(const ObjectStore& objects, BodyArrays& bodies, Index joint);
    void rest(BodyArrays& bodies, Index joint);
    /// Tells a moving body's joints that it now has this slot.
    void renumber(const ObjectStore& objects, const BodyArrays& bodies, Index slot);

    /// Visits the index of each awake table that holds anything, in the order in which they are solved.
    template <class Visit>
    void for_each_table(Visit visit) const {
        for (Index word = 0; word < used_.size(); ++word) {
            for (std::uint64_t left = used_[word]; left != 0; left &= left - 1)
                visit(64 * word + static_cast<Index>(std::countr_zero(left)));
        }
    }

    /// visit(slot_a, slot_b, running), where running means that a motor turns, however slowly, and has not stalled.
    template <class Visit>
    void for_each_awake(Visit visit) const {
        for_each_table([&](Index index) {
            const JointTable& table = tables[index];
            for (Index i = 0; i < table.size(); ++i) {
                const JointBlock& block = table.joints.block_of(i);
                const JointImpulseBlock& impulses = table.impulses.block_of(i);
                const Index at = i % block_width;
                const auto runs = [&](const AxisSettingLanes& axis, const AxisImpulses& effort) {
                    return axis.speed[at] != 0 && absolute(effort.motor[at]) < 0.99f * substep * axis.max_force[at];
                };
                visit(block.slot_a[at], block.slot_b[at],
                      runs(block.angular, impulses.angular) ||
                          (layout_of(joint_type_of(index)) != Layout::Point && runs(block.linear, impulses.linear)));
            }
        });
    }

    /// As add(), into the next lane of a colour, where color_count is for those that sleep. False if it may not be
    /// there, or is in force already.
    [[nodiscard]] bool try_add(const ObjectStore& objects, BodyArrays& bodies, Index joint, Index color);

    /// Lists what a snapshot holds.
    template <class Self, class Archive>
    static void transfer(Self& self, Archive& archive) {
        archive.value(self.substep);
        archive.value(self.awake_digest);
        archive.array(self.places_);
        archive.value(self.used_);
        if constexpr (!std::is_const_v<Self>) {
            if (!self.places_.empty()) self.make_tables();
            for (JointTable& table : self.tables) {
                const auto index = static_cast<Index>(&table - self.tables.data());
                if (index < parked ? (self.used_[index / 64] >> index % 64 & 1) != 0 : !self.places_.empty()) continue;
                table.joints.resize(0);
                table.impulses.resize(0);
            }
        }
        const auto transfer_table = [&](Index table) {
            archive.lanes(self.tables[table].joints);
            archive.lanes(self.tables[table].impulses);
        };
        self.for_each_table(transfer_table);
        if (!self.places_.empty()) transfer_table(parked);
    }

private:
    void make_tables();  ///< They are many, and most worlds have no joints.
    [[nodiscard]] JointBlock& block_of(Place place) { return tables[place.table].joints.block_of(place.lane); }
    void enter(const ObjectStore& objects, const BodyArrays& bodies, Index joint, Index table);
    /// For a joint that wakes.
    [[nodiscard]] static Index take_table(const ObjectStore& objects, BodyArrays& bodies, Index joint);
    void note_arrival(Index joint, Index table);
    void note_move(Index joint, Index table);  ///< Into it or out of it.
    void leave(BodyArrays& bodies, Index joint);
    void move_to(BodyArrays& bodies, Index joint, Index table, float impulse_scale);

    Array<Place> places_;  ///< By joint.
    std::array<std::uint64_t, (parked + 63) / 64> used_{};
};

}  // namespace rigid::inline v1::detail
