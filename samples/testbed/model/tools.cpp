#include "testbed/model/tools.hpp"

#include <fmt/format.h>

#include <vector>

#include "testbed/model/grip.hpp"

namespace rigid::testbed {
namespace {

constexpr Color highlight{255, 255, 255, 150}, ghost{255, 255, 255, 90}, ray_color{120, 230, 150};

Shape spawn_shape(SpawnShape kind, float size) {
    const float half = size / 2;
    if (kind == SpawnShape::Box) return box(size, size);
    if (kind == SpawnShape::Circle) return circle(half);
    if (kind == SpawnShape::Capsule) return capsule({-half / 2, 0}, {half / 2, 0}, half / 2);
    const bool star = kind == SpawnShape::Star;
    std::vector<Vec2> points(star ? 10 : 6);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(points.size());
        points[i] = (star && i % 2 == 1 ? half / 2 : half) * unit_vector(angle);
    }
    return polygon(points);
}

float distance_to(Joint joint, Vec2 at) {
    const Vec2 a = joint.anchor_a(), b = joint.anchor_b();
    if (joint.kind() != JointKind::Distance || a == b) return minimum(distance(a, at), distance(b, at));
    return distance(lerp(a, b, clamp(dot(at - a, b - a) / distance_squared(a, b), 0.f, 1.f)), at);
}

void remove(Session& session, Run& run, Selection selection) {
    const World& world = run.world();
    if (const Joint joint = world.joint(selection.joint)) return session.edit(run).remove(joint);
    if (const Body body = world.body(selection.body); body && body != world.ground()) session.edit(run).remove(body);
}

/// Of a tile map, only the tile goes.
void erase(Session& session, Run& run, Vec2 at, float reach) {
    const World& world = run.world();
    const Selection found = pick(world, at, reach);
    const TileBody tiles(world.body(found.body));
    if (!tiles || found.joint != JointId{}) return remove(session, run, found);
    TileCell cell = tiles.cell_at(at);
    if (tiles.at(cell.column, cell.row) == 0) {
        const auto own = [&](Collider collider) { return collider.body() == tiles; };
        const auto hit = world.nearest_point(at, reach, {.sensors = true, .accept = own});
        if (hit) cell = tiles.cell_of(hit->collider, hit->point).value_or(cell);
    }
    session.edit(run).erase_tile(tiles, cell);
}

void draw_outline(display::Canvas& canvas, const Aabb& box, Color color) {
    const std::array<Vec2, 4> corners{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
    for (std::size_t i = 0; i < corners.size(); ++i) canvas.line(corners[i], corners[(i + 1) % 4], color);
}

void draw_selection(display::Canvas& canvas, const World& world, Selection selection, float mark) {
    if (const Joint joint = world.joint(selection.joint)) {
        canvas.ring(joint.interpolated_anchor_a(), mark, highlight);
        canvas.ring(joint.interpolated_anchor_b(), mark, highlight);
    } else if (const Body body = world.body(selection.body)) {
        // Collider::shape() would gather every tile.
        if (TileBody(body)) return draw_outline(canvas, expanded(body.bounds(), mark / 3), highlight);
        const Pose pose = canvas.options.interpolated ? body.interpolated() : body.pose();
        for (const Collider collider : body.colliders()) canvas.shape(collider.shape(), pose, highlight);
    }
}

void draw_ray(display::Canvas& canvas, const World& world, Vec2 from, Vec2 to, float mark) {
    const std::vector<RayHit> hits = from == to ? std::vector<RayHit>{} : world.raycast_all(from, to);
    const Vec2 stop = hits.empty() ? to : hits.front().point;
    canvas.line(stop, to, ghost);
    canvas.line(from, stop, ray_color);
    canvas.point(from, ray_color);
    for (const RayHit& hit : hits) canvas.point(hit.point, highlight);
    if (hits.empty()) return;
    canvas.line(stop, stop + 3 * mark * hits.front().normal, canvas.options.palette.contact);
    canvas.text(from, fmt::format("first of {} at {:.4g}", hits.size(), hits.front().distance), ray_color);
}

}  // namespace

Selection pick(const World& world, Vec2 at, float reach) {
    const auto dynamic = [](Collider collider) { return collider.body().type() == BodyType::Dynamic; };
    std::optional<NearestHit> hit = world.nearest_point(at, reach, {.accept = dynamic});
    if (!hit) hit = world.nearest_point(at, reach);
    if (!hit) hit = world.nearest_point(at, reach, {.sensors = true});

    Selection found{.body = hit ? hit->body.id() : BodyId{}};
    for (const Joint joint : world.joints()) {
        const float gap = distance_to(joint, at);
        if (gap > reach || joint.name() == grip_name) continue;
        reach = gap;
        found.joint = joint.id();
    }
    return found;
}

void remove_selected(Session& session) {
    for (const auto& run : session.runs()) remove(session, *run, session.selection());
    session.select({});
}

bool Tools::press(Session& session, Vec2 at, float reach) {
    cancel(session);
    pointer_ = at;
    pressed_ = true;
    if (tool == Tool::Drag) session.select(pick(session.focused().world(), at, reach));
    for (const auto& run : session.runs()) apply(session, *run, reach);
    return tool != Tool::Drag || grip_joint(session.focused().world()).valid();
}

void Tools::apply(Session& session, Run& run, float reach) {
    World& world = run.world();
    const float meter = world.units_per_meter();
    switch (tool) {
        case Tool::Drag:
            if (const Body body = world.body(pick(world, pointer_, reach).body))
                set_grip(world, Grip{body.id(), body.local_point(pointer_), pointer_});
            break;
        case Tool::Spawn:
            session.edit(run).add({.position = pointer_}, spawn_shape(options.shape, options.size * meter),
                                  {.density = options.density});
            break;
        case Tool::Delete: erase(session, run, pointer_, reach); break;
        case Tool::Bullet: aim_ = {pointer_, pointer_}; break;
        case Tool::Explode:
            world.explode(
                {.position = pointer_, .radius = options.blast_radius * meter, .speed = options.blast_speed * meter});
            break;
        case Tool::Ray: ray_ = {pointer_, pointer_}; break;
    }
}

void Tools::move(Session& session, Vec2 to) {
    pointer_ = to;
    if (!pressed_) return;
    if (aim_) aim_->to = to;
    if (ray_) ray_->to = to;
    for (const auto& run : session.runs()) {
        if (const MouseJoint grip = grip_joint(run->world())) grip.set_target(to);
    }
}

void Tools::release(Session& session) {
    for (const auto& run : session.runs()) {
        if (aim_) fire(run->world());
        set_grip(run->world(), std::nullopt);
    }
    aim_.reset();
    pressed_ = false;
}

void Tools::cancel(Session& session) {
    aim_.reset();
    ray_.reset();
    release(session);
}

void Tools::fire(World& world) const {
    const float meter = world.units_per_meter();
    const Vec2 direction = aim_->from == aim_->to ? Vec2{1, 0} : normalized(aim_->to - aim_->from);
    world.add({.position = aim_->from, .velocity = options.bullet_speed * meter * direction, .bullet = true},
              circle(0.2f * meter), {.density = 20 * options.density});
}

void Tools::draw(display::Canvas& canvas, const World& world, Selection selection, bool hovered) const {
    const float meter = world.units_per_meter();
    const float mark = 9 * canvas.weight() * size(*canvas.options.view).x / canvas.pane().x;
    draw_selection(canvas, world, selection, mark);
    if (ray_) draw_ray(canvas, world, ray_->from, ray_->to, mark);
    if (aim_) {
        canvas.ring(aim_->from, 0.2f * meter, highlight);
        canvas.line(aim_->from, aim_->to, highlight);
    }
    if (!hovered) return;
    if (tool == Tool::Spawn) canvas.shape(spawn_shape(options.shape, options.size * meter), {pointer_}, ghost);
    if (tool == Tool::Explode) canvas.ring(pointer_, options.blast_radius * meter, ghost);
}

}  // namespace rigid::testbed
