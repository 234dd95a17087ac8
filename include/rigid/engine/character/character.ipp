#include <rigid/character.hpp>
#include <rigid/engine/character/move.hpp>
#include <rigid/engine/character/settings.hpp>

namespace rigid::inline v1 {
namespace detail::character {
namespace {

/// A centimetre: half the default contact margin, so that what the character is flush with touches its collider.
float skin_in(const World& world) { return 0.01f * world.units_per_meter(); }

Shape collider_shape(CharacterShape shape, Vec2 size, float skin) {
    if (shape == CharacterShape::Box) return box(size.x - 2 * skin, size.y - 2 * skin);
    const float radius = 0.5f * minimum(size.x, size.y);
    const Vec2 end = 0.5f * size - Vec2{radius, radius};
    return length(end) < 0.01f * skin ? circle(radius - skin) : capsule(-end, end, radius - skin);
}

bool is_in_range(Vec2 point) { return clamp_position(point) == point; }

/// It has moved for the next step.
bool has_moved(const World& world, const CharacterState& state) { return state.step == world.step_count() + 1; }

void steer_body(Body self, Vec2 target, float dt) {
    if (is_in_range(target)) return self.move_to(target, 0);
    // No target may lie there, but a velocity may lead there, and then the world deals with it.
    self.set_velocity(clamp_components((target - self.position()) / dt, max_magnitude));
}

/// How far the centre must move for a new size to fit.
std::optional<Vec2> find_room(const World& world, const CharacterState& state, const Piece& core, Vec2 new_size,
                              Workspace& workspace) {
    const float skin = skin_in(world);
    const Vec2 up = -normalized(gravity_on(world, state.settings));
    const Vec2 growth = 0.5f * (new_size - state.size);
    const Vec2 feet_stay = dot(growth, absolute(up)) * up;
    if (growth.x <= 0 && growth.y <= 0) return feet_stay;

    const Predictor standstill;
    ObstacleCache obstacles{world, world.collider(state.collider), core, skin, standstill, 0, workspace};
    // Dynamic bodies come to rest against the collider, so a skin deep in the character.
    const auto is_in_the_way = [&](const Hit& hit) {
        return !hit.obstacle.one_way() && (!hit.obstacle.dynamic() || hit.travel < -2 * skin);
    };
    const auto is_terrain = [](const Hit& hit) {
        return !hit.obstacle.one_way() && hit.obstacle.type == BodyType::Static;
    };
    const float gap = ObstacleCache::inside * skin;
    const auto fits = [&](Vec2 shift) {
        return !obstacles.deepest(world.body(state.body).position() + shift, gap, is_in_the_way) &&
               !(has_moved(world, state) && obstacles.deepest(state.position + shift, gap, is_terrain));
    };

    if (fits(feet_stay)) return feet_stay;
    for (const float y : {0.0f, -growth.y, growth.y}) {
        for (const float x : {0.0f, -growth.x, growth.x}) {
            const bool sinks = state.ground && dot(Vec2{x, y} - feet_stay, up) < -gap;
            if (!sinks && fits({x, y})) return Vec2{x, y};
        }
    }
    return std::nullopt;
}

}  // namespace
}  // namespace detail::character

struct Character::Call : detail::ToolkitCall {
    const CharacterState& state;

    Call(const Character& owner, std::string_view call_name)
        : ToolkitCall(call_name, owner.workspace_ ? owner.workspace_->world : detail::WorldKey{}), state(owner.state_) {
        if (!owner.workspace_) fail(ErrorCode::StaleHandle, "the character has been moved from");
    }

