#pragma once

#include <rigid/math/aabb.hpp>
#include <rigid/math/vec2.hpp>

namespace rigid::display {

/// A place on screen. Doubles, because at a high zoom the far end of a floor is millions of pixels away.
struct Spot {
    double x = 0, y = 0;
};

/// Maps a world to a pane of the window. Screen coordinates start at the pane's top left corner, and y goes down.
class Camera {
public:
    Camera() = default;
    Camera(bool y_down, float units_per_meter) : y_down_(y_down), units_per_meter_(units_per_meter) {}

    void resize(Vec2 pane);
    void fit(const Aabb& area);
    void pan(Vec2 screen_offset);
    void zoom_at(Vec2 screen, float factor);  ///< What is under `screen` stays there.

    [[nodiscard]] Spot to_screen(Vec2 world) const {
        return {(world.x - center_.x) * zoom_ + pane_.x / 2, (world.y - center_.y) * zoom_ * y_sign() + pane_.y / 2};
    }
    [[nodiscard]] Vec2 to_world(Vec2 screen) const;
    [[nodiscard]] Aabb view() const;
    [[nodiscard]] Vec2 pane() const { return pane_; }
    [[nodiscard]] float zoom() const { return zoom_; }  ///< Screen units for each world unit.
    [[nodiscard]] float y_sign() const { return y_down_ ? 1 : -1; }
    [[nodiscard]] float grid_spacing() const;  ///< A power of ten, in world units, that is easy to see.

private:
    void set_zoom(float zoom);

    Spot center_{};
    Vec2 pane_{1, 1};
    float zoom_ = 1;
    bool y_down_ = false;
    float units_per_meter_ = 1;
};

}  // namespace rigid::display
