#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/storing.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/continuous/continuous.hpp>

namespace rigid::inline v1::detail {
namespace {

void list_fast_bodies(Continuous& continuous, const BodyArrays& bodies, float dt) {
    continuous.fast.clear();
    continuous.jointed.clear();
    for (Index slot = BodyArrays::first; slot < bodies.awake_end; ++slot) {
        const Motion& velocity = bodies.velocity[slot];
        const Form& form = bodies.form[slot];
        const float spare = form.safe_travel - dt * absolute(velocity.angular) * form.core_reach;
        if (spare >= 0 && dt * dt * length_squared(velocity.linear) <= spare * spare) continue;
        const Links& links = bodies.links[slot];
        if (links.jointed) continuous.jointed.push_back(slot);
        if (links.jointed || !links.dynamic || !bodies.bullets.empty()) continuous.fast.push_back(slot);
    }
}

class Forecast {
public:
    Forecast(Continuous& continuous, const Paths& paths, const HitSearch& search, float slop)
        : continuous_(continuous), paths_(paths), search_(search), bodies_(paths.bodies), slop_(slop) {}

    /// Hits come in order of time. What a body does after its first is not known yet.
    void consider(const TimeOfImpactHit& hit) {
        const Index slot = search_.slot_of(hit.piece), other = search_.slot_of(hit.obstacle);
        const float time = hit.at.fraction;
        if (!is_first(slot, time) || !is_first(other, time)) return;
        const bool is_new = continuous_.first_impact[slot] != time;
        for (const Index met : {slot, other}) {
            if (bodies_.links[met].dynamic) continuous_.first_impact[met] = time;
        }
        if (!bodies_.links[slot].jointed && !bodies_.links[other].dynamic) return;  // It rebounds by itself.
        if (is_new) add_contacts(slot, time);
        if (bodies_.links[other].dynamic) add_contacts(other, time);
    }

private:
    [[nodiscard]] bool is_first(Index slot, float time) const {
        return continuous_.first_impact[slot] >= time &&
               (bodies_.links[slot].jointed || search_.against_statics(slot).at.fraction >= time);
    }

    void add_contacts(Index slot, float time) {
        for (const SweptContact& contact : search_.contacts_at(slot, time)) {
            const Leg leg = paths_.leg(search_.body_of(contact.piece));
            const Leg obstacle_leg = paths_.leg(search_.body_of(contact.obstacle));
            const Index other = search_.slot_of(contact.obstacle);
            ForeseenContact foreseen{contact, center_at(slot, leg, time), center_at(other, obstacle_leg, time)};
            bool strikes = false;
            for (ManifoldPoint& at : foreseen.manifold.points) {
                const Vec2 motion = obstacle_leg.motion_of(at.point, time) - leg.motion_of(at.point, time);
                const float closing = dot(motion, contact.manifold.normal);
                strikes = strikes || (closing > 0 && at.separation <= slop_ &&
                                      &at < foreseen.manifold.points.data() + contact.manifold.count);
                at.separation += time * maximum(closing, 0.f);
                at.point -= foreseen.center;
                at.id = foreseen_point_id;
            }
            if (strikes) continuous_.foreseen.push_back(foreseen);
        }
    }

    [[nodiscard]] Vec2 center_at(Index slot, const Leg& leg, float time) const {
        return slot == 0 ? Vec2{} : transform_point(leg.frame_at(time), bodies_.form[slot].local_center);
    }

    Continuous& continuous_;
    const Paths& paths_;
    const HitSearch& search_;
    const BodyArrays& bodies_;
    float slop_;
};

ForeseenContact seen_from_obstacle(ForeseenContact contact) {
    std::swap(contact.piece, contact.obstacle);
    std::swap(contact.center, contact.obstacle_center);
    contact.manifold = reversed(contact.manifold);
    for (ManifoldPoint& at : contact.manifold.points) at.point += contact.obstacle_center - contact.center;
    return contact;
}

}  // namespace

void forecast_impacts(Continuous& continuous, const BodyArrays& bodies, const Contacts& contacts,
                      const ContinuousInputs& inputs, bool any_joints) {
    continuous.foreseen.clear();
    continuous.turns.clear();
    if (!any_joints && bodies.bullets.empty()) return;
    list_fast_bodies(continuous, bodies, inputs.dt);
    if (continuous.fast.empty()) return;

    const Paths paths{inputs.objects, bodies, continuous.turns, inputs.dt};
    const HitSearch search{continuous.search, paths, contacts, inputs, continuous.fast, continuous.executor};
    Array<TimeOfImpactHit>& hits = continuous.hits;
    hits.clear();
    search.against_statics(continuous.jointed, hits);
    search.among_movers(hits);
    if (hits.empty()) return;

    std::sort(hits.begin(), hits.end(), [](const TimeOfImpactHit& a, const TimeOfImpactHit& b) { return a.before(b); });
    if (continuous.first_impact.size() < bodies.end()) continuous.first_impact.resize(bodies.end(), unlimited);
    Forecast forecast{continuous, paths, search, inputs.tuning.slop};
    for (const TimeOfImpactHit& hit : hits) forecast.consider(hit);
    for (const TimeOfImpactHit& hit : hits) {
        for (const Index piece : {hit.piece, hit.obstacle}) continuous.first_impact[search.slot_of(piece)] = unlimited;
    }
}

void add_foreseen_contacts(const Continuous& continuous, BodyArrays& bodies, Contacts& contacts, Array<Index>& began,
                           const ContinuousInputs& inputs) {
    for (ForeseenContact contact : continuous.foreseen) {
        const Index index = ensure_pair(contacts, inputs.objects, bodies, contact.obstacle, contact.piece);
        if (index == no_index || contacts.pairs[index].has_manifold()) continue;
        Pair& pair = contacts.pairs[index];
        if (pair.piece[1] != contact.piece) contact = seen_from_obstacle(contact);
        contacts.start_touching(bodies, index);
        mix_materials(contacts, inputs.objects, inputs.tuning, index);
        store_recycling(contacts, bodies, pair, 0, 0);
        const Vec2 offset = contact.center - contact.obstacle_center;
        store_manifold(contacts, pair, contact.manifold, offset);
        pair.approach_speed = approach_speed(bodies, pair, contact.manifold, offset);
        if (pair.events) began.push_back(index);
        contacts.foreseen.push_back({index, contact.center});
    }
    std::sort(contacts.foreseen.begin(), contacts.foreseen.end(),
              [](const Contacts::Foreseen& a, const Contacts::Foreseen& b) { return a.pair < b.pair; });
}

void drop_missed_contacts(BodyArrays& bodies, Contacts& contacts) {
    for (const Contacts::Foreseen& foreseen : contacts.foreseen) {
        const Pair& pair = contacts.pairs[foreseen.pair];
        if (contacts.tables[pair.table].rows.block_of(pair.lane).total_impulse[pair.lane % block_width] == 0)
            contacts.stop_touching(bodies, foreseen.pair);
    }
}

}  // namespace rigid::inline v1::detail
