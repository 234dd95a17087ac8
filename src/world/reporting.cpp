#include "world/reporting.hpp"

#include "world/handles.hpp"

#include <algorithm>
#include <tuple>

namespace rigid::inline v1::detail {
namespace {

void collect_touches(const State& state, TouchList& touches) {
    const TouchReader reader{state.catalog, state.movers, state.contacts};
    Array<std::pair<TouchRecord, Parties>>& all = state.touches.scratch;
    all.clear();
    // Of several records of one touch the first is the true one. Until they are sorted, `step` holds their rank.
    const auto add = [&](TouchRecord touch, const Parties& parties) {
        touch.step = all.size();
        all.emplace_back(touch, parties);
    };
    for (const TouchList* list : {&state.events.kept, &state.events.passed}) {
        for (Index i = 0; i < list->size(); ++i) add((*list)[i], list->parties(state.catalog, i));
    }
    for (const Pair& pair : state.contacts.pairs) {
        if (!pair.reported) continue;
        const TouchRecord touch = reader.whole(pair);
        add(touch, Parties::of(state.catalog, touch));
    }
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
        return std::tie(a.first.collider, a.first.step) < std::tie(b.first.collider, b.first.step);
    });
    touches.clear();
    for (auto& [touch, parties] : all) {
        if (touches.size() > 0 && touches[touches.size() - 1].collider == touch.collider) continue;
        touch.step = state.step_count;
        touches.push(state.catalog, touch, parties);
    }
}

void keep_whole(State& state, const Pair& pair) {
    if (!pair.reported || state.touches.current) return;
    // However many edits there are, they cost no more than collecting all.
    if (state.events.kept.size() > state.contacts.pair_count()) return static_cast<void>(touches_of(state));
    const TouchRecord touch = TouchReader{state.catalog, state.movers, state.contacts}.whole(pair);
    state.events.kept.push(state.catalog, touch, Parties::of(state.catalog, touch));
}

class Round {
public:
    explicit Round(State& state) : state_(state), listeners_(*state.listeners) { listeners_.begin_round(); }

    /// A listener may damage the world, or destroy it.
    [[nodiscard]] bool wants(Signal signal) const { return !state_.damaged && listeners_.wants(signal); }

    template <class Signature, class... Arguments>
    void call(Signal signal, BodyId body, const Arguments&... arguments) {
        listeners_.call<Signature>(state_.guard, signal, body, arguments...);
    }

    void contacts(Signal signal, const TouchList& list, Index begin, Index end) {
        for (Index i = begin; i < end && wants(signal); ++i) {
            if (signal == Signal::Stay && list[i].began_now) continue;
            const Contact contact = contact_of(state_, list, i);
            call<void(const Contact&)>(signal, {}, contact);
            call<void(const Contact&)>(signal, contact.a.id(), contact);
            call<void(const Contact&)>(signal, contact.b.id(), contact.seen_from(contact.b));
        }
    }

    void bodies(Signal signal, const Array<BodyId>& list, Index begin) {
        for (Index i = begin; i < list.size() && wants(signal); ++i) {
            const auto body = Access::make<Body>(state_, list[i]);
            // Unlike an end, these are of no use once the body has gone.
            for (const BodyId owner : {BodyId{}, body.id()}) {
                if (body.valid()) call<void(Body)>(signal, owner, body);
            }
        }
    }

private:
    State& state_;
    Listeners& listeners_;
};

}  // namespace

Contact contact_of(const State& state, const TouchRecord& touch, const Parties& parties) {
    return {.a = Access::make<Body>(state, parties.body[0]),
            .b = Access::make<Body>(state, parties.body[1]),
            .collider_a = Access::make<Collider>(state, parties.collider[0]),
            .collider_b = Access::make<Collider>(state, parties.collider[1]),
            .user_data_a = parties.body_data[0],
            .user_data_b = parties.body_data[1],
            .collider_data_a = parties.collider_data[0],
            .collider_data_b = parties.collider_data[1],
            .sensor = touch.sensor,
            .normal = touch.normal,
            .point = touch.point,
            .depth = touch.depth,
            .approach_speed = touch.approach_speed,
            .impulse = touch.impulse,
            .step = touch.step};
}

Contact contact_of(const State& state, const TouchList& list, Index index) {
    return contact_of(state, list[index], list.parties(state.catalog, index));
}

JointBreak break_of(const State& state, const BrokenJoint& broken) {
    return {Access::make<Joint>(state, broken.joint),
            Access::make<Body>(state, broken.body[0]),
            Access::make<Body>(state, broken.body[1]),
            broken.point,
            broken.force,
            broken.torque,
            broken.name,
            broken.user_data};
}

const TouchList& touches_of(const State& state) {
    TouchCache& cache = state.touches;
    const std::scoped_lock lock{cache.mutex};
    if (!cache.current) collect_touches(state, cache.list);
    cache.current = true;
    return cache.list;
}

