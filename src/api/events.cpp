#include <rigid/events.hpp>
#include <rigid/world.hpp>

#include "world/handles.hpp"
#include "world/reporting.hpp"

#include <algorithm>

namespace rigid::inline v1 {

using detail::Index;
using detail::List;
using detail::Signal;
using detail::State;

namespace {

const detail::TouchList& touch_list(const State& state, List list) {
    if (list == List::Touches) return state.touches.list;
    if (list == List::Hits) return state.events.hits;
    return list == List::Begun ? state.events.begun : state.events.ended;
}

const detail::Array<BodyId>& body_list(const State& state, List list) {
    if (list == List::Moved) return state.events.moved;
    if (list == List::OutOfRange) return state.events.out_of_range;
    return list == List::Woke ? state.events.woke : state.events.fell_asleep;
}

std::size_t size_of(const State& state, List list) {
    if (list == List::Broken) return state.events.broken.size();
    return list < List::Broken ? touch_list(state, list).size() : body_list(state, list).size();
}

template <class T>
View<T> view_of(const State& state, List list) {
    return detail::Access::view<T>(state, static_cast<int>(list), size_of(state, list));
}

template <class Signature>
ListenerId listen(const detail::Call& call, State& state, Signal signal, BodyId body,
                  std::function<Signature> listener) {
    call.require(static_cast<bool>(listener), "the listener is empty");
    return state.listeners->add(signal, body, std::move(listener));
}

template <class Signature>
ListenerId listen(const detail::WorldEdit& call, Signal signal, std::function<Signature> listener) {
    return listen(call, call.state, signal, {}, std::move(listener));
}

template <class Signature>
ListenerId listen_to(const detail::BodyEdit& call, Signal signal, std::function<Signature> listener) {
    return listen(call, call.state, signal, BodyId{call.state.catalog.bodies.id(call.index)}, std::move(listener));
}

using OnContact = std::function<void(const Contact&)>;
using OnBody = std::function<void(Body)>;

}  // namespace

template <class T, class Source>
T View<T, Source>::operator[](std::size_t index) const {
    const auto list = static_cast<List>(list_);
    const detail::Call call{"View"};
    if (index >= size_)
        call.complain("the index is " + std::to_string(index) + "; the list has " + std::to_string(size_) + " items");
    require_whole(call, *state_);
    if (state_->views.is_stale(stamp_, list == List::Touches) || index >= size_of(*state_, list))
        call.fail(ErrorCode::StaleHandle, "it is from before the last step or restore");
    if constexpr (std::is_same_v<T, Contact>) {
        return contact_of(*state_, touch_list(*state_, list), static_cast<Index>(index));
    } else if constexpr (std::is_same_v<T, Body>) {
        return detail::Access::make<Body>(*state_, body_list(*state_, list)[index]);
    } else {
        return break_of(*state_, state_->events.broken[index]);
    }
}

template Contact View<Contact>::operator[](std::size_t) const;
template Body View<Body>::operator[](std::size_t) const;
template JointBreak View<JointBreak>::operator[](std::size_t) const;

Body Contact::other(Body body) const {
    detail::Call{"Contact::other"}.require(involves(body), "the body is not part of this contact");
    return body == a ? b : a;
}

Contact Contact::seen_from(Body body) const {
    detail::Call{"Contact::seen_from"}.require(involves(body), "the body is not part of this contact");
    Contact turned = *this;
    if (body == a) return turned;
    std::swap(turned.a, turned.b);
    std::swap(turned.collider_a, turned.collider_b);
    std::swap(turned.user_data_a, turned.user_data_b);
    std::swap(turned.collider_data_a, turned.collider_data_b);
    turned.normal = -normal;
    return turned;
}

Events World::events() const {
    const State& state = detail::WorldCall{*this, "World::events"}.state;
    return {view_of<Contact>(state, List::Begun), view_of<Contact>(state, List::Ended),
            view_of<Contact>(state, List::Hits),  view_of<JointBreak>(state, List::Broken),
            view_of<Body>(state, List::Moved),    view_of<Body>(state, List::FellAsleep),
            view_of<Body>(state, List::Woke),     view_of<Body>(state, List::OutOfRange)};
}

View<Contact> World::touches() const {
    const State& state = detail::WorldCall{*this, "World::touches"}.state;
    return detail::Access::view<Contact>(state, static_cast<int>(List::Touches), touches_of(state).size());
}

std::vector<Contact> Body::contacts() const {
    const detail::BodyCall call{*this, "Body::contacts"};
    const State& state = call.state;
    const detail::TouchReader reader{state.catalog, state.movers, state.contacts};
    std::vector<detail::TouchRecord> faces;
    state.contacts.for_each_pair_of_body(state.catalog, state.movers, call.index, [&](Index index, Index) {
        if (!state.contacts.pairs[index].touching()) return;
        const detail::TouchRecord face = reader.face(state.contacts.pairs[index]);
        // A flat stretch is one face, however many pieces it is made of.
        const auto same = !face.compound
                              ? faces.end()
                              : std::find_if(faces.begin(), faces.end(), [&](const detail::TouchRecord& other) {
                                    return other.collider == face.collider &&
                                           (face.sensor || dot(other.normal, face.normal) > 0.9999f);
                                });
        if (same == faces.end()) return faces.push_back(face);
        float strongest = same->impulse;
        same->merge(face, strongest);
    });

    std::vector<Contact> all;
    all.reserve(faces.size());
    for (detail::TouchRecord& face : faces) {
        face.step = state.step_count;
        all.push_back(contact_of(state, face, detail::Parties::of(state.catalog, face)).seen_from(*this));
    }
    return all;
}

ListenerId World::on_before_step(std::function<void(float)> listener) {
    return listen({*this, "World::on_before_step"}, Signal::BeforeStep, std::move(listener));
}
ListenerId World::on_contact_begin(OnContact listener) {
    return listen({*this, "World::on_contact_begin"}, Signal::Begin, std::move(listener));
}
ListenerId World::on_contact_stay(OnContact listener) {
    return listen({*this, "World::on_contact_stay"}, Signal::Stay, std::move(listener));
}
ListenerId World::on_contact_end(OnContact listener) {
    return listen({*this, "World::on_contact_end"}, Signal::End, std::move(listener));
}
ListenerId World::on_hit(OnContact listener) {
    return listen({*this, "World::on_hit"}, Signal::Hit, std::move(listener));
}
ListenerId World::on_joint_break(std::function<void(const JointBreak&)> listener) {
    return listen({*this, "World::on_joint_break"}, Signal::JointBreak, std::move(listener));
}
ListenerId World::on_moved(OnBody listener) {
    return listen({*this, "World::on_moved"}, Signal::Moved, std::move(listener));
}
ListenerId World::on_fell_asleep(OnBody listener) {
    return listen({*this, "World::on_fell_asleep"}, Signal::FellAsleep, std::move(listener));
}
ListenerId World::on_woke(OnBody listener) {
    return listen({*this, "World::on_woke"}, Signal::Woke, std::move(listener));
}
ListenerId World::on_out_of_range(OnBody listener) {
    return listen({*this, "World::on_out_of_range"}, Signal::OutOfRange, std::move(listener));
}

ListenerId World::on_step(std::function<void()> listener) {
    return listen({*this, "World::on_step"}, Signal::Step, std::move(listener));
}

ListenerId Body::on_contact_begin(OnContact listener) const {
    return listen_to({*this, "Body::on_contact_begin"}, Signal::Begin, std::move(listener));
}
ListenerId Body::on_contact_stay(OnContact listener) const {
    return listen_to({*this, "Body::on_contact_stay"}, Signal::Stay, std::move(listener));
}
ListenerId Body::on_contact_end(OnContact listener) const {
    return listen_to({*this, "Body::on_contact_end"}, Signal::End, std::move(listener));
}
ListenerId Body::on_hit(OnContact listener) const {
    return listen_to({*this, "Body::on_hit"}, Signal::Hit, std::move(listener));
}
ListenerId Body::on_moved(OnBody listener) const {
    return listen_to({*this, "Body::on_moved"}, Signal::Moved, std::move(listener));
}
ListenerId Body::on_fell_asleep(OnBody listener) const {
    return listen_to({*this, "Body::on_fell_asleep"}, Signal::FellAsleep, std::move(listener));
}
ListenerId Body::on_woke(OnBody listener) const {
    return listen_to({*this, "Body::on_woke"}, Signal::Woke, std::move(listener));
}

ListenerId Body::on_out_of_range(OnBody listener) const {
    return listen_to({*this, "Body::on_out_of_range"}, Signal::OutOfRange, std::move(listener));
}

void World::off(ListenerId id) {
    (damaged() ? *state_ : detail::WorldCall{*this, "World::off"}.state).listeners->remove(id);
}

Connection World::scoped(ListenerId id) {
    return detail::Subscriptions::connect(detail::WorldCall{*this, "World::scoped"}.state.listeners, id);
}

}  // namespace rigid::inline v1
