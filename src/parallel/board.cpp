#include "parallel/board.hpp"

#include "support/float_mode.hpp"

#include <chrono>
#include <utility>

namespace rigid::inline v1::detail {
namespace {

/// Long enough to bridge the serial parts of most steps; waking a thread takes about a fifth of it.
constexpr std::chrono::microseconds helper_patience{300};

/// Spins briefly, then lets others have the core, in case the thread that is awaited needs it.
class Backoff {
public:
    /// Returns whether it has come to yielding.
    bool wait() {
        if (spins_ == most_spins) {
            std::this_thread::yield();
            return true;
        }
        ++spins_;
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
        _mm_pause();
#elif defined(__aarch64__)
        asm volatile("isb");
#endif
        return false;
    }

private:
    static constexpr int most_spins = 500;
    int spins_ = 0;
};

std::exception_ptr attempt(const Task& task, Index part) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        task.run(part);
    } catch (...) {
        return std::current_exception();
    }
#else
    task.run(part);
#endif
    return nullptr;
}

}  // namespace

Scheduler::Job Board::job_for(std::shared_ptr<Board> board) {
    Scheduler::Job job;
    job.board_ = std::move(board);
    return job;
}

void Board::open() {
    stepper_ = std::this_thread::get_id();
    called_ = 0;  // A scheduler may have dropped the last calls.
    open_ = true;
}

void Board::close() { open_ = false; }

bool Board::book_call(Index wanted) {
    if (seated_ + called_ >= wanted) return false;
    ++called_;
    return true;
}

void Board::run(const Task& task, Index parts) {
    for (Index part = 1; part < parts; ++part) {
        seats_[part - 1].task = &task;
        seats_[part - 1].phase.store(Phase::Posted, std::memory_order_release);
    }
    std::exception_ptr thrown = attempt(task, 0);
    for (Index part = parts; --part > 0;) try_part(seats_[part - 1], part);
    for (Index part = 1; part < parts; ++part) {
        Seat& seat = seats_[part - 1];
        for (Backoff backoff; seat.phase.load(std::memory_order_acquire) != Phase::Idle;) backoff.wait();
        if (seat.thrown) thrown = std::exchange(seat.thrown, nullptr);
    }
    if (thrown) std::rethrow_exception(thrown);
}

bool Board::try_part(Seat& seat, Index part) noexcept {
    Phase posted = Phase::Posted;
    if (seat.phase.load(std::memory_order_relaxed) != posted ||
        !seat.phase.compare_exchange_strong(posted, Phase::Running, std::memory_order_acquire)) {
        return false;
    }
    seat.thrown = attempt(*seat.task, part);
    seat.phase.store(Phase::Idle, std::memory_order_release);
    return true;
}

void Board::help() noexcept {
    if (!open_ || stepper_.load() == std::this_thread::get_id()) return;
    Index seat = 0;
    while (seat < seats_.size() && seats_[seat].occupied.exchange(true)) ++seat;
    if (seat < seats_.size()) ++seated_;
    for (Index called = called_; called > 0 && !called_.compare_exchange_weak(called, called - 1);) {
    }
    if (seat == seats_.size()) return;

    serve(seats_[seat], seat + 1);
    seats_[seat].occupied = false;
    --seated_;
}

void Board::serve(Seat& seat, Index part) const noexcept {
    using Clock = std::chrono::steady_clock;
    const IeeeScope ieee;
    Backoff backoff;
    Clock::time_point idle_since{};
    while (open_.load(std::memory_order_relaxed)) {
        if (try_part(seat, part)) {
            backoff = {};
            idle_since = {};
        } else if (backoff.wait()) {
            if (idle_since == Clock::time_point{}) idle_since = Clock::now();
            if (Clock::now() - idle_since > helper_patience) return;
        }
    }
}

}  // namespace rigid::inline v1::detail

void rigid::Scheduler::Job::operator()() const noexcept {
    if (board_) board_->help();
}
