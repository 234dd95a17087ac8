#include "testbed/model/tools.hpp"

#include <fmt/format.h>

#include <vector>

#include "testbed/model/grip.hpp"
#include "testbed/model/overlays.hpp"

#include <rigid/particles.hpp>

namespace rigid::testbed {
namespace {

constexpr Color ghost{255, 255, 255, 90}, ray_color{120, 230, 150};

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

/// Of a tile map, only the tile goes.
void erase(Session& session, Run& run, Vec2 at, float reach) {
    if (const arcade::ArcadeBody thing = pick_arcade(run, at)) return session.edit(run).remove(thing);
    const World& world = run.world();
    const Selection found = pick(world, at, reach);
    const TileBody tiles(world.body(found.body));
    if (!tiles || found.joint != JointId{}) return remove_one(session, run, found);
    TileCell cell = tiles.cell_at(at);
    if (tiles.at(cell.column, cell.row) == 0) {
        const auto own = [&](Collider collider) { return collider.body() == tiles; };
        const auto hit = world.nearest_point(at, reach, {.sensors = true, .accept = own});
        if (hit) cell = tiles.cell_of(hit->collider, hit->point).value_or(cell);
    }
    session.edit(run).erase_tile(tiles, cell);
}

/// From the body under the first point to another under the second, or to the ground.
void add_link(Session& session, Run& run, LinkKind kind, Vec2 from, Vec2 to, float reach) {
    const World& world = run.world();
    const Body first = world.body(pick(world, from, reach).body);
    if (!first) return;
    const auto hit = world.nearest_point(to, reach, {.ignore = first});
    const Body second = hit ? hit->body : world.ground();
    const Vec2 own = first.local_point(from), others = second.local_point(to);
    session.edit(run).connect(first, second, [=](World& in, Body b, Body a) -> Joint {
        const Vec2 on_a = a.world_point(others), on_b = b.world_point(own);
        if (kind == LinkKind::Hinge) return in.add_revolute_joint({.a = a, .b = b, .anchor = on_b});
        if (kind == LinkKind::Weld) return in.add_weld_joint({.a = a, .b = b, .anchor = on_b});
        return in.add_distance_joint({.a = a,
                                      .b = b,
                                      .anchor_a = on_a,
                                      .anchor_b = on_b,
                                      .limits = kind == LinkKind::Rope ? Range{0, distance(on_a, on_b)} : Range{},
                                      .spring = kind == LinkKind::Spring ? Spring{2, 0.3f} : Spring{}},
                                     {.collide_connected = true});
    });
}

void pour(World& world, Vec2 at, const ToolOptions& options) {
    constexpr std::array choices{materials::water, materials::oil,  materials::honey,
                                 materials::goo,   materials::sand, materials::jelly};
    const std::vector<Particles> all = Particles::all_in(world);
    const Particles particles = all.empty() ? Particles{world} : all.front();
    const float radius = 0.5f * options.size * world.units_per_meter();
    if (particles.query(circle(radius + *particles.def().spacing / 2), {at}).empty())
        particles.fill(circle(radius), {at}, {.material = choices.at(static_cast<std::size_t>(options.liquid))});
}

void blow_up(Run& run, const Explosion& blast) {
    run.world().explode(blast);
    if (run.script().arcade == nullptr) return;
    for (const arcade::ArcadeBody thing : run.script().arcade->bodies()) {
        const Vec2 outward = thing.position() - blast.position;
        if (thing.type() == BodyType::Dynamic && length(outward) < blast.radius)
            thing.set_velocity(thing.velocity() +
                               blast.speed * (1 - length(outward) / blast.radius) * normalized(outward));
    }
}

bool is_played_by_pointer(const Session& session) {
    const auto& game = session.focused().script().game;
    return game && game->uses_pointer && !session.paused;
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

bool Tools::press(Session& session, Vec2 at, float reach, Modifiers modifiers) {
    cancel(session);
    pointer_ = at;
    reach_ = reach;
    pressed_ = true;
    turning_ = modifiers.control;
    if (tool == Tool::Drag || tool == Tool::Move) return take_hold(session, modifiers.shift);
    for (const auto& run : session.runs()) apply(session, *run, reach);
    return true;
}

bool Tools::take_hold(Session& session, bool by_box) {
    const Run& run = session.focused();
    if (by_box) {
        box_ = {pointer_, pointer_};
        return true;
    }
    if (tool == Tool::Drag && is_played_by_pointer(session)) {
        playing_ = true;
        move(session, pointer_);
        return true;
    }
    Selection found = pick(run.world(), pointer_, reach_);
    found.arcade_body = pick_arcade(run, pointer_).id();
    if (tool == Tool::Move) {
        found.joint = {};
        session.paused = true;
    }
    const std::vector<Selection> selected = session.selections();
    if (tool == Tool::Drag || std::ranges::find(selected, found) == selected.end()) session.select(found);

    const Body body = run.world().body(found.body);
    carrying_ = found.arcade_body != arcade::ArcadeBodyId{} || (body && (tool == Tool::Move || Character::of(body)));
    if (carrying_) return true;
    for (const auto& side : session.runs()) apply(session, *side, reach_);
    return grip_joint(run.world()).valid();
}

void Tools::carry(Session& session, Run& run, Vec2 from) const {
    const std::vector<Selection> selected = session.selections();
    const Body first = run.world().body(session.selection().body);
    const Vec2 pivot = first ? first.position() : from, before = from - pivot, after = pointer_ - pivot;
    const float turn = turning_ ? arc_tangent(cross(before, after), dot(before, after)) : 0;
    for (const Selection selection : selected) {
        const Body body = run.world().body(selection.body);
        const arcade::ArcadeBody thing = run.arcade_body(selection.arcade_body);
        if (thing && tool == Tool::Drag) {
            thing.teleport(pointer_);
            thing.set_velocity({});
        } else if (thing && pointer_ != from) {
            session.edit(run).move(thing, thing.position() + (pointer_ - from));
        } else if (body && tool == Tool::Drag && Character::of(body)) {
            Character::of(body).teleport(pointer_);
        } else if (body && pointer_ != from) {
            session.edit(run).move(body, turning_ ? pivot + rotate(rotation(turn), body.position() - pivot)
                                                  : body.position() + (pointer_ - from));
            if (turning_) session.edit(run).turn(body, body.angle() + turn);
        }
    }
}

void Tools::apply(Session& session, Run& run, float reach) {
    World& world = run.world();
    const float meter = world.units_per_meter();
    switch (tool) {
        case Tool::Move:
        case Tool::Drag:
            if (const Body body = world.body(pick(world, pointer_, reach).body))
                set_grip(world, Grip{body.id(), body.local_point(pointer_), pointer_});
            break;
        case Tool::Spawn:
            if (run.script().arcade != nullptr) {
                session.edit(run).add({.position = pointer_, .size = options.size * Vec2{meter, meter}});
                break;
            }
            session.edit(run).add({.position = pointer_}, spawn_shape(options.shape, options.size * meter),
                                  {.density = options.density});
            break;
        case Tool::Delete: erase(session, run, pointer_, reach); break;
        case Tool::Liquid: pour(world, pointer_, options); break;
        case Tool::Joint:
        case Tool::Bullet: aim_ = {pointer_, pointer_}; break;
        case Tool::Explode:
            blow_up(
                run,
                {.position = pointer_, .radius = options.blast_radius * meter, .speed = options.blast_speed * meter});
            break;
        case Tool::Ray: ray_ = {pointer_, pointer_}; break;
    }
}

void Tools::move(Session& session, Vec2 to) {
    const Vec2 from = std::exchange(pointer_, to);
    if (!pressed_) return;
    for (std::optional<Stroke>* stroke : {&aim_, &ray_, &box_}) {
        if (*stroke) (*stroke)->to = to;
    }
    for (const auto& run : session.runs()) {
        if (const MouseJoint grip = grip_joint(run->world())) grip.set_target(to);
        if (playing_) run->controller.point(to);
        if (carrying_) carry(session, *run, from);
        if (tool == Tool::Liquid) pour(run->world(), to, options);
    }
}

void Tools::release(Session& session) {
    const std::optional<Stroke> aim = std::exchange(aim_, std::nullopt), box = std::exchange(box_, std::nullopt);
    pressed_ = playing_ = carrying_ = false;
    if (box) {
        const Aabb area{minimum(box->from, box->to), maximum(box->from, box->to)};
        session.select_all(all_within(session.focused().world(), area, session.selection().joint != JointId{}));
    }
    for (const auto& run : session.runs()) {
        run->controller.point(std::nullopt);
        set_grip(run->world(), std::nullopt);
        if (aim)
            tool == Tool::Joint ? add_link(session, *run, options.link, aim->from, aim->to, reach_) : fire(*run, *aim);
    }
}

void Tools::cancel(Session& session) {
    aim_ = ray_ = box_ = std::nullopt;
    release(session);
}

void Tools::fire(Run& run, Stroke aim) const {
    const float meter = run.world().units_per_meter();
    const Vec2 velocity =
        options.bullet_speed * meter * (aim.from == aim.to ? Vec2{1, 0} : normalized(aim.to - aim.from));
    if (arcade::PhysicsWorld* second = run.script().arcade) {
        second->add({.position = aim.from, .radius = 0.2f * meter, .velocity = velocity});
    } else {
        run.world().add({.position = aim.from, .velocity = velocity, .bullet = true}, circle(0.2f * meter),
                        {.density = 20 * options.density});
    }
}

void Tools::draw(display::Canvas& canvas, const World& world, bool hovered) const {
    const float meter = world.units_per_meter(), mark = mark_size(canvas);
    if (box_) draw_outline(canvas, {minimum(box_->from, box_->to), maximum(box_->from, box_->to)}, highlight);
    if (ray_) draw_ray(canvas, world, ray_->from, ray_->to, mark);
    if (aim_) {
        canvas.ring(aim_->from, 0.2f * meter, highlight);
        canvas.line(aim_->from, aim_->to, highlight);
    }
    if (!hovered) return;
    if (tool == Tool::Spawn) canvas.shape(spawn_shape(options.shape, options.size * meter), {pointer_}, ghost);
    if (tool == Tool::Liquid) canvas.ring(pointer_, 0.5f * options.size * meter, ghost);
    if (tool == Tool::Explode) canvas.ring(pointer_, options.blast_radius * meter, ghost);
}

}  // namespace rigid::testbed
