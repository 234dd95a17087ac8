#pragma once

#include "display/canvas.hpp"

namespace rigid::display {

/// Paints a canvas with one instanced call. It needs a current OpenGL 3.3 context for as long as it lives.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer(Renderer&&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    Renderer& operator=(Renderer&&) = delete;
    ~Renderer();

    /// Clears the framebuffer. `window` is its size in screen units, each of which has `pixel_ratio` pixels.
    void begin(Vec2 window, float pixel_ratio, Color background);
    void paint(const Canvas& canvas, Vec2 corner) const;

private:
    unsigned program_ = 0, vertex_array_ = 0, patches_ = 0, edges_ = 0, edge_texture_ = 0;
    Vec2 window_{};
    float pixel_ratio_ = 1;
};

/// Throws std::runtime_error if OpenGL has recorded an error.
void check_gl(std::string_view during);

}  // namespace rigid::display
