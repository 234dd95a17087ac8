// The members of PhysicsWorld that make it, edit it and step it.
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/arcade/step.hpp>
#include <rigid/engine/base/stepping.hpp>

namespace rigid::inline v1::arcade {
namespace {

template <class T>
void change_setting(const WorldEdit& call, T PhysicsWorldDef::* member, const T& value) {
    PhysicsWorldDef &now = call.model.settings, next = now;
    next.*member = value;
    detail::arcade_engine::check_def(call, next);
    if (next.gravity != now.gravity || next.bounds != now.bounds) call.state.wake_all();
    if (next.bounds != now.bounds) call.state.level_changed();
    now = next;
}

const PhysicsWorldDef& settings_of(const WorldCall& call) { return call.model.settings; }

}  // namespace

PhysicsWorld::PhysicsWorld(const PhysicsWorldDef& def) {
    detail::arcade_engine::check_def({"PhysicsWorld"}, def);
    PhysicsWorldDef settings = def;
    if (settings.memory == nullptr) settings.memory = pmr::get_default_resource();
    state_ = detail::create_world<Engine>(settings.memory, settings);
    state_->owner = this;
}

PhysicsWorld::PhysicsWorld(PhysicsWorld&& other) noexcept { *this = std::move(other); }

PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&& other) noexcept {
    if (this == &other) return *this;
    Engine* old = std::exchange(state_, std::exchange(other.state_, nullptr));
    if (state_ != nullptr) state_->owner = this;
    release(old);  // Last, as what its callbacks own may destroy this object.
    return *this;
}

PhysicsWorld::~PhysicsWorld() { release(state_); }

bool PhysicsWorld::damaged() const noexcept { return state_ != nullptr && state_->damaged; }

// ---- Bodies and tiles ----

ArcadeBody PhysicsWorld::add(const ArcadeBodyDef& def) {
    const WorldEdit call{*this, "PhysicsWorld::add"};
    detail::arcade_engine::check_def(call, def);
    if (call.model.free_slots.empty()) call.room_for("bodies", call.model.slots() + 1, max_bodies);
    const detail::Index index = call.state.add(def);
    return body_handle(call.state, call.model.bodies[index].id);
}

TileLayer PhysicsWorld::add_tile_map(const TileMap& map) {
    const WorldEdit call{*this, "PhysicsWorld::add_tile_map"};
    call.model.layers.push_back({++call.model.layers_made, map});
    call.state.level_changed();
    call.state.flag_overlaps(detail::arcade_engine::reach_of(map.grid(), map.cells()));
    return layer_handle(call.state, call.model.layers_made);
}

// These do nothing in a damaged world, since destructors call them while its exception is under way.
void PhysicsWorld::remove(ArcadeBody body) {
    if (damaged()) return;
    const WorldEdit call{*this, "PhysicsWorld::remove"};
    if (call.owns("the body", body) && body.valid())
        call.state.remove(call.model.find(static_cast<std::uint64_t>(body.id())));
}

void PhysicsWorld::remove(const TileLayer& layer) {
    if (!damaged() && WorldEdit{*this, "PhysicsWorld::remove"}.owns("the layer", layer)) layer.remove();
}

void PhysicsWorld::clear() {
    const WorldEdit call{*this, "PhysicsWorld::clear"};
    Model& model = call.model;
    for (auto index = model.slots(); index-- > 0;) {
        if (model.bodies[index].alive) call.state.remove(index);
    }
    // So they get no ends, and touches() stays as it is.
    model.passing.insert(model.passing.begin(), model.touches.begin(), model.touches.end());
    model.touches.clear();
    model.layers.clear();
    call.state.level_changed();
}

ArcadeBody PhysicsWorld::body(ArcadeBodyId id) const {
    const auto found = detail::Access::make<ArcadeBody>(WorldCall{*this, "PhysicsWorld::body"}.state, id);
    return found.valid() ? found : ArcadeBody{};
}

std::vector<ArcadeBody> PhysicsWorld::bodies() const {
    const WorldCall call{*this, "PhysicsWorld::bodies"};
    std::vector<ArcadeBody> all;
    for (const BodyRecord& record : call.model.bodies) {
        if (record.alive) all.push_back(body_handle(call.state, record.id));
    }
    return all;
}

