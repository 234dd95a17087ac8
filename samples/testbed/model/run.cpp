#include "testbed/model/run.hpp"

#include <algorithm>
#include <utility>

#include "testbed/model/grip.hpp"

namespace rigid::testbed {
namespace {

constexpr std::size_t most_samples = 40'000;
constexpr float hard_hit = 8;  // In m/s.

scenes::Script build(const Source& source, World& world, scenes::Parameters& parameters) {
    scenes::Script script = source.scene.build(world, parameters);
    if (source.populate) source.populate(world);
    return script;
}

bool same_values(const scenes::Parameters& a, const scenes::Parameters& b) {
    return std::ranges::equal(a.all(), b.all(), {}, &scenes::Parameter::value, &scenes::Parameter::value);
}

}  // namespace

bool operator==(const Setup& a, const Setup& b) {
    return a.settings == b.settings && a.edits == b.edits && same_values(a.parameters, b.parameters);
}

Run::Run(const Source& source, scenes::Parameters parameters)
    : stored{{}, Settings(source.scene.world), {}},
      parameters_(std::move(parameters)),
      world_(source.scene.world),
      script_(build(source, world_, parameters_)),
      initial_(world_),
      edits_({&world_, script_.arcade}) {
    stored = setup();
    world_.set_paused(false);  // A scene file may say otherwise, but pausing is the session's.
    world_.on_before_step([this](float /*dt*/) { before_step(); });
    world_.on_joint_break([this](const JointBreak& /*broken*/) { mark(true); });
    world_.on_hit([this](const Contact& hit) {
        if (hit.approach_speed > hard_hit * world_.units_per_meter()) mark(false);
    });
}

Run::Run(const Source& source, const Setup& setup) : Run(source, setup.parameters) {
    // New settings wake everything, but what the scene has put to sleep is part of its starting state.
    std::vector<Body> sleepers = world_.bodies();
    std::erase_if(sleepers, [](Body body) { return body.awake(); });
    setup.settings.apply_to(world_);
    for (const Body body : sleepers) {
        if (body.awake()) body.sleep();
    }
    edits_.replay(setup.edits);
}

bool Run::unsaved() const {
    return unsaved_objects() || Settings(world_) != stored.settings || !same_values(parameters_, stored.parameters);
}

World Run::running_state() const {
    Snapshot snapshot;
    world_.save(snapshot);
    World copy({.units_per_meter = world_.units_per_meter()});
    copy.restore(snapshot);
    copy.set_threads(world_.threads());
    set_grip(copy, std::nullopt);
    return copy;
}

template <class Action>
void Run::guarded(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        fault_ = error.what();
    }
}

void Run::before_step() {
    samples_.resize(samples_until_now());
    while (!marks_.empty() && marks_.back().step > steps_) marks_.pop_back();
    const int step = steps_++;
    guarded([&] { script_.run(step, controller.take()); });
}

void Run::mark(bool is_break) {
    if (marks_.size() == most_samples) marks_.erase(marks_.begin(), marks_.begin() + most_samples / 4);
    if (marks_.empty() || marks_.back().step != steps_) marks_.push_back({steps_});
    marks_.back().is_break |= is_break;
}

void Run::press(char letter) {
    for (const scenes::Key& key : script_.keys) {
        if (key.letter == letter) guarded(key.action);
    }
}

void Run::slide(std::size_t slider, float value) {
    scenes::Slider& moved = script_.sliders.at(slider);
    moved.value = value;
    guarded([&] { moved.set(value); });
}

void Run::recall(JointId watched, std::span<const Saved* const> moments) {
    World past({.units_per_meter = world_.units_per_meter()});
    auto moment = moments.begin();
    for (Sample& sample : samples_) {
        // A snapshot may have begun at any step of its world.
        const auto steps = static_cast<std::int64_t>(sample.step - world_.step_count()) + steps_;
        const bool shown = steps <= steps_ && steps > steps_ - static_cast<int>(4 * history_length);
        const auto next =
            std::find_if(moment, moments.end(), [&](const Saved* saved) { return saved->steps >= steps; });
        if (shown && next != moments.end()) past.restore((*(moment = next))->world);
        measure_joint(sample, shown ? past.joint(watched) : Joint{});
    }
}

bool Run::advance(float seconds) {
    const int before = steps_;
    guarded([&] { world_.update(seconds); });
    return steps_ != before;
}

void Run::step() {
    guarded([&] { world_.step(); });
}

void Run::record(JointId watched) {
    if (steps_ == 0 || (!samples_.empty() && samples_.back().step >= world_.step_count())) return;
    if (samples_.size() == most_samples) samples_.erase(samples_.begin(), samples_.begin() + most_samples / 4);
    samples_.push_back(measure(world_, world_.joint(watched)));
}

std::size_t Run::samples_until_now() const {
    return std::ranges::upper_bound(samples_, world_.step_count(), {}, &Sample::step) - samples_.begin();
}

std::span<const Sample> Run::history() const {
    const std::span<const Sample> past(samples_.data(), samples_until_now());
    return past.last(minimum(past.size(), history_length));
}

void Run::save(Saved& saved) const {
    world_.save(saved.world);
    saved.before_step = script_.before_step;
    if (script_.game) saved.pilot = script_.game->pilot;
    if (script_.save) saved.rewind_script = script_.save();
    saved.edits = edits_.applied();
    saved.steps = steps_;
    saved.played_by_hand = controller.in_use;
    saved.fault = fault_;
}

void Run::restore(const Saved& saved) {
    const Settings settings(world_);
    const std::optional<Grip> grip = grip_in(world_);
    world_.restore(saved.world);
    script_.before_step = saved.before_step;
    if (script_.game) script_.game->pilot = saved.pilot;
    if (saved.rewind_script) saved.rewind_script();
    edits_.seek(saved.edits);
    steps_ = saved.steps;
    controller.in_use = saved.played_by_hand;
    fault_ = saved.fault;
    settings.apply_to(world_);
    set_grip(world_, grip);
}

void Run::draw(DebugDraw& draw) const {
    world_.draw(draw);
    if (script_.draw) script_.draw(draw);
}

}  // namespace rigid::testbed
