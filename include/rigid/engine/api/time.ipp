#include <rigid/engine/base/stepping.hpp>
#include <rigid/engine/step/step.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::WorldCall;

void World::step() { step(detail::fixed_dt(WorldCall{*this, "World::step"}.state.def.hz)); }

// NOLINTBEGIN(*-make-member-function-const): they change the world.
void World::step(float dt) { step_world(WorldCall{*this, "World::step"}, dt); }

float World::update(float frame_seconds) {
    const WorldCall call{*this, "World::update"};
    return update_world(call, frame_seconds, call.state.def.hz, call.state.def.max_steps);
}
// NOLINTEND(*-make-member-function-const)

float World::alpha() const { return WorldCall{*this, "World::alpha"}.state.clock.alpha; }
bool World::paused() const { return WorldCall{*this, "World::paused"}.state.paused; }
void World::set_paused(bool paused) { detail::WorldEdit{*this, "World::set_paused"}.state.paused = paused; }
double World::time() const { return WorldCall{*this, "World::time"}.state.time; }
std::uint64_t World::step_count() const { return WorldCall{*this, "World::step_count"}.state.step_count; }

}  // namespace rigid::inline v1
