#include <rigid/engine/base/listener_round.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/events.hpp>
#include <rigid/world.hpp>

#include <algorithm>

namespace rigid::inline v1 {

using detail::EventKind;
using detail::Index;
using detail::State;

namespace {

const detail::TouchList& touch_list(const State& state, EventKind kind) {
    if (kind == EventKind::ContactStay) return state.touches.list;
    if (kind == EventKind::Hit) return state.events.hits;
    return kind == EventKind::ContactBegin ? state.events.begun : state.events.ended;
}

template <class T>
const auto& list_of(const State& state, EventKind kind) {
    if constexpr (std::is_same_v<T, Contact>) {
        return touch_list(state, kind);
    } else if constexpr (std::is_same_v<T, Body>) {
        return state.events.bodies[kind];
    } else {
        return state.events.broken;
    }
}

template <class T>
const State& state_of_view(const detail::ViewRange& range, std::size_t index) {
    const auto& state = static_cast<const State&>(world_of_view(range, index));
    if (index >= list_of<T>(state, range.kind).size())
        detail::Call{"View"}.fail(ErrorCode::StaleHandle, "it is from before the last step or restore");
    return state;
}

}  // namespace

template <>
Contact View<Contact>::operator[](std::size_t index) const {
    const State& state = state_of_view<Contact>(range_, index);
    return contact_of(state, touch_list(state, range_.kind), static_cast<Index>(index));
}

template <>
Body View<Body>::operator[](std::size_t index) const {
    const State& state = state_of_view<Body>(range_, index);
    return detail::Access::make<Body>(state, state.events.bodies[range_.kind][index]);
}

template <>
JointBreak View<JointBreak>::operator[](std::size_t index) const {
    const State& state = state_of_view<JointBreak>(range_, index);
    return break_of(state, state.events.broken[index]);
}

Body Contact::other(Body body) const { return detail::contact_seen_from({"Contact::other"}, *this, body).b; }
Contact Contact::seen_from(Body body) const { return detail::contact_seen_from({"Contact::seen_from"}, *this, body); }

Events World::events() const {
    const State& state = detail::WorldCall{*this, "World::events"}.state;
    Events events;
    detail::for_each_event_list(events, [&]<class T>(EventKind kind, View<T>& view) {
        view = detail::Access::view<T>(state, kind, list_of<T>(state, kind).size());
    });
    return events;
}

View<Contact> World::touches() const {
    const State& state = detail::WorldCall{*this, "World::touches"}.state;
    return detail::Access::view<Contact>(state, EventKind::ContactStay, touches_of(state).size());
}

std::vector<Contact> Body::contacts() const {
    const detail::BodyCall call{*this, "Body::contacts"};
    const State& state = call.state;
    const detail::TouchReader reader{state.objects, state.bodies, state.contacts};
    std::size_t touching = 0;
    const auto for_each_touch = [&](const auto& visit) {
        state.contacts.for_each_pair_of_body(state.objects, state.bodies, call.index, [&](Index index, Index) {
            if (state.contacts.pairs[index].touching()) visit(state.contacts.pairs[index]);
        });
    };
    for_each_touch([&](const detail::Pair&) { ++touching; });
    std::vector<Contact> all;
    all.reserve(touching);
    const auto add = [&](detail::TouchRecord&& face) {
        face.step = state.step_count;
        if (state.objects.colliders[face.collider[0]].body != call.index) {
            std::swap(face.collider[0], face.collider[1]);
            face.normal = -face.normal;
        }
        all.emplace_back(
            detail::MadeBy{[&] { return contact_of(state, face, detail::Parties::of(state.objects, face)); }});
    };

    // A flat stretch is one face, however many pieces it is made of.
    std::vector<detail::TouchRecord> parts;
    for_each_touch(
        [&](const detail::Pair& pair) { pair.compound ? parts.push_back(reader.face(pair)) : add(reader.face(pair)); });
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.collider < b.collider; });
    for (auto face = parts.begin(), end = face; face != parts.end(); ++face) {
        if (face == end)
            end = std::find_if(face, parts.end(), [&](const auto& next) { return next.collider != face->collider; });
        const auto same = std::find_if(
            face + 1, end, [&](const auto& next) { return next.sensor || dot(next.normal, face->normal) > 0.9999f; });
        if (same == end) {
            add(detail::TouchRecord{*face});
            continue;
        }
        float strongest = face->impulse;
        face->merge(*same, strongest);
        *same = *face;
    }
    return all;
}

template <class Signature>
ListenerId World::listen(std::string_view call_name, EventKind kind, std::function<Signature>& listener) {
    return detail::WorldEdit{*this, call_name}.listen(kind, {}, std::move(listener));
}

template ListenerId World::listen(std::string_view, EventKind, std::function<void()>&);
template ListenerId World::listen(std::string_view, EventKind, std::function<void(float)>&);
template ListenerId World::listen(std::string_view, EventKind, std::function<void(Body)>&);
template ListenerId World::listen(std::string_view, EventKind, std::function<void(const Contact&)>&);
template ListenerId World::listen(std::string_view, EventKind, std::function<void(const JointBreak&)>&);

template <class Signature>
ListenerId Body::listen(std::string_view call_name, EventKind kind, std::function<Signature>& listener) const {
    return detail::BodyEdit{*this, call_name}.listen(kind, static_cast<detail::ListenedBody>(id()),
                                                     std::move(listener));
}

template ListenerId Body::listen(std::string_view, EventKind, std::function<void(Body)>&) const;
template ListenerId Body::listen(std::string_view, EventKind, std::function<void(const Contact&)>&) const;

void World::off(ListenerId id) {
    (damaged() ? *state_ : detail::WorldCall{*this, "World::off"}.state).listeners->remove(id);
}

Connection World::scoped(ListenerId id) {
    return detail::Subscriptions::connect(detail::WorldCall{*this, "World::scoped"}.state.listeners, id);
}

}  // namespace rigid::inline v1
