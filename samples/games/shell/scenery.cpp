#include "games/shell/scenery.hpp"

#include <cmath>
#include <cstdint>

namespace games {

using namespace rigid;

namespace {

/// Calls draw(x, size) for each place of an endless row that is near the view. The size is from 0 to 1.
template <class Draw>
void for_each_in_row(const Aabb& view, float spacing, float lag, Draw draw) {
    const float shift = lag * center(view).x;
    const auto last = std::lround((view.max.x - shift) / spacing) + 1;
    for (auto i = std::lround((view.min.x - shift) / spacing) - 1; i <= last; ++i)
        draw(shift + static_cast<float>(i) * spacing, Rng{static_cast<std::uint64_t>(i)}.uniform());
}

}  // namespace

void draw_scenery(const Painter& paint, float horizon, float up) {
    const Aabb view = paint.view();
    for_each_in_row(view, 9, 0.85f, [&](float x, float size) {
        constexpr Color cloud{240, 248, 255};
        const Painter on = paint.at({{x, horizon + up * (8.5f + 4 * size)}});
        on.stroke({-1.2f, 0}, {1.2f, 0}, 0.45f, cloud);
        on.disc({-0.4f, up * 0.4f}, 0.7f, cloud);
        on.disc({0.5f, up * 0.3f}, 0.55f, cloud);
    });
    for_each_in_row(view, 8, 0.7f, [&](float x, float size) {
        paint.disc({x, horizon - up * (4.5f - 3 * size)}, 7.5f, mixed(sky, grass, 0.22f));
    });
    for_each_in_row(view, 11, 0.45f, [&](float x, float size) {
        paint.disc({x + 3, horizon - up * (8.5f - 2 * size)}, 10, mixed(sky, grass, 0.42f));
    });
}

}  // namespace games
