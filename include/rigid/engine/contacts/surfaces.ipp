#include <rigid/collision/seams.hpp>
#include <rigid/collision/time_of_impact.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/model/one_sided.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

bool is_before_edge(const ObjectStore& objects, const BodyArrays& bodies, Index edge, Index visitor) {
    const PieceRecord &line = objects.pieces[edge], &other = objects.pieces[visitor];
    return is_in_front(line, frame_of(objects, bodies, line.body),
                       {other.piece(), frame_of(objects, bodies, other.body)});
}

std::span<const ManifoldPoint> points_of(const Manifold& manifold) {
    return std::span{manifold.points}.first(static_cast<std::size_t>(manifold.count));
}

}  // namespace

Placed Surfaces::placed(const Pair& pair, Index piece) const {
    const PieceRecord& record = objects.pieces[piece];
    const Transform& frame = frame_of(objects, bodies, record.body);
    return {record.piece(), {frame.position - bodies.center[pair.slot[1]].position, frame.rotation}};
}

Manifold Surfaces::without_seams(const Pair& pair, Manifold manifold) const {
    if (pair.seamed_a) manifold = exposed(pair, 0, manifold);
    if (!pair.seamed_b || manifold.count == 0) return manifold;
    const Manifold turned = reversed(exposed(pair, 1, reversed(manifold)));
    // The face that b offers in place of a buried corner may in turn meet a where that is buried.
    const bool buried = pair.seamed_a && turned.count > 0 && turned.normal != manifold.normal &&
                        dot(exposed(pair, 0, turned).normal, turned.normal) < 0.9999f;
    return buried ? Manifold{} : turned;
}

bool can_bury(const ObjectStore& objects, const BodyArrays& bodies, Index neighbor, Index surface, Index visitor) {
    const PieceRecord &near_by = objects.pieces[neighbor], &buried = objects.pieces[surface];
    if (near_by.collider == buried.collider) return true;
    const Index slot = bodies.slot_of[buried.body];
    if (slot == 0 ? bodies.slot_of[near_by.body] != 0 : near_by.body != buried.body || bodies.links[slot].dynamic)
        return false;

    if (near_by.one_sided() && !is_before_edge(objects, bodies, neighbor, visitor)) return false;

    // One-way tiles make a seamless floor among themselves, but hide nothing of a solid one.
    const ColliderDef& def = objects.material(neighbor);
    if (def.one_way != Vec2{}) {
        const Vec2 facing = rotate(frame_of(objects, bodies, near_by.body).rotation, def.one_way);
        const Vec2 own = rotate(frame_of(objects, bodies, buried.body).rotation, objects.material(surface).one_way);
        if (dot(facing, own) <= 0) return false;
    }
    return !def.sensor && can_collide(objects, bodies, neighbor, visitor);
}

Manifold Surfaces::exposed(const Pair& pair, Index side, const Manifold& manifold) const {
    const Index surface = pair.piece[side], visitor = pair.piece[1 - side];
    const Aabb &surface_box = broadphase.box(surface), &visitor_box = broadphase.box(visitor);
    const Aabb around =
        expanded({maximum(surface_box.min, visitor_box.min), minimum(surface_box.max, visitor_box.max)}, margin);
    const auto collect = [&](Index piece) {
        if (piece != surface && can_bury(objects, bodies, piece, surface, visitor)) found.push_back(piece);
        return true;
    };
    found.clear();
    pair.slot[side] == 0 ? broadphase.query<true>(around, collect) : broadphase.query(around, collect);
    std::sort(found.begin(), found.end());

    const Placed own = placed(pair, surface);
    neighbors.clear();
    for (const Index piece : found) neighbors.push_back(placed(pair, piece));
    if (objects.pieces[surface].compound) {
        for (const Piece& ghost : objects.colliders[objects.pieces[surface].collider].shape->ghosts()) {
            neighbors.push_back({ghost, own.transform});
        }
    }
    return without_ghosts(manifold, own, neighbors, placed(pair, visitor), margin, 0.1f * margin);
}

