#include <rigid/engine/parallel/executor.hpp>
#include <rigid/engine/parallel/job_queue.hpp>
#include <rigid/engine/parallel/thread_pool.hpp>

namespace rigid::inline v1::detail {

Executor::Executor() = default;

Executor::~Executor() {
    if (queue_) queue_->close();
}

void Executor::configure(Index threads, Scheduler* scheduler) {
    if (scheduler == nullptr && threads > 1) threads = ThreadPool::useful_threads(threads);
    auto queue = threads > 1 ? std::make_shared<JobQueue>(threads - 1) : nullptr;
    auto pool = threads > 1 && scheduler == nullptr ? std::make_unique<ThreadPool>(threads - 1) : nullptr;
    if (queue_) queue_->close();
    queue_ = std::move(queue);
    pool_ = std::move(pool);
    scheduler_ = pool_ ? pool_.get() : scheduler;
    threads_ = threads;
}

Executor::ParallelScope::ParallelScope(Executor& executor, Index most_threads) : executor_(executor) {
    executor.size_ = std::clamp<Index>(most_threads, 1, executor.threads_);
    if (executor.size_ == 1) return;
    executor.calls_left_ = 16 * executor.size_;  // A scheduler that waits for its jobs would otherwise cost dearly.
    executor.queue_->open();
}

Executor::ParallelScope::~ParallelScope() {
    // Our own threads may linger, in case another step follows at once. The game's have other work.
    if (executor_.size_ > 1 && !executor_.pool_) executor_.queue_->close();
    executor_.size_ = 1;
}

void Executor::run_task(const Task& task, Index parts) {
    for (; calls_left_ > 0 && queue_->book_call(parts - 1); --calls_left_)
        scheduler_->submit(JobQueue::job_for(queue_));
    queue_->run(task, parts);
}

}  // namespace rigid::inline v1::detail
