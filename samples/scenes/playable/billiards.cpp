#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

/// An eight-foot table, in metres.
class PoolTable {
public:
    /// All that changes outside the world.
    struct Cue {
        Vec2 aim{};
        Vec2 held{};  ///< For how many steps each axis of the pad has been.
        float speed = 0;
        int shots = 0, potted = 0;
    };

    PoolTable(World& world, float restitution, float drag) : world_(&world), drag_(drag) {
        for (const float y : {-1.f, 1.f}) {
            for (const float x : {-1.f, 1.f})
                add_cushion({0.065f * x, half.y * y}, {(half.x - 0.085f) * x, half.y * y}, {0, y});
            add_cushion({half.x * y, 0.085f - half.y}, {half.x * y, half.y - 0.085f}, {y, 0});
        }
        const auto add_ball = [&](Vec2 at) {
            return world.add({.position = at, .bullet = true}, ball_, {.friction = 0, .restitution = restitution});
        };
        white_ = add_ball(head_spot);
        for (int row = 0; row < 5; ++row) {
            for (int i = 0; i <= row; ++i)
                reds_.push_back(add_ball(-head_spot + radius * Vec2{1.7321f * real(row), real(2 * i - row)}));
        }
    }

    [[nodiscard]] int potted() const {
        return static_cast<int>(std::ranges::count_if(reds_, [](Body ball) { return !ball.enabled(); }));
    }

    /// The cloth slows each ball, and a pocket takes it.
    void roll() const {
        const auto roll_one = [&](Body ball) {
            if (!ball.enabled() || ball.velocity() == Vec2{}) return;
            const float speed = length(ball.velocity());
            ball.set_velocity(maximum(0.99f * speed - drag_ / world_->hz(), 0.f) * normalized(ball.velocity()));
            if (absolute(ball.position().x) > half.x || absolute(ball.position().y) > half.y) ball.set_enabled(false);
        };
        roll_one(white_);
        std::ranges::for_each(reds_, roll_one);
        if (white_.enabled() || !is_still()) return;
        Vec2 spot = head_spot;
        const auto in_the_way = [&](Body red) { return red.enabled() && distance(red.position(), spot) < 2 * radius; };
        while (std::ranges::any_of(reds_, in_the_way)) spot.x += radius;
        white_.teleport(spot);
        white_.set_velocity({});
        white_.set_enabled(true);
    }

    void play(Cue& cue, Pad pad) const {
        const Vec2 push{pad.across(), pad.upward()}, stride = stride_of(cue);
        cue.aim = minimum(maximum(cue.aim + Vec2{push.x * stride.x, push.y * stride.y}, -half), half);
        cue.held = {push.x == 0 ? 0 : cue.held.x + 1, push.y == 0 ? 0 : cue.held.y + 1};
        cue.potted = potted();
        if (!is_ready()) return;
        if (pad.use) {
            cue.speed = minimum(cue.speed + 6 / world_->hz(), top_speed);
        } else if (cue.speed > 0) {
            white_.set_velocity(cue.speed * normalized(cue.aim - white_.position()));
            cue.speed = 0;
            ++cue.shots;
        }
    }

    [[nodiscard]] Pad pilot(const Cue& cue) const {
        if (!is_ready() || potted() == 15) return {};
        const Shot shot = easiest_shot();
        const Vec2 off = shot.aim - cue.aim, stride = 0.6f * stride_of(cue);
        Pad pad{.left = off.x<-stride.x, .right = off.x> stride.x, .up = off.y > stride.y, .down = off.y < -stride.y};
        pad.use = length(off) < 0.001f && cue.speed < shot.speed;
        return pad;
    }

    void draw(DebugDraw& out, const Cue& cue) const {
        constexpr Color chalk{90, 200, 110};
        for (const Vec2 pocket : pockets) out.circle({pocket, {}}, 0.05f, {60, 60, 70, 160});
        for (const Body red : reds_) {
            if (red.enabled()) out.circle({red.position(), {}}, radius, {220, 60, 60});
        }
        if (white_.enabled()) out.circle({white_.position(), {}}, radius, {235, 235, 225});
        out.point(cue.aim, chalk);
        if (!is_ready()) return;

        const Vec2 from = white_.position(), direction = normalized(cue.aim - from);
        const Vec2 tip = from - (2 * radius + 0.03f * cue.speed) * direction;
        out.line(tip, tip - 0.6f * direction, {190, 140, 80});
        const std::optional<RayHit> hit = first_hit(white_, from + 3 * direction);
        const Vec2 ghost = from + (hit ? hit->distance : 3) * direction;
        out.line(from, ghost, chalk);
        if (!hit) return;
        out.circle({ghost, {}}, radius, {235, 235, 225, 70});
        if (hit->body.type() == BodyType::Dynamic)
            out.line(hit->body.position(), hit->body.position() - 0.4f * hit->normal, chalk);
    }

private:
    struct Shot {
        Vec2 aim{};
        float speed = 0;
    };

