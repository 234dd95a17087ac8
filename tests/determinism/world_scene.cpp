#include <rigid/rigid.hpp>

#include "scene.hpp"

namespace determinism {
namespace {

using namespace rigid;

void add_contacts(Digest& digest, View<Contact> contacts) {
    digest.add(contacts.size());
    for (const Contact& contact : contacts) {
        digest.add(contact.collider_a.id(), contact.collider_b.id(), contact.sensor, contact.normal, contact.point,
                   contact.depth, contact.approach_speed, contact.impulse);
    }
}

void add_events(Digest& digest, const Events& events) {
    for (const View<Contact>& list : {events.contact_begin, events.contact_end, events.hit}) add_contacts(digest, list);
    for (const View<Body>& list : {events.moved, events.fell_asleep, events.woke}) {
        digest.add(list.size());
        for (const Body body : list) digest.add(body.id());
    }
    for (const JointBreak& broken : events.joint_break) digest.add(broken.joint.id(), broken.force, broken.torque);
}

/// Asks about the surroundings of one body.
void add_queries(Digest& digest, const World& world, Rng rng) {
    const std::vector<Body> bodies = world.bodies();
    const Body body = bodies[static_cast<std::size_t>(rng.integer(0, static_cast<int>(bodies.size()) - 1))];
    const float meter = world.units_per_meter();
    const Vec2 center = body.position(), reach = 6 * meter * rng.direction();
    const Vec2 from = center + reach, to = center - reach;
    const QueryFilter all{.sensors = true};
    const Shape probe = capsule({0, 0}, {meter, 0}, 0.3f * meter);

    const auto add_hit = [&](const RayHit& hit) { digest.add(hit.collider.id(), hit.point, hit.normal, hit.fraction); };
    if (const auto hit = world.raycast(from, to)) add_hit(*hit);
    if (const auto hit = world.shape_cast(probe, {from, rng.angle()}, to - from)) add_hit(*hit);
    for (const RayHit& hit : world.raycast_all(from, to, all)) add_hit(hit);
    if (const auto hit = world.nearest_point(from)) digest.add(hit->collider.id(), hit->point, hit->distance);
    const Vec2 half{4 * meter, 3 * meter};
    for (const auto& found : {world.query_aabb({center - half, center + half}, all), world.query_point(center, all),
                              world.query_shape(probe, {center, 1}, all)}) {
        for (const Collider collider : found) digest.add(collider.id());
    }
    for (const Contact& contact : body.contacts()) digest.add(contact.collider_b.id(), contact.normal);
    digest.add(body.angle(), body.center_of_mass(), body.velocity_at(from), body.inertia());
    for (const Joint joint : body.joints()) digest.add(joint.id(), joint.reaction_force(), joint.reaction_torque());
    add_contacts(digest, world.touches());
}

void note_events(Features& features, const World& world) {
    const Events events = world.events();
    if (!events.fell_asleep.empty()) features.insert("sleeping");
    if (!events.woke.empty()) features.insert("waking");
    if (!events.hit.empty()) features.insert("hits");
    if (!events.joint_break.empty()) features.insert("breaking");
    if (world.stats().swept_bodies > 0) features.insert("sweeps");
    for (const Contact& contact : events.contact_begin) {
        for (const Collider collider : {contact.collider_a, contact.collider_b}) {
            if (!collider) continue;
            if (collider.body().bullet()) features.insert("bullets");
            if (collider.one_way() != Vec2{}) features.insert("one-way");
            if (collider.sensor()) features.insert("sensors");
            if (const auto effect = collider.effect()) features.insert("effect " + std::to_string(effect->index()));
            features.insert("shape " + std::to_string(static_cast<int>(collider.shape().kind())));
        }
    }
}

class Session {
public:
    Session(const WorldScene& scene, const Machine& machine, Features& features)
        : game{World{configured(scene.def, machine)}}, script_(scene.build(game)), features_(features) {
        for (const Joint joint : game.world.joints())
            features.insert("joint " + std::to_string(static_cast<int>(joint.kind())));
    }

    std::uint64_t play(int first, int end) {
        game.digest = {};
        for (int step = first; step < end; ++step) {
            if (script_) script_(step);
            game.world.step();
            add_events(game.digest, game.world.events());
            note_events(features_, game.world);
            if (step % 8 == 0) add_queries(game.digest, game.world, Rng{static_cast<std::uint64_t>(step)});
        }
        game.digest.add(game.world.hash());
        return game.digest.value();
    }

    Game game;

private:
    static WorldDef configured(WorldDef def, const Machine& machine) {
        def.simd = machine.simd;
        def.threads = machine.threads;
        def.scheduler = machine.scheduler;
        return def;
    }

    Script script_;
    Features& features_;
};

}  // namespace

Outcome play(const WorldScene& scene, const Machine& machine, Features& features) {
    const int middle = scene.steps / 2;
    Session original{scene, machine, features};
    Outcome outcome{.first_half = original.play(0, middle)};

    Snapshot snapshot;
    original.game.world.save(snapshot);
    const std::vector<std::byte> bytes = snapshot.to_bytes();
    Digest of_bytes;
    of_bytes.add_bytes(bytes);
    outcome.bytes = of_bytes.value();

    const auto resume = [&](Snapshot::Caches caches) {
        Session loaded{scene, machine, features};
        loaded.game.world.restore(Snapshot::from_bytes(bytes, caches).value());
        return loaded.play(middle, scene.steps);
    };
    outcome.resumed = resume(Snapshot::Caches::Keep);
    outcome.rebuilt = resume(Snapshot::Caches::Drop);
    outcome.second_half = original.play(middle, scene.steps);
    return outcome;
}

}  // namespace determinism
