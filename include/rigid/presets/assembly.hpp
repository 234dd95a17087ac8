// What the presets share.
#pragma once

#include <rigid/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rigid::inline v1::detail::preset {
class Builder;
class ChainBuilder;
}  // namespace rigid::inline v1::detail::preset

namespace rigid::inline v1::presets {

/// Right is toward +x, whether y points up or down.
enum class Facing { Right, Left };

/// What every preset is: handles to some bodies. Dropping it removes nothing. A handle keeps its place, no longer
/// valid(), once it is broken or removed, and the methods pass over it. Once the world is destroyed or replaced, calls
/// that read or change the bodies throw StaleHandle.
class Assembly {
public:
    [[nodiscard]] bool valid() const noexcept;  ///< Some body of it is still in a world.
    explicit operator bool() const noexcept { return valid(); }
    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

    [[nodiscard]] float mass() const;
    [[nodiscard]] Vec2 center_of_mass() const;
    [[nodiscard]] Vec2 velocity() const;

    void kick(Vec2 velocity_change) const;  ///< Adds to the velocity of the whole, as for a jump.
    void remove(World& world) const;        ///< With their joints. What is already gone is passed over.

protected:
    /// Null if there is none, as in a default or moved-from preset.
    [[nodiscard]] Body body_at(std::size_t index) const { return index < bodies_.size() ? bodies_[index] : Body{}; }
    [[nodiscard]] detail::WorldKey world_key() const { return world_; }

private:
    friend class detail::preset::Builder;

    std::vector<Body> bodies_;
    detail::WorldKey world_{};
};

}  // namespace rigid::inline v1::presets
