#include <rigid/detail/listeners.hpp>

#include <atomic>

namespace rigid::inline v1::detail {

// No result depends on their values, only on their order within a world.
ListenerId next_listener_id() noexcept {
    static std::atomic<std::uint64_t> issued{0};
    return ListenerId{++issued};
}

}  // namespace rigid::inline v1::detail
