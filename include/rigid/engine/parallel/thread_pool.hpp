#pragma once

#include <rigid/detail/immovable.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/scheduler.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace rigid::inline v1::detail {

/// A world's own threads. Each starts when it is first needed, and sleeps while it has no job.
class ThreadPool final : public Scheduler, Immovable {
public:
    explicit ThreadPool(Index most_threads) : most_threads_(most_threads) {}
    ~ThreadPool() override;

    /// How many threads can run at once here. More would only take turns, and hold each other up.
    [[nodiscard]] static Index useful_threads(Index wanted);

    void submit(const Job& job) noexcept override;

private:
    void add_thread() noexcept;
    void work();

    std::mutex mutex_;
    std::condition_variable wake_;
    Job job_;  ///< All of a world's jobs are alike.
    Index waiting_jobs_ = 0, idle_threads_ = 0;
    bool stopping_ = false;
    Index most_threads_;
    std::vector<std::thread> threads_;
};

}  // namespace rigid::inline v1::detail
