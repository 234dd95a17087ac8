// Lays out links between two points, without gaps. Until the last function they have unit length, y is up, and the span
// points toward +x.
#pragma once

#include <rigid/math/vec2.hpp>

#include <cstddef>
#include <vector>

namespace rigid::inline v1::detail::preset {

// A chain at rest has the same horizontal tension in every link, while the vertical tension grows by one link's weight
// from each to the next. A link lies along its tension.
struct Catenary {
    std::size_t links = 0;
    float pull = 0;   ///< Horizontal, in link weights.
    double lift = 0;  ///< Vertical, in the first link.

    Vec2 link(std::size_t index) const {
        return normalized(Vec2{pull, static_cast<float>(lift + static_cast<double>(index))});
    }

    Vec2 span() const {
        double x = 0, y = 0;
        for (std::size_t i = 0; i < links; ++i) {
            const Vec2 step = link(i);
            x += static_cast<double>(step.x);
            y += static_cast<double>(step.y);
        }
        return {static_cast<float>(x), static_cast<float>(y)};
    }

    /// The far end rises with the lift.
    void fit_rise(Vec2 wanted) {
        double highest = static_cast<double>(links) + static_cast<double>(pull * absolute(wanted.y) / wanted.x);
        double lowest = -highest;
        for (int i = 0; i < 40; ++i) {
            lift = (lowest + highest) / 2;
            (span().y < wanted.y ? lowest : highest) = lift;
        }
    }

    /// At a given rise, it moves out with the pull.
    void fit(Vec2 wanted) {
        float lowest = 1e-4f, highest = 1e8f;
        for (int i = 0; i < 28; ++i) {
            pull = square_root(lowest * highest);
            fit_rise(wanted);
            (span().x < wanted.x ? lowest : highest) = pull;
        }
    }
};

/// Two straight strands that meet below. For ends too nearly above each other for a catenary to have room to turn.
inline std::vector<Vec2> folded_links(std::size_t links, Vec2 span) {
    // Strands that differ by a link cannot end less than a link apart, so the odd one lies across the bottom.
    const bool crossing = links % 2 == 1 && length(span) < 1;
    if (crossing) span.x -= 1;
    const std::size_t hanging = crossing ? links - 1 : links;
    const float gap = length(span);

    // The strand from the higher end is longer, by as much as still closes the triangle.
    std::size_t shorter = hanging / 2;
    while (shorter > 1 && static_cast<float>(hanging - 2 * shorter + 2) <= absolute(span.y)) --shorter;
    const std::size_t first = span.y > 0 ? shorter : hanging - shorter;
    const auto down = static_cast<float>(first), back = static_cast<float>(hanging - first);

    const Vec2 along = gap > 1e-6f ? span / gap : Vec2{1, 0};
    const Vec2 below = along.x < 0 ? perp(along) : -perp(along);
    const float reach = gap > 1e-6f ? (gap + (down - back) * (down + back) / gap) / 2 : 0;
    const Vec2 corner = reach * along + square_root(maximum((down - reach) * (down + reach), 0)) * below;

    std::vector<Vec2> steps(first, corner / down);
    if (crossing) steps.push_back({1, 0});
    steps.resize(links, (span - corner) / back);
    return steps;
}

/// The vector of each link. The span must be no longer than the links together, and just as long as a single one.
inline std::vector<Vec2> hanging_links(std::size_t links, Vec2 span) {
    const auto count = static_cast<float>(links);
    std::vector<Vec2> steps(links, span / count);
    if (links == 1 || length(span) > count * (1 - 1e-6f)) return steps;
    if (span.x < 1.01f) return folded_links(links, span);

    Catenary curve{.links = links};
    curve.fit(span);
    for (std::size_t i = 0; i < links; ++i) steps[i] = curve.link(i);
    return steps;
}

inline std::vector<Vec2> hanging_pivots(Vec2 from, Vec2 to, std::size_t links, float link_length, Vec2 up) {
    const Vec2 span = (to - from) / link_length;
    const Vec2 across = dot(span, perp(up)) > 0 ? perp(up) : -perp(up);
    std::vector<Vec2> pivots(1);
    for (const Vec2 step : hanging_links(links, {dot(span, across), dot(span, up)}))
        pivots.push_back(pivots.back() + link_length * (step.x * across + step.y * up));

    // The links share the rounding error of the sum.
    const Vec2 error = (to - from - pivots.back()) / static_cast<float>(links);
    for (std::size_t i = 0; i <= links; ++i) pivots[i] = from + (pivots[i] + static_cast<float>(i) * error);
    return pivots;
}

}  // namespace rigid::inline v1::detail::preset
