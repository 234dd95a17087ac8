#pragma once

#include <rigid/engine/support/array.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

namespace rigid::inline v1::detail {

/// Records that only edits change, with generational ids.
///
/// They lie in pages that a copy of the pool shares until one side edits them, so a snapshot pays nothing for a large
/// static level. The pages come from the default heap, as a copy may outlive the world and its memory resource.
template <class T>
class SharedPool {
public:
    explicit SharedPool(Memory* memory) : pages_(memory) {}

    const T& operator[](Index index) const { return slot(index).record; }
    /// References from operator[] may be to a page that this replaces: take them afterwards.
    T& edit(Index index) { return own_slot(index).record; }

    Index add(T&& record) {
        const bool reused = first_free_ != no_index;
        const Index index = reused ? first_free_ : end_;
        if (index / page_size == pages_.size()) pages_.push_back(std::make_shared<Page>());
        Slot& taken = own_slot(index);
        taken.record = std::move(record);
        ++taken.generation;
        if (reused) first_free_ = taken.next_free;
        if (!reused) ++end_;
        ++size_;
        ++arrivals_;
        return index;
    }

    void remove(Index index) {
        Slot& freed = own_slot(index);
        std::destroy_at(&freed.record);
        std::construct_at(&freed.record);
        --size_;
        if (++freed.generation == 0) return;  // Worn out: reusing it would revive old ids.
        freed.next_free = std::exchange(first_free_, index);
    }

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] Index end() const { return end_; }  ///< Above every index in use.
    /// While this stays the same, no index has got another record.
    [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }
    [[nodiscard]] bool in_use(Index index) const { return slot(index).generation % 2 == 1; }

    [[nodiscard]] bool has(Index index) const { return index < end_ && in_use(index); }
    [[nodiscard]] std::uint64_t id(Index index) const { return std::uint64_t{slot(index).generation} << 32 | index; }
    /// no_index if the id is null or stale.
    [[nodiscard]] RIGID_INLINE Index find(std::uint64_t wanted) const {
        const auto index = static_cast<Index>(wanted), generation = static_cast<std::uint32_t>(wanted >> 32);
        return index < end_ && generation % 2 == 1 && slot(index).generation == generation ? index : no_index;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (Index index = 0; index < end_; ++index) {
            if (in_use(index)) visit(index);
        }
    }

    /// The sum of hash_of(index) over all records. A page keeps its own sum until it is edited, unless `keep` is false.
    template <class Hash>
    [[nodiscard]] std::uint64_t digest(bool keep, const Hash& hash_of) const {
        std::uint64_t total = 0;
        for (Index page = 0; page < pages_.size(); ++page) {
            std::uint64_t sum = pages_[page]->digest.load(std::memory_order_relaxed);
            if (sum == 0) {
                for (Index index = page * page_size; index < (page + 1) * page_size; ++index)
                    sum += in_use(index) ? hash_of(index) : 0;
                if (keep) pages_[page]->digest.store(sum, std::memory_order_relaxed);
            }
            total += sum;
        }
        return total;
    }

    // ---- For snapshots ----

    void make_room_for(const SharedPool& other) { pages_.reserve(other.pages_.capacity()); }
    /// Becomes a copy. It touches only the pages that the two do not share already.
    void share(const SharedPool& other) {
        pages_.resize(other.pages_.size());
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            if (pages_[page] != other.pages_[page]) pages_[page] = other.pages_[page];
        }
        ++arrivals_;
        end_ = other.end_;
        size_ = other.size_;
        first_free_ = other.first_free_;
    }
    [[nodiscard]] bool shares_all_with(const SharedPool& other) const { return pages_ == other.pages_; }
    /// Visits each index at which the two may differ, up to the greater end.
    template <class Visit>
    void for_each_unshared(const SharedPool& other, Visit visit) const {
        const Index end = std::max(end_, other.end_);
        for (Index page = 0; page * page_size < end; ++page) {
            if (page < pages_.size() && page < other.pages_.size() && pages_[page] == other.pages_[page]) continue;
            for (Index index = page * page_size; index < std::min(end, (page + 1) * page_size); ++index) visit(index);
        }
    }

    [[nodiscard]] std::uint32_t generation(Index index) const { return slot(index).generation; }
    /// In the order in which they will be taken.
    template <class Visit>
    void for_each_free(Visit visit) const {
        for (Index index = first_free_; index != no_index; index = slot(index).next_free) visit(index);
    }
    /// Blank records with these generations, of which the odd are in use. add() will take the indices of `order` in
    /// turn.
    void reset(std::span<const std::uint32_t> generations, std::span<const Index> order) {
        pages_.clear();
        ++arrivals_;
        end_ = count(generations);
        size_ = 0;
        first_free_ = no_index;
        while (pages_.size() * page_size < end_) pages_.push_back(std::make_shared<Page>());
        for (Index index = 0; index < end_; ++index) size_ += (own_slot(index).generation = generations[index]) % 2;
        for (std::size_t i = order.size(); i-- > 0;)
            own_slot(order[i]).next_free = std::exchange(first_free_, order[i]);
    }

private:
    static constexpr Index page_size = 64;

    struct Slot {
        std::uint32_t generation = 0;  ///< Odd while in use.
        Index next_free = no_index;
        T record{};
    };
    using Slots = std::array<Slot, page_size>;
    struct Page {
        Page() = default;
        explicit Page(const Slots& copied) : slots(copied) {}  // NOLINT(*-pass-by-value): that would copy twice.

        std::atomic<std::uint64_t> digest = 0;  ///< Zero if it is not known.
        Slots slots{};
    };

    [[nodiscard]] const Slot& slot(Index index) const { return pages_[index / page_size]->slots[index % page_size]; }

    RIGID_COLD static void unshare(std::shared_ptr<Page>& page) { page = std::make_shared<Page>(page->slots); }

    Slot& own_slot(Index index) {
        std::shared_ptr<Page>& page = pages_[index / page_size];
        if (page.use_count() > 1) unshare(page);
        page->digest.store(0, std::memory_order_relaxed);
        return page->slots[index % page_size];
    }

    Array<std::shared_ptr<Page>> pages_;
    Index end_ = 0;
    Index size_ = 0;
    Index first_free_ = no_index;
    std::uint64_t arrivals_ = 0;
};

}  // namespace rigid::inline v1::detail
