#include "games/shell/painter.hpp"

#include <cstdint>

namespace games {

using namespace rigid;

void Painter::box(const Aabb& area, Color color, float rounding) const {
    const Aabb core = expanded(area, -rounding);
    polygon({core.min, {core.max.x, core.min.y}, core.max, {core.min.x, core.max.y}}, color, rounding);
}

void Painter::polygon(std::initializer_list<Vec2> points, Color color, float rounding) const {
    canvas_->set_style(display::Style::Solid);
    canvas_->polygon(to_transform(frame_), points, rounding, false, color);
}

void Painter::shape(const Shape& shape, Color color) const {
    canvas_->set_style(display::Style::Inked);
    canvas_->shape(shape, frame_, color);
}

void Painter::body(Body body, Color color) const {
    for (const Collider collider : body.colliders()) at(body.interpolated()).shape(collider.shape(), color);
}

Color mixed(Color from, Color to, float share) {
    const auto mix = [t = clamp(share, 0, 1)](float a, float b) { return static_cast<std::uint8_t>(lerp(a, b, t)); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), mix(from.alpha, to.alpha)};
}

Color faded(Color color, float opacity) {
    color.alpha = mixed({.alpha = 0}, color, opacity).alpha;
    return color;
}

}  // namespace games
