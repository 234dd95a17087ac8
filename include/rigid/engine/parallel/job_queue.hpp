// Where the stepping thread posts the parts of a stage, and workers take them.
//
// Each part has a slot, and a worker watches one slot only, so it gets the same share of every stage and finds that in
// its cache. The stepping thread takes back any part that has not been started, so it waits only for work under way.
#pragma once

#include <rigid/engine/parallel/executor.hpp>
#include <rigid/scheduler.hpp>

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace rigid::inline v1::detail {

/// It lives on the default heap, since a job may outlive the world.
class JobQueue {
public:
    explicit JobQueue(Index workers) : slots_(workers) {}

    [[nodiscard]] static Scheduler::Job job_for(std::shared_ptr<JobQueue> queue);

    // For the stepping thread.
    void open();
    void close();  ///< Sends the workers away at once.
    /// Books a call for one more worker, unless that many are here or on their way.
    [[nodiscard]] bool book_call(Index wanted);
    /// Runs part 0 here, and returns when all are done. Passes on an exception from any.
    void run(const Task& task, Index parts);

    void help() noexcept;

private:
    enum class Phase : std::uint8_t { Idle, Posted, Running };

    struct alignas(unshared_alignment) WorkerSlot {
        std::atomic<Phase> phase = Phase::Idle;
        std::atomic<bool> occupied = false;
        const Task* task = nullptr;
        std::exception_ptr thrown;
    };

    static bool try_part(WorkerSlot& slot, Index part) noexcept;
    void serve(WorkerSlot& slot, Index part) const noexcept;

    std::vector<WorkerSlot> slots_;  ///< For parts 1 and up.
    std::atomic<std::thread::id> stepper_{};
    std::atomic<bool> open_ = false;
    std::atomic<Index> workers_ = 0, called_ = 0;
};

}  // namespace rigid::inline v1::detail
