#include <rigid/debug_draw.hpp>
#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/contacts/touches.hpp>
#include <rigid/engine/islands/labels.hpp>
#include <rigid/engine/joints/drawing.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Index;
using detail::State;

namespace {

Color distinct_color(Index number) {
    constexpr std::array<Color, 12> wheel{{{235, 95, 90},
                                           {80, 170, 240},
                                           {245, 200, 70},
                                           {110, 205, 120},
                                           {190, 125, 235},
                                           {245, 150, 70},
                                           {70, 205, 200},
                                           {240, 130, 185},
                                           {170, 205, 80},
                                           {130, 135, 240},
                                           {205, 160, 120},
                                           {170, 215, 235}}};
    return wheel[number % wheel.size()];
}

/// Roughly log₂(1 + x): a float's bits are its logarithm, joined by straight lines.
float compressed(float x) {
    return static_cast<float>(detail::bit_cast<std::int32_t>(1 + x) - detail::bit_cast<std::int32_t>(1.f)) / (1 << 23);
}

using PiecePoints = std::array<Vec2, max_hull_corners>;

void draw_piece(DebugDraw& draw, const Piece& piece, const Transform& at, Color color, PiecePoints& scratch) {
    const std::span<const Corner> corners = piece.corners;
    if (corners.size() == 1)
        return draw.circle({transform_point(at, corners[0].point), at.rotation}, piece.radius, color);
    if (corners.size() == 2 && piece.radius == 0)
        return draw.line(transform_point(at, corners[0].point), transform_point(at, corners[1].point), color);
    for (std::size_t i = 0; i < corners.size(); ++i) scratch[i] = corners[i].point;
    draw.polygon(at, {scratch.data(), corners.size()}, piece.radius, true, color);
}

class Painter {
public:
    Painter(const State& state, DebugDraw& draw)
        : state_(state),
          objects_(state.objects),
          bodies_(state.bodies),
          draw_(draw),
          options_(draw.options),
          colors_(options_.palette),
          mark_(0.2f * state.def.units_per_meter),
          between_steps_(options_.interpolated && state.clock.alpha < 1) {}

    void paint() {
        if (options_.islands) islands_ = label_islands(objects_, bodies_, state_.contacts, state_.joints);
        if (options_.bands) state_.broadphase.for_each_band([this](const Aabb& band) { outline(band, colors_.band); });
        if (options_.shapes) for_each_piece([this](Index piece) { shape(piece); });
        if (options_.bounds) {
            for_each_piece([this](Index piece) {
                if (is_enabled(objects_.pieces[piece].body)) outline(state_.broadphase.box(piece), colors_.bounds);
            });
        }
        if (options_.joints) objects_.joints.for_each([this](Index index) { joint(objects_.joints[index]); });
        if (options_.contacts || options_.impulses || options_.graph_colors) {
            for (const detail::Pair& pair : state_.contacts.pairs) contact(pair);
        }
        if (options_.centers_of_mass || options_.velocities || options_.names)
            objects_.bodies.for_each([this](Index body) { marks(body); });
    }

private:
    /// Leaves out the chunks of tiles that are out of view, which may be nearly all pieces.
    template <class Visit>
    void for_each_piece(Visit visit) const {
        if (objects_.tile_pieces == 0) return objects_.pieces.for_each(visit);
        const Vec2 horizon{1e9f, 1e9f};
        const Aabb view = options_.view.value_or(Aabb{-horizon, horizon});
        objects_.bodies.for_each([&](Index body) {
            const detail::BodyRecord& record = objects_.bodies[body];
            if (!record.has_tiles()) return objects_.for_each_piece_of_body(body, visit);
            const Aabb finite{clamp(view.min, -horizon, horizon), clamp(view.max, -horizon, horizon)};
            record.tiles()->for_each_mesh_near(detail::transformed_bounds(finite, relative_to(record.frame, {})),
                                               [&](const detail::TileMesh& mesh) {
                                                   for (const detail::TilePart& part : mesh.parts) visit(part.piece);
                                               });
        });
    }

