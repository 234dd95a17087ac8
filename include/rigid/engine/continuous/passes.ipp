#include <rigid/collision/collide.hpp>
#include <rigid/collision/distance.hpp>
#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/storing.hpp>
#include <rigid/engine/continuous/passes.hpp>

#include <numeric>

namespace rigid::inline v1::detail {
namespace {

/// A pair of the touch's two colliders that is within the contact margin now, with a contact made for it; or no_index.
Index lingering_contact(BodyArrays& bodies, Contacts& contacts, const ContinuousInputs& in, const StruckPoint& struck,
                        const TouchRecord& met) {
    const ObjectStore& objects = in.objects;
    Index found = no_index;
    contacts.for_each_pair_of_collider(
        objects, bodies, objects.pieces[struck.piece].collider, [&](Index index, Index side) {
            const Pair& pair = contacts.pairs[index];
            if (found != no_index ||
                objects.pieces[pair.piece[1 - side]].collider != objects.pieces[struck.obstacle].collider)
                return;
            const PieceRecord &a = objects.pieces[pair.piece[0]], &b = objects.pieces[pair.piece[1]];
            Manifold manifold = collide(a.piece(), frame_of(objects, bodies, a.body), b.piece(),
                                        frame_of(objects, bodies, b.body), in.tuning.contact_margin);
            if (manifold.count == 0) return;
            found = index;
            if (pair.has_manifold()) return;
            for (ManifoldPoint& at : manifold.points) at.point -= bodies.center[pair.slot[1]].position;
            contacts.start_touching(bodies, index);
            mix_materials(contacts, objects, in.tuning, index);
            store_manifold(contacts, pair, manifold, store_recycling(contacts, bodies, pair, 0, 0));
        });
    if (found == no_index) return found;
    const Pair& pair = contacts.pairs[found];
    RowBlock& rows = contacts.tables[pair.table].rows.block_of(pair.lane);
    rows.total_impulse[pair.lane % block_width] += met.impulse;
    rows.total_friction[pair.lane % block_width] += met.friction_impulse;
    return found;
}

/// In each, the obstacle is the sensor that is a in their touch.
void find_passes(Continuous& continuous, const Paths& paths, const ContinuousInputs& in, std::span<const Index> fast) {
    const ObjectStore& objects = in.objects;
    const auto test = [&](Index sensor, Index visitor) {
        paths.for_each_leg(objects.pieces[sensor].body, [&](const Leg& sensor_leg, float sensor_end) {
            paths.for_each_leg(objects.pieces[visitor].body, [&](const Leg& leg, float end) {
                const float from = maximum(sensor_leg.start, leg.start), to = minimum(sensor_end, end);
                if (from >= to) return;
                auto hit = time_of_impact(objects.pieces[sensor].piece(), sensor_leg.between(from, to),
                                          objects.pieces[visitor].piece(), leg.between(from, to), 0,
                                          0.1f * in.tuning.contact_margin);
                if (!hit) return;
                hit->fraction = from + (to - from) * hit->fraction;
                continuous.hits.push_back({*hit, visitor, sensor});
            });
        });
    };

    // Two pieces are found once for each two of their legs, and tested once.
    auto& candidates = continuous.candidates;
    candidates.clear();
    const auto note = [&](Index sensor, Index visitor) {
        if (objects.material(sensor).events && objects.material(visitor).events &&
            can_collide(objects, paths.bodies, sensor, visitor))
            candidates.push_back(std::uint64_t{sensor} << 32 | visitor);
    };
    Crossings& crossings = continuous.search.crossings;
    bool collected = false;
    const auto follow = [&](Index piece, const Leg& leg) {
        const Aabb box = paths.swept_box(piece, leg);
        if (!objects.pieces[piece].sensor) {
            return in.broadphase.query(box, [&](Index other) {
                if (objects.pieces[other].sensor) note(other, piece);
                return true;
            });
        }
        if (!std::exchange(collected, true)) crossings.collect(paths, fast, in.short_travel());
        crossings.query(in.broadphase, box, [&](Index other) {
            is_side_a(objects, objects.pieces[piece].collider, objects.pieces[other].collider) ? note(piece, other)
                                                                                               : note(other, piece);
        });
    };
    for (const Index slot : fast) {
        const Index body = paths.bodies.links[slot].body;
        paths.for_each_leg(body, [&](const Leg& leg, float) {
            objects.for_each_piece_of_body(body, [&](Index piece) { follow(piece, leg); });
        });
    }
    sort_unique(candidates);
    continuous.hits.clear();
    for (const std::uint64_t pair : candidates) test(static_cast<Index>(pair >> 32), static_cast<Index>(pair));
}

/// How far a body moved in a step, at the rate that it had at this time.
Vec2 motion_at(const Paths& paths, Index body, float time) {
    Vec2 motion{};
    paths.for_each_leg(body, [&](const Leg& leg, float end) {
        if (leg.start <= time && time <= end && leg.start < 1) motion = leg.sweep.translation / (1 - leg.start);
    });
    return motion;
}

}  // namespace

void report_rebounds(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                     const ContinuousInputs& inputs) {
    const ObjectStore& objects = inputs.objects;
    Array<StruckPoint>& struck = continuous.struck;
    std::erase_if(struck, [&](const StruckPoint& at) {
        return (at.impulse == 0 && at.approach_speed == 0) || !objects.material(at.piece).events ||
               !objects.material(at.obstacle).events;
    });
    const auto face_of = [&](const StruckPoint& at) {
        const Index collider = objects.pieces[at.piece].collider, obstacle = objects.pieces[at.obstacle].collider;
        return TouchRecord{.collider = {minimum(collider, obstacle), maximum(collider, obstacle)},
                           .normal = obstacle < collider ? at.normal : -at.normal,
                           .point = at.point,
                           .approach_speed = at.approach_speed,
                           .impulse = at.impulse,
                           .friction_impulse = absolute(at.friction_impulse),
                           .began_now = true};
    };
    // By colliders, and then in order of time.
    Array<Index>& order = continuous.search.near;
    order.resize(struck.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::sort(order.begin(), order.end(), [&](Index a, Index b) {
        return std::pair{face_of(struck[a]).collider, a} < std::pair{face_of(struck[b]).collider, b};
    });

    for (auto next = order.begin(); next != order.end();) {
        const StruckPoint& first = struck[*next];
        TouchRecord met = face_of(first);
        float strongest = met.impulse;
        for (++next; next != order.end() && face_of(struck[*next]).collider == met.collider; ++next) {
            const TouchRecord face = face_of(struck[*next]);
            const bool same_face = face.normal == met.normal;
            const Vec2 middle = 0.5f * (met.point + face.point);
            met.merge(face, strongest);
            if (same_face) met.point = middle;
            met.approach_speed = maximum(met.approach_speed, face.approach_speed);
        }
        if (!reporter.is_reported(met.collider)) {
            const Index lingering = lingering_contact(bodies, reporter.contacts, inputs, first, met);
            if (lingering != no_index) began.push_back(lingering);
            reporter.report_pass(lingering, met, lingering == no_index);
        }
        if (met.approach_speed > inputs.tuning.hit_threshold) reporter.report_hit(met);
    }
}

void report_passes(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                   const ContinuousInputs& inputs, std::span<const Index> fast) {
    const ObjectStore& objects = inputs.objects;
    const Paths paths{objects, bodies, continuous.turns};
    find_passes(continuous, paths, inputs, fast);

    Array<TimeOfImpactHit>& passes = continuous.hits;
    const auto colliders = [&](const TimeOfImpactHit& pass) {
        return std::array{objects.pieces[pass.obstacle].collider, objects.pieces[pass.piece].collider};
    };
    std::sort(passes.begin(), passes.end(), [&](const TimeOfImpactHit& a, const TimeOfImpactHit& b) {
        return colliders(a) != colliders(b) ? colliders(a) < colliders(b) : a.before(b);
    });

    for (auto pass = passes.begin(); pass != passes.end();) {
        const TimeOfImpactHit first = *pass;
        const Vec2 relative = motion_at(paths, objects.pieces[first.obstacle].body, first.at.fraction) -
                              motion_at(paths, objects.pieces[first.piece].body, first.at.fraction);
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
