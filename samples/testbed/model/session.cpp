#include "testbed/model/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigid::testbed {
namespace {

using OwnedRuns = std::vector<std::unique_ptr<Run>>;

/// `onto`, with the fields in which `changed` differs from `base`.
Settings with_changes(Settings onto, const Settings& base, const Settings& changed) {
    for (const Field& field : fields()) {
        if (field.differs(changed, base)) field.copy(changed, onto);
    }
    return onto;
}

}  // namespace

Session::Session(const scenes::Scene& scene, TimelineBudget budget) {
    timeline_.budget = budget;
    open({scene});
}

void Session::open(const Source& source) {
    OwnedRuns fresh(split() ? 2 : 1);
    for (auto& run : fresh) run = std::make_unique<Run>(source);
    source_ = source;
    rival_.reset();
    file_settings_ = fresh.front()->initial_settings();
    start(std::move(fresh));
    select({});
    gestures_.clear();
    watched_joint_ = {};
}

void Session::reload(const Source& source) {
    OwnedRuns fresh;
    for (const auto& old : runs_) {
        Run& run = *fresh.emplace_back(std::make_unique<Run>(source));
        run.stored.settings = with_changes(run.initial_settings(), file_settings_, old->stored.settings);
        with_changes(run.initial_settings(), file_settings_, Settings(old->world())).apply_to(run.world());
    }
    source_ = source;
    rival_.reset();
    file_settings_ = fresh.front()->initial_settings();
    start(std::move(fresh));
}

void Session::restart() {
    OwnedRuns fresh;
    for (const auto& run : runs_) fresh.push_back(rerun(*run, run->setup()));
    start(std::move(fresh));
}

void Session::revert() {
    OwnedRuns fresh;
    for (const auto& run : runs_) fresh.push_back(rerun(*run, run->stored));
    start(std::move(fresh));
}

void Session::set_parameter(std::string_view name, float value) {
    scenes::Parameters changed = parameters();
    changed.set(name, value);
    OwnedRuns fresh;
    for (const auto& run : runs_) fresh.push_back(rerun(*run, {changed, Settings(run->world()), {}}));
    start(std::move(fresh));
}

void Session::set_split(bool split) {
    OwnedRuns fresh(split ? 2 : 1);
    for (auto& run : fresh) run = rerun(focused(), focused().setup());
    if (rival_ && focus == 1) source_ = *rival_;
    rival_.reset();
    for (auto& gesture : gestures_) gesture.fill(gesture.at(focus));
    focus = fresh.size() - 1;
    start(std::move(fresh));
}

void Session::compare_with(const Source& rival) {
    OwnedRuns fresh;
    fresh.push_back(rerun(focused(), focused().setup()));
    fresh.push_back(std::make_unique<Run>(rival));
    rival_ = rival;
    paused = true;
    start(std::move(fresh));
}

std::unique_ptr<Run> Session::rerun(const Run& old, const Setup& setup) const {
    auto run = std::make_unique<Run>(rival_ && &old == runs_.back().get() ? *rival_ : source_, setup);
    run->stored = old.stored;
    return run;
}

void Session::start(OwnedRuns runs) {
    runs_ = std::move(runs);
    timeline_.start(runs_);
}

Edits& Session::edit(Run& run) {
    timeline_.drop_future(runs_);
    const std::array counts{runs_.front()->edits().applied(), runs_.back()->edits().applied()};
    if (!std::exchange(in_gesture_, true)) {
        std::erase_if(gestures_, [&](const auto& later) { return later[0] >= counts[0] && later[1] >= counts[1]; });
        gestures_.push_back(counts);
    }
    return run.edits();
}

