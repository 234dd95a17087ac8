// A DebugDraw for any renderer that can fill triangles. See docs/drawing.md.
#pragma once

#include <rigid/debug_draw.hpp>

#include <vector>

namespace rigid::inline v1 {

struct DrawVertex {
    Vec2 position{};
    Color color{};

    friend constexpr bool operator==(DrawVertex, DrawVertex) = default;
};

/// Turns what is drawn into coloured triangles and lines, in world units. It leaves text out.
class TriangleDraw : public DebugDraw {
public:
    std::vector<DrawVertex> triangles;  ///< Three for each, counter-clockwise with y up.
    std::vector<DrawVertex> lines;      ///< Two for each. Draw them over the triangles.
    float pixel_size = 0.02f;           ///< In world units. It sets how smooth curves are, and how large dots.

    void clear() {
        triangles.clear();
        lines.clear();
    }

    void circle(const Transform& transform, float radius, Color color) override;
    void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool convex,
                 Color color) override;
    void particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing) override;
    void line(Vec2 from, Vec2 to, Color color) override { lines.insert(lines.end(), {{from, color}, {to, color}}); }
    void point(Vec2 at, Color color) override { fill({at, {}}, {&origin, 1}, 2.5f * pixel_size, color); }
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}

private:
    static constexpr Vec2 origin{};

    /// A convex outline, grown by the radius. It leaves the grown one in `rim_`.
    void fill(const Transform& transform, std::span<const Vec2> points, float radius, Color color);
    void outline(Color color);

    std::vector<Vec2> rim_;
};

}  // namespace rigid::inline v1
