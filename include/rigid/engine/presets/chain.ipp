#include <rigid/engine/presets/builder.hpp>
#include <rigid/engine/presets/catenary.hpp>
#include <rigid/presets/chain.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail::preset {

/// The defaults that tell a chain, a rope and a bridge apart. Lengths are in metres.
struct ChainStyle {
    float link_length = 0, width = 0, slack = 0, joint_friction = 0, damping = 0;
};

class ChainBuilder {
public:
    ChainBuilder(std::string_view call_name, World& world, const presets::ChainDef& def)
        : def_(def), builder_(call_name, world, def, chain_) {}

    presets::Chain build(const ChainStyle& style) {
        place_pivots(style);
        const float width = builder_.size("width", def_.width, style.width);
        const float friction =
            builder_.value_or("joint_friction", def_.joint_friction, style.joint_friction, ratio_range);
        builder_.check("break_force", def_.break_force, field_range::bound);
        builder_.check_material("material", def_.material, chain_.link_length_ + width, !def_.self_collision);
        const BodyDef link{.linear_damping = def_.linear_damping.value_or(style.damping),
                           .angular_damping = def_.angular_damping.value_or(style.damping)};
        check_fields(builder_, link);

        builder_.build(pivots_.size() - 1, [&] {
            add_links(link, width);
            add_hinges(friction);
            free_buried_links(def_.from, width, false);
            free_buried_links(def_.to, width, true);
        });
        return std::move(chain_);
    }

private:
    Body holder_of(const presets::ChainEnd& end) const { return end.body().value_or(builder_.world().ground()); }

    /// Where an end is, if it says so. For a body without an anchor, its position.
    std::optional<Vec2> place_of(std::string_view field, const presets::ChainEnd& end) const {
        if (!end.body() && !end.anchor()) return std::nullopt;
        builder_.check_body(field, holder_of(end));
        const Anchor anchor = end.anchor().value_or(Anchor{});
        builder_.check(field, anchor.point(), place_range);
        const Vec2 place = anchor.is_local() ? holder_of(end).world_point(anchor.point()) : anchor.point();
        builder_.check(field, place, place_range);
        return place;
    }

