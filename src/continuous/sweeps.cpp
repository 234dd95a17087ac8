#include "continuous/sweeps.hpp"

#include "contacts/pairing.hpp"
#include "continuous/impact.hpp"

namespace rigid::inline v1::detail {
namespace {

void stop_at(Movers& movers, Index slot, const Sweep& sweep, const CastHit& hit, float dt) {
    Heading heading = Heading::of(static_cast<double>(sweep.angle + hit.fraction * sweep.turn));
    heading.turns += movers.previous[slot].heading.turns;
    movers.place(slot, {sweep.center + hit.fraction * sweep.translation, heading});

    // It did not fall the rest of the way, so it must not have the speed for that.
    Vec2& velocity = movers.velocity[slot].linear;
    const float unearned = (1 - hit.fraction) * dt * dot(movers.acceleration[slot].linear, hit.normal);
    if (dot(velocity, hit.normal) < minimum(unearned, 0.f)) velocity -= unearned * hit.normal;
}

}  // namespace

void sweep_fast_bodies(Movers& movers, std::span<const Index> fast, const Catalog& catalog,
                       const Broadphase& broadphase, const Tuning& tuning, float dt) {
    for (const Index slot : fast) {
        if (!movers.links[slot].dynamic) continue;
        const Sweep sweep = sweep_of(movers, slot);
        CastHit first{.fraction = 1};
        Index first_obstacle = no_index;
        for (Index piece = movers.links[slot].first_piece; piece != no_index; piece = catalog.pieces[piece].next) {
            const Piece moving = catalog.pieces[piece].piece();
            broadphase.query<true>(swept_box(movers, slot, sweep, moving, broadphase.box(piece)), [&](Index other) {
                if (!can_collide(catalog, movers, other, piece)) return true;
                const PieceRecord& obstacle = catalog.pieces[other];
                // Each is taken over the whole step, so that the order in which they are found cannot matter.
                const auto hit =
                    find_impact(obstacle.piece(), sweep_of(catalog.bodies[obstacle.body]), moving, sweep, tuning, 1);
                if (hit &&
                    (hit->fraction < first.fraction || (hit->fraction == first.fraction && other < first_obstacle))) {
                    first = *hit;
                    first_obstacle = other;
                }
                return true;
            });
        }
        if (first_obstacle != no_index) stop_at(movers, slot, sweep, first, dt);
    }
}

}  // namespace rigid::inline v1::detail