    [[nodiscard]] bool in_view(const Aabb& box) const { return !options_.view || overlaps(*options_.view, box); }
    [[nodiscard]] bool in_view(Vec2 point) const { return in_view(expanded({point, point}, mark_)); }
    [[nodiscard]] bool is_enabled(Index body) const {
        return bodies_.slot_of[body] != 0 || objects_.bodies[body].def.enabled;
    }

    [[nodiscard]] Transform frame(Index body) const {
        const Index slot = bodies_.slot_of[body];
        return between_steps_ && bodies_.is_awake(slot) ? transform_at(sweep_of(bodies_, slot), state_.clock.alpha)
                                                        : state_.frame(body);
    }

    [[nodiscard]] Color color_of(const detail::PieceRecord& piece) const {
        const Index slot = bodies_.slot_of[piece.body];
        if (piece.sensor)
            return state_.areas.effect_of(collider_handle(state_, piece.collider).id()) ? colors_.area : colors_.sensor;
        if (slot == 0) return colors_.static_body;
        if (!bodies_.links[slot].dynamic) return colors_.kinematic_body;
        if (!bodies_.is_awake(slot)) return colors_.sleeping_body;
        const detail::Standing standing = bodies_.account[slot].standing;
        if (options_.exact_islands && (standing == detail::Standing::Held || standing == detail::Standing::Balanced))
            return colors_.exact_body;
        return options_.islands ? distinct_color(islands_[slot]) : colors_.awake_body;
    }

    /// The broadphase's box is for the end of the step, and what is drawn may lag behind it.
    [[nodiscard]] bool shows(Index piece) const {
        const Index slot = bodies_.slot_of[objects_.pieces[piece].body];
        const Aabb& box = state_.broadphase.box(piece);
        return in_view(box) || (between_steps_ && bodies_.is_awake(slot) &&
                                in_view(bounds(objects_.pieces[piece].piece(), frame(objects_.pieces[piece].body))));
    }

    // A piece is all that most colliders are, which saves looking up their records and shapes.
    void shape(Index index) {
        const detail::PieceRecord& piece = objects_.pieces[index];
        if (!piece.tile && (piece.count > 8 || (piece.count > 2 && piece.compound))) return whole_polygon(index);
        if (!shows(index) || !is_enabled(piece.body)) return;
        draw_piece(draw_, piece.piece(), frame(piece.body), color_of(piece), points_);
        if (piece.one_sided()) mark_solid_side(piece);
    }

    void mark_solid_side(const detail::PieceRecord& edge) {
        const Transform at = frame(edge.body);
        const Vec2 foot = centroid(edge.piece()) + edge.radius * edge.front();
        const float height = minimum(mark_, distance(edge.corners[0].point, edge.corners[1].point));
        draw_.line(transform_point(at, foot), transform_point(at, foot + height * edge.front()), color_of(edge));
    }

    void whole_polygon(Index index) {
        const detail::PieceRecord& piece = objects_.pieces[index];
        const detail::ColliderRecord& collider = objects_.colliders[piece.collider];
        if (collider.first_piece != index || !is_enabled(piece.body)) return;
        bool any_shows = false;
        objects_.for_each_piece_of_collider(piece.collider, [&](Index part) { any_shows = any_shows || shows(part); });
        if (!any_shows) return;
        if (!collider.shape->holes().empty())
            return draw_.polygon_with_holes(frame(piece.body), *collider.shape, color_of(piece));
        draw_.polygon(frame(piece.body), collider.shape->points(), piece.radius, !piece.compound, color_of(piece));
    }

    void outline(const Aabb& box, Color color) {
        if (!in_view(box)) return;
        const std::array<Vec2, 4> corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        for (std::size_t i = 0; i < 4; ++i) draw_.line(corners[i], corners[(i + 1) % 4], color);
    }

