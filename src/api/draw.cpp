#include <rigid/debug_draw.hpp>
#include <rigid/world.hpp>

#include "contacts/touches.hpp"
#include "joints/drawing.hpp"
#include "world/edits.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {

using detail::Index;
using detail::State;

namespace {

class Painter {
public:
    Painter(const State& state, DebugDraw& draw)
        : state_(state),
          catalog_(state.catalog),
          draw_(draw),
          options_(draw.options),
          colors_(options_.palette),
          mark_(0.2f * state.def.units_per_meter) {}

    void paint() {
        if (options_.shapes) catalog_.colliders.for_each([this](Index collider) { shape(collider); });
        if (options_.bounds) catalog_.pieces.for_each([this](Index piece) { box(piece); });
        if (options_.joints)
            catalog_.joints.for_each(
                [this](Index index) { draw_joint(draw_, catalog_, state_.movers, catalog_.joints[index], mark_); });
        if (options_.contacts) {
            for (const detail::Pair& pair : state_.contacts.pairs) contact(pair);
        }
        if (options_.centers_of_mass || options_.velocities || options_.names) {
            catalog_.bodies.for_each([this](Index body) { marks(body); });
        }
    }

private:
    [[nodiscard]] bool in_view(const Aabb& box) const { return !options_.view || overlaps(*options_.view, box); }
    [[nodiscard]] bool in_view(Vec2 point) const { return in_view(expanded({point, point}, mark_)); }
    [[nodiscard]] bool is_enabled(Index body) const { return catalog_.bodies[body].def.enabled; }

    [[nodiscard]] Color color_of(const detail::ColliderRecord& collider) const {
        const Index slot = state_.movers.slot_of[collider.body];
        if (collider.def.sensor) return colors_.sensor;
        if (slot == 0) return colors_.static_body;
        if (!state_.movers.links[slot].dynamic) return colors_.kinematic_body;
        return state_.movers.is_awake(slot) ? colors_.awake_body : colors_.sleeping_body;
    }

    void shape(Index index) {
        const detail::ColliderRecord& collider = catalog_.colliders[index];
        if (!is_enabled(collider.body)) return;
        const Shape& shape = *collider.shape;
        const Transform& frame = state_.frame(collider.body);
        const Color color = color_of(collider);

        bool polygon_in_view = false;
        catalog_.for_each_piece_of_collider(index, [&](Index piece) {
            if (!in_view(state_.broadphase.box(piece))) return;
            const std::span<const Corner> corners = catalog_.pieces[piece].piece().corners;
            if (corners.size() == 1)
                draw_.circle({transform_point(frame, corners[0].point), frame.rotation}, shape.radius(), color);
            if (corners.size() == 2) edge(frame, {corners[0].point, corners[1].point}, shape.radius(), color);
            polygon_in_view = corners.size() > 2;
        });
        if (polygon_in_view)
            draw_.polygon(frame, shape.points(), shape.radius(), shape.kind() != ShapeKind::Polygon, color);
    }

    void edge(const Transform& frame, const std::array<Vec2, 2>& ends, float radius, Color color) {
        if (radius > 0) return draw_.polygon(frame, ends, radius, true, color);
        draw_.line(transform_point(frame, ends[0]), transform_point(frame, ends[1]), color);
    }

    void box(Index piece) {
        if (!is_enabled(catalog_.pieces[piece].body) || !in_view(state_.broadphase.box(piece))) return;
        const auto [low, high] = state_.broadphase.box(piece);
        const std::array<Vec2, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};
        for (std::size_t i = 0; i < 4; ++i) draw_.line(corners[i], corners[(i + 1) % 4], colors_.bounds);
    }

    void contact(const detail::Pair& pair) {
        if (!pair.has_manifold()) return;
        const Manifold manifold = detail::TouchReader{catalog_, state_.movers, state_.contacts}.manifold(pair);
        for (const ManifoldPoint& point : std::span{manifold.points}.first(static_cast<std::size_t>(manifold.count))) {
            if (!in_view(point.point)) continue;
            draw_.line(point.point, point.point + mark_ * manifold.normal, colors_.contact);
            draw_.point(point.point, colors_.contact);
        }
    }

    void marks(Index body) {
        const BodyDef& def = catalog_.bodies[body].def;
        const Vec2 center = center_of(state_, body), velocity = velocity_of(state_, body).linear;
        if (body == detail::ground_body || !def.enabled || !in_view(center)) return;
        if (options_.centers_of_mass && def.type == BodyType::Dynamic) draw_.point(center, colors_.text);
        if (options_.velocities && velocity != Vec2{}) draw_.line(center, center + 0.1f * velocity, colors_.velocity);
        if (options_.names && !def.name.empty()) draw_.text(center, def.name, colors_.text);
    }

    const State& state_;
    const detail::Catalog& catalog_;
    DebugDraw& draw_;
    const DrawOptions& options_;
    const Palette& colors_;
    float mark_;  ///< The length of a normal.
};

}  // namespace

void World::draw(DebugDraw& draw) const { Painter{detail::WorldCall{*this, "World::draw"}.state, draw}.paint(); }

}  // namespace rigid::inline v1
