#include <rigid/collision/distance.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/queries/scope.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/fields.hpp>
#include <rigid/world.hpp>

#include <algorithm>

namespace rigid::inline v1 {

using detail::Index;
using detail::Motion;
using detail::State;

namespace {

/// A sensor that was added or moved since the last step has sensed nothing yet, so the shapes are tested too.
void wake_bodies_in(State& state, Index sensor) {
    flush_edits(state);
    state.contacts.for_each_pair_of_collider(state.objects, state.bodies, sensor, [&](Index index, Index side) {
        const detail::Pair& pair = state.contacts.pairs[index];
        const detail::PieceRecord& area = state.objects.pieces[pair.piece[side]];
        const detail::PieceRecord& piece = state.objects.pieces[pair.piece[1 - side]];
        if (state.bodies.links[pair.slot[1 - side]].dynamic && !piece.sensor &&
            (pair.sensing || overlaps(area.piece(), state.frame(area.body), piece.piece(), state.frame(piece.body)))) {
            state.wake(piece.body);
        }
    });
}

/// Where an explosion meets a body.
struct ExplosionHit {
    Index body = detail::no_index;
    Index piece = detail::no_index;
    float distance = 0;
    Vec2 point{}, direction{};
    Motion velocity{};  ///< Afterwards.
};

/// The one on the nearest piece of each dynamic body and character, in the order of the bodies.
detail::Array<ExplosionHit> explosion_hits(const State& state, const Explosion& explosion) {
    const detail::Scope scope{state.objects, state.bodies, state.broadphase, state.def.units_per_meter, explosion.mask};
    const Vec2 origin = explosion.position;
    detail::Array<ExplosionHit> hits{state.memory};
    scope.for_each_piece_near(expanded({origin, origin}, explosion.radius), [&](Index index, const auto& piece) {
        const Index slot = state.bodies.slot_of[piece.body];
        if (!state.bodies.links[slot].dynamic && !piece.character) return;
        const Separation gap = separation(piece.piece(), scope.frame(piece), origin);
        if (gap.distance > explosion.radius || !scope.admits(piece.collider)) return;
        if (gap.distance > 0) {
            hits.push_back({piece.body, index, gap.distance, gap.point_a, -gap.normal});
        } else {
            hits.push_back({piece.body, index, 0, origin, normalized(state.bodies.center[slot].position - origin)});
        }
    });
    std::sort(hits.begin(), hits.end(), [](const ExplosionHit& a, const ExplosionHit& b) {
        if (a.body != b.body) return a.body < b.body;
        return a.distance != b.distance ? a.distance < b.distance : a.piece < b.piece;
    });
    hits.erase(std::unique(hits.begin(), hits.end(),
                           [](const ExplosionHit& a, const ExplosionHit& b) { return a.body == b.body; }),
               hits.end());
    return hits;
}

Motion velocity_after(State& state, const Explosion& explosion, const ExplosionHit& hit) {
    const Index slot = state.bodies.slot_of[hit.body];
    const detail::InverseMass& mass = state.bodies.mass[slot];
    const Vec2 push = detail::strength_at(explosion, hit.distance) * hit.direction, impulse = explosion.impulse * push;
    if (const CharacterState* character = state.characters.find(hit.body))
        return {character->motion.own_velocity + impulse / *character->settings.mass + explosion.speed * push};
    Motion velocity = state.bodies.velocity[slot];
    velocity.linear += Vec2{mass.linear.x * impulse.x, mass.linear.y * impulse.y} + explosion.speed * push;
    velocity.angular += mass.angular * cross(hit.point - state.bodies.center[slot].position, impulse);
    return velocity;
}

}  // namespace

void World::explode(const Explosion& explosion) {
    const detail::WorldEdit call{*this, "World::explode"};
    check_fields(call, explosion);

    detail::Array<ExplosionHit> hits = explosion_hits(call.state, explosion);
    for (ExplosionHit& hit : hits) {
        hit.velocity = velocity_after(call.state, explosion, hit);
        call.finite("a resulting velocity", hit.velocity.linear);
        call.finite("a resulting angular velocity", hit.velocity.angular);
    }
    if (call.state.extension) call.state.extension->explode(explosion);
    for (const ExplosionHit& hit : hits) {
        if (CharacterState* character = call.state.characters.find(hit.body)) {
            character->motion.own_velocity = hit.velocity.linear;
            character->motion.jumping = character->motion.climbing = false;
        } else {
            set_velocity(call.state, hit.body, hit.velocity);
        }
    }
}

std::optional<AreaEffect> Collider::effect() const {
    const detail::ColliderCall call{*this, "Collider::effect"};
    return call.record().def.sensor ? call.state.areas.effect_of(id()) : std::nullopt;
}

void Collider::set_effect(const std::optional<AreaEffect>& effect) const {
    const detail::ColliderEdit call{*this, "Collider::set_effect"};
    State& state = call.state;
    if (effect) {
        call.require(call.record().def.sensor, "the collider is solid; only a sensor can have an effect");
        check(call, *effect, call.record().tile != 0);
    }
    if (state.areas.effect_of(id()) == effect) return;
    state.areas.set(id(), effect);
    wake_bodies_in(state, call.index);
}

}  // namespace rigid::inline v1
