#include <rigid/engine/toolkit/toolkit_call.hpp>
#include <rigid/svg.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace rigid::inline v1 {
namespace detail::svg {
namespace {

constexpr float narrowest = 1e-9f;  ///< Of views, so that the scale stays finite.

/// To two decimals, which fmt then prints without trailing zeros.
double rounded(float value) {
    const auto hundredths = (static_cast<std::int64_t>(minimum(absolute(value), 1e9f) * 200) + 1) / 2;
    return static_cast<double>(value < 0 ? -hundredths : hundredths) / 100;
}

std::string hex(Color color) { return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue); }

std::string stroke(Color color, float width) {
    return fmt::format(R"(stroke="{}" stroke-width="{}")", hex(color), rounded(width));
}

Color darker(Color color) {
    const auto dim = [](int channel) { return static_cast<std::uint8_t>(channel * 9 / 16); };
    return {dim(color.red), dim(color.green), dim(color.blue), color.alpha};
}

/// The length in bytes of the first character, or zero if it is not UTF-8 or XML forbids it.
std::size_t character_length(std::string_view text) {
    const unsigned first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return first >= 0x20 ? 1 : 0;
    const std::size_t count = std::size_t{2} + (first >= 0xe0 ? 1 : 0) + (first >= 0xf0 ? 1 : 0);
    if (first < 0xc2 || first > 0xf4 || count > text.size()) return 0;
    std::uint32_t code = first & (0x7fU >> count);
    for (const char next : text.substr(1, count - 1)) {
        const unsigned byte = static_cast<unsigned char>(next);
        if ((byte & 0xc0U) != 0x80) return 0;
        code = (code << 6U) | (byte & 0x3fU);
    }
    const bool overlong = (count == 3 && code < 0x800) || (count == 4 && code < 0x10000);
    const bool forbidden = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return overlong || forbidden ? 0 : count;
}

std::string escaped(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t count = character_length(text);
        switch (text[0]) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            default: result += count > 0 ? text.substr(0, count) : "?";
        }
        text.remove_prefix(count > 0 ? count : 1);
    }
    return result;
}

Aabb extent(const Figure& figure) {
    Aabb area{figure.points[0], figure.points[0]};
    if (figure.kind != Figure::Kind::Disc) {
        for (const Vec2 point : figure.points) area = merged(area, point);
    }
    return expanded(area, figure.radius);
}

/// All of them, with a margin.
Aabb view_of(const std::vector<Figure>& figures) {
    Aabb area = figures.empty() ? Aabb{} : extent(figures.front());
    for (const Figure& figure : figures) area = merged(area, extent(figure));
    const float longer = maximum(size(area).x, size(area).y);
    const float offset = maximum(absolute(area.min.x), absolute(area.min.y));
    return expanded(area, longer > narrowest ? longer / 32 : 1 + offset / 1024);
}

/// Its points are in pixels.
std::string markup(const Figure& figure) {
    const double x = rounded(figure.points[0].x), y = rounded(figure.points[0].y);
    const std::string fill = hex(figure.color);
    const auto line = [&](const std::string& paint) {
        return fmt::format(R"(<line x1="{}" y1="{}" x2="{}" y2="{}" {}/>)", x, y, rounded(figure.points[1].x),
                           rounded(figure.points[1].y), paint);
    };
    // The edge is thin on small shapes, which would otherwise be all edge.
    const Vec2 span = size(extent(figure));
    const float edge = rigid::clamp(minimum(span.x, span.y) / 12, 0.1f, 1.5f);

    switch (figure.kind) {
        case Figure::Kind::Line: return line(stroke(figure.color, 1.5f));
        case Figure::Kind::Dot: return fmt::format(R"(<circle cx="{}" cy="{}" r="2.5" fill="{}"/>)", x, y, fill);
        case Figure::Kind::Label:
            return fmt::format(R"(<text x="{}" y="{}" dy="4" fill="{}" {} paint-order="stroke">{}</text>)", x, y, fill,
                               stroke({16, 18, 24}, 3), escaped(figure.text));
        case Figure::Kind::Disc: {
            const std::string paint = stroke(darker(figure.color), edge);
            return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" {}/>{})", x, y, rounded(figure.radius), fill,
                               paint, line(paint));
        }
        case Figure::Kind::Outline: break;
    }
    std::string points;
    for (std::size_t i = 0, hole = 0; i < figure.points.size(); ++i) {
        if (hole < figure.hole_starts.size() && i == figure.hole_starts[hole]) {
            points += "Z M";
            ++hole;
        }
        points += fmt::format("{},{} ", rounded(figure.points[i].x), rounded(figure.points[i].y));
    }
    points.pop_back();
    // A stroke with round joins grows an outline exactly as a radius does, concave ones too.
    const auto outline = [&](Color color, float width) {
        if (!figure.hole_starts.empty())
            return fmt::format(R"(<path d="M{} Z" fill="{}" {}/>)", points, fill, stroke(color, width));
        return fmt::format(R"(<polygon points="{}" fill="{}" {}/>)", points, fill, stroke(color, width));
    };
    const std::string outer = outline(darker(figure.color), 2 * figure.radius + edge);
    return 2 * figure.radius > edge ? outer + outline(figure.color, 2 * figure.radius - edge) : outer;
}

