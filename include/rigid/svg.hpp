#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/error.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <string>
#include <vector>

namespace rigid::inline v1 {

namespace detail::svg {

/// One call of DebugDraw. A disc's points are its centre and the end of its spoke.
struct Figure {
    enum class Kind { Disc, Outline, Line, Dot, Label };

    Kind kind{};
    Color color{};
    std::vector<Vec2> points{};
    float radius = 0;
    std::string text{};
    std::vector<std::size_t> hole_starts{};  ///< Among the points of an outline.
};

}  // namespace detail::svg

struct SvgDef {
    int size = 1200;               ///< Of the picture's longer side, in pixels.
    YAxis y_axis = YAxis::Up;      ///< Down is for worlds in screen coordinates.
    Color background{24, 27, 34};  ///< Zero alpha leaves it clear.

    friend constexpr bool operator==(const SvgDef&, const SvgDef&) = default;
};

/// Collects what a world draws into a picture. It shows `options.view`, or else all that was drawn.
///
///     SvgDraw picture;
///     world.draw(picture);
///     picture.save("world.svg");
class SvgDraw final : public DebugDraw {
public:
    explicit SvgDraw(const SvgDef& def = {});

    [[nodiscard]] SvgDef def() const { return def_; }

    void circle(const Transform& transform, float radius, Color color) override;
    void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool convex,
                 Color color) override;
    void polygon_with_holes(const Transform& transform, const Shape& shape, Color color) override;
    void line(Vec2 from, Vec2 to, Color color) override { add({Kind::Line, color, {from, to}}); }
    void point(Vec2 at, Color color) override { add({Kind::Dot, color, {at}}); }
    void text(Vec2 at, std::string_view text, Color color) override {
        add({Kind::Label, color, {at}, 0, std::string(text)});
    }
    void clear() { figures_.clear(); }

    [[nodiscard]] std::string document() const;  ///< The whole SVG file.
    /// Throws InvalidArgument, with the system's reason, if the file cannot be written.
    void save(const std::string& path) const;

private:
    using Kind = detail::svg::Figure::Kind;

    void add(detail::svg::Figure figure);

    SvgDef def_;
    std::vector<detail::svg::Figure> figures_;
};

}  // namespace rigid::inline v1
