#include "testbed/model/run.hpp"

namespace rigid::testbed {

Run::Run(const scenes::Scene& scene, scenes::Parameters& parameters)
    : world_(scene.world), script_(scene.build(world_, parameters)), initial_(world_) {
    world_.set_max_steps(16);
    world_.on_before_step([this](float /*dt*/) {
        const int step = steps_++;
        if (script_.before_step) guarded([&] { script_.before_step(step); });
    });
}

template <class Action>
void Run::guarded(Action action) {
    try {
        action();
    } catch (const Error& error) {
        fault_ = error.what();
    }
}

void Run::advance(float seconds) {
    guarded([&] { world_.update(seconds); });
}

void Run::step() {
    guarded([&] { world_.step(); });
}

void Run::record(JointId watched) {
    if (std::exchange(recorded_steps_, steps_) == steps_) return;
    if (history_.size() == history_length) history_.pop_front();
    history_.push_back(measure(world_, world_.joint(watched)));
}

}  // namespace rigid::testbed
