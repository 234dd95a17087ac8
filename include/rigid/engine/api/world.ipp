#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Index;
using detail::no_index;
using detail::State;
using detail::WorldCall;
using detail::WorldEdit;

namespace {

bool is_unset(Vec2 gravity) {
    return detail::bit_cast<std::uint64_t>(gravity) == detail::bit_cast<std::uint64_t>(detail::unset_gravity());
}

template <class Kind, class Id>
Kind look_up(const WorldCall& call, Id id) {
    return find_index(call.state, id) == no_index ? Kind{} : detail::Access::make<Kind>(call.state, id);
}

}  // namespace

World::World(const WorldDef& def) {
    check(detail::Call{"World"}, def);
    WorldDef settings = def;
    if (is_unset(def.gravity)) settings.gravity = {0, def.gravity.y * def.units_per_meter};
    if (settings.memory == nullptr) settings.memory = pmr::get_default_resource();
    // Owned from the start, in case the ground cannot be added.
    std::unique_ptr<State, decltype(&detail::release)> state{detail::create_world<State>(settings.memory, settings),
                                                             detail::release};
    state->use_kernels();
    add_body(*state, {.type = BodyType::Static, .name = "ground"});
    state_ = state.release();
    state_->owner = this;
}

World::World(World&& other) noexcept { *this = std::move(other); }

World& World::operator=(World&& other) noexcept {
    if (this == &other) return *this;
    State* old = std::exchange(state_, std::exchange(other.state_, nullptr));
    if (state_ != nullptr) state_->owner = this;
    release(old);  // Last, as what its callbacks own may destroy this object.
    return *this;
}

World::~World() { release(state_); }

bool World::damaged() const noexcept { return state_ != nullptr && state_->damaged; }

detail::WorldKey detail::key_of(World& world, std::string_view call) { return WorldCall{world, call}.state.key; }

World* detail::find_world(WorldKey key) noexcept {
    const auto* state = static_cast<const State*>(Registry::find(key));
    return state != nullptr ? state->owner : nullptr;
}

Body World::add(const BodyDef& def) {
    const WorldEdit call{*this, "World::add"};
    check(call, def);
    check_room_for_body(call, call.state.objects);
    return body_handle(call.state, add_body(call.state, def));
}

Body World::add(const BodyDef& def, const Shape& shape, const ColliderDef& collider) {
    const WorldEdit call{*this, "World::add"};
    check(call, def);
    check_room_for_body(call, call.state.objects);
    check(call, shape, collider);
    check_room_for_pieces(call, call.state.objects, shape.pieces().size());
    const Index body = add_body(call.state, def);
    add_collider(call.state, body, shape, collider);
    return body_handle(call.state, body);
}

// These do nothing in a damaged world, since destructors call them while its exception is under way.
void World::remove(Body body) {
    if (damaged()) return;
    const WorldEdit call{*this, "World::remove"};
    const Index index = call.find("the body", body);
    call.require(index != detail::ground_body, "the ground cannot be removed");
    if (index != no_index) remove_body(call.state, index);
}

void World::remove(Collider collider) {
    if (damaged()) return;
    const WorldEdit call{*this, "World::remove"};
    const Index index = call.find("the collider", collider);
    if (index == no_index) return;
    call.require(call.state.objects.colliders[index].tile == 0,
                 "the collider is of tiles; empty their cells, or remove their body");
    remove_collider(call.state, index);
}

void World::remove(Joint joint) {
    if (damaged()) return;
    const WorldEdit call{*this, "World::remove"};
    if (const Index index = call.find("the joint", joint); index != no_index) remove_joint(call.state, index);
}

void World::clear() {
    const WorldEdit call{*this, "World::clear"};
    State& state = call.state;
    static_cast<void>(touches_of(state));  // They must stay as they are.
    // Backward, so that the freed indices are taken again in order.
    for (Index body = state.objects.bodies.end(); --body != detail::ground_body;) {
        if (state.objects.bodies.in_use(body)) remove_body(state, body);
    }
    if (state.extension) state.extension->clear();
    state.events.parted.clear();
    state.events.teleported.clear();
    state.islands.woke.clear();
    state.islands.fell_asleep.clear();
}

Body World::ground() const { return body_handle(WorldCall{*this, "World::ground"}.state, detail::ground_body); }
Body World::body(BodyId id) const { return look_up<Body>({*this, "World::body"}, id); }
Collider World::collider(ColliderId id) const { return look_up<Collider>({*this, "World::collider"}, id); }
Joint World::joint(JointId id) const { return look_up<Joint>({*this, "World::joint"}, id); }

Body World::find(std::string_view name) const {
    const State& state = WorldCall{*this, "World::find"}.state;
    const Index body = state.names.find(state.objects, name);
    return body == no_index ? Body{} : body_handle(state, body);
}

std::vector<Body> World::bodies() const {
    const State& state = WorldCall{*this, "World::bodies"}.state;
    std::vector<Body> all;
    all.reserve(state.objects.bodies.size());
    state.objects.bodies.for_each([&](Index body) {
        if (body != detail::ground_body) all.push_back(body_handle(state, body));
    });
    return all;
}

std::vector<Joint> World::joints() const {
    const State& state = WorldCall{*this, "World::joints"}.state;
    std::vector<Joint> all;
    all.reserve(state.objects.joints.size());
    state.objects.joints.for_each([&](Index joint) { all.push_back(joint_handle(state, joint)); });
    return all;
}

void World::shift_origin(Vec2 new_origin) {
    const WorldEdit call{*this, "World::shift_origin"};
    call.position("new_origin", new_origin);
    call.require(stays_in_range(call.state, new_origin), "a body or a joint would end up beyond max_coordinate");
    if (new_origin != Vec2{}) detail::shift_origin(call.state, new_origin);
}

}  // namespace rigid::inline v1