std::vector<TileLayer> PhysicsWorld::tile_layers() const {
    const WorldCall call{*this, "PhysicsWorld::tile_layers"};
    std::vector<TileLayer> all;
    all.reserve(call.model.layers.size());
    for (const auto& layer : call.model.layers) all.push_back(layer_handle(call.state, layer.id));
    return all;
}

// ---- Time ----

void PhysicsWorld::step() { step(detail::fixed_dt(settings_of({*this, "PhysicsWorld::step"}).hz)); }

// NOLINTBEGIN(*-make-member-function-const): they change the world.
void PhysicsWorld::step(float dt) { step_world(WorldCall{*this, "PhysicsWorld::step"}, dt); }

float PhysicsWorld::update(float frame_seconds) {
    const WorldCall call{*this, "PhysicsWorld::update"};
    return update_world(call, frame_seconds, settings_of(call).hz, settings_of(call).max_steps);
}
// NOLINTEND(*-make-member-function-const)

float PhysicsWorld::alpha() const { return WorldCall{*this, "PhysicsWorld::alpha"}.state.clock.alpha; }
bool PhysicsWorld::paused() const { return WorldCall{*this, "PhysicsWorld::paused"}.state.paused; }
void PhysicsWorld::set_paused(bool paused) { WorldEdit{*this, "PhysicsWorld::set_paused"}.state.paused = paused; }
double PhysicsWorld::time() const { return WorldCall{*this, "PhysicsWorld::time"}.model.time; }
std::uint64_t PhysicsWorld::step_count() const { return WorldCall{*this, "PhysicsWorld::step_count"}.model.step_count; }

// ---- Settings ----

PhysicsWorldDef PhysicsWorld::def() const { return settings_of({*this, "PhysicsWorld::def"}); }
Vec2 PhysicsWorld::gravity() const { return settings_of({*this, "PhysicsWorld::gravity"}).gravity; }
float PhysicsWorld::hz() const { return settings_of({*this, "PhysicsWorld::hz"}).hz; }
int PhysicsWorld::max_steps() const { return settings_of({*this, "PhysicsWorld::max_steps"}).max_steps; }
float PhysicsWorld::cell_size() const { return settings_of({*this, "PhysicsWorld::cell_size"}).cell_size; }
std::optional<Aabb> PhysicsWorld::bounds() const { return settings_of({*this, "PhysicsWorld::bounds"}).bounds; }
float PhysicsWorld::hit_threshold() const { return settings_of({*this, "PhysicsWorld::hit_threshold"}).hit_threshold; }

void PhysicsWorld::set_gravity(Vec2 gravity) {
    change_setting({*this, "PhysicsWorld::set_gravity"}, &PhysicsWorldDef::gravity, gravity);
}
void PhysicsWorld::set_hz(float hz) { change_setting({*this, "PhysicsWorld::set_hz"}, &PhysicsWorldDef::hz, hz); }
void PhysicsWorld::set_max_steps(int steps) {
    change_setting({*this, "PhysicsWorld::set_max_steps"}, &PhysicsWorldDef::max_steps, steps);
}
void PhysicsWorld::set_hit_threshold(float speed) {
    change_setting({*this, "PhysicsWorld::set_hit_threshold"}, &PhysicsWorldDef::hit_threshold, speed);
}

void PhysicsWorld::set_bounds(const std::optional<Aabb>& bounds) {
    const WorldEdit call{*this, "PhysicsWorld::set_bounds"};
    change_setting(call, &PhysicsWorldDef::bounds, bounds);
    if (!bounds) return;
    for (BodyRecord& record : call.model.bodies) {
        if (record.collides && !to_double(*bounds).holds(record.shape.box())) record.may_overlap = true;
    }
}

void PhysicsWorld::set_cell_size(float size) {
    const WorldEdit call{*this, "PhysicsWorld::set_cell_size"};
    change_setting(call, &PhysicsWorldDef::cell_size, size);
    call.state.space.hash.set_cell_size(size);
}

}  // namespace rigid::inline v1::arcade
