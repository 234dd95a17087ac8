// The passes of a step over a world that is larger than the cache.
//
// One after the other, each pass would read all contacts from memory again. Instead they go through the slots together,
// in rounds, each a little behind the one before it. A pass takes a constraint only once every earlier pass is done
// with both its bodies, so the result has the same bits. Stencil codes call this time skewing.
#pragma once

#include <rigid/engine/solver/tasks.hpp>

#include <span>

namespace rigid::inline v1::detail {

class Wavefront {
public:
    struct Slots {
        Index begin = no_index, end = 0;
    };
    /// Lanes that are solved in one go, and the slots among which their bodies are.
    struct Stretch {
        Index begin = 0, end = 0;
        Slots slots{};
    };

    explicit Wavefront(Memory* memory) : stretches_(memory), track_ends_(memory), cursors_(memory) {}

    /// Whether plan() found it worthwhile. Until then, and otherwise, there is one round of whole passes.
    [[nodiscard]] bool active() const { return active_; }

    /// Those, and the slots of these joints.
    [[nodiscard]] static Slots covering(Slots slots, const JointRun& joints);

    /// Once the constraints have been prepared. Each colour gets a track, and all joints share the one after those.
    void plan(std::span<const ContactRun> colors, Slots jointed, Index awake_end, Index threads);
    /// For a step that was cut short.
    void cancel() { active_ = false; }
    /// False after the last.
    [[nodiscard]] bool next_round();

    // A round calls one of these for each pass, always in the same order, and must solve what it gets. It may stop
    // early.
    [[nodiscard]] Slots take_bodies();
    [[nodiscard]] std::span<const Stretch> take_contacts(Index track);
    [[nodiscard]] bool take_joints() { return !take_contacts(count(track_ends_) - 1).empty(); }

private:
    void add_color(const ContactRun& run);
    template <Index Width>
    void add_lanes(const ContactMassBlock& block, Index begin, Index size);
    void begin_round();
    [[nodiscard]] bool end_track();
    Index& next_cursor();

    Array<Stretch> stretches_;  ///< By track, and then by first slot.
    Array<Index> track_ends_;
    Array<Index> cursors_;  ///< By pass: the stretches or slots that it has taken.
    Index awake_end_ = 0, round_slots_ = 0;
    Index front_ = 0;  ///< Where the first pass stops in this round.
    Index ready_ = 0;  ///< The passes of this round so far are done with the slots below this.
    Index pass_ = 0;
    bool active_ = false;
};

}  // namespace rigid::inline v1::detail
