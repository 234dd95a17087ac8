#include "display/canvas.hpp"

#include <cmath>
#include <utility>

namespace rigid::display {
namespace {

constexpr float fringe = 1;  // Room around a shape for its anti-aliased rim.
constexpr float strip_height = 16;
constexpr std::size_t few_corners = 12;

Vec2 narrowed(Spot spot) { return {static_cast<float>(spot.x), static_cast<float>(spot.y)}; }

/// Cuts a segment down to where one of its coordinates is in a range. False if nothing is left.
bool clip(Spot& a, Spot& b, double Spot::* coordinate, double lower, double upper) {
    if (a.*coordinate > b.*coordinate) std::swap(a, b);
    const Spot from = a, to = b;
    if (to.*coordinate < lower || from.*coordinate > upper) return false;
    const auto crossing = [&](double limit) {
        const double t = (limit - from.*coordinate) / (to.*coordinate - from.*coordinate);
        return Spot{from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
    };
    if (from.*coordinate < lower) a = crossing(lower);
    if (to.*coordinate > upper) b = crossing(upper);
    return true;
}

/// The shader finds the inside by counting edges to the right, so what lies beyond that side is flattened onto it.
void add_clipped(std::vector<Edge>& edges, Spot a, Spot b, const Aabb& area) {
    if (!clip(a, b, &Spot::y, area.min.y, area.max.y)) return;
    if (Spot from = a, to = b; clip(from, to, &Spot::x, area.min.x, area.max.x))
        edges.push_back({narrowed(from), narrowed(to)});
    if (maximum(a.x, b.x) > area.max.x && clip(a, b, &Spot::x, area.max.x, HUGE_VAL))
        edges.push_back({narrowed({area.max.x, a.y}), narrowed({area.max.x, b.y})});
}

Aabb bounds_of(std::span<const Spot> outline) {
    Aabb bounds{narrowed(outline[0]), narrowed(outline[0])};
    for (const Spot spot : outline) bounds = merged(bounds, narrowed(spot));
    return bounds;
}

}  // namespace

void Canvas::begin(const Camera& camera, float weight) {
    camera_ = camera;
    weight_ = weight;
    options.view = camera.view();
    patches_.clear();
    edges_.clear();
    labels_.clear();
}

void Canvas::grid(Color color) {
    const Aabb view = camera_.view();
    const double spacing = camera_.grid_spacing();
    const Color faint{color.red, color.green, color.blue, static_cast<std::uint8_t>(color.alpha / 2)};
    const auto rule = [&](float Vec2::* coordinate) {
        const auto last = std::llround(view.max.*coordinate / spacing);
        for (auto i = std::llround(view.min.*coordinate / spacing); i <= last; ++i) {
            Vec2 from = view.min, to = view.max;
            from.*coordinate = to.*coordinate = static_cast<float>(static_cast<double>(i) * spacing);
            add_stroke(camera_.to_screen(from), camera_.to_screen(to), weight_ / 2, i % 10 == 0 ? color : faint,
                       Style::Solid);
        }
    };
    rule(&Vec2::x);
    rule(&Vec2::y);
}

void Canvas::ring(Vec2 center, float radius, Color color) {
    add_disc(camera_.to_screen(center), {1, 0}, radius * camera_.zoom(), color, Style::Ring);
}

void Canvas::circle(const Transform& transform, float radius, Color color) {
    add_disc(camera_.to_screen(transform.position), {transform.rotation.cos, transform.rotation.sin * camera_.y_sign()},
             radius * camera_.zoom(), color, Style::Wheel);
}

void Canvas::polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool /*convex*/,
                     Color color) {
    if (points.empty()) return;
    outline_.clear();
    extend_outline(transform, points);
    radius *= camera_.zoom();
    if (points.size() <= 2) return add_stroke(outline_.front(), outline_.back(), radius, color, Style::Outlined);
    if (points.size() <= few_corners && length(size(bounds_of(outline_))) < length(pane()))
        return add_small_outline(radius, color);
    add_outline_in_strips(radius, color);
}

void Canvas::polygon_with_holes(const Transform& transform, const Shape& shape, Color color) {
    outline_.clear();
    extend_outline(transform, shape.points());
    for (const Points hole : shape.holes()) extend_outline(transform, hole);
    add_outline_in_strips(shape.radius() * camera_.zoom(), color, shape.holes());
}

void Canvas::extend_outline(const Transform& transform, std::span<const Vec2> points) {
    const Spot origin = camera_.to_screen(transform.position);
    const double zoom = camera_.zoom(), cosine = zoom * transform.rotation.cos, sine = zoom * transform.rotation.sin;
    for (const Vec2 local : points) {
        outline_.push_back({origin.x + cosine * local.x - sine * local.y,
                            origin.y + (sine * local.x + cosine * local.y) * camera_.y_sign()});
    }
}

// Discs that overlap run together. Larger, paler ones behind them give the whole one rim.
void Canvas::particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing) {
    const auto paler = [](std::uint8_t part) { return static_cast<std::uint8_t>((part + 255) / 2); };
    const float radius = 0.8f * spacing * camera_.zoom();
    for (const bool rim : {true, false}) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Color color =
                rim ? Color{paler(colors[i].red), paler(colors[i].green), paler(colors[i].blue), colors[i].alpha}
                    : colors[i];
            add_disc(camera_.to_screen(positions[i]), {1, 0}, radius + (rim ? 1.5f * weight_ : 0), color, Style::Solid);
        }
    }
}

