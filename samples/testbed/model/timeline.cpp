#include "testbed/model/timeline.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace rigid::testbed {

void Timeline::start(Runs runs) {
    moments_.clear();
    spare_ = {};
    cursor_ = bytes_ = 0;
    save(runs, moments_.emplace_back());
}

void Timeline::drop_future(Runs runs) {
    while (size() > cursor_ + 1) drop(size() - 1);
    for (const auto& run : runs) run->edits().forget_undone();
}

void Timeline::extend(Runs runs) {
    drop_future(runs);
    spare_.tick = moments_.back().tick + 1;
    save(runs, moments_.emplace_back(std::exchange(spare_, {})));
    while (size() > 2 && (bytes_ > budget.bytes || size() > budget.moments)) drop(least_missed());
    cursor_ = size() - 1;
}

void Timeline::seek(Runs runs, std::size_t index) {
    if (index == cursor_ || index >= size()) return;
    if (cursor_ + 1 == size()) save(runs, moments_.back());  // With the edits since the last step.
    cursor_ = index;
    for (std::size_t side = 0; side < runs.size(); ++side) runs[side]->restore(moments_[index].sides[side]);
}

std::size_t Timeline::nearest(int step, std::size_t side) const {
    const auto gap = [&](const Moment& moment) { return std::abs(moment.sides.at(side).steps - step); };
    return std::ranges::min_element(moments_, {}, gap) - moments_.begin();
}

void Timeline::save(Runs runs, Moment& moment) {
    bytes_ -= std::exchange(moment.bytes, 0);
    moment.sides.resize(runs.size());
    for (std::size_t side = 0; side < runs.size(); ++side) {
        runs[side]->save(moment.sides[side]);
        moment.bytes += moment.sides[side].world.size();
    }
    bytes_ += moment.bytes;
}

void Timeline::drop(std::size_t index) {
    spare_ = std::move(moments_[index]);
    bytes_ -= std::exchange(spare_.bytes, 0);
    moments_.erase(moments_.begin() + static_cast<std::ptrdiff_t>(index));
}

/// The one that leaves the smallest gap for its age.
std::size_t Timeline::least_missed() const {
    const auto loss = [&](std::size_t i) {
        return static_cast<double>(moments_[i + 1].tick - moments_[i - 1].tick) /
               static_cast<double>(moments_.back().tick - moments_[i].tick);
    };
    std::size_t best = 1;
    for (std::size_t i = 2; i + 1 < size(); ++i) {
        if (loss(i) < loss(best)) best = i;
    }
    return best;
}

}  // namespace rigid::testbed
