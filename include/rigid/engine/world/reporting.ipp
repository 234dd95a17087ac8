#include <rigid/engine/base/listener_round.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/reporting.hpp>

#include <algorithm>
#include <tuple>

namespace rigid::inline v1::detail {
namespace {

/// for_each_pair(visit) visits the pairs that are wanted, in any order and any number of times.
template <class ForEachPair>
void collect_touches(const State& state, TouchList& touches, const ForEachPair& for_each_pair) {
    const TouchReader reader{state.objects, state.bodies, state.contacts};
    Array<RankedTouch>& all = state.touches.scratch;
    all.clear();
    const auto add = [&](const TouchRecord& touch, const Parties& parties) {
        all.push_back({touch, parties, all.size()});
    };
    for (const TouchList* list : {&state.events.kept, &state.events.passed}) {
        for (Index i = 0; i < list->size(); ++i) add((*list)[i], list->parties(state.objects, i));
    }
    for_each_pair([&](const Pair& pair) {
        if (!pair.reported) return;
        const TouchRecord touch = reader.whole(pair);
        add(touch, Parties::of(state.objects, touch));
    });
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
        return std::tie(a.touch.collider, a.rank) < std::tie(b.touch.collider, b.rank);
    });
    touches.clear();
    for (auto& [touch, parties, rank] : all) {
        if (touches.size() > 0 && touches[touches.size() - 1].collider == touch.collider) continue;
        touch.step = state.step_count;
        touches.push(state.objects, touch, parties);
    }
}

const TouchList& listened_touches(State& state) {
    if (state.touches.current || state.listeners->wants_all(EventKind::ContactStay)) return touches_of(state);
    collect_touches(state, state.touches.listened, [&](const auto& visit) {
        state.listeners->for_each_listened(EventKind::ContactStay, [&](ListenedBody id) {
            const Index body = find_index(state, BodyId{id});
            if (body == no_index) return;
            state.contacts.for_each_pair_of_body(state.objects, state.bodies, body,
                                                 [&](Index pair, Index) { visit(state.contacts.pairs[pair]); });
        });
    });
    return state.touches.listened;
}

bool must_keep(const State& state) {
    // However many edits there are, they cost no more than collecting all.
    if (state.events.kept.size() > state.contacts.pairs.size()) static_cast<void>(touches_of(state));
    return !state.touches.current;
}

void keep_whole(State& state, const Pair& pair) {
    if (!pair.reported || !must_keep(state)) return;
    const TouchRecord touch = TouchReader{state.objects, state.bodies, state.contacts}.whole(pair);
    state.events.kept.push(state.objects, touch, Parties::of(state.objects, touch));
}

}  // namespace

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
    if (!cache.current) {
        collect_touches(state, cache.list, [&](const auto& visit) {
            for (const Pair& pair : state.contacts.pairs) visit(pair);
        });
    }
    cache.current = true;
    return cache.list;
}

void note_parting(State& state, Index index) {
    Pair& pair = state.contacts.pairs[index];
    const TouchReader reader{state.objects, state.bodies, state.contacts};
    if (pair.compound && pair.touching() && !state.touches.current) {
        reader.for_each_face(
            {state.objects.pieces[pair.piece[0]].collider, state.objects.pieces[pair.piece[1]].collider},
            [&](Index other) { keep_whole(state, state.contacts.pairs[other]); });
    }
    if (pair.reported) {
        const TouchRecord face = reader.face(pair);
        const Parties parties = Parties::of(state.objects, face);
        if (!pair.compound && must_keep(state)) state.events.kept.push(state.objects, face, parties);
        state.events.parted.push(state.objects, face, parties);
    }
    pair.reported = pair.sensing = false;
}

void keep_touches_of_body(State& state, Index body) {
    if (state.touches.current) return;
    state.contacts.for_each_pair_of_body(state.objects, state.bodies, body,
                                         [&](Index pair, Index) { keep_whole(state, state.contacts.pairs[pair]); });
}

void keep_touches_of_collider(State& state, Index collider) {
    if (state.touches.current) return;
    state.contacts.for_each_pair_of_collider(state.objects, state.bodies, collider,
                                             [&](Index pair, Index) { keep_whole(state, state.contacts.pairs[pair]); });
}

void log_bodies(State& state) {
    EventLog& log = state.events;
    state.reporter().report_moved();
    if (!log.teleported.empty()) merge_moved(state, log.last_step.bodies[EventKind::Moved]);
    log.teleported.clear();
}

void merge_moved(State& state, Index first) {
    Array<BodyId>& moved = state.events.bodies[EventKind::Moved];
    Array<Index>& seen = state.seen_bodies;
    grow_to(seen, state.objects.bodies.end());
    const auto gone_or_seen = [&](BodyId id) {
        const Index body = find_index(state, id);
        return body == no_index || std::exchange(seen[body], 1) == 1;
    };
    moved.erase(std::remove_if(moved.begin() + first, moved.end(), gone_or_seen), moved.end());
    for (Index i = first; i < moved.size(); ++i) seen[static_cast<Index>(moved[i])] = 0;
}

void merge_sleep_changes(State& state) {
    EventLog& log = state.events;
    const Index first_woke = log.last_step.bodies[EventKind::Woke],
                first_asleep = log.last_step.bodies[EventKind::FellAsleep];
    if (log.bodies[EventKind::Woke].size() == first_woke || log.bodies[EventKind::FellAsleep].size() == first_asleep)
        return;

    Array<Index>& balance = state.seen_bodies;
    grow_to(balance, state.objects.bodies.end());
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
    add(log.bodies[EventKind::Woke], first_woke, 1);
    add(log.bodies[EventKind::FellAsleep], first_asleep, static_cast<Index>(-1));
    keep(log.bodies[EventKind::Woke], first_woke, 1);
    keep(log.bodies[EventKind::FellAsleep], first_asleep, -1);
}

void notify_after_step(State& state) {
    if (state.listeners->idle()) return;
    const EventLog& log = state.events;
    const EventLog::Marks& from = log.last_step;

    ListenerRound round{state};
    const auto contacts = [&](EventKind kind, const TouchList& list, Index begin, Index end) {
        for (Index i = begin; i < end && round.wants(kind); ++i) {
            if (kind != EventKind::ContactStay || !list[i].began_now) round.contact(kind, contact_of(state, list, i));
        }
    };
    contacts(EventKind::ContactEnd, log.ended, from.ended, from.passed);
    contacts(EventKind::ContactBegin, log.begun, from.begun, log.begun.size());
    contacts(EventKind::Hit, log.hits, from.hits, log.hits.size());
    if (round.wants(EventKind::ContactStay)) {
        const TouchList& touches = listened_touches(state);
        contacts(EventKind::ContactStay, touches, 0, touches.size());
    }
    contacts(EventKind::ContactEnd, log.ended, from.passed, log.ended.size());
    for (Index i = from.broken; i < log.broken.size(); ++i) {
        round.call<void(const JointBreak&)>(EventKind::JointBreak, BodyId{}, break_of(state, log.broken[i]));
    }
    for (const EventKind kind : body_event_kinds) {
        for (Index i = from.bodies[kind]; i < log.bodies[kind].size() && round.wants(kind); ++i)
            round.body(kind, Access::make<Body>(state, log.bodies[kind][i]));
    }
    round.finish();
}

}  // namespace rigid::inline v1::detail
