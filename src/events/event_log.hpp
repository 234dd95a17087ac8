#pragma once

#include <rigid/events.hpp>

#include "contacts/touches.hpp"
#include "solver/tasks.hpp"

#include <span>

namespace rigid::inline v1::detail {

/// Who took part in a touch.
struct Parties {
    std::array<BodyId, 2> body{};
    std::array<ColliderId, 2> collider{};
    std::array<std::uint64_t, 2> body_data{}, collider_data{};

    [[nodiscard]] static Parties of(const Catalog& catalog, const TouchRecord& touch);
};

/// Touches whose parties are looked up only when they are read, since most never are.
class TouchList {
public:
    explicit TouchList(Memory* memory) : records_(memory), parties_(memory) {}

    [[nodiscard]] Index size() const { return count(records_); }
    [[nodiscard]] const TouchRecord& operator[](Index index) const { return records_[index]; }
    [[nodiscard]] Parties parties(const Catalog& catalog, Index index) const {
        return index < parties_.size() ? parties_[index] : Parties::of(catalog, records_[index]);
    }

    void push(const TouchRecord& touch) { records_.push_back(touch); }
    void push(const Catalog& catalog, const TouchRecord& touch, const Parties& parties);
    /// Looks them all up. This must come before a collider is removed or user data change.
    void freeze(const Catalog& catalog);
    void clear() {
        records_.clear();
        parties_.clear();
    }

    template <class Self, class Archive>
    static void transfer(Self& self, Archive& archive) {
        archive.array(self.records_);
        archive.array(self.parties_);
    }

private:
    Array<TouchRecord> records_;
    Array<Parties> parties_;  ///< Of the first records.
};

struct BrokenJoint {
    JointId joint{};
    std::array<BodyId, 2> body{};
    Vec2 point{}, force{};
    float torque = 0;
    std::string name{};
    std::uint64_t user_data = 0;
};

/// What the steps of the last call did.
struct EventLog {
    Memory* memory;
    TouchList begun{memory}, ended{memory}, hits{memory};
    Array<BrokenJoint> broken{memory};
    Array<BodyId> moved{memory}, fell_asleep{memory}, woke{memory}, out_of_range{memory};

    /// Where the last step's events start in each list.
    struct Marks {
        Index begun = 0, ended = 0, hits = 0, broken = 0, moved = 0, fell_asleep = 0, woke = 0, out_of_range = 0;
        Index passed = 0;  ///< The ends from here on are of touches that also began in that step.
    } last_step{};

    // Waiting for the next step.
    TouchList parted{memory};  ///< By an edit. If the same two colliders touch again by then, they never did part.
    Array<BodyId> teleported{memory};

    TouchList passed{memory};  ///< A copy of the last step's passes, which outlasts a call that runs none.
    TouchList kept{memory};    ///< Touches as the last step left them, set aside by the edits that changed them.
    Array<TouchRecord> scratch{memory};

    void clear();  ///< But for what is waiting.
    void begin_step();
    void freeze(const Catalog& catalog);
};

/// Turns what happened to pairs of pieces into events about pairs of colliders.
struct Reporter {
    EventLog& log;
    const Catalog& catalog;
    const Movers& movers;
    Contacts& contacts;
    std::uint64_t step;

    /// Before the begins, so that a touch which only went from one piece to the next is neither.
    void report_ends(std::span<const TouchRecord> ended) const;
    void report_begin(Index pair) const;
    void report_hits(std::span<const Impact> impacts) const;
    /// A sensor pair that met during the step. Unless it has `left` again, the next step will look at it.
    void report_pass(Index pair, const TouchRecord& met, bool left) const;
    void report_moved() const;

private:
    [[nodiscard]] TouchReader reader() const { return {catalog, movers, contacts}; }
    [[nodiscard]] bool is_reported(std::array<Index, 2> colliders) const;
    [[nodiscard]] bool hand_over(const TouchRecord& ended) const;
    [[nodiscard]] TouchRecord stamped(TouchRecord touch) const;
};

}  // namespace rigid::inline v1::detail
