#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/detail/check.hpp>
#include <rigid/detail/svg_markup.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <cerrno>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace rigid::inline v1 {

struct SvgDef {
    int size = 1200;               ///< Of the picture's longer side, in pixels.
    YAxis y_axis = YAxis::Up;      ///< Down is for worlds in screen coordinates.
    Color background{24, 27, 34};  ///< Zero alpha leaves it clear.

    friend constexpr bool operator==(const SvgDef&, const SvgDef&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Collects what a world draws into a picture. It shows `options.view`, or else all that was drawn.
///
///     SvgDraw picture;
///     world.draw(picture);
///     picture.save("world.svg");
class SvgDraw final : public DebugDraw {
public:
    explicit SvgDraw(const SvgDef& def = {}) : def_(def) {
        const detail::Check check{"SvgDraw"};
        check.count("size", def.size, 1, 1'000'000);
        check.one_of("y_axis", def.y_axis, YAxis::Up);
    }

    [[nodiscard]] SvgDef def() const { return def_; }

    void circle(const Transform& transform, float radius, Color color) override {
        add({Kind::Disc, color, {transform.position, transform_point(transform, {radius, 0})}, radius});
    }
    void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool /*convex*/,
                 Color color) override {
        Figure outline{Kind::Outline, color, {points.begin(), points.end()}, radius};
        for (Vec2& corner : outline.points) corner = transform_point(transform, corner);
        add(std::move(outline));
    }
    void line(Vec2 from, Vec2 to, Color color) override { add({Kind::Line, color, {from, to}}); }
    void point(Vec2 at, Color color) override { add({Kind::Dot, color, {at}}); }
    void text(Vec2 at, std::string_view text, Color color) override {
        add({Kind::Label, color, {at}, 0, std::string(text)});
    }

    void clear() { figures_.clear(); }

    /// The whole SVG file.
    [[nodiscard]] std::string document() const {
        using namespace detail::svg;
        const Aabb shown = view();
        const Vec2 span = size(shown);
        const float scale = static_cast<float>(def_.size) / maximum(span.x, span.y);
        const Vec2 page = maximum(span * scale, Vec2{1, 1});

        Element root("svg");
        root.set("xmlns", "http://www.w3.org/2000/svg").set("width", "height", page);
        root.set("viewBox", "0 0 " + number(page.x) + ' ' + number(page.y));
        root.set("stroke-linejoin", "round").set("stroke-linecap", "round");
        root.set("font-family", "sans-serif").set("font-size", 12.0f).set("text-anchor", "middle");
        Element backdrop("rect");
        backdrop.set("width", "height", page + Vec2{1, 1}).set("fill", def_.background);

        std::string result = root.opened() + '\n' + with_opacity(def_.background, backdrop.closed()) + '\n';
        for (Figure figure : figures_) {
            figure.radius *= scale;
            for (Vec2& at : figure.points) {
                at = scale *
                     Vec2{at.x - shown.min.x, def_.y_axis == YAxis::Down ? at.y - shown.min.y : shown.max.y - at.y};
            }
            result += with_opacity(figure.color, opaque_markup(figure)) + '\n';
        }
        return result + "</svg>\n";
    }

    /// Throws InvalidArgument, with the system's reason, if the file cannot be written.
    void save(const std::string& path) const {
        const std::string content = document();
        errno = 0;
        std::ofstream file(path, std::ios::binary);
        file << content;
        file.close();
        if (file) return;
        const std::string reason = std::generic_category().message(errno != 0 ? errno : EIO);
        detail::raise({ErrorCode::InvalidArgument, "SvgDraw::save: cannot write \"" + path + "\": " + reason});
    }

private:
    using Figure = detail::svg::Figure;
    using Kind = detail::svg::Kind;

    static constexpr float narrowest = 1e-9f;  ///< Of views, so that the scale stays finite.

    /// Drops what is not finite, or absurdly far out, which would spoil the view for all the rest.
    void add(Figure figure) {
        const auto is_sane = [](float value) { return is_finite(value) && absolute(value) <= max_magnitude; };
        bool drawable = !figure.points.empty() && is_sane(figure.radius) && figure.radius >= 0;
        for (const Vec2 at : figure.points) drawable = drawable && is_sane(at.x) && is_sane(at.y);
        if (drawable) figures_.push_back(std::move(figure));
    }

    [[nodiscard]] Aabb view() const {
        if (options.view) {
            const detail::Check check{"SvgDraw"};
            check.box("options.view", *options.view, max_magnitude);
            check.within("the size of options.view", size(*options.view), narrowest, unlimited);
            return *options.view;
        }
        Aabb area = figures_.empty() ? Aabb{} : detail::svg::extent(figures_.front());
        for (const Figure& figure : figures_) area = merged(area, detail::svg::extent(figure));
        const float longer = maximum(size(area).x, size(area).y);
        const float offset = maximum(absolute(area.min.x), absolute(area.min.y));
        return expanded(area, longer > narrowest ? longer / 32 : 1 + offset / 1024);
    }

    SvgDef def_;
    std::vector<Figure> figures_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