bool Session::undo() {
    const auto exceeds = [&](const auto& count_of, const std::array<std::size_t, 2>& counts) {
        return count_of(0) > counts[0] || count_of(runs_.size() - 1) > counts[1];
    };
    const auto applied = [&](std::size_t side) { return runs_[side]->edits().applied(); };
    while (!gestures_.empty() && !exceeds(applied, gestures_.back())) gestures_.pop_back();
    if (gestures_.empty()) return false;
    const std::array kept = gestures_.back();
    gestures_.pop_back();
    in_gesture_ = false;

    std::vector<Setup> setups;
    for (const auto& run : runs_) {
        Edits::List& edits = setups.emplace_back(run->setup()).edits;
        edits.resize(minimum(edits.size(), kept.at(setups.size() - 1)));
    }
    for (std::size_t moment = timeline_.cursor() + 1; moment-- > 0;) {
        if (exceeds([&](std::size_t side) { return timeline_.saved(moment, side).edits; }, kept)) continue;
        timeline_.seek(runs_, moment);
        timeline_.drop_future(runs_);
        for (std::size_t side = 0; side < runs_.size(); ++side) {
            const Edits::List& edits = setups[side].edits;
            runs_[side]->edits().replay({edits.begin() + static_cast<std::ptrdiff_t>(applied(side)), edits.end()});
        }
        return true;
    }
    OwnedRuns fresh;
    for (std::size_t side = 0; side < runs_.size(); ++side) fresh.push_back(rerun(*runs_[side], setups[side]));
    start(std::move(fresh));
    return true;
}

std::unique_ptr<Run> Session::starting_state() const { return rerun(focused(), focused().setup()); }

void Session::mark_unedited() {
    for (const auto& run : runs_) run->stored = run->setup();
}

void Session::mark_saved() {
    for (const auto& run : runs_) run->stored = focused().setup();
    file_settings_ = focused().stored.settings;
}

bool Session::unsaved() const { return std::ranges::any_of(runs_, &Run::unsaved); }

bool Session::unsaved_objects() const { return std::ranges::any_of(runs_, &Run::unsaved_objects); }

bool Session::edits_ahead() const {
    return std::ranges::any_of(runs_, [](const auto& run) { return run->edits().undone() > 0; });
}

void Session::advance(float frame_seconds) {
    if (paused) return;
    // A scene too heavy for real time then runs slowly, instead of taking ever more steps for each frame.
    const float seconds = minimum(frame_seconds, 1.f / 30) * speed;

    // In slices of at most a step, so that the timeline gets each one.
    float hz = 0;
    for (const auto& run : runs_) hz = maximum(hz, run->world().hz());
    const float slices = clamp(std::ceil(seconds * hz), 1.f, 32.f);
    for (int left = static_cast<int>(slices); left > 0; --left) {
        bool stepped = false;
        for (const auto& run : runs_) stepped |= run->advance(minimum(seconds / slices, 1 / hz));
        if (stepped) timeline_.extend(runs_);
    }
}

void Session::step() {
    for (const auto& run : runs_) run->step();
    timeline_.extend(runs_);
}

void Session::seek(std::size_t moment) {
    paused = true;
    timeline_.seek(runs_, moment);
}

void Session::step_back() { seek(maximum<std::size_t>(timeline_.cursor(), 1) - 1); }

void Session::step_forward() {
    paused = true;
    if (timeline_.cursor() + 1 == timeline_.size()) return step();
    seek(timeline_.cursor() + 1);
}

void Session::press(Button button) {
    for (const auto& run : runs_) run->controller.press(button);
}

void Session::release(Button button) {
    for (const auto& run : runs_) run->controller.release(button);
}

void Session::record() {
    for (const auto& run : runs_) run->record(watched_joint_);
}

void Session::select(Selection selection) {
    selection_ = selection;
    also_selected_.clear();
    if (selection.joint == JointId{} || std::exchange(watched_joint_, selection.joint) == selection.joint) return;
    for (std::size_t side = 0; side < runs_.size(); ++side) {
        std::vector<const Run::Saved*> moments(timeline_.size());
        for (std::size_t i = 0; i < moments.size(); ++i) moments[i] = &timeline_.saved(i, side);
        runs_[side]->recall(watched_joint_, moments);
    }
}

void Session::select_all(std::span<const Selection> selections) {
    select(selections.empty() ? Selection{} : selections.front());
    if (!selections.empty()) also_selected_.assign(selections.begin() + 1, selections.end());
}

std::vector<Selection> Session::selections() const {
    std::vector<Selection> all = also_selected_;
    if (selection_ != Selection{}) all.insert(all.begin(), selection_);
    return all;
}

Aabb Session::home_view() const { return scene().view != Aabb{} ? scene().view : scenes::view_of(focused().world()); }

Aabb Session::bounds() const { return scenes::bounds_of(focused().world()).value_or(scene().view); }

std::string Session::as_cpp() const { return testbed::as_cpp(Settings(focused().world()), Settings(scene().world)); }

}  // namespace rigid::testbed
