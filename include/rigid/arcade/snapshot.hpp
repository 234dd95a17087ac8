#pragma once

#include <rigid/arcade/defs.hpp>
#include <rigid/arcade/tile_layer.hpp>
#include <rigid/error.hpp>
#include <rigid/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigid::inline v1::detail::arcade_engine {
struct SavedModel;
}

namespace rigid::inline v1::arcade {

class PhysicsWorld;

/// Everything that decides a PhysicsWorld's future: settings, bodies, user data, tile maps, pending events and the next
/// ids. Not listeners, cell_size or update()'s leftover time. See PhysicsWorld::save and PhysicsWorld::restore.
///
/// It is a value, and may outlive its world. Reuse one to avoid allocation.
class ArcadeSnapshot {
public:
    /// Nothing has been saved in it, or it was moved from. It can then be neither restored nor written.
    [[nodiscard]] bool empty() const noexcept { return memory_ == nullptr; }
    /// The bytes that the save copied. Tile maps are shared with the world instead, and are not counted.
    [[nodiscard]] std::size_t size() const noexcept;

    /// They say what stands on what, what touches, and what the last events were.
    using Caches = Snapshot::Caches;

    /// Checksummed, the same on every platform, and fit for a save game: every later release opens it. Only the same
    /// release continues it to the bit, and only with the caches; otherwise they are rebuilt.
    [[nodiscard]] std::vector<std::byte> to_bytes(Caches caches = Caches::Keep) const;
    /// A newer format, and cut or damaged data, give ErrorCode::BadData.
    static Result<ArcadeSnapshot> from_bytes(std::span<const std::byte> bytes, Caches caches = Caches::Keep);

private:
    friend struct detail::Access;
    std::shared_ptr<detail::arcade_engine::SavedModel> memory_;  ///< Copies share it until one is saved into.
};

/// Where two worlds part. At most one of body and layer is set; neither, for a setting of the world.
struct ArcadeDifference {
    ArcadeBodyId body{};
    TileLayerId layer{};
    std::optional<TileCell> cell{};  ///< If it is a tile of that layer.
    std::string field{};
    std::string message{};  ///< As in `body 2: velocity.y is 0 in a and 2 in b`.

    friend bool operator==(const ArcadeDifference&, const ArcadeDifference&) = default;
};

/// Nothing if they agree in all that PhysicsWorld::hash() covers.
[[nodiscard]] std::optional<ArcadeDifference> first_difference(const PhysicsWorld& a, const PhysicsWorld& b);

}  // namespace rigid::inline v1::arcade
