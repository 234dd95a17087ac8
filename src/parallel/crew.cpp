#include "parallel/crew.hpp"

#include "parallel/board.hpp"
#include "parallel/thread_pool.hpp"

namespace rigid::inline v1::detail {

Crew::Crew() = default;

Crew::~Crew() {
    if (board_) board_->close();
}

void Crew::configure(Index threads, Scheduler* scheduler) {
    if (scheduler == nullptr && threads > 1) threads = ThreadPool::useful_threads(threads);
    auto board = threads > 1 ? std::make_shared<Board>(threads - 1) : nullptr;
    auto pool = threads > 1 && scheduler == nullptr ? std::make_unique<ThreadPool>(threads - 1) : nullptr;
    if (board_) board_->close();
    board_ = std::move(board);
    pool_ = std::move(pool);
    scheduler_ = pool_ ? pool_.get() : scheduler;
    threads_ = threads;
}

Crew::Shift::Shift(Crew& crew, Index most_threads) : crew_(crew) {
    crew.size_ = std::clamp<Index>(most_threads, 1, crew.threads_);
    if (crew.size_ == 1) return;
    crew.calls_left_ = 16 * crew.size_;  // A scheduler that waits for its jobs would otherwise cost dearly.
    crew.board_->open();
}

Crew::Shift::~Shift() {
    // Our own threads may linger, in case another step follows at once. The game's have other work.
    if (crew_.size_ > 1 && !crew_.pool_) crew_.board_->close();
    crew_.size_ = 1;
}

void Crew::run_task(const Task& task, Index parts) {
    for (; calls_left_ > 0 && board_->book_call(parts - 1); --calls_left_) scheduler_->submit(Board::job_for(board_));
    board_->run(task, parts);
}

}  // namespace rigid::inline v1::detail
