// From what was drawn to the text of SVG elements.
#pragma once

#include <rigid/config.hpp>
#include <rigid/debug_draw.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::svg {

/// To two decimals, by way of an integer, because a locale may have a decimal comma.
inline std::string number(float value) {
    const auto hundredths = (static_cast<std::int64_t>(minimum(absolute(value), 1e9f) * 200) + 1) / 2;
    std::string text = (value < 0 && hundredths > 0 ? "-" : "") + std::to_string(hundredths / 100);
    if (hundredths % 100 != 0) text += '.' + std::to_string(hundredths / 10 % 10);
    if (hundredths % 10 != 0) text += std::to_string(hundredths % 10);
    return text;
}

inline std::string hex(Color color) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const std::size_t channel : {color.red, color.green, color.blue}) {
        text += digits[channel / 16];
        text += digits[channel % 16];
    }
    return text;
}

inline Color darker(Color color) {
    const auto dim = [](int channel) { return static_cast<std::uint8_t>(channel * 9 / 16); };
    return {dim(color.red), dim(color.green), dim(color.blue), color.alpha};
}

/// The length in bytes of the first character, or zero if it is not UTF-8 or XML forbids it.
inline std::size_t character_length(std::string_view text) {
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

inline std::string escaped(std::string_view text) {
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

/// A tag being written.
class Element {
public:
    explicit Element(std::string_view name) { text_.append(name); }

    Element& set(std::string_view name, std::string_view value) {
        text_.append(" ").append(name).append("=\"").append(value).append("\"");
        return *this;
    }
    Element& set(std::string_view name, float value) { return set(name, number(value)); }
    Element& set(std::string_view name, Color color) { return set(name, hex(color)); }
    Element& set(std::string_view x, std::string_view y, Vec2 at) { return set(x, at.x).set(y, at.y); }
    Element& stroke(Color color, float width) { return set("stroke", color).set("stroke-width", width); }

    [[nodiscard]] std::string opened() const { return text_ + ">"; }
    [[nodiscard]] std::string closed() const { return text_ + "/>"; }

private:
    std::string text_ = "<";
};

enum class Kind { Disc, Outline, Line, Dot, Label };

/// One call of DebugDraw. A disc's points are its centre and the end of its spoke.
struct Figure {
    Kind kind{};
    Color color{};
    std::vector<Vec2> points{};
    float radius = 0;
    std::string text{};
};

inline Aabb extent(const Figure& figure) {
    Aabb area{figure.points[0], figure.points[0]};
    if (figure.kind != Kind::Disc) {
        for (const Vec2 point : figure.points) area = merged(area, point);
    }
    return expanded(area, figure.radius);
}

/// Thin on small shapes, which would otherwise be all edge.
inline float edge_width(const Figure& figure) {
    const Vec2 span = size(extent(figure));
    return clamp(minimum(span.x, span.y) / 12, 0.1f, 1.5f);
}

inline std::string stroke_markup(Vec2 from, Vec2 to, Color color, float width) {
    return Element("line").set("x1", "y1", from).set("x2", "y2", to).stroke(color, width).closed();
}

inline std::string disc_markup(const Figure& disc) {
    const Color edge = darker(disc.color);
    const float width = edge_width(disc);
    Element circle("circle");
    circle.set("cx", "cy", disc.points[0]).set("r", disc.radius).set("fill", disc.color).stroke(edge, width);
    return circle.closed() + stroke_markup(disc.points[0], disc.points[1], edge, width);
}

inline std::string outline_markup(const Figure& outline) {
    std::string points;
    for (const Vec2 point : outline.points) points += number(point.x) + ',' + number(point.y) + ' ';
    points.pop_back();
    Element shape("polygon");
    shape.set("points", points).set("fill", outline.color);

    // A stroke with round joins grows an outline exactly as a radius does, concave ones too.
    const float width = edge_width(outline);
    std::string markup = Element(shape).stroke(darker(outline.color), 2 * outline.radius + width).closed();
    if (2 * outline.radius > width) markup += shape.stroke(outline.color, 2 * outline.radius - width).closed();
    return markup;
}

inline std::string opaque_markup(const Figure& figure) {
    const Vec2 at = figure.points[0];
    switch (figure.kind) {
        case Kind::Disc: return disc_markup(figure);
        case Kind::Outline: return outline_markup(figure);
        case Kind::Line: return stroke_markup(at, figure.points[1], figure.color, 1.5f);
        case Kind::Dot: return Element("circle").set("cx", "cy", at).set("r", 2.5f).set("fill", figure.color).closed();
        case Kind::Label: break;
    }
    Element label("text");
    label.set("x", "y", at).set("dy", 4.0f).set("fill", figure.color).stroke({16, 18, 24}, 3);
    return label.set("paint-order", "stroke").opened() + escaped(figure.text) + "</text>";
}

inline std::string with_opacity(Color color, const std::string& markup) {
    if (color.alpha == 255) return markup;
    return Element("g").set("opacity", static_cast<float>(color.alpha) / 255).opened() + markup + "</g>";
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::svg
