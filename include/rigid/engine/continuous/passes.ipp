#include <rigid/collision/distance.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/continuous/passes.hpp>

#include <tuple>

namespace rigid::inline v1::detail {
namespace {

Sweep path_of(const ObjectStore& objects, const BodyArrays& bodies, Index piece) {
    const Index body = objects.pieces[piece].body;
    return bodies.slot_of[body] == 0 ? sweep_of(objects.bodies[body]) : sweep_of(bodies, bodies.slot_of[body]);
}

/// In each, the obstacle is the sensor that is a in their touch.
void find_passes(Continuous& continuous, const BodyArrays& bodies, const ContinuousInputs& in) {
    const ObjectStore& objects = in.objects;
    const auto test = [&](Index sensor, Index visitor) {
        if (!objects.material(sensor).events || !objects.material(visitor).events ||
            !can_collide(objects, bodies, sensor, visitor))
            return;
        const auto hit = time_of_impact(objects.pieces[sensor].piece(), path_of(objects, bodies, sensor),
                                        objects.pieces[visitor].piece(), path_of(objects, bodies, visitor), 0,
                                        0.1f * in.tuning.contact_margin);
        if (hit) continuous.meetings.push_back({*hit, visitor, sensor});
    };

    continuous.meetings.clear();
    bool collected = false;
    for (const Index slot : in.fast) {
        const Sweep sweep = sweep_of(bodies, slot);
        for (Index piece = bodies.links[slot].first_piece; piece != no_index; piece = objects.pieces[piece].next) {
            const Aabb box = swept_box(bodies, slot, sweep, objects.pieces[piece].piece());
            if (!objects.pieces[piece].sensor) {
                in.broadphase.query(box, [&](Index other) {
                    if (objects.pieces[other].sensor) test(other, piece);
                    return true;
                });
                continue;
            }
            if (!std::exchange(collected, true)) continuous.crossings.collect(objects, bodies, in.fast);
            continuous.crossings.query(objects, bodies, in.broadphase, box, [&](Index other) {
                is_side_a(objects, objects.pieces[piece].collider, objects.pieces[other].collider) ? test(piece, other)
                                                                                                   : test(other, piece);
            });
        }
    }
}

}  // namespace

void report_passes(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                   const ContinuousInputs& inputs) {
    const ObjectStore& objects = inputs.objects;
    find_passes(continuous, bodies, inputs);

    Array<TimeOfImpactHit>& passes = continuous.meetings;
    const auto colliders = [&](const TimeOfImpactHit& pass) {
        return std::array{objects.pieces[pass.obstacle].collider, objects.pieces[pass.piece].collider};
    };
    std::sort(passes.begin(), passes.end(), [&](const TimeOfImpactHit& a, const TimeOfImpactHit& b) {
        return colliders(a) != colliders(b) ? colliders(a) < colliders(b) : a.before(b);
    });

    for (auto pass = passes.begin(); pass != passes.end();) {
        const TimeOfImpactHit first = *pass;
        const Vec2 relative =
            path_of(objects, bodies, first.obstacle).translation - path_of(objects, bodies, first.piece).translation;
        const TouchRecord met{.collider = colliders(first),
                              .normal = first.at.normal,
                              .point = first.at.point,
                              .approach_speed = maximum(dot(relative, first.at.normal) / inputs.dt, 0.f),
                              .sensor = true,
                              .began_now = true};

        // Any two pieces that are still close carry the touch into the next step, which settles it.
        Index lingering = no_index;
        for (; pass != passes.end() && colliders(*pass) == met.collider; ++pass) {
            const PieceRecord &sensor = objects.pieces[pass->obstacle], &piece = objects.pieces[pass->piece];
            const float gap = separation(sensor.piece(), frame_of(objects, bodies, sensor.body), piece.piece(),
                                         frame_of(objects, bodies, piece.body))
                                  .distance;
            if (gap > 2 * inputs.tuning.contact_margin || lingering != no_index) continue;
            lingering = ensure_pair(reporter.contacts, objects, bodies, pass->obstacle, pass->piece);
        }
        if (lingering != no_index && !reporter.contacts.pairs[lingering].sensing) {
            reporter.contacts.pairs[lingering].sensing = true;
            reporter.contacts.invalidate(bodies, lingering);
            began.push_back(lingering);
        }
        reporter.report_pass(lingering, met, lingering == no_index);
    }
}

}  // namespace rigid::inline v1::detail
