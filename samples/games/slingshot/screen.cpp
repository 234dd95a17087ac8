#include <fmt/format.h>

#include <array>

#include "games/shell/scenery.hpp"
#include "games/slingshot/pilot.hpp"
#include "games/slingshot/rules.hpp"
#include "games/titles.hpp"

namespace games::slingshot {
namespace {

using namespace rigid;
using presets::RagdollPart;

constexpr Color bark{120, 78, 48}, band{70, 45, 40}, flint{88, 92, 108}, skin{250, 205, 165}, tunic{205, 62, 70};

Color color_of(Material material) {
    constexpr std::array<Color, 3> colors{{{205, 240, 252, 215}, wood, {150, 156, 168}}};
    return colors.at(static_cast<std::size_t>(material));
}

/// It darkens and cracks as it is damaged.
void draw_block(const Painter& paint, Body body, const Block& block) {
    const float harm = 1 - block.health / substance_of(block.material).health;
    paint.body(body, mixed(color_of(block.material), band, 0.4f * harm));
    if (harm < 0.2f) return;
    const Vec2 half = body.collider().shape().bounds().max;
    const float reach = 0.9f * minimum(half.x, half.y);
    const Painter on = paint.at(body.interpolated());
    on.stroke(reach * Vec2{-1, -1}, reach * Vec2{0.3f, -0.2f}, 0.02f, band);
    on.stroke(reach * Vec2{0.3f, -0.2f}, reach * Vec2{-0.2f, 0.3f}, 0.02f, band);
    on.stroke(reach * Vec2{-0.2f, 0.3f}, reach * Vec2{1, 1}, 0.02f, band);
}

void draw_guard(const Painter& paint, const Guard& guard) {
    const Body head = guard.doll.part(RagdollPart::Head);
    for (const Body part : guard.doll.bodies())
        paint.body(part, part == head ? skin : mixed(tunic, flint, guard.down ? 0.7f : 0));
    const Painter face = paint.at(head.interpolated());
    const Vec2 eye = center(head.collider().shape().bounds()) + Vec2{-0.06f, 0.02f};
    face.stroke(eye, eye + Vec2{guard.down ? 0.07f : 0, 0}, 0.025f, band);
    if (guard.down || guard.health == guard_health) return;
    const Painter bar = paint.at({head.interpolated().position + Vec2{-0.5f, 0.7f}});
    bar.stroke({}, {1, 0}, 0.08f, band);
    bar.stroke({}, {guard.health / guard_health, 0}, 0.05f, grass);
}

void draw_ground(const Painter& paint) {
    const auto [a, b, c, d] = skyline;
    paint.polygon({{a.x, -100}, a, b, c, d, {d.x, -100}}, grass);
    paint.at({{0.1f, -0.35f}}).polygon({{a.x, -100}, a, b, c, d, {d.x, -100}}, earth);
}

void draw_sling(const Painter& paint, const Game& game) {
    const Vec2 fork = sling - Vec2{0, 1}, back = sling + Vec2{0.4f, 0.1f}, front = sling + Vec2{-0.4f, 0.1f};
    const Shape stone = circle(stone_radius);
    paint.stroke({sling.x, 0}, fork, 0.14f, bark);
    paint.stroke(fork, back, 0.11f, bark);
    paint.stroke(back, game.pouch(), 0.05f, band);
    if (game.ready()) paint.at({game.pouch()}).shape(stone, flint);
    paint.stroke(front, game.pouch(), 0.05f, band);
    paint.stroke(fork, front, 0.11f, bark);
    for (int i = game.ready() ? 1 : 0; i < game.stones_left(); ++i)
        paint.at({{sling.x - 0.2f - 0.75f * static_cast<float>(i), stone_radius}}).shape(stone, flint);
}

void draw_preview(const Painter& paint, const Preview& preview) {
    constexpr Color chalk{255, 255, 255, 230};
    for (std::size_t i = 3; i < preview.path.size(); i += 3) paint.disc(preview.path[i], 0.08f, chalk);
    if (preview.target) paint.disc(preview.path.back(), stone_radius, faded(chalk, 0.6f));
}

class SlingshotScreen final : public Screen {
public:
    // A drag may start anywhere, so that there is room for it.
    void play(const Controls& controls, float frame_seconds) override {
        if (controls.click) grip_ = controls.click;
        if (grip_) game_.pull(controls.pointer - *grip_);
        if (grip_ && !controls.button) {
            game_.release();
            grip_.reset();
        }
        game_.update(frame_seconds);
    }

    void autoplay(float frame_seconds) override {
        pilot(game_);
        game_.update(frame_seconds);
    }

    [[nodiscard]] Aabb view() const override { return {{-5, -2.5f}, {33.5f, 18.5f}}; }

    void draw(const Painter& paint) const override {
        draw_scenery(paint, 0, 1);
        draw_sling(paint, game_);
        draw_ground(paint);

        for (const auto& [body, block] : game_.castle().blocks) draw_block(paint, body, block);
        for (const Guard& guard : game_.castle().guards) draw_guard(paint, guard);
        for (const Loose& stone : game_.stones()) paint.body(stone.body, fading(flint, stone));
        for (const Loose& shard : game_.shards()) paint.body(shard.body, fading(color_of(shard.material), shard));
        draw_preview(paint, game_.preview());
    }

    [[nodiscard]] std::string status() const override {
        return fmt::format("Stones: {}    Guards: {}", game_.stones_left(), game_.guards_left());
    }
    [[nodiscard]] const World& world() const override { return game_.world(); }
    [[nodiscard]] const Score& score() const override { return game_.score(); }
    [[nodiscard]] Vec2 player() const override { return game_.pouch(); }

private:
    [[nodiscard]] Color fading(Color color, const Loose& thing) const {
        return faded(color, 2 * static_cast<float>(thing.gone_at - world().time()));
    }

    Game game_;
    std::optional<Vec2> grip_;
};

}  // namespace
}  // namespace games::slingshot

games::Title games::slingshot_title() {
    return {.name = "slingshot",
            .description = "Knock out the guards of a castle with six stones",
            .help = "Drag back from anywhere: aim     Let go: shoot",
            .background = sky,
            .start = [] { return std::make_unique<slingshot::SlingshotScreen>(); }};
}
