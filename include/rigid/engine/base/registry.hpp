// Finds a world by its key. A handle holds a key and not an address, so it can tell when its world is gone.
//
// A key is a slot's index and a count of the slot's uses. Slots are never freed, and a lookup takes no lock.
#pragma once

#include <rigid/fwd.hpp>

#include <array>
#include <atomic>
#include <cstddef>

namespace rigid::inline v1::detail {

struct WorldBase;

class Registry {
public:
    /// Null if the key is null or its world is gone.
    [[nodiscard]] static WorldBase* find(WorldKey key) noexcept {
        const Slot& slot = slot_at(index_of(key));
        return slot.key.load(std::memory_order_relaxed) == key ? slot.world : nullptr;
    }

    [[nodiscard]] static WorldKey add(WorldBase& world);
    static void remove(WorldKey key) noexcept;  ///< Does nothing the second time.

private:
    static constexpr std::size_t page_size = 4096, most_worlds = page_size * page_size;

    struct Slot {
        std::atomic<WorldKey> key;  ///< While it is free, the next key that it will have.
        WorldBase* world;
        std::size_t next_free;  ///< Zero ends the list. The slot of that index is the null key's, and is never used.
    };
    using Page = std::array<Slot, page_size>;

    [[nodiscard]] static std::size_t index_of(WorldKey key) { return static_cast<std::size_t>(key) % most_worlds; }
    [[nodiscard]] static Slot& slot_at(std::size_t index) {
        return index < page_size ? first_page_[index] : (*later_pages_[index / page_size])[index % page_size];
    }

    // NOLINTBEGIN(*-non-const-global-variables, *-identifier-naming)
    static Page first_page_;
    static std::array<Page*, page_size> later_pages_;
    static std::size_t last_used_, first_free_;
    // NOLINTEND(*-non-const-global-variables, *-identifier-naming)
};

}  // namespace rigid::inline v1::detail
