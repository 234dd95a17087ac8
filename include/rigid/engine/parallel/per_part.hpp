// Storage for the parts of a stage.
#pragma once

#include <rigid/engine/parallel/executor.hpp>

#include <mutex>

namespace rigid::inline v1::detail {

/// Lets arrays grow on any thread, although the game's resource need not be safe from several at once.
class LockedMemory final : public Memory {
public:
    explicit LockedMemory(Memory* upstream) : upstream_(upstream) {}

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock{mutex_};
        return upstream_->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock{mutex_};
        upstream_->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    Memory* upstream_;
    std::mutex mutex_;
};

/// A T for each part, made from the memory resource, on cache lines of its own.
template <class T>
class PerPart {
public:
    explicit PerPart(Memory* memory) : items_(memory) {}

    void reserve(const Executor& executor) {
        while (items_.size() < executor.size()) items_.push_back({T{items_.get_allocator().resource()}});
    }
    [[nodiscard]] Index size() const { return count(items_); }
    [[nodiscard]] T& operator[](Index part) { return items_[part].item; }

private:
    struct alignas(unshared_alignment) Padded {
        T item;
    };
    Array<Padded> items_;
};

/// A list that all parts of a stage add to. After Executor::split it has the order that one thread would have given it.
template <class T>
class JoinedList {
public:
    explicit JoinedList(Memory* memory) : items(memory), later_(memory) {}

    Array<T> items;

    [[nodiscard]] std::size_t size() const { return items.size(); }
    void prepare(const Executor& executor) {
        if (executor.size() > 1) later_.reserve(executor);
    }
    void reset(const Executor& executor) {
        join();  // An exception may have cut the last stage short.
        items.clear();
        prepare(executor);
    }
    [[nodiscard]] Array<T>& of(Index part) { return part == 0 ? items : later_[part].items; }
    void join() {
        for (Index part = 1; part < later_.size(); ++part) {
            Array<T>& more = later_[part].items;
            if (more.empty()) continue;
            items.insert(items.end(), more.begin(), more.end());
            more.clear();
        }
    }

private:
    struct List {
        Memory* memory;
        Array<T> items{memory};
    };
    PerPart<List> later_;
};

}  // namespace rigid::inline v1::detail
