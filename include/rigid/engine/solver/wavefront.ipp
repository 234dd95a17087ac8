#include <rigid/engine/model/colors.hpp>
#include <rigid/engine/solver/wavefront.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

// All in slots. Each pass lags by about as many as its stretches span, and the cache must hold the sum of the lags.
constexpr Index slots_per_round = 4096;  ///< For each thread.
constexpr Index joined_span = 256;       ///< Blocks are joined into a stretch up to this.
constexpr Index split_span = 512;        ///< A block that spans more is split, down to single lanes.
constexpr Index hopeless_span = 8192;    ///< The passes could not stay together behind such a stretch.
constexpr Index slots_per_stretch = 4;   ///< With more stretches, narrow kernels cost more than the cache saves.

Wavefront::Slots spanning(Wavefront::Slots a, Wavefront::Slots b) {
    return {minimum(a.begin, b.begin), maximum(a.end, b.end)};
}

Index span_of(Wavefront::Slots slots) { return slots.end - minimum(slots.begin, slots.end); }

/// Slot 0 never changes, and so holds nothing back.
template <class Block>
Wavefront::Slots slots_in(const Block& block, Index first_lane, Index end_lane) {
    Index lowest = no_index, highest = 0;
    for (Index lane = first_lane; lane < end_lane; ++lane) {
        lowest = minimum(lowest, minimum(block.slot_a[lane] - 1, block.slot_b[lane] - 1));
        highest = maximum(highest, maximum(block.slot_a[lane], block.slot_b[lane]));
    }
    return {highest == 0 ? no_index : lowest + 1, highest + 1};
}

template <class Block>
Wavefront::Slots slots_of_all(const Block* blocks, Index size) {
    Wavefront::Slots slots;
    for (Index block = 0; block < blocks_for(size); ++block)
        slots = spanning(slots, slots_in(blocks[block], 0, block_width));
    return slots;
}

}  // namespace

Wavefront::Slots Wavefront::covering(Slots slots, const JointRun& joints) {
    return spanning(slots, slots_of_all(joints.rows, joints.size));
}

void Wavefront::plan(std::span<const ContactRun> colors, Slots jointed, Index awake_end, Index threads) {
    awake_end_ = awake_end;
    stretches_.clear();
    track_ends_.clear();
    for (const ContactRun& run : colors) {
        add_color(run);
        if (!end_track()) return;
    }
    if (span_of(jointed) > 0) stretches_.push_back({.slots = jointed});
    if (!end_track()) return;

    cursors_.clear();
    round_slots_ = slots_per_round * threads;
    front_ = 0;
    begin_round();
    active_ = true;
}

// A stretch has no spare lanes: they write to slot 0, which another thread may be reading.
template <Index Width>
void Wavefront::add_lanes(const ContactMassBlock& block, Index begin, Index size) {
    const Index end = begin + Width;
    const Slots slots = slots_in(block, begin % block_width, begin % block_width + Width);
    if constexpr (Width > 1) {
        if (end > size || span_of(slots) > split_span) {
            for (Index part = begin; part < minimum(end, size); part += Width / 4)
                add_lanes<Width / 4>(block, part, size);
            return;
        }
    }
    if constexpr (Width == block_width) {
        const Stretch last = begin > 0 ? stretches_.back() : Stretch{};
        if (const Slots both = spanning(last.slots, slots);
            last.end - last.begin >= Width && span_of(both) <= joined_span) {
            stretches_.back() = {last.begin, end, both};
            return;
        }
    }
    stretches_.push_back({begin, end, slots});
}

void Wavefront::add_color(const ContactRun& run) {
    if (run.color == overflow_color) return stretches_.push_back({0, run.size, slots_of_all(run.masses, run.size)});
    constexpr Index ahead = 8;
    for (Index block = 0; block < blocks_for(run.size) && stretches_.size() <= awake_end_ / slots_per_stretch;
         ++block) {
        const ContactMassBlock& soon = run.masses[minimum(block + ahead, blocks_for(run.size) - 1)];
        prefetch(soon.slot_a);
        prefetch(soon.slot_b);
        add_lanes<block_width>(run.masses[block], block * block_width, run.size);
    }
}

bool Wavefront::end_track() {
    const auto first = stretches_.begin() + (track_ends_.empty() ? 0 : track_ends_.back());
    if (stretches_.size() > awake_end_ / slots_per_stretch ||
        std::any_of(first, stretches_.end(), [](const Stretch& one) { return span_of(one.slots) > hopeless_span; }))
        return false;
    std::sort(first, stretches_.end(),
              [](const Stretch& a, const Stretch& b) { return a.slots.begin < b.slots.begin; });
    track_ends_.push_back(count(stretches_));
    return true;
}

bool Wavefront::next_round() {
    active_ = front_ < awake_end_;
    begin_round();
    return active_;
}

void Wavefront::begin_round() {
    front_ += round_slots_;
    ready_ = front_ < awake_end_ ? front_ : no_index;
    pass_ = 0;
}

Index& Wavefront::next_cursor() {
    if (pass_ == cursors_.size()) cursors_.push_back(0);
    return cursors_[pass_++];
}

Wavefront::Slots Wavefront::take_bodies() {
    const Index end = minimum(ready_, awake_end_);
    return {std::exchange(next_cursor(), end), end};
}

std::span<const Wavefront::Stretch> Wavefront::take_contacts(Index track) {
    Index& taken = next_cursor();
    const Index first = taken + (track == 0 ? 0 : track_ends_[track - 1]);
    Index next = first;
    while (next < track_ends_[track] && stretches_[next].slots.end <= ready_) ++next;
    if (next < track_ends_[track]) ready_ = minimum(ready_, stretches_[next].slots.begin);
    taken += next - first;
    return std::span{stretches_}.subspan(first, next - first);
}

}  // namespace rigid::inline v1::detail
