// From what a step did to events, and from those to listeners.
#pragma once

#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/base/listener_round.hpp>

#include <algorithm>
#include <span>

namespace rigid::inline v1::detail::arcade_engine {

/// Finds touches in a sorted list, for pairs that are asked for in order.
class Cursor {
public:
    explicit Cursor(std::span<const Touch> touches) : rest_(touches) {}
    [[nodiscard]] const Touch* find(const Touch& pair) {
        while (!rest_.empty() && std::is_lt(order_of(rest_[0], pair))) rest_ = rest_.subspan(1);
        return !rest_.empty() && order_of(rest_[0], pair) == std::strong_ordering::equal ? rest_.data() : nullptr;
    }

private:
    std::span<const Touch> rest_;
};

inline void log_begins_and_ends(Model& model, Array<Touch>& after, const Array<Touch>& met) {
    Cursor remains{after}, known{model.touches}, impacts{met};
    for (const Touch& touch : model.touches) {
        if (remains.find(touch) == nullptr)
            model.log.contacts[EventKind::ContactEnd].emplace_back(touch).step = model.step_count;
    }
    for (Touch& touch : after) {
        const Touch *old = known.find(touch), *first = old != nullptr ? old : impacts.find(touch);
        if (first != nullptr) touch.approach_speed = first->approach_speed;
        if (old != nullptr) touch.step = old->step;
        if (old == nullptr) model.log.contacts[EventKind::ContactBegin].push_back(touch);
    }
}

/// Compares the touches before the step, those met on the way, and those after it. Returns the index of the first
/// end of a touch that also began in this step.
inline std::size_t log_contacts(Engine& engine) {
    Model& model = engine.model;
    Array<Touch>& ended = model.log.contacts[EventKind::ContactEnd];
    const Array<Touch>& before = model.touches;
    Array<Touch>* const after = engine.finder.find();
    Array<Touch>& met = engine.recorder.met;
    compact(met);

    if (after != nullptr) log_begins_and_ends(model, *after, met);

    const std::size_t ongoing_ends = ended.size();
    Cursor earlier{before}, later{after != nullptr ? *after : before};
    model.passing.clear();
    for (const Touch& touch : met) {
        if (later.find(touch) != nullptr) continue;
        model.passing.push_back(touch);
        if (earlier.find(touch) != nullptr) continue;
        model.log.contacts[EventKind::ContactBegin].push_back(touch);
        ended.push_back(touch);
    }
    if (after != nullptr) model.touches = *after;
    return ongoing_ends;
}

inline void log_moves(Engine& engine) {
    Array<std::uint64_t>&moved = engine.model.log.bodies[EventKind::Moved], &now = engine.moved_now;
    now.clear();
    for (const BodyRecord& body : engine.model.bodies) {
        if (body.alive && (body.warped || (body.changed && body.shape.position != body.previous)))
            now.push_back(body.id);
    }
    const bool merges = !moved.empty();
    moved.insert(moved.end(), now.begin(), now.end());
    if (!merges) return;
    std::sort(moved.begin(), moved.end());
    moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
}

/// Where one step's part of each list of the log begins.
struct LogMarks {
    explicit LogMarks(const EventLog& log) {
        for_each_log_list([this](EventKind kind, const auto& list) { first[kind] = list.size(); }, log);
    }

    PerEvent<std::size_t> first{};
    std::size_t brief = 0;  ///< Among the ends: those of touches that also began in the step.
};

inline void log_step(Engine& engine, LogMarks& marks) {
    ContactRecorder& recorder = engine.recorder;
    Array<Touch>&hits = engine.model.log.contacts[EventKind::Hit],
    &crushes = engine.model.log.contacts[EventKind::Crush];
    compact(recorder.hits);
    hits.insert(hits.end(), recorder.hits.begin(), recorder.hits.end());
    crushes.insert(crushes.end(), recorder.crushes.begin(), recorder.crushes.end());
    find_crossings(engine.space, recorder);
    marks.brief = log_contacts(engine);
    log_moves(engine);
}

inline void notify_after_step(Engine& engine, const LogMarks& marks) {
    if (engine.listeners->idle()) return;
    const Model& model = engine.model;
    const std::size_t ongoing = model.touches.size();
    ListenerRound round{engine};
    const auto contacts = [&](EventKind kind, std::size_t first, std::size_t end = ~std::size_t{0}) {
        for (std::size_t i = first; i < minimum(end, model.log.contacts[kind].size()) && round.wants(kind); ++i)
            round.contact(kind, contact_of(engine, kind, i));
    };
    contacts(EventKind::ContactEnd, marks.first[EventKind::ContactEnd], marks.brief);
    for (const EventKind kind : {EventKind::ContactBegin, EventKind::Hit}) contacts(kind, marks.first[kind]);
    for (std::size_t i = 0; i < ongoing && round.wants(EventKind::ContactStay); ++i) {
        if (model.touch_at(i).step != model.step_count)
            round.contact(EventKind::ContactStay, contact_of(engine, EventKind::ContactStay, i));
    }
    contacts(EventKind::ContactEnd, marks.brief);
    contacts(EventKind::Crush, marks.first[EventKind::Crush]);
    for (const EventKind kind : body_event_kinds) {
        const bool moves = kind == EventKind::Moved;  // The log has those of all steps of the call, merged.
        const Array<std::uint64_t>& list = moves ? engine.moved_now : model.log.bodies[kind];
        for (std::size_t i = moves ? 0 : marks.first[kind]; i < list.size() && round.wants(kind); ++i)
            round.body(kind, body_handle(engine, list[i]));
    }
    round.finish();
}

}  // namespace rigid::inline v1::detail::arcade_engine