// Ground must hold what was placed or pressed a little into it. Only what is on its way out from behind is left alone.
bool Surfaces::is_sunk_in_front(const Pair& pair, Index side, Vec2 outward) const {
    constexpr float margins_per_second = 5;
    const Index own = pair.slot[side], other = pair.slot[1 - side];
    const Vec2 arm = bodies.center[other].position - bodies.center[own].position;
    const float leaving = dot(bodies.velocity[other].linear - velocity_at(bodies.velocity[own], arm), outward);
    return leaving <= margins_per_second * margin &&
           is_before_edge(objects, bodies, pair.piece[side], pair.piece[1 - side]);
}

bool Surfaces::meets_solid_sides(const Pair& pair, Vec2 normal) const {
    const auto is_solid = [&](Index index, Vec2 outward) {
        const PieceRecord& piece = objects.pieces[index];
        const Transform& frame = frame_of(objects, bodies, piece.body);
        return is_solid_along(objects.material(index), frame, outward) &&
               (!piece.one_sided() || points_to_front(piece, frame, outward));
    };
    return is_solid(pair.piece[0], normal) && is_solid(pair.piece[1], -normal);
}

bool Surfaces::rests_on_solid_side(const Pair& pair, const Manifold& manifold) const {
    return manifold.count > 0 && least_separation(manifold) > 0.25f * margin &&
           meets_solid_sides(pair, manifold.normal);
}

bool Surfaces::holds(const Pair& pair, const Manifold& manifold) const {
    if (pair.dropping > 0 || !meets_solid_sides(pair, manifold.normal)) return false;
    bool sunk = true;
    for (Index side = 0; side < 2; ++side) {
        sunk = sunk && objects.material(pair.piece[side]).one_way == Vec2{} &&
               (!objects.pieces[pair.piece[side]].one_sided() ||
                is_sunk_in_front(pair, side, side == 0 ? manifold.normal : -manifold.normal));
    }
    if (pair.has_manifold() || sunk) return true;

    // It must have been outside a step ago. What is partway through goes on through, up or down.
    float deepest = 0;
    for (const ManifoldPoint& point : points_of(manifold)) deepest = minimum(deepest, point.separation);
    return deepest + approach_speed(pair, manifold) * last_dt >= -margin;
}

// A contact takes its surface for a plane, so beside a corner or a curve it would deflect what has room to pass.
bool Surfaces::passes_by(const Pair& pair, const Manifold& manifold) const {
    const float gap = manifold.points[0].separation, tolerance = 0.1f * margin;
    const Vec2 travel = last_dt * (bodies.velocity[pair.slot[1]].linear - bodies.velocity[pair.slot[0]].linear);
    if (manifold.count == 2 || gap <= tolerance || -dot(travel, manifold.normal) <= gap ||
        length_squared(travel) < 4 * margin * margin)
        return false;

    const auto path = [&](Index side) -> Sweep {
        const Index slot = pair.slot[side];
        const BodyRecord& body = objects.bodies[objects.pieces[pair.piece[side]].body];
        if (slot == 0) return {.center = body.frame.position, .angle = body.def.angle};
        return {bodies.form[slot].local_center, bodies.center[slot].position, bodies.center[slot].heading.angle,
                last_dt * bodies.velocity[slot].linear, last_dt * bodies.velocity[slot].angular};
    };
    return !time_of_impact(objects.pieces[pair.piece[0]].piece(), path(0), objects.pieces[pair.piece[1]].piece(),
                           path(1), 0, tolerance);
}

float approach_speed(const BodyArrays& bodies, const Pair& pair, const Manifold& manifold, Vec2 offset) {
    float fastest = 0;
    for (const ManifoldPoint& point : points_of(manifold)) {
        const Vec2 closing = velocity_at(bodies.velocity[pair.slot[0]], point.point + offset) -
                             velocity_at(bodies.velocity[pair.slot[1]], point.point);
        fastest = maximum(fastest, dot(closing, manifold.normal));
    }
    return fastest;
}

}  // namespace rigid::inline v1::detail
