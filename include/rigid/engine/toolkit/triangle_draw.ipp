#include <rigid/triangle_draw.hpp>

namespace rigid::inline v1 {
namespace {

Color rim_color(Color color) {
    const auto darker = [](std::uint8_t part) { return static_cast<std::uint8_t>(part / 2); };
    return {darker(color.red), darker(color.green), darker(color.blue), color.alpha};
}

}  // namespace

void TriangleDraw::fill(const Transform& transform, std::span<const Vec2> points, float radius, Color color) {
    // A chord over this angle strays from its arc by a quarter of a pixel.
    const float longest_turn =
        radius > 0 && pixel_size > 0 ? clamp(square_root(2 * pixel_size / radius), 0.05f, 0.8f) : 0.8f;
    rim_.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 corner = points[i];
        const Vec2 arriving = corner - points[(i + points.size() - 1) % points.size()],
                   leaving = points[(i + 1) % points.size()] - corner;
        const Vec2 normal = points.size() == 1 ? Vec2{1, 0} : -perp(normalized(arriving));
        const float turn = points.size() <= 2 ? 2 * pi / static_cast<float>(points.size())
                                              : absolute(arc_tangent(cross(arriving, leaving), dot(arriving, leaving)));
        const int chords = radius > 0 ? 1 + static_cast<int>(turn / longest_turn) : 0;
        rim_.push_back(transform * (corner + radius * normal));
        for (int chord = 1; chord <= chords; ++chord)
            rim_.push_back(transform * (corner + radius * rotate(rotation(turn * static_cast<float>(chord) /
                                                                          static_cast<float>(chords)),
                                                                 normal)));
    }
    for (std::size_t i = 2; i < rim_.size(); ++i)
        triangles.insert(triangles.end(), {{rim_[0], color}, {rim_[i - 1], color}, {rim_[i], color}});
}

void TriangleDraw::outline(Color color) {
    for (std::size_t i = 0; i < rim_.size(); ++i) line(rim_[i], rim_[(i + 1) % rim_.size()], color);
}

void TriangleDraw::circle(const Transform& transform, float radius, Color color) {
    fill(transform, {&origin, 1}, radius, color);
    outline(rim_color(color));
    line(transform.position, transform * Vec2{radius, 0}, rim_color(color));
}

void TriangleDraw::polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool convex,
                           Color color) {
    if (convex) {
        fill(transform, points, radius, color);
        return outline(rim_.size() == 2 ? color : rim_color(color));
    }
    const Result<Shape> shape = try_polygon(points);
    if (!shape) return;
    std::vector<Vec2> corners;
    for (const Piece& piece : shape->pieces()) {
        corners.clear();
        for (const Corner& corner : piece.corners) corners.push_back(corner.point);
        fill(transform, corners, radius, color);
    }
    rim_.clear();
    for (const Vec2 point : radius == 0 ? points : points.first(0)) rim_.push_back(transform * point);
    outline(rim_color(color));
}

void TriangleDraw::particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing) {
    for (std::size_t i = 0; i < positions.size(); ++i)
        fill({positions[i], {}}, {&origin, 1}, 0.75f * spacing, colors[i]);
}

}  // namespace rigid::inline v1
