#pragma once

#include <memory>

namespace rigid::inline v1 {

namespace detail {
class JobQueue;
}

/// Lets a world's steps run on the game's own job system, instead of on threads of the world's own.
///
/// A step never waits for a job to start: the stepping thread does whatever no job has taken. So jobs may run late, one
/// after another, on the spot inside submit(), after the world has gone, or never. The results are the same.
class Scheduler {
public:
    /// Copying one does not allocate.
    class Job {
    public:
        /// Helps with the step under way, until that ends or has nothing to share for a moment.
        void operator()() const noexcept;

    private:
        friend class detail::JobQueue;
        std::shared_ptr<detail::JobQueue> queue_;
    };

    virtual ~Scheduler() = default;

    /// Should have another thread call a copy of the job, soon. It is called on the stepping thread, whenever the step
    /// has work for more than the jobs that are running.
    virtual void submit(const Job& job) noexcept = 0;

protected:
    Scheduler() = default;
    Scheduler(const Scheduler&) = default;
    Scheduler(Scheduler&&) = default;
    Scheduler& operator=(const Scheduler&) = default;
    Scheduler& operator=(Scheduler&&) = default;
};

}  // namespace rigid::inline v1