void Canvas::line(Vec2 from, Vec2 to, Color color) {
    add_stroke(camera_.to_screen(from), camera_.to_screen(to), 0.75f * weight_, color, Style::Solid);
}

void Canvas::point(Vec2 at, Color color) {
    add_disc(camera_.to_screen(at), {1, 0}, 2.5f * weight_, color, Style::Solid);
}

void Canvas::text(Vec2 at, std::string_view text, Color color) {
    labels_.push_back({narrowed(camera_.to_screen(at)), std::string(text), color});
}

void Canvas::add(Patch patch, std::size_t first_edge) {
    if (style_ && (patch.style == Style::Outlined || patch.style == Style::Wheel)) patch.style = *style_;
    patch.first_edge = static_cast<std::int32_t>(first_edge);
    patch.edge_count = static_cast<std::int32_t>(edges_.size() - first_edge);
    if (patch.edge_count > 0) patches_.push_back(patch);
}

void Canvas::add_disc(Spot center, Vec2 axis, float radius, Color color, Style style) {
    edges_.emplace_back();
    add({.origin = narrowed(center),
         .axis = axis,
         .area = expanded({}, radius + fringe),
         .radius = radius,
         .color = color,
         .style = style},
        edges_.size() - 1);
}

void Canvas::add_stroke(Spot from, Spot to, float radius, Color color, Style style) {
    const float reach = radius + fringe;
    if (!clip(from, to, &Spot::x, -reach, pane().x + reach) || !clip(from, to, &Spot::y, -reach, pane().y + reach))
        return;
    const Vec2 offset = narrowed({to.x - from.x, to.y - from.y}), end{length(offset), 0};
    edges_.push_back({{}, end});  // Along the patch's x, where it encloses nothing.
    add({.origin = narrowed(from),
         .axis = end.x > 0 ? offset / end.x : Vec2{1, 0},
         .area = expanded({{}, end}, reach),
         .radius = radius,
         .color = color,
         .style = style},
        edges_.size() - 1);
}

void Canvas::add_small_outline(float radius, Color color) {
    const std::size_t first = edges_.size();
    Spot previous = outline_.back();
    for (const Spot spot : outline_) edges_.push_back({narrowed(std::exchange(previous, spot)), narrowed(spot)});
    add({.area = expanded(bounds_of(outline_), radius + fringe),
         .radius = radius,
         .color = color,
         .style = Style::Outlined},
        first);
}

// A pixel then looks only at the few edges that cross its strip, however many the outline has.
void Canvas::add_outline_in_strips(float radius, Color color, Holes holes) {
    const Aabb bounds = expanded(bounds_of(outline_), radius + fringe);
    if (!overlaps(bounds, {{}, pane()})) return;
    const Aabb shown{maximum(bounds.min, Vec2{}), minimum(bounds.max, pane())};
    const int last = static_cast<int>(shown.max.y / strip_height);
    for (int row = static_cast<int>(shown.min.y / strip_height); row <= last; ++row) {
        const float top = static_cast<float>(row) * strip_height;
        const Aabb strip{{shown.min.x, top}, {shown.max.x, top + strip_height}};
        const Aabb reach = expanded(strip, radius + 2 * weight_ + fringe);
        const std::size_t first = edges_.size();
        std::span<const Spot> rest = outline_;
        for (std::size_t left = holes.size(); !rest.empty(); --left) {
            const std::span<const Spot> corners = left > 0 ? rest.last(holes[left - 1].size()) : rest;
            Spot previous = corners.back();
            for (const Spot spot : corners) add_clipped(edges_, std::exchange(previous, spot), spot, reach);
            rest = rest.first(rest.size() - corners.size());
        }
        add({.area = strip, .radius = radius, .color = color, .style = Style::Outlined}, first);
    }
}

}  // namespace rigid::display