    static constexpr float radius = 0.0286f, top_speed = 8;
    static constexpr Vec2 half{1.12f, 0.56f}, head_spot{-0.56f, 0};
    static constexpr std::array<Vec2, 6> pockets{
        {{-1.12f, -0.56f}, {0, -0.58f}, {1.12f, -0.56f}, {-1.12f, 0.56f}, {0, 0.58f}, {1.12f, 0.56f}}};

    /// The longer a key is held, the faster the aim moves.
    static Vec2 stride_of(const Cue& cue) { return 0.0005f * (cue.held + Vec2{1, 1}); }

    void add_cushion(Vec2 from, Vec2 to, Vec2 outward) const {
        const Vec2 back = 0.06f * outward, jaw = 0.02f * normalized(to - from);
        add_static(*world_, {}, hull({from, to, to + back + jaw, from + back - jaw}),
                   {.friction = 0, .restitution = 0.8f});
    }

    [[nodiscard]] bool is_still() const {
        const auto rests = [](Body ball) { return !ball.enabled() || ball.velocity() == Vec2{}; };
        return rests(white_) && std::ranges::all_of(reds_, rests);
    }
    [[nodiscard]] bool is_ready() const { return white_.enabled() && is_still(); }

    [[nodiscard]] std::optional<RayHit> first_hit(Body ball, Vec2 goal) const {
        return world_->shape_cast(ball_, {ball.position(), 0}, goal - ball.position(), {.ignore = ball});
    }

    /// The straightest pot with both paths clear, or else a hard hit on the nearest ball.
    [[nodiscard]] Shot easiest_shot() const {
        const Vec2 from = white_.position();
        std::optional<Shot> pot;
        Vec2 nearest{9, 9};
        float straightest = 0.4f;
        for (const Body red : reds_) {
            if (!red.enabled()) continue;
            if (distance(red.position(), from) < distance(nearest, from)) nearest = red.position();
            for (const Vec2 pocket : pockets) {
                const Vec2 line = normalized(pocket - red.position()), ghost = red.position() - 2 * radius * line;
                const float straightness = dot(normalized(ghost - from), line);
                if (straightness <= straightest || first_hit(red, pocket) ||
                    first_hit(white_, lerp(from, ghost, 0.99f)))
                    continue;
                straightest = straightness;
                pot = {ghost, 1 + distance(from, ghost) + distance(ghost, pocket) / straightness};
            }
        }
        return pot.value_or(Shot{nearest, top_speed});
    }

    World* world_;
    float drag_;
    Shape ball_ = circle(radius);
    Body white_;
    std::vector<Body> reds_;
};

Script build_billiards(World& world, Parameters& parameters) {
    const float restitution = parameters.number("restitution", 0.96f, 0.8f, 1);
    const float drag = parameters.number("drag", 0.3f, 0.1f, 1);
    Tuning tuning = world.tuning();
    tuning.restitution_combine = Combine::Min;  // A cushion is less lively than a ball.
    world.set_tuning(tuning);

    const auto table = std::make_shared<const PoolTable>(world, restitution, drag);
    const auto cue = std::make_shared<PoolTable::Cue>();
    return {.before_step = [table](int /*step*/) { table->roll(); },
            .sound = [table] { return table->potted() >= 4; },
            .save = saving(cue),
            .game = Game{.keys = "Arrows: aim    Hold E, and let go: shoot",
                         .play = [=](Pad pad) { table->play(*cue, pad); },
                         .pilot = [=] { return table->pilot(*cue); },
                         .hero = [cue] { return cue->aim; },
                         .score = [cue] { return fmt::format("{} potted in {} shots", cue->potted, cue->shots); }},
            .draw = [=](DebugDraw& draw) { table->draw(draw, *cue); }};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene billiards() {
    return {
        .name = "billiards",
        .description = "A pool table at its true size, with an aiming line from a shape cast",
        .world = {.gravity = {0, 0}, .units_per_meter = 0.05f},
        .steps = 2400,
        .view = {{-1.3f, -0.72f}, {1.3f, 0.72f}},
        .build = build_billiards,
    };
}

}  // namespace rigid::scenes
