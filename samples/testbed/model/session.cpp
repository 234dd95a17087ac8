#include "testbed/model/session.hpp"

#include <cmath>
#include <utility>

namespace rigid::testbed {
namespace {

void carry_changes(const Run& from, Run& to) {
    const Settings old(from.world());
    Settings settings = to.initial_settings();
    for (const Field& field : fields()) {
        if (field.differs(old, from.initial_settings())) field.copy(old, settings);
    }
    settings.apply_to(to.world());
}

}  // namespace

Session::Session(const scenes::Scene& scene, TimelineBudget budget) {
    timeline_.budget = budget;
    open({scene});
}

void Session::open(const Source& source) {
    rebuild(source, split() ? 2 : 1, Changes::Forget);
    selection_ = {};
    watched_joint_ = {};
}

void Session::reload(const Source& source) { rebuild(source, runs_.size(), Changes::Keep); }

void Session::restart() { reload(source_); }

void Session::set_parameter(std::string_view name, float value) {
    parameters_.set(name, value);
    restart();
}

void Session::set_split(bool split) {
    if (!split && focus == 1) std::swap(runs_[0], runs_[1]);
    focus = split ? 1 : 0;
    rebuild(source_, focus + 1, Changes::Keep);
}

void Session::rebuild(const Source& source, std::size_t sides, Changes changes) {
    scenes::Parameters parameters = changes == Changes::Keep ? parameters_ : scenes::Parameters{};
    std::vector<std::unique_ptr<Run>> fresh;
    for (std::size_t side = 0; side < sides; ++side) {
        fresh.push_back(std::make_unique<Run>(source, parameters));
        if (changes == Changes::Keep) carry_changes(*runs_[minimum(side, runs_.size() - 1)], *fresh.back());
    }
    source_ = source;
    parameters_ = std::move(parameters);
    runs_ = std::move(fresh);
    timeline_.start(runs_);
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
    if (selection.joint != JointId{}) watched_joint_ = selection.joint;
}

Aabb Session::bounds() const { return scenes::bounds_of(focused().world()).value_or(scene().view); }

std::string Session::as_cpp() const { return testbed::as_cpp(Settings(focused().world()), Settings(scene().world)); }

}  // namespace rigid::testbed
