// The threads of a step, as the stages see them. No result may depend on how work is divided: each part writes only
// what is its own, and lists are joined in order or sorted.
#pragma once

#include <rigid/detail/immovable.hpp>
#include <rigid/engine/support/array.hpp>

#include <algorithm>
#include <atomic>
#include <memory>

namespace rigid::inline v1 {
class Scheduler;
}

namespace rigid::inline v1::detail {

class JobQueue;
class ThreadPool;

/// Two cache lines, as processors fetch them in pairs.
inline constexpr std::size_t unshared_alignment = 128;

class Task : Immovable {
public:
    virtual void run(Index part) const = 0;

    virtual ~Task() = default;
};

/// One thread's stretch of a range.
struct Share {
    Index part = 0, begin = 0, end = 0;
};

class Executor : Immovable {
public:
    Executor();
    ~Executor();

    /// Between steps. Without a scheduler it uses threads of its own.
    void configure(Index threads, Scheduler* scheduler);

    /// Has the executor at work for as long as it lives. At other times all runs on the calling thread.
    class ParallelScope : Immovable {
    public:
        ParallelScope(Executor& executor, Index most_threads);
        ~ParallelScope();

    private:
        Executor& executor_;
    };

    [[nodiscard]] Index size() const { return size_; }
    /// `grain` is the fewest items that are worth another thread.
    [[nodiscard]] Index parts_for(Index items, Index grain) const {
        return size_ == 1 ? 1 : std::clamp<Index>(items / grain, 1, size_);
    }

    /// Calls work(Share) for even stretches of [0, items), which follow each other in the order of their parts.
    template <class Work>
    void split(Index items, Index grain, const Work& work) {
        const Index parts = parts_for(items, grain);
        if (parts == 1) return work(Share{0, 0, items});
        run(parts, [=](Index part) {
            const auto edge = [&](Index k) { return static_cast<Index>(std::uint64_t{items} * k / parts); };
            work(Share{part, edge(part), edge(part + 1)});
        });
    }

    /// For items of uneven cost: calls work(Share) for each stretch of `grain` items, on whichever thread is free.
    template <class Work>
    void deal(Index items, Index grain, const Work& work) {
        const Index parts = parts_for(items, grain);
        if (parts == 1) return work(Share{0, 0, items});
        alignas(unshared_alignment) std::atomic<Index> next = 0;
        run(parts, [&](Index part) {
            for (Index begin = 0; (begin = next.fetch_add(grain, std::memory_order_relaxed)) < items;) {
                work(Share{part, begin, std::min(begin + grain, items)});
            }
        });
    }

private:
    template <class Work>
    void run(Index parts, const Work& work) {
        struct Posted final : Task {
            explicit Posted(const Work& code) : work(code) {}
            void run(Index part) const override { work(part); }
            Work work;
        };
        run_task(Posted{work}, parts);
    }
    void run_task(const Task& task, Index parts);

    Index threads_ = 1, size_ = 1;
    Index calls_left_ = 0;
    Scheduler* scheduler_ = nullptr;
    std::shared_ptr<JobQueue> queue_;
    std::unique_ptr<ThreadPool> pool_;
};

}  // namespace rigid::inline v1::detail