    void joint(const detail::JointRecord& joint) {
        if (!joint.def.enabled || !is_enabled(joint.body[0]) || !is_enabled(joint.body[1])) return;
        const auto end_at = [&](std::size_t side) {
            const Index slot = bodies_.slot_of[joint.body[side]];
            return detail::DrawnEnd{frame(joint.body[side]),
                                    slot == 0 ? joint.anchor[side] : bodies_.form[slot].local_center};
        };
        draw_joint(draw_, joint, end_at(0), end_at(1), mark_);
    }

    void contact(const detail::Pair& pair) {
        if (!pair.has_manifold()) return;
        const Manifold manifold = detail::TouchReader{objects_, bodies_, state_.contacts}.manifold(pair);
        const detail::RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
        const bool awake = pair.table != detail::parked_table;
        for (std::size_t p = 0; p < static_cast<std::size_t>(manifold.count); ++p) {
            const Vec2 point = manifold.points[p].point;
            if (!in_view(point)) continue;
            if (options_.impulses) {
                // As the acceleration that it gives b, so that it reads alike in any units.
                const float force =
                    rows.normal_impulse[p][pair.lane % detail::block_width] / (awake ? state_.contacts.substep : 1);
                const float pull = force / (objects_.bodies[bodies_.links[pair.slot[1]].body].mass.mass * 50 * mark_);
                if (pull > 0) draw_.line(point, point + mark_ * compressed(pull) * manifold.normal, colors_.impulse);
            }
            if (options_.contacts) draw_.line(point, point + mark_ * manifold.normal, colors_.contact);
            if (options_.graph_colors && awake) {
                draw_.point(point, distinct_color(pair.table));
            } else if (options_.contacts) {
                draw_.point(point, colors_.contact);
            }
        }
    }

    void marks(Index body) {
        const detail::CompactBodyDef& def = objects_.bodies[body].def;
        const Vec2 center = transform_point(frame(body), effective_mass(objects_.bodies[body]).center);
        const Vec2 velocity = velocity_of(state_, body).linear;
        if (body == detail::ground_body || !def.enabled || !in_view(center)) return;
        if (options_.centers_of_mass && def.type == BodyType::Dynamic) draw_.point(center, colors_.text);
        if (options_.velocities && velocity != Vec2{}) draw_.line(center, center + 0.1f * velocity, colors_.velocity);
        if (const std::string_view name = objects_.bodies[body].name(); options_.names && !name.empty())
            draw_.text(center, name, colors_.text);
    }

    const State& state_;
    const detail::ObjectStore& objects_;
    const detail::BodyArrays& bodies_;
    DebugDraw& draw_;
    const DrawOptions& options_;
    const Palette& colors_;
    float mark_;  ///< The length of a normal.
    bool between_steps_;
    std::vector<Index> islands_;
    PiecePoints points_{};
};

}  // namespace

void DebugDraw::polygon_with_holes(const Transform& transform, const Shape& shape, Color color) {
    PiecePoints scratch{};
    for (const Piece& piece : shape.pieces()) draw_piece(*this, piece, transform, color, scratch);
}

void DebugDraw::shape(const Shape& shape, Pose pose, Color color) {
    const detail::Call call{"DebugDraw::shape"};
    call.finite("position", pose.position);
    call.finite("angle", pose.angle);
    const Transform at = to_transform(pose);
    if (!shape.holes().empty()) return polygon_with_holes(at, shape, color);
    if (shape.kind() == ShapeKind::Polygon) return polygon(at, shape.points(), shape.radius(), false, color);
    PiecePoints scratch{};
    for (const Piece& piece : shape.pieces()) draw_piece(*this, piece, at, color, scratch);
}

void DebugDraw::particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing) {
    for (std::size_t i = 0; i < positions.size(); ++i) circle({positions[i], {}}, 0.5f * spacing, colors[i]);
}

void World::draw(DebugDraw& draw) const {
    const detail::WorldCall call{*this, "World::draw"};
    if (draw.options.view) call.box("options.view", *draw.options.view);
    const State& state = call.state;
    const detail::KeepAlive keep{&call.state};
    const detail::ReadOnly read_only{state};
    if (state.extension && draw.options.shapes) state.extension->draw(state, draw);
    Painter{state, draw}.paint();
}

}  // namespace rigid::inline v1
