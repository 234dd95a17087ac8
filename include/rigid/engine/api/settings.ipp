#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Index;
using detail::State;
using detail::WorldCall;
using detail::WorldEdit;

namespace {

/// Returns whether it was a change.
template <class T>
bool change(const WorldEdit& call, T WorldDef::* field, T value) {
    WorldDef def = call.state.def;
    def.*field = value;
    check(call, def);
    return std::exchange(call.state.def.*field, value) != value;
}

template <class T>
void change_executor(const WorldEdit& call, T WorldDef::* field, T value) {
    WorldDef def = call.state.def;
    if (std::exchange(def.*field, value) == value) return;
    check(call, def);
    call.state.executor.configure(static_cast<Index>(def.threads), def.scheduler);
    call.state.def = def;
}

void apply_to_all(State& state) {
    wake_all(state);
    for (Index slot = detail::BodyArrays::first; slot < state.bodies.end(); ++slot)
        apply_settings(state, state.bodies.links[slot].body);
}

}  // namespace

Tuning::Tuning(float units_per_meter)
    : substeps(4),
      velocity_iterations(2),
      position_iterations(3),
      warm_starting(true),
      baumgarte(0.8f),
      max_correction(0.1f * units_per_meter),
      slop(0.005f * units_per_meter),
      contact_margin(0.02f * units_per_meter),
      restitution_threshold(units_per_meter),
      hit_threshold(units_per_meter),
      max_speed(400 * units_per_meter),
      sleep_linear(0.05f * units_per_meter),
      sleep_angular(0.1f),
      time_to_sleep(0.5f),
      restitution_combine(Combine::Max) {
    detail::Call{"Tuning"}.positive("units_per_meter", units_per_meter);
}

WorldDef World::def() const { return WorldCall{*this, "World::def"}.state.def; }
Vec2 World::gravity() const { return WorldCall{*this, "World::gravity"}.state.def.gravity; }
float World::units_per_meter() const { return WorldCall{*this, "World::units_per_meter"}.state.def.units_per_meter; }
float World::hz() const { return WorldCall{*this, "World::hz"}.state.def.hz; }
int World::max_steps() const { return WorldCall{*this, "World::max_steps"}.state.def.max_steps; }
int World::threads() const { return WorldCall{*this, "World::threads"}.state.def.threads; }
Scheduler* World::scheduler() const { return WorldCall{*this, "World::scheduler"}.state.def.scheduler; }
bool World::allow_sleep() const { return WorldCall{*this, "World::allow_sleep"}.state.def.allow_sleep; }
bool World::continuous() const { return WorldCall{*this, "World::continuous"}.state.def.continuous; }
Simd World::simd() const { return detail::resolved(WorldCall{*this, "World::simd"}.state.def.simd); }
Tuning World::tuning() const { return WorldCall{*this, "World::tuning"}.state.tuning; }

void World::set_hz(float hz) { change({*this, "World::set_hz"}, &WorldDef::hz, hz); }
void World::set_max_steps(int steps) { change({*this, "World::set_max_steps"}, &WorldDef::max_steps, steps); }
void World::set_threads(int threads) { change_executor({*this, "World::set_threads"}, &WorldDef::threads, threads); }
void World::set_scheduler(Scheduler* scheduler) {
    change_executor({*this, "World::set_scheduler"}, &WorldDef::scheduler, scheduler);
}
void World::set_continuous(bool continuous) {
    change({*this, "World::set_continuous"}, &WorldDef::continuous, continuous);
}

void World::set_gravity(Vec2 gravity) {
    const WorldEdit call{*this, "World::set_gravity"};
    if (change(call, &WorldDef::gravity, gravity)) apply_to_all(call.state);
}

void World::set_allow_sleep(bool allow) {
    const WorldEdit call{*this, "World::set_allow_sleep"};
    if (change(call, &WorldDef::allow_sleep, allow)) apply_to_all(call.state);
}

void World::set_simd(Simd simd) {
    if (change({*this, "World::set_simd"}, &WorldDef::simd, simd)) state_->use_kernels();
}

void World::set_tuning(const Tuning& tuning) {
    const WorldEdit call{*this, "World::set_tuning"};
    check(call, tuning);
    State& state = call.state;
    const Tuning old = std::exchange(state.tuning, tuning);
    if (old == tuning) return;

    apply_to_all(state);
    if (old.contact_margin != tuning.contact_margin) refit_all(state);
    remix_all(state);
}

}  // namespace rigid::inline v1
