#include "testbed/model/session.hpp"

#include <optional>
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

void Session::open(const scenes::Scene& scene) {
    const std::size_t sides = split() ? 2 : 1;
    runs_.clear();
    scene_ = scene;
    parameters_ = {};
    selection_ = {};
    watched_joint_ = {};
    rebuild(sides);
}

void Session::restart() { rebuild(runs_.size()); }

void Session::set_parameter(std::string_view name, float value) {
    parameters_.set(name, value);
    restart();
}

void Session::set_split(bool split) {
    if (!split && focus == 1) std::swap(runs_[0], runs_[1]);
    focus = split ? 1 : 0;
    rebuild(focus + 1);
}

void Session::rebuild(std::size_t sides) {
    std::vector<std::unique_ptr<Run>> fresh;
    for (std::size_t side = 0; side < sides; ++side) {
        fresh.push_back(std::make_unique<Run>(scene_, parameters_));
        if (!runs_.empty()) carry_changes(*runs_[minimum(side, runs_.size() - 1)], *fresh.back());
    }
    runs_ = std::move(fresh);
}

void Session::advance(float frame_seconds) {
    if (paused) return;
    // A scene too heavy for real time then runs slowly, instead of taking ever more steps for each frame.
    const float seconds = minimum(frame_seconds, 1.f / 30) * speed;
    for (const auto& run : runs_) run->advance(seconds);
}

void Session::step() {
    for (const auto& run : runs_) run->step();
}

void Session::record() {
    for (const auto& run : runs_) run->record(watched_joint_);
}

void Session::select(Selection selection) {
    selection_ = selection;
    if (selection.joint != JointId{}) watched_joint_ = selection.joint;
}

Aabb Session::bounds() const {
    std::optional<Aabb> all;
    for (const Body body : focused().world().bodies()) all = merged(all.value_or(body.bounds()), body.bounds());
    return all.value_or(scene_.view);
}

std::string Session::as_cpp() const { return testbed::as_cpp(Settings(focused().world()), Settings(scene_.world)); }

}  // namespace rigid::testbed
