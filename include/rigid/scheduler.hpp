#pragma once

#include <functional>

namespace rigid::inline v1 {

/// Lets a world's steps run on the game's own job system, instead of on threads of the world's own.
///
/// A step never waits for a job to start: the stepping thread does whatever no job has taken. So jobs may run late, one
/// after another, on the spot inside submit(), after the world has gone, or never. Results are the same.
class Scheduler {
public:
    /// Helps with the step under way, if there is one, and returns when that ends. It does not throw.
    using Job = std::function<void()>;

    virtual ~Scheduler() = default;

    /// Called on the stepping thread, up to `threads - 1` times in a step. `job` lasts only for the call: copy it.
    virtual void submit(const Job& job) = 0;

protected:
    Scheduler() = default;
    Scheduler(const Scheduler&) = default;
    Scheduler(Scheduler&&) = default;
    Scheduler& operator=(const Scheduler&) = default;
    Scheduler& operator=(Scheduler&&) = default;
};

}  // namespace rigid::inline v1
