#include <rigid/engine/base/registry.hpp>
#include <rigid/engine/support/call.hpp>

#include <mutex>

namespace rigid::inline v1::detail {
namespace {

/// Never destroyed, since a game's own globals may hold worlds.
std::mutex& registry_mutex() {
    static union Immortal {
        std::mutex mutex;
        Immortal() : mutex() {}
        ~Immortal() {}  // NOLINT(*-equals-default)
    } immortal;
    return immortal.mutex;
}

}  // namespace

// NOLINTBEGIN(*-non-const-global-variables)
constinit Registry::Page Registry::first_page_{};
constinit std::array<Registry::Page*, Registry::page_size> Registry::later_pages_{};
constinit std::size_t Registry::last_used_ = 0, Registry::first_free_ = 0;
// NOLINTEND(*-non-const-global-variables)

WorldKey Registry::add(WorldBase& world) {
    const std::scoped_lock lock{registry_mutex()};
    if (first_free_ == 0) {
        const std::size_t index = last_used_ + 1;
        Call{"World"}.room_for("worlds", index, most_worlds - 1);
        if (index % page_size == 0) later_pages_[index / page_size] = new Page{};
        slot_at(index).key = WorldKey{index};
        first_free_ = last_used_ = index;
    }
    Slot& slot = slot_at(first_free_);
    first_free_ = slot.next_free;
    slot.world = &world;
    return slot.key;
}

void Registry::remove(WorldKey key) noexcept {
    const std::scoped_lock lock{registry_mutex()};
    Slot& slot = slot_at(index_of(key));
    if (slot.key != key) return;
    slot.key = WorldKey{static_cast<std::uint64_t>(key) + most_worlds};
    slot.world = nullptr;
    slot.next_free = std::exchange(first_free_, index_of(key));
}

}  // namespace rigid::inline v1::detail