    /// Moves an end without an anchor out to its body's surface, as links that began inside would collide with it.
    static Vec2 on_surface(const presets::ChainEnd& end, Vec2 place, Vec2 direction) {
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
    static int links_to_cover(float total, float link_length) {
        return 1 + static_cast<int>(minimum(total / link_length * (1 - 1e-5f), 1e9f));
    }

    /// A single link cannot sag. Refuses links that cannot join two held ends.
    bool can_span(int links, float total, float span) const {
        if (total >= span * (1 - 1e-4f) && (links > 1 || total <= span * (1 + 1e-4f))) return true;
        if (def_.from.held() && def_.to.held()) {
            builder_.refuse("links * link_length", total,
                            fmt::format("{} the span, {:g}", total < span ? "at least" : "for a single link", span));
        }
        return false;
    }

    void place_pivots(const ChainStyle& style) {
        const Vec2 up = builder_.up(def_.up);
        const std::optional<Vec2> start = place_of("from", def_.from), end = place_of("to", def_.to);
        builder_.require(start || end, "from and to are both empty; one must have a place");
        const float slack = builder_.value_or("slack", def_.slack, style.slack, ratio_range);
        float link_length = builder_.size("link_length", def_.link_length, style.link_length);

        const bool spans = start && end;
        Vec2 direction = start ? -up : up;
        if (spans) direction = normalized(*end - *start);
        Vec2 from = start ? on_surface(def_.from, *start, direction) : Vec2{};
        Vec2 to = end ? on_surface(def_.to, *end, -direction) : Vec2{};
        const float span = distance(from, to), wanted = span * (1 + slack);

        const int fewest = wanted > span || def_.link_length ? 2 : 1;
        const int links = def_.links.value_or(spans ? maximum(links_to_cover(wanted, link_length), fewest) : 10);
        builder_.within("links", links, 1, presets::max_chain_links);
        const auto count = static_cast<float>(links);
        if (spans && !def_.link_length)
            link_length = builder_.size("the link_length that fits the span", (links > 1 ? wanted : span) / count);
        const float total = count * link_length;
        builder_.check("links * link_length", total, {0, farthest / 2});

        if (!spans || !can_span(links, total, span)) {
            if (direction == Vec2{}) direction = -up;
            if (start && !def_.to.held()) {
                to = from + total * direction;
            } else {
                from = to - total * direction;
            }
        }
        pivots_ = hanging_pivots(from, to, static_cast<std::size_t>(links), link_length, up);
        chain_.link_length_ = link_length;
    }

    void add_links(BodyDef link, float width) {
        // It starts at the speed of what holds it, or a moving holder would jerk it.
        const Vec2 first_velocity = holder_of(def_.from).velocity_at(pivots_.front());
        const Vec2 last_velocity = holder_of(def_.to).velocity_at(pivots_.back());
        const Vec2 from_velocity = def_.from.held() ? first_velocity : last_velocity;
        const Vec2 to_velocity = def_.to.held() ? last_velocity : first_velocity;

        // Ends that overlap make a smooth surface, but with self-collision must stay clear of the link after the next.
        const float half = chain_.link_length_ / 2;
        const float tip = def_.self_collision ? rigid::clamp(chain_.link_length_ - 0.6f * width, 0, half) : half;
        const Shape shape = capsule({-tip, 0}, {tip, 0}, width / 2);
        const std::size_t links = pivots_.size() - 1;
        for (std::size_t i = 0; i < links; ++i) {
            const Vec2 along = pivots_[i + 1] - pivots_[i];
            link.position = pivots_[i] + along / 2;
            link.angle = arc_tangent(along.y, along.x);
            link.velocity =
                lerp(from_velocity, to_velocity, (static_cast<float>(i) + 0.5f) / static_cast<float>(links));
            const Body body = builder_.add_body({}, link);
            body.add(shape, def_.self_collision ? def_.material : builder_.grouped(def_.material));
        }
    }

    void add_hinges(float friction) {
        const std::vector<Body>& links = chain_.bodies();
        const Motor drag{.max_force = friction * links[0].mass() * builder_.gravity * (chain_.link_length_ / 2)};
        const auto hinge = [&](Body a, Body b, Vec2 pivot) {
            const JointDef common{.break_force = def_.break_force,
                                  .name = builder_.part_name({}, chain_.joints_.size()),
                                  .user_data = def_.user_data};
            chain_.joints_.push_back(
                builder_.world().add_revolute_joint({.a = a, .b = b, .anchor = pivot, .motor = drag}, common));
        };
        if (def_.from.held()) hinge(holder_of(def_.from), links.front(), pivots_.front());
        for (std::size_t i = 1; i < links.size(); ++i) hinge(links[i - 1], links[i], pivots_[i]);
        if (def_.to.held()) hinge(links.back(), holder_of(def_.to), pivots_.back());
    }

    /// From an anchor deep in a body, the links that lead out must pass through it. A joint with no force allows that.
    void free_buried_links(const presets::ChainEnd& end, float width, bool backward) {
        if (!end.body() || !end.anchor()) return;
        const Body holder = *end.body();
        const std::size_t links = pivots_.size() - 1;
        const auto pivot = [&](std::size_t i) { return pivots_[backward ? links - i : i]; };
        for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            if (!holder.contains(pivot(0) + width * side)) return;
        }
        for (std::size_t i = 1; i < links; ++i) {
            const Vec2 tip = pivot(i) + width * normalized(pivot(i - 1) - pivot(i));
            if (!holder.contains(tip)) return;
            builder_.world().add_motor_joint({.a = holder, .b = chain_.bodies()[backward ? links - 1 - i : i]},
                                             {.user_data = def_.user_data});
        }
    }

    const presets::ChainDef& def_;
    presets::Chain chain_;
    Builder builder_;
    std::vector<Vec2> pivots_;  ///< One more than there are links.
};

}  // namespace rigid::inline v1::detail::preset

namespace rigid::inline v1::presets {

Chain add_chain(World& world, const ChainDef& def) {
    return detail::preset::ChainBuilder{"add_chain", world, def}.build(
        {.link_length = 0.3f, .width = 0.1f, .joint_friction = 0.1f, .damping = 0.1f});
}

Chain add_rope(World& world, const ChainDef& def) {
    return detail::preset::ChainBuilder{"add_rope", world, def}.build(
        {.link_length = 0.2f, .width = 0.05f, .joint_friction = 0.1f, .damping = 0.5f});
}

Chain add_bridge(World& world, const ChainDef& def) {
    return detail::preset::ChainBuilder{"add_bridge", world, def}.build(
        {.link_length = 0.6f, .width = 0.2f, .slack = 0.02f, .joint_friction = 2, .damping = 0.5f});
}

}  // namespace rigid::inline v1::presets
