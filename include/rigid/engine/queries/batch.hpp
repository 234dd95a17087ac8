#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

namespace rigid::inline v1::detail {

/// Puts any number of results in order, without repeats, in a fixed space on the stack. It keeps the smallest that have
/// not been visited; if others did not fit, the search runs again for those. No search is under way during a visit, so
/// a visitor may change the world.
template <class Key>
class Batch {
    static_assert(std::is_trivial_v<Key>, "a small query must not pay for clearing the whole space");

public:
    /// Calls search(batch), then visit(key) for each key in order until it returns false, as often as it takes.
    template <class Search, class Visit>
    static void visit_in_order(Search search, Visit visit) {
        Batch batch;
        do {
            batch.size_ = 0;
            batch.ceiling_.reset();
            search(batch);
            batch.put_in_order();
            for (const Key& key : std::span(batch.keys_).first(batch.size_)) {
                if (!visit(key)) return;
            }
            batch.floor_ = batch.ceiling_;
        } while (batch.floor_);
    }

    [[nodiscard]] bool wants(const Key& key) const {
        return (!floor_ || *floor_ < key) && (!ceiling_ || key < *ceiling_);
    }

    void offer(const Key& key) {
        if (!wants(key)) return;
        keys_[size_++] = key;
        if (size_ < capacity) return;
        put_in_order();
        if (size_ <= kept) return;
        size_ = kept;
        ceiling_ = keys_[kept - 1];
    }

private:
    static constexpr std::size_t capacity = 16384 / sizeof(Key), kept = capacity - capacity / 4;

    void put_in_order() {
        Key* const first = keys_.data();
        std::sort(first, first + size_);
        const Key* const end = std::unique(first, first + size_, [](const Key& a, const Key& b) { return !(a < b); });
        size_ = static_cast<std::size_t>(end - first);
    }

    std::optional<Key> floor_;    ///< The last one visited.
    std::optional<Key> ceiling_;  ///< The last one kept, once some have been turned away.
    std::size_t size_ = 0;
    std::array<Key, capacity> keys_;
};

}  // namespace rigid::inline v1::detail
