#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/platformer/pilot.hpp"
#include "games/platformer/rules.hpp"
#include "games/shell/scenery.hpp"
#include "games/titles.hpp"

namespace games::platformer {
namespace {

using namespace rigid;

constexpr Color steel{225, 230, 238}, gold{255, 208, 64}, coat{236, 92, 76}, ink{40, 36, 56}, dark_wood{150, 104, 60};

/// In its cell, from {0, 0} to {1, 1}. A game with sprites would draw the tileset's image.
void draw_tile(const Painter& on, const std::string& kind, Rng rng) {
    constexpr float overlap = 0.02f;  // Or the soft rims of neighbours would show as a grid.
    if (kind == "one_way") {
        on.shape(box(1, 0.31f).moved({0.5f, 0.155f}), wood);
    } else if (kind == "spikes") {
        for (const float x : {0.0f, 0.5f}) on.shape(hull({{x, 1}, {x + 0.25f, 0.42f}, {x + 0.5f, 1}}), steel);
    } else {
        const float left = kind == "slope_right" ? 1 : 0, right = kind == "slope_left" ? 1 : 0;
        const float turf = kind == "earth" ? 0 : 0.26f;
        on.polygon({{0, left + turf}, {1, right + turf}, {1, 1 + turf}, {0, 1 + turf}}, earth, overlap);
        if (turf > 0) on.polygon({{0, left}, {1, right}, {1, right + turf}, {0, left + turf}}, grass, overlap);
        if (turf == 0 && rng.chance(0.3f)) on.disc(rng.point_in({{0.2f, 0.5f}, {0.8f, 0.8f}}), 0.09f, dark_wood);
    }
}

// From the bottom up, as the turf of a slope hangs into the cell below.
void draw_tiles(const Painter& paint, const io::Map& map) {
    const Aabb near_view = expanded(paint.view(), 1);
    for (const io::MapLayer& layer : map.levels.front().layers) {
        for (std::size_t i = layer.cells.size(); i-- > 0;) {
            const io::MapCell& cell = layer.cells[i];
            const Vec2 corner{static_cast<float>(cell.column), static_cast<float>(cell.row)};
            if (contains(near_view, corner)) draw_tile(paint.at({corner}), map.tiles[cell.tile].class_name, Rng{i});
        }
    }
}

/// Hides what a window of another shape would show beyond the map.
void draw_border(const Painter& paint, Vec2 level_size) {
    const Aabb view = merged(paint.view(), {{}, level_size});
    paint.box({view.min - Vec2{1, 1}, {0, view.max.y}}, ink);
    paint.box({{level_size.x, view.min.y}, view.max + Vec2{1, 1}}, ink);
    paint.box({{view.min.x, level_size.y}, view.max + Vec2{1, 1}}, ink);
}

void draw_crate(const Painter& paint, Body crate) {
    paint.body(crate, wood);
    const Painter on = paint.at(crate.interpolated());
    const Aabb panel = expanded(crate.collider().shape().bounds(), -0.15f);
    on.box(panel, dark_wood);
    on.stroke(panel.min, panel.max, 0.06f, wood);
    on.stroke({panel.min.x, panel.max.y}, {panel.max.x, panel.min.y}, 0.06f, wood);
}

void draw_coin(const Painter& paint, Body coin, double time) {
    const Vec2 middle = center(coin.bounds());
    const Painter on = paint.at({middle + Vec2{0, 0.06f * static_cast<float>(std::sin(3 * time + middle.x))}});
    on.shape(circle(0.27f), gold);
    on.stroke({0, -0.1f}, {0, 0.1f}, 0.035f, mixed(gold, dark_wood, 0.5f));
}

void draw_flag(const Painter& paint, Body flag, Vec2 checkpoint) {
    const Aabb area = flag.bounds();
    const bool is_goal = flag.collider().user_data() == Goal;
    const Painter on = paint.at({{center(area).x, area.min.y}});
    const Color cloth = center(area) == checkpoint ? gold : steel;
    on.shape(hull({{0, 0.1f}, {is_goal ? 1.6f : 1, 0.5f}, {0, 0.9f}}), is_goal ? coat : cloth);
    on.stroke({}, {0, size(area).y}, 0.06f, dark_wood);
}

void draw_hero(const Painter& paint, const Character& hero, float facing) {
    const Painter on = paint.at({hero.interpolated()});
    const std::optional<CharacterContact> ground = hero.ground();
    const float speed = ground ? hero.velocity().x - ground->velocity.x : 0;
    const float stride = ground ? 0.02f * speed * std::sin(4 * hero.interpolated().x) : 0.15f;
    for (const float side : {-1.0f, 1.0f}) on.disc({side * (0.1f + stride), 0.47f}, 0.13f, ink);
    on.shape(capsule({0, -0.25f}, {0, 0.12f}, 0.35f), coat);
    for (const float x : {0.0f, 0.2f}) {
        on.disc({facing * x, -0.25f}, 0.11f, steel);
        on.disc({facing * (x + 0.04f), -0.25f}, 0.05f, ink);
    }
}

class PlatformerScreen final : public Screen {
public:
    explicit PlatformerScreen(io::Map map) : map_(std::move(map)), game_(map_) {}

