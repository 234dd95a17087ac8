#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "scenes/script.hpp"

namespace rigid::scenes {

/// Buttons to hold until something comes true.
struct Leg {
    Pad hold{};
    std::function<bool()> until{};
};

/// A pilot that plays the legs in turn, and then lets go.
inline std::function<Pad()> follow(std::vector<Leg> route) {
    return [legs = std::make_shared<const std::vector<Leg>>(std::move(route)), next = std::size_t{0}]() mutable {
        while (next < legs->size() && (*legs)[next].until()) ++next;
        return next < legs->size() ? (*legs)[next].hold : Pad{};
    };
}

}  // namespace rigid::scenes
