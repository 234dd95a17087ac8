#pragma once

#include <rigid/engine/contacts/touches.hpp>
#include <rigid/engine/solver/tasks.hpp>
#include <rigid/events.hpp>

#include <span>

namespace rigid::inline v1::detail {

/// Who took part in a touch.
struct Parties {
    std::array<BodyId, 2> body{};
    std::array<ColliderId, 2> collider{};
    std::array<std::uint64_t, 2> body_data{}, collider_data{};

    [[nodiscard]] RIGID_INLINE static Parties of(const ObjectStore& objects, const TouchRecord& touch) {
        const auto [a, b] = touch.collider;
        const ColliderRecord &first = objects.colliders[a], &second = objects.colliders[b];
        return {{BodyId{objects.bodies.id(first.body)}, BodyId{objects.bodies.id(second.body)}},
                {ColliderId{objects.colliders.id(a)}, ColliderId{objects.colliders.id(b)}},
                {objects.bodies[first.body].def.user_data, objects.bodies[second.body].def.user_data},
                {first.def.user_data, second.def.user_data}};
    }
};

/// Touches whose parties are looked up only when they are read, since most never are.
class TouchList {
public:
    explicit TouchList(Memory* memory) : records_(memory), parties_(memory) {}

    [[nodiscard]] Index size() const { return count(records_); }
    [[nodiscard]] const TouchRecord& operator[](Index index) const { return records_[index]; }
    [[nodiscard]] RIGID_INLINE Parties parties(const ObjectStore& objects, Index index) const {
        return index < parties_.size() ? parties_[index] : Parties::of(objects, records_[index]);
    }

    void push(const TouchRecord& touch) { records_.push_back(touch); }
    void push(const ObjectStore& objects, const TouchRecord& touch, const Parties& parties);
    /// Moves to the end of this list those of the other for which keep(record, parties) holds, which may change the
    /// record. It empties the other.
    template <class Keep>
    void take_from(TouchList& other, const ObjectStore& objects, const Keep& keep) {
        if (other.size() == 0) return;
        other.freeze(objects);
        Index kept = 0;
        for (Index i = 0; i < other.size(); ++i) {
            if (!keep(other.records_[i], other.parties_[i])) continue;
            other.records_[kept] = other.records_[i];
            other.parties_[kept++] = other.parties_[i];
        }
        other.records_.resize(kept);
        other.parties_.resize(kept);
        if (size() == 0 && kept > records_.capacity()) {  // Fresh memory is slow.
            records_.swap(other.records_);
            parties_.swap(other.parties_);
        }
        for (Index i = 0; i < other.size(); ++i) push(objects, other.records_[i], other.parties_[i]);
        other.clear();
    }
    /// Looks them all up. This must come before a collider is removed or user data change.
    void freeze(const ObjectStore& objects) {
        while (parties_.size() < records_.size()) parties_.push_back(Parties::of(objects, records_[parties_.size()]));
    }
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

/// One T for each kind of event that is about a body.
template <class T>
struct PerBodyEvent : std::array<T, body_event_kinds.size()> {
    [[nodiscard]] T& operator[](EventKind kind) { return this->data()[offset_of(kind)]; }
    [[nodiscard]] const T& operator[](EventKind kind) const { return this->data()[offset_of(kind)]; }

private:
    static std::size_t offset_of(EventKind kind) {
        return static_cast<std::size_t>(kind) - static_cast<std::size_t>(body_event_kinds.front());
    }
};

template <std::size_t... Each>
[[nodiscard]] PerBodyEvent<Array<BodyId>> empty_body_lists(Memory* memory, std::index_sequence<Each...> /*kinds*/) {
    return {{{(static_cast<void>(Each), Array<BodyId>{memory})...}}};
}

/// What the steps of the last call did.
struct EventLog {
    Memory* memory;
    TouchList begun{memory}, ended{memory}, hits{memory};
    Array<BrokenJoint> broken{memory};
    PerBodyEvent<Array<BodyId>> bodies = empty_body_lists(memory, std::make_index_sequence<body_event_kinds.size()>{});

    /// Where the last step's events start in each list.
    struct Marks {
        Index begun = 0, ended = 0, hits = 0, broken = 0;
        PerBodyEvent<Index> bodies{};
        Index passed = 0;  ///< The ends from here on are of touches that also began in that step.
    } last_step{};

    // Waiting for the next step.
    TouchList parted{memory};  ///< By an edit. If the same two colliders touch again by then, they never did part.
    Array<BodyId> teleported{memory};

    TouchList passed{memory};  ///< A copy of the last step's passes, which outlasts a call that runs none.
    TouchList kept{memory};    ///< Touches as the last step left them, set aside by the edits that changed them.

    // Scratch space.
    Array<TouchRecord> scratch{memory};
    Array<std::array<Index, 2>> touching_widely{memory};  ///< Colliders that are owed an end, sorted.

    void clear();  ///< But for what is waiting.
    void begin_step();
    void freeze(const ObjectStore& objects);
};

/// Turns what happened to pairs of pieces into events about pairs of colliders.
struct Reporter {
    EventLog& log;
    const ObjectStore& objects;
    const BodyArrays& bodies;
    Contacts& contacts;
    std::uint64_t step;

    /// Before the begins, so that a touch which only went from one piece to the next is neither.
    void report_ends(std::span<const TouchRecord> ended) const;
    void report_begins(std::span<const Index> pairs) const;
    void report_hits(std::span<const Impact> impacts) const;
    void report_hit(const TouchRecord& hit) const { log.hits.push(stamped(hit)); }
    /// A pair that met during the step. Unless it has `left` again, the next step will look at it.
    void report_pass(Index pair, const TouchRecord& met, bool left) const;
    void report_moved() const;
    /// Whether two colliders are owed an end.
    [[nodiscard]] bool is_reported(std::array<Index, 2> colliders) const { return faces_of(colliders).reported; }

private:
    struct Faces {
        Index count = 0;
        bool reported = false;  ///< Any of them.
    };

    [[nodiscard]] Faces faces_of(std::array<Index, 2> colliders) const;
    [[nodiscard]] TouchReader reader() const { return {objects, bodies, contacts}; }
    [[nodiscard]] bool is_first_face(const Pair& pair) const;
    [[nodiscard]] bool hand_over(const TouchRecord& ended) const;
    [[nodiscard]] TouchRecord stamped(TouchRecord touch) const;
};

}  // namespace rigid::inline v1::detail
