#include <rigid/debug_draw.hpp>
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/arcade/neighbours.hpp>

namespace rigid::inline v1::detail::arcade_engine {
namespace {

class Painter {
public:
    Painter(const Engine& engine, DebugDraw& draw)
        : engine_(engine),
          draw_(draw),
          options_(draw.options),
          colors_(options_.palette),
          view_(options_.view ? to_double(*options_.view) : DAabb::around({}, {unbounded, unbounded})) {}

    void paint() {
        const Model& model = engine_.model;
        if (options_.shapes) {
            for (const Layer& layer : model.layers)
                for_each_tile(layer, view_, [this](const PlacedTile& each) { tile(each); });
            if (model.settings.bounds) outline(to_double(*model.settings.bounds), colors_.static_body);
        }
        for (Index index = 0; index < model.slots(); ++index) {
            if (model.bodies[index].active) body(index);
        }
    }

private:
    void outline(const DAabb& box, Color color) {
        if (!box.meets(view_)) return;
        const std::array<Vec2, 4> corners = corners_of(to_float(box));
        for (std::size_t i = 0; i < corners.size(); ++i) draw_.line(corners[i], corners[(i + 1) % 4], color);
    }
    [[nodiscard]] static std::array<Vec2, 4> corners_of(const Aabb& box) {
        return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    }
    /// What is one-way is faint.
    [[nodiscard]] Color shade(Color color, bool sensor, bool one_way) const {
        if (one_way) color.alpha /= 3;
        return sensor ? colors_.sensor : color;
    }

    void tile(const PlacedTile& placed) {
        const Color color = shade(colors_.static_body, placed.sensor(), placed.kind->one_way);
        for (const Shape& each : placed.geometry->shapes) draw_.shape(each, {to_float(placed.corner)}, color);
    }

    void body(Index index) {
        const BodyRecord& record = engine_.model.bodies[index];
        const DVec2 place = interpolated(record, options_.interpolated ? engine_.clock.alpha : 1);
        if (!DAabb::around(place, record.shape.extent()).meets(view_)) return;
        const Vec2 at = to_float(place), half = to_float(record.shape.half);
        const std::array<Color, 3> by_type{colors_.static_body, colors_.kinematic_body, colors_.awake_body};
        const Color color = shade(record.crushed ? colors_.contact : by_type[static_cast<std::size_t>(record.def.type)],
                                  record.def.sensor, record.def.one_way);
        if (options_.shapes && record.def.radius > 0) draw_.circle({at}, record.def.radius, color);
        if (options_.shapes && record.def.radius == 0) draw_.polygon({at}, corners_of({-half, half}), 0, true, color);
        if (options_.bounds) outline(engine_.space.hash.box(index), colors_.bounds);
        if (options_.centers_of_mass) draw_.point(at, colors_.text);
        if (options_.velocities && record.velocity != DVec2{})
            draw_.line(at, to_float(place + 0.1 * record.velocity), colors_.velocity);
        if (options_.names) draw_.text(at, label_of(record.id), colors_.text);
        if (!options_.contacts || !record.dynamic()) return;
        for_each_neighbour(engine_.space, index, [&](const Obstacle& obstacle, const Separation& gap) {
            const Vec2 point = touch_of(engine_.model, record, record.shape.position, obstacle.ref, gap.normal).point;
            draw_.point(point, colors_.contact);
            draw_.line(point, point + to_float(0.5 * record.thickness() * gap.normal), colors_.contact);
        });
    }

    const Engine& engine_;
    DebugDraw& draw_;
    const DrawOptions& options_;
    const Palette& colors_;
    DAabb view_;
};

}  // namespace
}  // namespace rigid::inline v1::detail::arcade_engine

void rigid::arcade::PhysicsWorld::draw(DebugDraw& draw) const {
    const WorldCall call{*this, "PhysicsWorld::draw"};
    if (draw.options.view) call.box("options.view", *draw.options.view);
    const detail::KeepAlive keep{&call.state};
    const detail::ReadOnly read_only{call.state};
    detail::arcade_engine::Painter{call.state, draw}.paint();
}
