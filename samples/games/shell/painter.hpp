#pragma once

#include <rigid/rigid.hpp>

#include <initializer_list>

#include "display/canvas.hpp"

namespace games {

/// Draws in world units, each thing over the last. A game with sprites would use its own engine in place of this.
class Painter {
public:
    explicit Painter(rigid::display::Canvas& canvas, rigid::Pose frame = {}) : canvas_(&canvas), frame_(frame) {}

    /// A painter whose origin and axes are those of this pose in the world.
    [[nodiscard]] Painter at(rigid::Pose pose) const { return Painter(*canvas_, pose); }
    [[nodiscard]] rigid::Aabb view() const { return *canvas_->options.view; }  ///< Of the world.

    void disc(rigid::Vec2 center, float radius, rigid::Color color) const { polygon({center}, color, radius); }
    void stroke(rigid::Vec2 from, rigid::Vec2 to, float radius, rigid::Color color) const {
        polygon({from, to}, color, radius);
    }
    void box(const rigid::Aabb& area, rigid::Color color, float rounding = 0) const;
    void polygon(std::initializer_list<rigid::Vec2> points, rigid::Color color, float rounding = 0) const;

    // These have a darker rim.
    void shape(const rigid::Shape& shape, rigid::Color color) const;
    void body(rigid::Body body, rigid::Color color) const;  ///< At its interpolated() pose.

private:
    rigid::display::Canvas* canvas_;
    rigid::Pose frame_;
};

[[nodiscard]] rigid::Color mixed(rigid::Color from, rigid::Color to, float share);
[[nodiscard]] rigid::Color faded(rigid::Color color, float opacity);

}  // namespace games
