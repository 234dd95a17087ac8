// The one list of what a world reports. Listeners, views, the event log and snapshots all go by it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace rigid::inline v1::detail {

enum class EventKind : std::uint8_t {
    BeforeStep,
    // Of contacts.
    ContactBegin,
    ContactStay,
    ContactEnd,
    Hit,
    Crush,
    // Of joints.
    JointBreak,
    // Of bodies, in the order in which listeners hear them.
    Woke,
    Moved,
    FellAsleep,
    OutOfRange,

    Step,
};

inline constexpr std::size_t event_kind_count = static_cast<std::size_t>(EventKind::Step) + 1;

inline constexpr auto body_event_kinds = [] {
    constexpr auto first = static_cast<std::size_t>(EventKind::JointBreak) + 1;
    std::array<EventKind, event_kind_count - 1 - first> kinds{};
    for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = static_cast<EventKind>(first + i);
    return kinds;
}();

}  // namespace rigid::inline v1::detail
