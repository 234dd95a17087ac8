// From what a step did to events.
#pragma once

#include <rigid/arcade/detail/engine.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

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

inline void log_lasting_changes(Model& model, pmr::vector<Touch>& after, const pmr::vector<Touch>& met) {
    Cursor remains{after}, known{model.touches}, impacts{met};
    for (const Touch& touch : model.touches) {
        if (remains.find(touch) == nullptr) model.log.ended.emplace_back(touch).step = model.step_count;
    }
    for (Touch& touch : after) {
        const Touch *old = known.find(touch), *first = old != nullptr ? old : impacts.find(touch);
        if (first != nullptr) touch.approach_speed = first->approach_speed;
        if (old != nullptr) touch.step = old->step;
        if (old == nullptr) model.log.begun.push_back(touch);
    }
}

/// Compares the touches before the step, those met on the way, and those after it. Returns how many of the last ends
/// are of touches that began in this step.
inline std::size_t log_contacts(Engine& engine) {
    Model& model = engine.model;
    EventLog& log = model.log;
    const pmr::vector<Touch>& before = model.touches;
    pmr::vector<Touch>* const after = engine.finder.find();
    pmr::vector<Touch>& met = engine.journal.met;
    keep_one_per_pair(met);

    if (after != nullptr) log_lasting_changes(model, *after, met);

    const std::size_t lasting_ends = log.ended.size();
    Cursor earlier{before}, later{after != nullptr ? *after : before};
    model.passing.clear();
    for (const Touch& touch : met) {
        if (later.find(touch) != nullptr) continue;
        model.passing.push_back(touch);
        if (earlier.find(touch) != nullptr) continue;
        log.begun.push_back(touch);
        log.ended.push_back(touch);
    }
    if (after != nullptr) model.touches = *after;
    return log.ended.size() - lasting_ends;
}

inline void log_moves(Engine& engine) {
    pmr::vector<std::uint64_t>&moved = engine.model.log.moved, &now = engine.moved_now;
    now.clear();
    for (const BodyRecord& body : engine.model.bodies) {
        if (body.alive && (body.jumped || (body.stirred && body.form.position != body.previous)))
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
    explicit LogMarks(const EventLog& log)
        : begun(log.begun.size()),
          ended(log.ended.size()),
          hits(log.hits.size()),
          crushes(log.crushes.size()),
          out_of_range(log.out_of_range.size()) {}

    std::size_t begun, ended, hits, crushes, out_of_range;
    std::size_t brief = 0;  ///< Among the ends: those of touches that also began in the step.
};

inline void log_step(Engine& engine, LogMarks& marks) {
    EventLog& log = engine.model.log;
    Journal& journal = engine.journal;
    keep_one_per_pair(journal.hits);
    log.hits.insert(log.hits.end(), journal.hits.begin(), journal.hits.end());
    log.crushes.insert(log.crushes.end(), journal.crushes.begin(), journal.crushes.end());
    find_crossings(engine.space, journal);
    const std::size_t brief = log_contacts(engine);
    marks.brief = log.ended.size() - brief;
    log_moves(engine);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