    Body body() const {
        const Collider own = world().collider(state.collider);
        if (!own || own.body().id() != state.body)
            fail(ErrorCode::StaleHandle, "its body or collider is not in the world");
        return own.body();
    }
    /// No edit of it will be refused. So the state can change first, as a hook may destroy the character.
    Body body_to_edit() const {
        const Body self = body();
        require(self.type() == BodyType::Kinematic, "its body's type has been changed; it must be kinematic");
        if (detail::Registry::find(key)->locks != 0) refuse_edit(*this);
        return self;
    }
};

Character::Character(World& world, const CharacterDef& def, const CharacterSettings& settings)
    : workspace_(std::make_shared<detail::character::Workspace>()) {
    using namespace detail::character;
    const detail::ToolkitCall call{"Character", world};
    workspace_->world = call.key;
    call.position("position", def.position);
    call.check("shape", def.shape);
    state_.shape = def.shape;
    state_.size = def.size.value_or(world.units_per_meter() * Vec2{0.8f, 1.6f});
    check_size(call, state_.size);
    state_.settings = with_defaults(call, settings, state_.size);
    state_.position = def.position;

    const Body made =
        world.add({.type = BodyType::Kinematic, .position = def.position, .name = def.name, .user_data = def.user_data},
                  collider_shape(def.shape, state_.size, skin_in(world)), {.friction = 0, .filter = def.filter});
    state_.collider = made.collider().id();
    state_.body = made.id();
}

Character Character::from_state(World& world, const CharacterState& state) {
    Character taken;
    taken.workspace_ = std::make_shared<detail::character::Workspace>();
    taken.workspace_->world = detail::key_of(world, "Character::from_state");
    const Call call{taken, "Character::from_state"};
    taken.state_ = detail::character::checked(call, state);
    call.body();
    return taken;
}

Collider Character::collider() const noexcept {
    const World* world = workspace_ ? detail::find_world(workspace_->world) : nullptr;
    return world != nullptr && !world->damaged() ? world->collider(state_.collider) : Collider{};
}

void Character::move(const CharacterInput& input) { move(input, 1 / Call{*this, "Character::move"}.world().hz()); }

void Character::move(const CharacterInput& input, float dt) {
    using namespace detail::character;
    const Call call{*this, "Character::move"};
    const Body self = call.body_to_edit();
    const World& world = call.world();  // Impulses, forces and velocities run no hook.
    call.finite("velocity", input.velocity);
    call.not_negative("dt", dt, 100);
    call.require(!has_moved(world, state_),
                 "it has already moved for the next step; with World::update(), call it from on_before_step");
    if (dt < 1e-9f || !self.enabled()) return;

    CharacterState next = state_;
    if (next.step != world.step_count() || next.position != self.position()) {
        // It has missed a step, or the origin has shifted.
        next.ground.point += self.position() - next.position;
        next.position = self.position();
        next.cached_poses = {};
    }
    const Shape core = collider().shape();
    Move{world, next, core.pieces().front(), skin_in(world), dt, *workspace_}.run(input);
    next.step = world.step_count() + 1;
    next.dt = dt;
    steer_body(self, next.position, dt);
    state_ = next;
}

void Character::teleport(Vec2 position) {
    const Call call{*this, "Character::teleport"};
    const Body self = call.body_to_edit();
    call.position("position", position);
    static_cast<detail::CharacterMotion&>(state_) = {.position = position, .jump_held = state_.jump_held};
    self.teleport(position, 0);
    self.set_velocity({});
}

bool Character::resize(Vec2 new_size) {
    using namespace detail::character;
    const Call call{*this, "Character::resize"};
    const Body self = call.body_to_edit();
    check_size(call, new_size);
    if (new_size == state_.size) return true;
    const bool moved = has_moved(call.world(), state_);
    if (moved) {
        // Since move(), the origin may have shifted or the body been teleported.
        const Vec2 bound_for = self.move_target().value_or(MoveTarget{self.pose()}).pose.position;
        state_.ground.point += bound_for - std::exchange(state_.position, bound_for);
    }

    const Shape core = collider_shape(state_.shape, new_size, skin_in(call.world()));
    const std::optional<Vec2> shift = find_room(call.world(), state_, core.pieces().front(), new_size, *workspace_);
    if (!shift || !is_in_range(self.position() + *shift)) return false;
    state_.size = new_size;
    state_.position += *shift;
    const CharacterState next = state_;
    collider().set_shape(core);
    self.teleport(self.position() + *shift, 0);
    if (moved) steer_body(self, next.position, next.dt);
    return true;
}

Vec2 Character::velocity() const {
    const detail::IeeeScope ieee;
    return state_.own_velocity + state_.carried;
}

void Character::set_velocity(Vec2 velocity) {
    const Call call{*this, "Character::set_velocity"};
    call.body();
    call.finite("velocity", velocity);
    state_.own_velocity = detail::character::clamp_components(velocity - state_.carried, max_magnitude);
    state_.jumping = false;
}

Vec2 Character::position() const { return Call{*this, "Character::position"}.body().position(); }
Vec2 Character::interpolated() const { return Call{*this, "Character::interpolated"}.body().interpolated().position; }

std::optional<CharacterContact> Character::contact(std::string_view call_name,
                                                   const CharacterState::Touch& touch) const {
    const World& world = Call{*this, call_name}.world();
    if (!touch) return std::nullopt;
    return CharacterContact{world.body(touch.body), world.collider(touch.collider), touch.point, touch.normal,
                            touch.velocity};
}

CharacterDef Character::def() const {
    const Body self = Call{*this, "Character::def"}.body();
    return {self.position(), shape(), size(), collider().filter(), std::string(self.name()), self.user_data()};
}

void Character::set_settings(const CharacterSettings& settings) {
    state_.settings = detail::character::with_defaults(Call{*this, "Character::set_settings"}, settings, size());
}

void Character::set_state(const CharacterState& state) {
    state_ = detail::character::checked(Call{*this, "Character::set_state"}, state);
}

}  // namespace rigid::inline v1
