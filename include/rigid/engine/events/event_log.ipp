#include <rigid/engine/events/event_log.hpp>

#include <algorithm>
#include <tuple>

namespace rigid::inline v1::detail {
namespace {

TouchRecord as_end(TouchRecord touch) {
    touch.impulse = touch.friction_impulse = 0;
    return touch;
}

}  // namespace

void TouchList::push(const ObjectStore& objects, const TouchRecord& touch, const Parties& parties) {
    freeze(objects);
    records_.push_back(touch);
    parties_.push_back(parties);
}

void EventLog::clear() {
    for (TouchList* list : {&begun, &ended, &hits}) list->clear();
    for (Array<BodyId>& list : bodies) list.clear();
    broken.clear();
    last_step = {};
}

void EventLog::begin_step() {
    last_step = {begun.size(), ended.size(), hits.size(), count(broken)};
    for (const EventKind kind : body_event_kinds) last_step.bodies[kind] = count(bodies[kind]);
    passed.clear();
    kept.clear();
}

void EventLog::freeze(const ObjectStore& objects) {
    for (TouchList* list : {&begun, &ended, &hits, &parted, &passed}) list->freeze(objects);
}

TouchRecord Reporter::stamped(TouchRecord touch) const {
    touch.step = step;
    return touch;
}

Reporter::Faces Reporter::faces_of(std::array<Index, 2> colliders) const {
    Faces faces;
    reader().for_each_face(
        colliders, [&](Index pair) { faces = {faces.count + 1, faces.reported || contacts.pairs[pair].reported}; });
    return faces;
}

bool Reporter::hand_over(const TouchRecord& ended) const {
    Index new_pair = no_index;
    reader().for_each_face(ended.collider, [&](Index pair) {
        if (contacts.pairs[pair].events && contacts.pairs[pair].has_sensor() == ended.sensor) new_pair = pair;
    });
    if (new_pair == no_index || reader().face(contacts.pairs[new_pair]).collider != ended.collider) return false;
    contacts.pairs[new_pair].reported = true;
    contacts.pairs[new_pair].approach_speed = ended.approach_speed;
    return true;
}

void Reporter::report_ends(std::span<const TouchRecord> ended) const {
    log.ended.take_from(log.parted, objects, [&](TouchRecord& touch, const Parties& parties) {
        const auto lives = [&](ColliderId id) {
            return objects.colliders.find(static_cast<std::uint64_t>(id)) != no_index;
        };
        if (lives(parties.collider[0]) && lives(parties.collider[1]) && hand_over(touch)) return false;
        touch = stamped(as_end(touch));
        return true;
    });
    for (const TouchRecord& touch : ended) {
        if (!touch.compound || !hand_over(touch)) log.ended.push(stamped(as_end(touch)));
    }
    log.last_step.passed = log.ended.size();
}

void Reporter::report_begins(std::span<const Index> pairs) const {
    log.touching_widely.clear();
    for (const Index pair : pairs) {
        Pair& begun = contacts.pairs[pair];
        if (!begun.touching() || !begun.events || begun.reported || (begun.compound && !is_first_face(begun))) continue;
        begun.reported = begun.began_now = true;
        log.begun.push(stamped(reader().whole(begun)));
    }
}

// A body that lands on thousands of tiles must not go over them all for each.
bool Reporter::is_first_face(const Pair& pair) const {
    constexpr Index many = 16;
    const std::array colliders{objects.pieces[pair.piece[0]].collider, objects.pieces[pair.piece[1]].collider};
    const auto place = std::lower_bound(log.touching_widely.begin(), log.touching_widely.end(), colliders);
    if (place != log.touching_widely.end() && *place == colliders) return false;
    const Faces faces = faces_of(colliders);
    if (faces.count > many) log.touching_widely.insert(place, colliders);
    return !faces.reported;
}

void Reporter::report_hits(std::span<const Impact> impacts) const {
    Array<TouchRecord>& faces = log.scratch;
    faces.clear();
    for (const Impact& impact : impacts) {
        const Pair& pair = contacts.pairs[impact.pair];
        if (!pair.events || !pair.has_manifold()) continue;
        TouchRecord hit = stamped(reader().face(pair));
        hit.approach_speed = impact.speed;
        if (hit.impulse == 0) continue;  // It only came near.
        pair.compound ? faces.push_back(hit) : log.hits.push(hit);
    }

    // Landing across two pieces of one collider is one hit.
    const auto key = [](const TouchRecord& face) {
        return std::tuple{face.collider, face.point.x, face.point.y,        face.normal.x,
                          face.normal.y, face.impulse, face.approach_speed, face.friction_impulse};
    };
    std::sort(faces.begin(), faces.end(), [&](const TouchRecord& a, const TouchRecord& b) { return key(a) < key(b); });
    for (auto face = faces.begin(); face != faces.end();) {
        TouchRecord hit = *face;
        float strongest = hit.impulse;
        for (++face; face != faces.end() && face->collider == hit.collider; ++face) {
            hit.merge(*face, strongest);
            hit.approach_speed = maximum(hit.approach_speed, face->approach_speed);
        }
        log.hits.push(hit);
    }
}

void Reporter::report_pass(Index pair, const TouchRecord& met, bool left) const {
    if (is_reported(met.collider)) return;
    log.begun.push(stamped(met));
    if (left) {
        log.ended.push(stamped(met));
        log.passed.push(stamped(met));
        return;
    }
    Pair& inside = contacts.pairs[pair];
    inside.reported = inside.began_now = true;
    inside.approach_speed = met.approach_speed;
}

void Reporter::report_moved() const {
    const Index first = count(log.bodies[EventKind::Moved]);
    log.bodies[EventKind::Moved].resize(first + bodies.awake_end);
    Index end = first;
    for (Index slot = BodyArrays::first; slot < bodies.awake_end; ++slot) {
        log.bodies[EventKind::Moved][end] = bodies.id[slot];
        end += bodies.has_moved(slot) ? 1u : 0u;
    }
    log.bodies[EventKind::Moved].resize(end);
    log.bodies[EventKind::Moved].insert(log.bodies[EventKind::Moved].end(), log.teleported.begin(),
                                        log.teleported.end());
}

}  // namespace rigid::inline v1::detail
