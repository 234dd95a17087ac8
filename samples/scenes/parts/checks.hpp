// Ready-made soundness checks. Each fails on a position that is not a number.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "scenes/scene.hpp"

namespace rigid::scenes {

/// At least 199 in 200 have a position that passes the test.
template <class AnyBody, class Test>
std::function<bool()> nearly_all(std::vector<AnyBody> bodies, Test test) {
    return [bodies = std::move(bodies), test] {
        const auto passed = std::ranges::count_if(bodies, [&](AnyBody body) { return test(body.position()); });
        return !bodies.empty() && 200 * static_cast<std::size_t>(passed) >= 199 * bodies.size();
    };
}

/// Every one stays this close to where it is now.
template <class AnyBody>
std::function<bool()> in_place(const std::vector<AnyBody>& bodies, float within) {
    std::vector<Vec2> starts;
    starts.reserve(bodies.size());
    for (const AnyBody body : bodies) starts.push_back(body.position());
    return [bodies, starts, within] {
        return std::ranges::equal(bodies, starts,
                                  [&](AnyBody body, Vec2 start) { return distance(body.position(), start) < within; });
    };
}

/// The mean distance between each joint's two anchors.
template <class AnyJoint>
float mean_gap(const std::vector<AnyJoint>& joints) {
    float sum = 0;
    for (const AnyJoint& joint : joints) sum += distance(joint.anchor_a(), joint.anchor_b());
    return sum / static_cast<float>(joints.size());
}

}  // namespace rigid::scenes
