// Declarations only: include <rigid/arcade.hpp>.
#pragma once

#include <rigid/arcade/body.hpp>
#include <rigid/view.hpp>

#include <cstdint>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

/// A body, and a second body, one tile or one side of the bounds. User data are copies, so they outlive a removal.
struct ArcadeContact {
    ArcadeBody a{}, b{};  ///< Of two bodies, a sensor is a. b is null for a tile and for the bounds.
    TileLayer layer{};    ///< Null unless it is a tile.
    int column = 0, row = 0;
    Tile tile = Tile::Empty;
    std::uint64_t user_data_a = 0, user_data_b = 0;  ///< A tile's is that of its kind.
    bool sensor = false;                             ///< An overlap rather than a collision.
    Vec2 normal{};                                   ///< From a to b.
    Vec2 point{};
    float depth = 0;           ///< Zero unless they overlap.
    float approach_speed = 0;  ///< At first touch; for a hit, at that hit.
    std::uint64_t step = 0;    ///< PhysicsWorld::step_count() when it was reported.

    [[nodiscard]] bool involves(ArcadeBody body) const { return body != ArcadeBody{} && (body == a || body == b); }
    [[nodiscard]] ArcadeBody other(ArcadeBody body) const;
    [[nodiscard]] ArcadeContact seen_from(ArcadeBody body) const;  ///< The same contact with that body as a.

    friend bool operator==(const ArcadeContact&, const ArcadeContact&) = default;
};

/// A View of a PhysicsWorld.
template <class T>
using ArcadeView = View<T, detail::arcade_engine::Engine>;

/// What the last step() or update() call did: all of its steps, or nothing if it ran none. Each begin gets exactly one
/// end, also when a side is removed, disabled or filtered out (reported with the next step).
struct ArcadeEvents {
    ArcadeView<ArcadeContact> contact_begin{}, contact_end{};
    ArcadeView<ArcadeContact> hit{};    ///< Impacts. Resting on something, or pressing on it, is none.
    ArcadeView<ArcadeContact> crush{};  ///< Once, when a is left no room by b or by the tile.
    ArcadeView<ArcadeBody> moved{};     ///< Once each; with those that were teleported before the call.
    /// Each went beyond max_coordinate. It is now disabled and still, where it was before.
    ArcadeView<ArcadeBody> out_of_range{};
};

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
