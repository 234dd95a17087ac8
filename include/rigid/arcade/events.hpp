#pragma once

#include <rigid/arcade/body.hpp>
#include <rigid/view.hpp>

namespace rigid::inline v1::arcade {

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

/// What the last step() or update() call did: all of its steps, or nothing if it ran none. Each begin gets exactly one
/// end, also when a side is removed, disabled or filtered out (reported with the next step).
struct ArcadeEvents {
    View<ArcadeContact> contact_begin{}, contact_end{};
    View<ArcadeContact> hit{};    ///< Impacts. Resting on something, or pressing on it, is none.
    View<ArcadeContact> crush{};  ///< Once, when a is left no room by b or by the tile.
    View<ArcadeBody> moved{};     ///< Once each; with those that were teleported before the call.
    /// Each went beyond max_coordinate. It is now disabled and still, where it was before.
    View<ArcadeBody> out_of_range{};
};

}  // namespace rigid::inline v1::arcade

namespace rigid::inline v1 {

template <>
arcade::ArcadeContact View<arcade::ArcadeContact>::operator[](std::size_t index) const;
template <>
arcade::ArcadeBody View<arcade::ArcadeBody>::operator[](std::size_t index) const;

namespace detail {
/// The event log and snapshots go by this list. A member of ArcadeEvents that is missing here does not compile.
template <class Visit>
void for_each_event_list(arcade::ArcadeEvents& events, const Visit& visit) {
    auto& [contact_begin, contact_end, hit, crush, moved, out_of_range] = events;
    visit(EventKind::ContactBegin, contact_begin);
    visit(EventKind::ContactEnd, contact_end);
    visit(EventKind::Hit, hit);
    visit(EventKind::Crush, crush);
    visit(EventKind::Moved, moved);
    visit(EventKind::OutOfRange, out_of_range);
}
}  // namespace detail
}  // namespace rigid::inline v1
