#pragma once

#include <rigid/detail/listeners.hpp>
#include <rigid/events.hpp>

namespace rigid::inline v1::detail {

enum class Signal : std::uint8_t {
    BeforeStep,
    Begin,
    Stay,
    End,
    Hit,
    JointBreak,
    Moved,
    FellAsleep,
    Woke,
    OutOfRange,
    Step
};

using Listeners =
    ListenerTable<Signal, BodyId, void(), void(float), void(Body), void(const Contact&), void(const JointBreak&)>;

}  // namespace rigid::inline v1::detail
