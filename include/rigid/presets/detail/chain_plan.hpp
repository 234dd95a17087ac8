// Turns a ChainDef into the places of its joints, without changing the world.
#pragma once

#include <rigid/presets/chain_def.hpp>
#include <rigid/presets/detail/frame.hpp>
#include <rigid/presets/detail/sag.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

/// The defaults that tell a chain, a rope and a bridge apart. Lengths are in metres.
struct ChainStyle {
    float link_length = 0, width = 0, slack = 0, joint_friction = 0, damping = 0;
};

struct ChainPlan {
    std::vector<Vec2> pivots{};  ///< One more than there are links.
    float link_length = 0;
};

/// Where an end is, if it says so. For a body without an anchor, its position.
[[nodiscard]] inline std::optional<Vec2> place_of(const DefCheck& check, const World& world, const std::string& field,
                                                  const presets::ChainEnd& end) {
    if (!end.body() && !end.anchor()) return std::nullopt;
    const Body body = end.body().value_or(world.ground());
    if (!body) check.fail(ErrorCode::StaleHandle, field + " is a body that is null or has been removed");
    if (body != world.ground() && body != world.body(body.id()))
        check.fail(ErrorCode::WrongWorld, field + " is a body of another world");

    const Anchor anchor = end.anchor().value_or(Anchor{});
    check.place(field, anchor.point());
    const Vec2 place = anchor.is_local() ? body.world_point(anchor.point()) : anchor.point();
    check.place(field, place);
    return place;
}

/// Moves an end without an anchor out to its body's surface, as links that began inside would collide with the body.
[[nodiscard]] inline Vec2 surfaced(const presets::ChainEnd& end, Vec2 place, Vec2 direction) {
    if (!end.body() || end.anchor() || !end.body()->contains(place)) return place;
    const Aabb bounds = end.body()->bounds();
    float inside = 0, outside = distance(bounds.min, bounds.max);
    for (int i = 0; i < 24; ++i) {
        const float middle = (inside + outside) / 2;
        (end.body()->contains(place + middle * direction) ? inside : outside) = middle;
    }
    return place + inside * direction;
}

/// Enough to cover `total`, forgiving a rounding error.
[[nodiscard]] inline int links_to_cover(float total, float link_length) {
    return 1 + static_cast<int>(minimum(total / link_length * (1 - 1e-5f), 1e9f));
}

/// A single link cannot sag.
[[nodiscard]] inline bool can_span(int links, float total, float span) {
    return total >= span * (1 - 1e-4f) && (links > 1 || total <= span * (1 + 1e-4f));
}

inline void check_reach(const Check& check, int links, float total, float span) {
    if (can_span(links, total, span)) return;
    const std::string rule = total < span ? "it must be at least the span, " : "a single link must be the span, ";
    check.refuse("links * link_length", in_words(total), rule + in_words(span));
}

[[nodiscard]] inline std::vector<Vec2> hang_pivots(Vec2 from, Vec2 to, std::size_t links, float link_length, Vec2 up) {
    const Vec2 span = (to - from) / link_length;
    const Vec2 across = dot(span, perp(up)) > 0 ? perp(up) : -perp(up);
    std::vector<Vec2> pivots(1);
    pivots.reserve(links + 1);
    for (const Vec2 step : hanging_links(links, {dot(span, across), dot(span, up)}))
        pivots.push_back(pivots.back() + link_length * (step.x * across + step.y * up));

    // The links share the rounding error of the sum.
    const Vec2 error = (to - from - pivots.back()) / static_cast<float>(links);
    for (std::size_t i = 0; i <= links; ++i) pivots[i] = from + (pivots[i] + static_cast<float>(i) * error);
    return pivots;
}

[[nodiscard]] inline ChainPlan plan_chain(const DefCheck& check, const World& world, const presets::ChainDef& def,
                                          const ChainStyle& style) {
    const float meter = world.units_per_meter();
    const Vec2 up = up_in(check, world, def.up);
    const std::optional<Vec2> start = place_of(check, world, "from", def.from);
    const std::optional<Vec2> end = place_of(check, world, "to", def.to);
    check.require(start || end, "from and to are both empty; one must have a place");
    const float slack = def.slack.value_or(style.slack);
    check.not_negative("slack", slack, 1e3f);
    float link_length = check.size("link_length", def.link_length.value_or(style.link_length * meter), meter);

    const bool spans = start && end;
    Vec2 direction = start ? -up : up;
    if (spans) direction = normalized(*end - *start);
    Vec2 from = start ? surfaced(def.from, *start, direction) : Vec2{};
    Vec2 to = end ? surfaced(def.to, *end, -direction) : Vec2{};
    const float span = distance(from, to), wanted = span * (1 + slack);

    const int fewest = wanted > span || def.link_length ? 2 : 1;
    const int links = def.links.value_or(spans ? maximum(links_to_cover(wanted, link_length), fewest) : 10);
    check.count("links", links, 1, presets::max_chain_links);
    const auto count = static_cast<float>(links);
    if (spans && !def.link_length)
        link_length = check.size("the link_length that fits the span", (links > 1 ? wanted : span) / count, meter);
    const float total = count * link_length;
    check.within("links * link_length", total, 0, DefCheck::farthest / 2);

    if (def.from.held() && def.to.held()) check_reach(check, links, total, span);
    if (!spans || !can_span(links, total, span)) {
        if (direction == Vec2{}) direction = -up;
        if (start && !def.to.held()) {
            to = from + total * direction;
        } else {
            from = to - total * direction;
        }
    }
    return {hang_pivots(from, to, static_cast<std::size_t>(links), link_length, up), link_length};
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset
