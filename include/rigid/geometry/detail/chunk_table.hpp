#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail {

/// A sparse two-dimensional array. A copy costs one pointer, and shares every chunk that neither side has changed.
/// Coordinates are not negative.
template <class Chunk>
class ChunkTable {
public:
    explicit ChunkTable(int columns = 0) : pages_across_(static_cast<std::uint32_t>(columns) / side + 1) {}

    /// Null if there is none.
    [[nodiscard]] const Chunk* find(int x, int y) const {
        if (!pages_) return nullptr;
        const std::uint32_t key = key_of(x, y);
        const std::size_t at = position_of(key);
        return holds(at, key) ? (*(*pages_)[at].page)[slot_of(x, y)].get() : nullptr;
    }

    /// Makes one if there is none.
    Chunk& edit(int x, int y) { return own(own_slot(x, y)); }
    void put(int x, int y, Chunk chunk) { own_slot(x, y) = std::make_shared<Chunk>(std::move(chunk)); }

    void erase(int x, int y) {
        if (find(x, y) == nullptr) return;
        own_slot(x, y).reset();
        const auto entry = pages_->begin() + static_cast<std::ptrdiff_t>(position_of(key_of(x, y)));
        if (std::all_of(entry->page->begin(), entry->page->end(), [](const auto& chunk) { return !chunk; }))
            pages_->erase(entry);
    }

    /// Calls visit(x, y, chunk) from (x0, y0) to (x1, y1) inclusive until it returns false; returns whether it never
    /// did. The order follows from the coordinates alone. The table must not change meanwhile.
    template <class Visit>
    bool for_each(int x0, int y0, int x1, int y1, Visit&& visit) const {  // NOLINT(*-nodiscard)
        if (!pages_) return true;
        const std::uint32_t last = key_of(x1, y1);
        for (std::size_t at = position_of(key_of(x0, y0)); at < pages_->size() && (*pages_)[at].key <= last; ++at) {
            const Entry& entry = (*pages_)[at];
            const auto left = static_cast<int>(entry.key % pages_across_ * side);
            const auto top = static_cast<int>(entry.key / pages_across_ * side);
            for (int y = y0 > top ? y0 : top; y <= y1 && y < top + int{side}; ++y) {
                for (int x = x0 > left ? x0 : left; x <= x1 && x < left + int{side}; ++x) {
                    const Chunk* chunk = (*entry.page)[slot_of(x, y)].get();
                    if (chunk != nullptr && !visit(x, y, *chunk)) return false;
                }
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t side = 16;  ///< Of a page, in chunks.

    using Page = std::array<std::shared_ptr<Chunk>, std::size_t{side} * side>;
    struct Entry {
        std::uint32_t key = 0;
        std::shared_ptr<Page> page{};
    };

    [[nodiscard]] std::uint32_t key_of(int x, int y) const {
        return static_cast<std::uint32_t>(y) / side * pages_across_ + static_cast<std::uint32_t>(x) / side;
    }
    [[nodiscard]] static std::size_t slot_of(int x, int y) {
        return static_cast<std::uint32_t>(y) % side * side + static_cast<std::uint32_t>(x) % side;
    }
    [[nodiscard]] bool holds(std::size_t at, std::uint32_t key) const {
        return at < pages_->size() && (*pages_)[at].key == key;
    }
    /// Of the first page whose key is not below this one. Where no page is missing, that is the key.
    [[nodiscard]] std::size_t position_of(std::uint32_t key) const {
        if (holds(key, key)) return key;
        const auto found =
            std::partition_point(pages_->begin(), pages_->end(), [key](const Entry& entry) { return entry.key < key; });
        return static_cast<std::size_t>(found - pages_->begin());
    }

    template <class T>
    static T& own(std::shared_ptr<T>& shared) {
        if (!shared) shared = std::make_shared<T>();
        if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
        return *shared;
    }

    std::shared_ptr<Chunk>& own_slot(int x, int y) {
        std::vector<Entry>& pages = own(pages_);
        const std::uint32_t key = key_of(x, y);
        const std::size_t at = position_of(key);
        if (!holds(at, key))
            pages.insert(pages.begin() + static_cast<std::ptrdiff_t>(at), {key, std::make_shared<Page>()});
        return own(pages[at].page)[slot_of(x, y)];
    }

    std::uint32_t pages_across_;
    std::shared_ptr<std::vector<Entry>> pages_{};  ///< By key.
};

}  // namespace rigid::inline v1::detail
