#include <array>
#include <string>

#include "games/fruit/pilot.hpp"
#include "games/fruit/rules.hpp"
#include "games/titles.hpp"

namespace games::fruit {
namespace {

using namespace rigid;

constexpr Color night{44, 36, 62}, glass{62, 53, 86}, rim{190, 180, 225}, alarm{255, 80, 90}, ink{50, 30, 40};
constexpr std::array<Color, kinds.size()> skins{{{222, 50, 72},
                                                 {255, 125, 140},
                                                 {165, 110, 235},
                                                 {255, 222, 89},
                                                 {255, 150, 50},
                                                 {236, 78, 62},
                                                 {205, 224, 110},
                                                 {255, 184, 168},
                                                 {240, 190, 60},
                                                 {70, 175, 95}}};

void draw_fruit(const Painter& on, int kind, float r) {
    on.shape(circle(r), skins.at(kind));
    on.stroke(r * Vec2{-0.6f, -0.4f}, r * Vec2{-0.42f, -0.6f}, 0.09f * r, {255, 255, 255, 110});
    on.stroke(r * Vec2{0.04f, -0.8f}, r * Vec2{0.24f, -0.76f}, 0.09f * r, {48, 125, 66});
    for (const float side : {-1.0f, 1.0f}) {
        on.disc(r * Vec2{0.3f * side, -0.05f}, 0.07f * r + 0.7f, ink);
        on.stroke(r * Vec2{0.15f * side, 0.2f}, r * Vec2{0.05f * side, 0.28f}, 0.025f * r + 0.3f, ink);
    }
    on.stroke(r * Vec2{-0.05f, 0.28f}, r * Vec2{0.05f, 0.28f}, 0.025f * r + 0.3f, ink);
}

void draw_jar(const Painter& paint, float danger) {
    const Aabb walls = expanded(jar, 4);
    const float top = jar.min.y - 25;
    paint.box({{jar.min.x, top}, jar.max}, glass);
    paint.stroke({walls.min.x, top}, {walls.min.x, walls.max.y}, 4, rim);
    paint.stroke({walls.max.x, top}, walls.max, 4, rim);
    paint.stroke({walls.min.x, walls.max.y}, walls.max, 4, rim);

    const float alert = smoothstep(0.2f, 1, danger);  // A fruit on its way down is no cause for any.
    for (int dash = 0; dash < 20; ++dash) {
        const float x = lerp(jar.min.x, jar.max.x, (static_cast<float>(dash) + 0.5f) / 20);
        paint.stroke({x - 5, jar.min.y}, {x + 5, jar.min.y}, 1.2f + 2 * alert,
                     mixed(faded(alarm, 0.55f), alarm, alert));
    }
}

/// Beside the jar: the fruit that comes next, and all kinds in their order.
void draw_legend(const Painter& paint, int next_kind) {
    const float x = jar.max.x + 90;
    paint.disc({x, hand_height + 10}, 58, glass);
    draw_fruit(paint.at({{x, hand_height + 10}}), next_kind, kinds.at(next_kind).radius);
    for (int kind = 0; kind <= watermelon; ++kind) {
        const auto place = static_cast<float>(kind);
        draw_fruit(paint.at({{x, 55 + place * (32 + 1.9f * place)}}), kind, 11 + 1.8f * place);
    }
}

class FruitScreen final : public Screen {
public:
    explicit FruitScreen(std::uint64_t seed) : game_(seed) {}

    void play(const Controls& controls, float frame_seconds) override {
        const float nudge = 350 * frame_seconds;
        if (controls.pointer_moved) game_.aim(controls.pointer.x);
        if (controls.left) game_.aim(game_.hand().x - nudge);
        if (controls.right) game_.aim(game_.hand().x + nudge);
        if (controls.click || controls.space || controls.down) game_.drop();
        game_.update(frame_seconds);
    }

    void autoplay(float frame_seconds) override {
        pilot(game_);
        game_.update(frame_seconds);
    }

    [[nodiscard]] Aabb view() const override { return {jar.min - Vec2{160, 125}, jar.max + Vec2{160, 60}}; }

    void draw(const Painter& paint) const override {
        draw_jar(paint, game_.danger());
        draw_legend(paint, game_.next_kind());
        if (game_.ready()) {
            const Vec2 hand = game_.hand();
            if (const auto landing = game_.landing(hand.x))
                paint.stroke(hand, hand + Vec2{0, landing->distance}, 1, faded(rim, 0.4f));
            draw_fruit(paint.at({hand}), game_.held_kind(), kinds.at(game_.held_kind()).radius);
        }
        for (const auto& [body, fruit] : game_.fruits())
            draw_fruit(paint.at(body.interpolated()), fruit.kind, fruit.radius);
    }

    [[nodiscard]] std::string status() const override { return "Make a watermelon"; }
    [[nodiscard]] const World& world() const override { return game_.world(); }
    [[nodiscard]] const Score& score() const override { return game_.score(); }
    [[nodiscard]] Vec2 player() const override { return game_.hand(); }

private:
    Game game_;
};

}  // namespace
}  // namespace games::fruit

games::Title games::fruit_title(std::uint64_t seed) {
    return {.name = "fruit",
            .description = "Merge fruit into a watermelon before the jar overflows",
            .help = "Mouse or arrows: aim     Click or Space: drop",
            .background = fruit::night,
            .start = [seed]() mutable { return std::make_unique<fruit::FruitScreen>(seed++); }};
}
