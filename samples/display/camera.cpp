#include "display/camera.hpp"

#include <cmath>

namespace rigid::display {

void Camera::resize(Vec2 pane) { pane_ = maximum(pane, Vec2{1, 1}); }

void Camera::fit(const Aabb& area) {
    const Vec2 middle = center(area), extent = maximum(size(area), 1e-3f * Vec2{units_per_meter_, units_per_meter_});
    center_ = {middle.x, middle.y};
    set_zoom(minimum(pane_.x / extent.x, pane_.y / extent.y));
}

void Camera::pan(Vec2 screen_offset) {
    center_.x -= screen_offset.x / zoom_;
    center_.y -= screen_offset.y / zoom_ * y_sign();
}

void Camera::zoom_at(Vec2 screen, float factor) {
    const Vec2 offset = screen - pane_ / 2;
    pan(-offset);
    set_zoom(zoom_ * factor);
    pan(offset);
}

Vec2 Camera::to_world(Vec2 screen) const {
    const Vec2 offset = (screen - pane_ / 2) / zoom_;
    return {static_cast<float>(center_.x + offset.x), static_cast<float>(center_.y + offset.y * y_sign())};
}

Aabb Camera::view() const {
    const Vec2 corner = to_world({});
    return merged({corner, corner}, to_world(pane_));
}

float Camera::grid_spacing() const { return std::pow(10.f, std::ceil(std::log10(16 / zoom_))); }

void Camera::set_zoom(float zoom) { zoom_ = clamp(zoom, 0.01f / units_per_meter_, 1e5f / units_per_meter_); }

}  // namespace rigid::display