std::string line_with_opacity(Color color, const std::string& opaque) {
    if (color.alpha == 255) return opaque + '\n';
    return fmt::format("<g opacity=\"{}\">{}</g>\n", rounded(static_cast<float>(color.alpha) / 255), opaque);
}

}  // namespace
}  // namespace detail::svg

SvgDraw::SvgDraw(const SvgDef& def) : def_(def) {
    const detail::ToolkitCall call{"SvgDraw"};
    call.within("size", def.size, 1, 1'000'000);
    call.check("y_axis", def.y_axis);
}

void SvgDraw::circle(const Transform& transform, float radius, Color color) {
    const detail::IeeeScope ieee;
    add({Kind::Disc, color, {transform.position, transform_point(transform, {radius, 0})}, radius});
}

void SvgDraw::polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool /*convex*/,
                      Color color) {
    const detail::IeeeScope ieee;
    detail::svg::Figure outline{Kind::Outline, color, {points.begin(), points.end()}, radius};
    for (Vec2& corner : outline.points) corner = transform_point(transform, corner);
    add(std::move(outline));
}

void SvgDraw::polygon_with_holes(const Transform& transform, const Shape& shape, Color color) {
    const detail::IeeeScope ieee;
    detail::svg::Figure outline{Kind::Outline, color, {shape.points().begin(), shape.points().end()}, shape.radius()};
    for (const Points hole : shape.holes()) {
        outline.hole_starts.push_back(outline.points.size());
        outline.points.insert(outline.points.end(), hole.begin(), hole.end());
    }
    for (Vec2& corner : outline.points) corner = transform_point(transform, corner);
    add(std::move(outline));
}

// Drops what is not finite, or absurdly far out, which would spoil the view for all the rest.
void SvgDraw::add(detail::svg::Figure figure) {
    const auto is_sane = [](float value) { return absolute(value) <= max_magnitude; };
    bool drawable = !figure.points.empty() && is_sane(figure.radius) && figure.radius >= 0;
    for (const Vec2 at : figure.points) drawable = drawable && is_sane(at.x) && is_sane(at.y);
    if (drawable) figures_.push_back(std::move(figure));
}

std::string SvgDraw::document() const {
    using namespace detail::svg;
    const detail::ToolkitCall call{"SvgDraw"};
    if (options.view) {
        call.box("options.view", *options.view);
        for (const Vec2 corner : {options.view->min, options.view->max}) call.finite("options.view", corner);
        call.check("the size of options.view", size(*options.view), {narrowest, unlimited});
    }
    const Aabb view = options.view ? *options.view : view_of(figures_);
    const Vec2 span = size(view);
    const float scale = static_cast<float>(def_.size) / maximum(span.x, span.y);
    const Vec2 page = maximum(span * scale, Vec2{1, 1});

    std::string result =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                    R"(stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif" font-size="12" )"
                    "text-anchor=\"middle\">\n",
                    rounded(page.x), rounded(page.y));
    const std::string backdrop = fmt::format(R"(<rect width="{}" height="{}" fill="{}"/>)", rounded(page.x + 1),
                                             rounded(page.y + 1), hex(def_.background));
    result += line_with_opacity(def_.background, backdrop);
    for (Figure figure : figures_) {
        figure.radius *= scale;
        for (Vec2& at : figure.points)
            at = scale * Vec2{at.x - view.min.x, def_.y_axis == YAxis::Down ? at.y - view.min.y : view.max.y - at.y};
        result += line_with_opacity(figure.color, markup(figure));
    }
    return result + "</svg>\n";
}

void SvgDraw::save(const std::string& path) const {
    const std::string content = document();
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file << content;
    file.close();
    if (file) return;
    const std::string reason = std::generic_category().message(errno != 0 ? errno : EIO);
    detail::Call{"SvgDraw::save"}.complain(fmt::format(R"(cannot write "{}": {})", path, reason));
}

}  // namespace rigid::inline v1
