#pragma once

#include <rigid/debug_draw.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "display/camera.hpp"

namespace rigid::display {

/// Inked is solid, with a darker rim.
enum class Style : std::int32_t { Solid, Outlined, Wheel, Ring, Inked };

struct Edge {
    Vec2 from{}, to{};
};

/// One instance: a rectangle, in which the shader paints what lies within `radius` of the edges or is enclosed by them.
struct Patch {
    Vec2 origin{}, axis{1, 0};  ///< The frame of the area and the edges, on screen.
    Aabb area{};
    float radius = 0;
    Color color{};
    std::int32_t first_edge = 0, edge_count = 0;
    Style style = Style::Solid;
};

struct Label {
    Vec2 at{};
    std::string text{};
    Color color{};
};

/// Turns what is drawn into patches for the renderer. They are in screen coordinates and clipped in double precision,
/// so floats on the GPU suffice at any zoom and any distance from the origin.
class Canvas final : public DebugDraw {
public:
    /// Clears it, and sets options.view. `weight` scales lines and dots.
    void begin(const Camera& camera, float weight = 1);
    /// Of circles and polygons from now on. Without one they are wheels and outlines, which show what lies behind.
    void set_style(std::optional<Style> style) { style_ = style; }
    void grid(Color color);
    void ring(Vec2 center, float radius, Color color);

    void circle(const Transform& transform, float radius, Color color) override;
    void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool convex,
                 Color color) override;
    void polygon_with_holes(const Transform& transform, const Shape& shape, Color color) override;
    void particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing) override;
    void line(Vec2 from, Vec2 to, Color color) override;
    void point(Vec2 at, Color color) override;
    void text(Vec2 at, std::string_view text, Color color) override;

    [[nodiscard]] std::span<const Patch> patches() const { return patches_; }
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
    [[nodiscard]] std::span<const Label> labels() const { return labels_; }
    [[nodiscard]] Vec2 pane() const { return camera_.pane(); }
    [[nodiscard]] float weight() const { return weight_; }

private:
    void add(Patch patch, std::size_t first_edge);
    void add_disc(Spot center, Vec2 axis, float radius, Color color, Style style);
    void add_stroke(Spot from, Spot to, float radius, Color color, Style style);
    void add_small_outline(float radius, Color color);
    void extend_outline(const Transform& transform, std::span<const Vec2> points);
    /// `outline_` is the corners of one ring, then of each hole.
    void add_outline_in_strips(float radius, Color color, Holes holes = {});

    Camera camera_;
    float weight_ = 1;
    std::optional<Style> style_;
    std::vector<Patch> patches_;
    std::vector<Edge> edges_;
    std::vector<Label> labels_;
    std::vector<Spot> outline_;
};

}  // namespace rigid::display