void keep_touch(State& state, Index pair) {
    const Pair& face = state.contacts.pairs[pair];
    if (face.reported || !face.compound) return keep_whole(state, face);
    if (!face.touching() || state.touches.current) return;
    TouchReader{state.catalog, state.movers, state.contacts}.for_each_face(
        {state.catalog.pieces[face.piece[0]].collider, state.catalog.pieces[face.piece[1]].collider},
        [&](Index other) { keep_whole(state, state.contacts.pairs[other]); });
}

void keep_touches_of_body(State& state, Index body) {
    if (state.touches.current) return;
    state.contacts.for_each_pair_of_body(state.catalog, state.movers, body,
                                         [&](Index pair, Index) { keep_whole(state, state.contacts.pairs[pair]); });
}

void keep_touches_of_collider(State& state, Index collider) {
    if (state.touches.current) return;
    state.contacts.for_each_pair_of_collider(state.catalog, state.movers, collider,
                                             [&](Index pair, Index) { keep_whole(state, state.contacts.pairs[pair]); });
}

void log_bodies(State& state) {
    EventLog& log = state.events;
    state.reporter().report_moved();
    if (!log.teleported.empty()) merge_moved(state, log.last_step.moved);
    log.teleported.clear();
}

void merge_moved(State& state, Index first) {
    Array<BodyId>& moved = state.events.moved;
    Array<Index>& seen = state.seen_bodies;
    grow_to(seen, state.catalog.bodies.end());
    const auto gone_or_seen = [&](BodyId id) {
        const Index body = find_index(state, id);
        return body == no_index || std::exchange(seen[body], 1) == 1;
    };
    moved.erase(std::remove_if(moved.begin() + first, moved.end(), gone_or_seen), moved.end());
    for (Index i = first; i < moved.size(); ++i) seen[static_cast<Index>(moved[i])] = 0;
}

void merge_sleep_changes(State& state) {
    EventLog& log = state.events;
    const Index first_woke = log.last_step.woke, first_asleep = log.last_step.fell_asleep;
    if (log.woke.size() == first_woke || log.fell_asleep.size() == first_asleep) return;

    Array<Index>& balance = state.seen_bodies;
    grow_to(balance, state.catalog.bodies.end());
    const auto add = [&](const Array<BodyId>& list, Index first, Index change) {
        for (Index i = first; i < list.size(); ++i) {
            if (const Index body = find_index(state, list[i]); body != no_index) balance[body] += change;
        }
    };
    const auto keep = [&](Array<BodyId>& list, Index first, int sign) {
        const auto undone = [&](BodyId id) {
            const Index body = find_index(state, id);
            if (body == no_index || sign * static_cast<int>(balance[body]) <= 0) return true;
            balance[body] = 0;
            return false;
        };
        list.erase(std::remove_if(list.begin() + first, list.end(), undone), list.end());
    };
    add(log.woke, first_woke, 1);
    add(log.fell_asleep, first_asleep, static_cast<Index>(-1));
    keep(log.woke, first_woke, 1);
    keep(log.fell_asleep, first_asleep, -1);
}

void notify_before_step(State& state, float dt) {
    if (state.listeners->wants(Signal::BeforeStep)) Round{state}.call<void(float)>(Signal::BeforeStep, {}, dt);
}

void notify_after_step(State& state) {
    Listeners& listeners = *state.listeners;
    if (listeners.empty() && listeners.removed_bodies() == 0) return;
    const EventLog& log = state.events;
    const EventLog::Marks& from = log.last_step;
    const std::size_t removed_before = listeners.removed_bodies();

    Round round{state};
    round.contacts(Signal::End, log.ended, from.ended, from.passed);
    round.contacts(Signal::Begin, log.begun, from.begun, log.begun.size());
    round.contacts(Signal::Hit, log.hits, from.hits, log.hits.size());
    if (round.wants(Signal::Stay)) round.contacts(Signal::Stay, touches_of(state), 0, touches_of(state).size());
    round.contacts(Signal::End, log.ended, from.passed, log.ended.size());
    for (Index i = from.broken; i < log.broken.size(); ++i) {
        round.call<void(const JointBreak&)>(Signal::JointBreak, {}, break_of(state, log.broken[i]));
    }
    round.bodies(Signal::Woke, log.woke, from.woke);
    round.bodies(Signal::Moved, log.moved, from.moved);
    round.bodies(Signal::FellAsleep, log.fell_asleep, from.fell_asleep);
    round.bodies(Signal::OutOfRange, log.out_of_range, from.out_of_range);
    round.call<void()>(Signal::Step, {});
    listeners.forget_bodies(removed_before);
}

}  // namespace rigid::inline v1::detail
