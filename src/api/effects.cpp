#include <rigid/collision/distance.hpp>
#include <rigid/world.hpp>

#include "queries/scope.hpp"
#include "world/edits.hpp"
#include "world/handles.hpp"

#include <algorithm>

namespace rigid::inline v1 {

using detail::Index;
using detail::Motion;
using detail::State;

namespace {

/// A sensor that was added or moved since the last step has sensed nothing yet, so the shapes are tested too.
void wake_bodies_in(State& state, Index sensor) {
    flush_edits(state);
    state.contacts.for_each_pair_of_collider(state.catalog, state.movers, sensor, [&](Index index, Index side) {
        const detail::Pair& pair = state.contacts.pairs[index];
        const detail::PieceRecord& area = state.catalog.pieces[pair.piece[side]];
        const detail::PieceRecord& piece = state.catalog.pieces[pair.piece[1 - side]];
        if (state.movers.links[pair.slot[1 - side]].dynamic &&
            (pair.sensing || overlaps(area.piece(), state.frame(area.body), piece.piece(), state.frame(piece.body)))) {
            state.wake(piece.body);
        }
    });
}

/// Where an explosion meets a body.
struct Blow {
    Index body = detail::no_index;
    Index piece = detail::no_index;
    float distance = 0;
    Vec2 point{}, direction{};
    Motion velocity{};  ///< Afterwards.
};

/// The one on each dynamic body's nearest piece, in the order of the bodies.
detail::Array<Blow> blows_of(const State& state, const Explosion& explosion) {
    const detail::Scope scope{state.catalog, state.movers, state.broadphase, state.def.units_per_meter, explosion.mask};
    const Vec2 origin = explosion.position;
    detail::Array<Blow> blows{state.memory};
    scope.for_each_piece_near(expanded({origin, origin}, explosion.radius), [&](Index index, const auto& piece) {
        const Index slot = state.movers.slot_of[piece.body];
        if (!state.movers.links[slot].dynamic) return;
        const Separation gap = separation(piece.piece(), scope.frame(piece), origin);
        if (gap.distance > explosion.radius || !scope.admits(piece.collider)) return;
        if (gap.distance > 0) {
            blows.push_back({piece.body, index, gap.distance, gap.point_a, -gap.normal});
        } else {
            blows.push_back({piece.body, index, 0, origin, normalized(state.movers.center[slot].position - origin)});
        }
    });
    std::sort(blows.begin(), blows.end(), [](const Blow& a, const Blow& b) {
        if (a.body != b.body) return a.body < b.body;
        return a.distance != b.distance ? a.distance < b.distance : a.piece < b.piece;
    });
    blows.erase(std::unique(blows.begin(), blows.end(), [](const Blow& a, const Blow& b) { return a.body == b.body; }),
                blows.end());
    return blows;
}

float strength_at(const Explosion& explosion, float distance) {
    const float left = 1 - distance / explosion.radius;
    if (explosion.falloff == Falloff::Constant) return 1;
    return explosion.falloff == Falloff::Linear ? left : left * left;
}

Motion velocity_after(const State& state, const Explosion& explosion, const Blow& blow) {
    const Index slot = state.movers.slot_of[blow.body];
    const detail::InverseMass& mass = state.movers.mass[slot];
    const Vec2 push = strength_at(explosion, blow.distance) * blow.direction, impulse = explosion.impulse * push;
    Motion velocity = state.movers.velocity[slot];
    velocity.linear += Vec2{mass.linear.x * impulse.x, mass.linear.y * impulse.y} + explosion.speed * push;
    velocity.angular += mass.angular * cross(blow.point - state.movers.center[slot].position, impulse);
    return velocity;
}

}  // namespace

void World::explode(const Explosion& explosion) {
    const detail::WorldEdit call{*this, "World::explode"};
    call.position("position", explosion.position);
    call.positive("radius", explosion.radius);
    call.finite("impulse", explosion.impulse);
    call.finite("speed", explosion.speed);
    call.one_of("falloff", explosion.falloff, Falloff::Quadratic);

    detail::Array<Blow> blows = blows_of(call.state, explosion);
    for (Blow& blow : blows) {
        blow.velocity = velocity_after(call.state, explosion, blow);
        call.finite("a resulting velocity", blow.velocity.linear);
        call.finite("a resulting angular velocity", blow.velocity.angular);
    }
    for (const Blow& blow : blows) set_velocity(call.state, blow.body, blow.velocity);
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
