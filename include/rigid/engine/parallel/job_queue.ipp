#include <rigid/engine/parallel/job_queue.hpp>
#include <rigid/engine/support/float_mode.hpp>

#include <chrono>
#include <utility>

namespace rigid::inline v1::detail {
namespace {

/// Long enough to bridge the serial parts of most steps; waking a thread takes about a fifth of it.
constexpr std::chrono::microseconds worker_idle_limit{300};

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

Scheduler::Job JobQueue::job_for(std::shared_ptr<JobQueue> queue) {
    Scheduler::Job job;
    job.queue_ = std::move(queue);
    return job;
}

void JobQueue::open() {
    stepper_ = std::this_thread::get_id();
    called_ = 0;  // A scheduler may have dropped the last calls.
    open_ = true;
}

void JobQueue::close() { open_ = false; }

bool JobQueue::book_call(Index wanted) {
    if (workers_ + called_ >= wanted) return false;
    ++called_;
    return true;
}

void JobQueue::run(const Task& task, Index parts) {
    for (Index part = 1; part < parts; ++part) {
        slots_[part - 1].task = &task;
        slots_[part - 1].phase.store(Phase::Posted, std::memory_order_release);
    }
    std::exception_ptr thrown = attempt(task, 0);
    for (Index part = parts; --part > 0;) try_part(slots_[part - 1], part);
    for (Index part = 1; part < parts; ++part) {
        WorkerSlot& slot = slots_[part - 1];
        for (Backoff backoff; slot.phase.load(std::memory_order_acquire) != Phase::Idle;) backoff.wait();
        if (slot.thrown) thrown = std::exchange(slot.thrown, nullptr);
    }
    if (thrown) std::rethrow_exception(thrown);
}

bool JobQueue::try_part(WorkerSlot& slot, Index part) noexcept {
    Phase posted = Phase::Posted;
    if (slot.phase.load(std::memory_order_relaxed) != posted ||
        !slot.phase.compare_exchange_strong(posted, Phase::Running, std::memory_order_acquire)) {
        return false;
    }
    slot.thrown = attempt(*slot.task, part);
    slot.phase.store(Phase::Idle, std::memory_order_release);
    return true;
}

void JobQueue::help() noexcept {
    if (!open_ || stepper_.load() == std::this_thread::get_id()) return;
    Index slot = 0;
    while (slot < slots_.size() && slots_[slot].occupied.exchange(true)) ++slot;
    if (slot < slots_.size()) ++workers_;
    for (Index called = called_; called > 0 && !called_.compare_exchange_weak(called, called - 1);) {
    }
    if (slot == slots_.size()) return;

    serve(slots_[slot], slot + 1);
    slots_[slot].occupied = false;
    --workers_;
}

void JobQueue::serve(WorkerSlot& slot, Index part) const noexcept {
    using Clock = std::chrono::steady_clock;
    const IeeeScope ieee;
    Backoff backoff;
    Clock::time_point idle_since{};
    while (open_.load(std::memory_order_relaxed)) {
        if (try_part(slot, part)) {
            backoff = {};
            idle_since = {};
        } else if (backoff.wait()) {
            if (idle_since == Clock::time_point{}) idle_since = Clock::now();
            if (Clock::now() - idle_since > worker_idle_limit) return;
        }
    }
}

}  // namespace rigid::inline v1::detail

void rigid::Scheduler::Job::operator()() const noexcept {
    if (queue_) queue_->help();
}