    void play(const Controls& controls, float frame_seconds) override {
        if (controls.left != controls.right) facing_ = controls.left ? -1 : 1;
        game_.press({.left = controls.left,
                     .right = controls.right,
                     .jump = controls.space || controls.up,
                     .drop = controls.down});
        game_.update(frame_seconds);
    }

    void autoplay(float frame_seconds) override {
        pilot(game_);
        game_.update(frame_seconds);
    }

    [[nodiscard]] Aabb view() const override {
        const Vec2 half{14, 7.875f};
        const Vec2 middle = clamp(game_.hero().interpolated(), half, game_.level().size - half);
        return {middle - half, middle + half};
    }

    void draw(const Painter& paint) const override {
        const Level& level = game_.level();
        draw_scenery(paint, level.size.y - 3, -1);
        for (const Body flag : level.flags) draw_flag(paint, flag, game_.checkpoint());
        draw_tiles(paint, map_);
        for (const Platform& platform : level.platforms) paint.body(platform.body, {110, 130, 200});
        for (const Body crate : level.crates) draw_crate(paint, crate);
        for (const Body coin : level.coins) {
            if (coin) draw_coin(paint, coin, world().time());
        }
        const bool blinks = game_.stunned() && world().step_count() % 10 < 5;
        if (game_.lives() > 0 && !blinks) draw_hero(paint, game_.hero(), facing_);
        draw_border(paint, level.size);
    }

    [[nodiscard]] std::string status() const override {
        const std::vector<Body>& coins = game_.level().coins;
        return fmt::format("Lives: {}    Coins: {}/{}", game_.lives(), std::ranges::count(coins, false, &Body::valid),
                           coins.size());
    }
    [[nodiscard]] const World& world() const override { return game_.world(); }
    [[nodiscard]] const Score& score() const override { return game_.score(); }
    [[nodiscard]] Vec2 player() const override { return game_.hero().position(); }

private:
    io::Map map_;
    Game game_;
    float facing_ = 1;
};

}  // namespace
}  // namespace games::platformer

games::Title games::platformer_title(const std::filesystem::path& map) {
    return {.name = "platformer",
            .description = "Run, push and ride to the flag of a Tiled map",
            .help = "Left, Right: run     Space or Up: jump     Down: drop",
            .background = sky,
            .start = [map] {
                using namespace rigid::io;
                return std::make_unique<platformer::PlatformerScreen>(
                    (map.empty() ? parse_map(platformer::meadow_tmx(), "meadow.tmx") : load_map(map)).value());
            }};
}
