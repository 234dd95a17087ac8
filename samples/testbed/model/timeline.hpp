#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "testbed/model/run.hpp"

namespace rigid::testbed {

using Runs = std::span<const std::unique_ptr<Run>>;

/// Whichever is reached first. The first and the latest moment are kept whatever they take.
struct TimelineBudget {
    std::size_t bytes = std::size_t{256} << 20U;  ///< By Snapshot::size().
    std::size_t moments = 3600;
};

/// Moments to go back to, each of all sides at once. Past its budget it thins them out, the older the more.
class Timeline {
public:
    void start(Runs runs);   ///< Forgets all, and keeps this as the first moment.
    void extend(Runs runs);  ///< After a step. Drops the moments that lay ahead.
    void drop_future(Runs runs);
    void seek(Runs runs, std::size_t index);

    [[nodiscard]] std::size_t size() const { return moments_.size(); }
    [[nodiscard]] std::size_t cursor() const { return cursor_; }  ///< The moment that the runs are at.
    [[nodiscard]] int step_of(std::size_t index, std::size_t side) const {
        return moments_.at(index).sides.at(side).steps;
    }
    [[nodiscard]] const Run::Saved& saved(std::size_t index, std::size_t side) const {
        return moments_.at(index).sides.at(side);
    }
    [[nodiscard]] std::size_t nearest(int step, std::size_t side) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    TimelineBudget budget{};

private:
    struct Moment {
        std::vector<Run::Saved> sides{};
        std::size_t bytes = 0;
        std::int64_t tick = 0;  ///< Counts moments, also those that are gone.
    };

    void save(Runs runs, Moment& moment);
    void drop(std::size_t index);
    [[nodiscard]] std::size_t least_missed() const;

    std::vector<Moment> moments_;
    Moment spare_;  ///< The last one dropped, whose memory the next one uses.
    std::size_t cursor_ = 0, bytes_ = 0;
};

}  // namespace rigid::testbed
