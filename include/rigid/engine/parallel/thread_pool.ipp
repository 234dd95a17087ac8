#include <rigid/engine/parallel/thread_pool.hpp>

#include <algorithm>

#if defined(__linux__) && !defined(__ANDROID__)
#include <sched.h>
#endif

namespace rigid::inline v1::detail {

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

Index ThreadPool::useful_threads(Index wanted) {
    Index cores = std::thread::hardware_concurrency();
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    cores = 1;
#elif defined(__linux__) && !defined(__ANDROID__)
    cpu_set_t allowed{};
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = static_cast<Index>(CPU_COUNT(&allowed));
#endif
    return cores == 0 ? wanted : std::min(wanted, cores);
}

void ThreadPool::submit(const Job& job) noexcept {
    {
        const std::scoped_lock lock{mutex_};
        job_ = job;
        waiting_jobs_ = std::min(waiting_jobs_ + 1, most_threads_);
        if (waiting_jobs_ > idle_threads_ && threads_.size() < most_threads_) add_thread();
    }
    wake_.notify_one();
}

void ThreadPool::add_thread() noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        threads_.emplace_back([this] { work(); });
    } catch (const std::exception&) {
        most_threads_ = count(threads_);  // The step goes on with those that there are.
    }
#else
    threads_.emplace_back([this] { work(); });
#endif
}

void ThreadPool::work() {
    std::unique_lock lock{mutex_};
    while (true) {
        ++idle_threads_;
        wake_.wait(lock, [this] { return stopping_ || waiting_jobs_ > 0; });
        --idle_threads_;
        if (stopping_) return;
        --waiting_jobs_;
        const Job job = job_;
        lock.unlock();
        job();
        lock.lock();
    }
}

}  // namespace rigid::inline v1::detail
