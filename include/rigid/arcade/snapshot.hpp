// Declarations only: include <rigid/arcade.hpp>.
#pragma once

#include <rigid/arcade/detail/model.hpp>
#include <rigid/error.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

/// Everything that decides a PhysicsWorld's future: settings, bodies, user data, tile maps, pending events and the next
/// ids. Not listeners, cell_size or update()'s leftover time. Saving into a used one allocates nothing, and tile maps
/// are shared, not copied. A new one holds an empty world.
class ArcadeSnapshot {
public:
    /// Checksummed, the same on every platform, and fit for a save game: every later release opens it. Only the same
    /// release continues it to the bit; another rebuilds the caches.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    /// A newer format, and cut or damaged data, give ErrorCode::BadData.
    static Result<ArcadeSnapshot> from_bytes(std::span<const std::byte> bytes);
    /// Keeps only the lasting state, as another release would: what stands on what, and what touches, is found again.
    void drop_caches();

private:
    friend class PhysicsWorld;
    detail::arcade_engine::Model model_{};
    bool has_caches_ = true;
};

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
