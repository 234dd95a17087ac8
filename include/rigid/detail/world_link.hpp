#pragma once

#include <rigid/detail/check.hpp>
#include <rigid/world.hpp>

#include <memory>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// Finds a world wherever it has been moved to, and knows when it has ended. One that is moved from has no world.
class WorldLink {
public:
    WorldLink(World& world, std::string_view call) : address_(link_to(world, call)) {}

    /// Null if there is none.
    [[nodiscard]] World* find() const noexcept {
        const auto address = address_.lock();
        return address ? *address : nullptr;
    }
    [[nodiscard]] World& world(const Check& check) const {
        World* found = find();
        if (found == nullptr) check.fail(ErrorCode::StaleHandle, "its world has been destroyed, or it was moved from");
        return *found;
    }

private:
    std::weak_ptr<World* const> address_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
