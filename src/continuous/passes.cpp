#include "continuous/passes.hpp"

#include <rigid/collision/distance.hpp>

#include "contacts/pairing.hpp"

#include <tuple>

namespace rigid::inline v1::detail {
namespace {

Sweep path_of(const Catalog& catalog, const Movers& movers, Index piece) {
    const Index body = catalog.pieces[piece].body;
    return movers.slot_of[body] == 0 ? sweep_of(catalog.bodies[body]) : sweep_of(movers, movers.slot_of[body]);
}

/// In each, the obstacle is the sensor.
void find_passes(Sweeps& sweeps, const Movers& movers, const SweepInputs& in) {
    const Catalog& catalog = in.catalog;
    const auto test = [&](Index sensor, Index visitor) {
        if (!catalog.material(sensor).events || !catalog.material(visitor).events ||
            !can_collide(catalog, movers, sensor, visitor))
            return;
        const auto hit = time_of_impact(catalog.pieces[sensor].piece(), path_of(catalog, movers, sensor),
                                        catalog.pieces[visitor].piece(), path_of(catalog, movers, visitor), 0,
                                        0.1f * in.tuning.contact_margin);
        if (hit) sweeps.meetings.push_back({*hit, visitor, sensor});
    };

    sweeps.meetings.clear();
    bool collected = false;
    for (const Index slot : in.fast) {
        const Sweep sweep = sweep_of(movers, slot);
        for (Index piece = movers.links[slot].first_piece; piece != no_index; piece = catalog.pieces[piece].next) {
            const Aabb box = swept_box(movers, slot, sweep, catalog.pieces[piece].piece());
            if (!catalog.pieces[piece].sensor) {
                in.broadphase.query(box, [&](Index other) {
                    if (catalog.pieces[other].sensor) test(other, piece);
                    return true;
                });
                continue;
            }
            if (!std::exchange(collected, true)) sweeps.crossings.collect(catalog, movers, in.fast);
            sweeps.crossings.query(catalog, movers, in.broadphase, box, [&](Index other) { test(piece, other); });
        }
    }
}

}  // namespace

void report_passes(Sweeps& sweeps, Movers& movers, Array<Index>& began, const Reporter& reporter,
                   const SweepInputs& inputs) {
    const Catalog& catalog = inputs.catalog;
    find_passes(sweeps, movers, inputs);

    Array<SweepHit>& passes = sweeps.meetings;
    const auto colliders = [&](const SweepHit& pass) {
        return std::array{catalog.pieces[pass.obstacle].collider, catalog.pieces[pass.piece].collider};
    };
    std::sort(passes.begin(), passes.end(), [&](const SweepHit& a, const SweepHit& b) {
        return colliders(a) != colliders(b) ? colliders(a) < colliders(b) : a.before(b);
    });

    for (auto pass = passes.begin(); pass != passes.end();) {
        const SweepHit first = *pass;
        const Vec2 relative =
            path_of(catalog, movers, first.obstacle).translation - path_of(catalog, movers, first.piece).translation;
        const TouchRecord met{.collider = colliders(first),
                              .normal = first.at.normal,
                              .point = first.at.point,
                              .approach_speed = maximum(dot(relative, first.at.normal) / inputs.dt, 0.f),
                              .sensor = true,
                              .began_now = true};

        // Any two pieces that are still close carry the touch into the next step, which settles it.
        Index lingering = no_index;
        for (; pass != passes.end() && colliders(*pass) == met.collider; ++pass) {
            const PieceRecord &sensor = catalog.pieces[pass->obstacle], &piece = catalog.pieces[pass->piece];
            const float gap = separation(sensor.piece(), frame_of(catalog, movers, sensor.body), piece.piece(),
                                         frame_of(catalog, movers, piece.body))
                                  .distance;
            if (gap > 2 * inputs.tuning.contact_margin || lingering != no_index) continue;
            lingering = ensure_pair(reporter.contacts, catalog, movers, pass->obstacle, pass->piece);
        }
        if (lingering != no_index && !reporter.contacts.pairs[lingering].sensing) {
            reporter.contacts.pairs[lingering].sensing = true;
            reporter.contacts.invalidate(movers, lingering);
            began.push_back(lingering);
        }
        reporter.report_pass(lingering, met, lingering == no_index);
    }
}

}  // namespace rigid::inline v1::detail
