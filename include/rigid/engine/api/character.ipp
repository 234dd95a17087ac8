#include <rigid/character.hpp>
#include <rigid/engine/character/stepping.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/inputs.hpp>

namespace rigid::inline v1 {
namespace {

struct CharacterCall : detail::ColliderCall {
    CharacterCall(const Collider& collider, std::string_view call_name) : HandleCall(collider, call_name) {
        if (!record().character) fail(ErrorCode::StaleHandle, "since a restore, its collider is not a character's");
    }

    [[nodiscard]] detail::Index body() const { return record().body; }
    [[nodiscard]] CharacterState& character() const { return *state.characters.find(body()); }
    [[nodiscard]] detail::CharacterMotion& motion() const { return character().motion; }
    [[nodiscard]] float meter() const { return state.def.units_per_meter; }

    [[nodiscard]] std::optional<CharacterContact> contact(
        detail::CharacterTouch detail::CharacterMotion::* which) const {
        const detail::CharacterTouch& touch = motion().*which;
        if (!touch) return std::nullopt;
        const detail::IeeeScope ieee;
        return CharacterContact{state.owner->body(touch.body), state.owner->collider(touch.collider),
                                touch.point + (state.frame(body()).position - motion().position), touch.normal,
                                touch.velocity};
    }
};

struct CharacterEdit : detail::Changing<CharacterCall> {
    CharacterEdit(const Collider& collider, std::string_view call_name) : Changing(collider, call_name) {
        require(state.objects.bodies[body()].def.type == BodyType::Kinematic,
                "its body's type has been changed; it must be kinematic");
    }

    /// Its picture moves by just as much, whatever World::alpha() is. False if that would be out of range.
    [[nodiscard]] bool shift(Vec2 offset) const {
        const Vec2 place = state.frame(body()).position + offset;
        if (!contains(detail::supported_range, place)) return false;
        const Vec2 before = state.bodies.previous[state.bodies.slot_of[body()]].position;
        detail::teleport(state, body(), {place, 0});
        if (const detail::Index slot = state.bodies.slot_of[body()]; slot != 0)
            state.bodies.previous[slot].position = before + offset;
        motion().position += offset;
        return true;
    }

    void set_velocity(Vec2 velocity) const {
        finite("velocity", velocity);
        motion().own_velocity = detail::character::within_magnitude(velocity - motion().carried);
    }
};

/// The character's shape less a skin; see character/obstacles.hpp.
Shape collider_shape(CharacterShape shape, Vec2 size, float meter) {
    const float skin = 0.01f * meter;
    if (shape == CharacterShape::Box) return box(size.x - 2 * skin, size.y - 2 * skin);
    const float radius = 0.5f * minimum(size.x, size.y);
    const Vec2 end = 0.5f * size - Vec2{radius, radius};
    return length(end) < 0.01f * skin ? circle(radius - skin) : capsule(-end, end, radius - skin);
}

/// Returns its collider.
detail::Index put_character(detail::State& state, const CharacterState& character) {
    const auto body = static_cast<detail::Index>(character.body),
               collider = static_cast<detail::Index>(character.collider);
    if (CharacterState* known = state.characters.find(body)) {
        *known = character;
        return collider;
    }
    state.characters.all.insert(state.characters.place_of(body), character);
    state.objects.colliders.edit(collider).character = true;
    rebuild(state, collider);
    return collider;
}

CharacterState checked(const detail::CallOn<detail::State>& call, CharacterState character) {
    detail::State& state = call.state;
    const detail::Index body = find_index(state, character.body);
    if (body == detail::no_index || find_index(state, character.collider) == detail::no_index)
        call.fail(ErrorCode::StaleHandle, "its body or collider is not in the world");
    character.settings = with_defaults(call, character.settings, character.size, state.def.units_per_meter);
    check(call, state.objects, state.def, character);
    const CharacterState* known = state.characters.find(body);
    call.require(known == nullptr || known->collider == character.collider, "its body is another character's");
    call.require(state.objects.bodies[body].def.type == BodyType::Kinematic, "its body must be kinematic");
    return character;
}

}  // namespace

Character::Character(World& world, const CharacterDef& def, const CharacterSettings& settings) {
    const detail::WorldEdit call{world, "Character"};
    detail::State& state = call.state;
    const float meter = state.def.units_per_meter;
    CharacterState made{
        .shape = def.shape, .size = def.size.value_or(meter * Vec2{0.8f, 1.6f}), .motion = {.position = def.position}};
    call.position("position", def.position);
    check_character_size(call, made.size, meter);
    made.settings = with_defaults(call, settings, made.size, meter);
    check_fields(call, made);

    const Shape shape = collider_shape(def.shape, made.size, meter);
    check_room_for_pieces(call, state.objects, 1);
    const detail::Index body = add_body(
        state, {.type = BodyType::Kinematic, .position = def.position, .name = def.name, .user_data = def.user_data});
    made.body = BodyId{state.objects.bodies.id(body)};
    made.collider =
        ColliderId{state.objects.colliders.id(add_collider(state, body, shape, {.friction = 0, .filter = def.filter}))};
    collider_ = collider_handle(state, put_character(state, made));
}

Character Character::of(Body body) {
    const detail::BodyCall call{body, "Character::of"};
    const CharacterState* found = call.state.characters.find(call.index);
    return found != nullptr ? Character{collider_handle(call.state, static_cast<detail::Index>(found->collider))}
                            : Character{};
}

std::vector<Character> Character::all_in(const World& world) {
    const detail::WorldCall call{world, "Character::all_in"};
    std::vector<Character> all;
    all.reserve(call.state.characters.all.size());
    for (const CharacterState& each : call.state.characters.all)
        all.push_back(Character{collider_handle(call.state, static_cast<detail::Index>(each.collider))});
    return all;
}

Character Character::from_state(World& world, const CharacterState& state) {
    const detail::WorldEdit call{world, "Character::from_state"};
    return Character{collider_handle(call.state, put_character(call.state, checked(call, state)))};
}

bool Character::valid() const noexcept {
    return collider_.valid() && detail::world_of<detail::State>(collider_)
                                    ->objects.colliders[static_cast<detail::Index>(collider_.id())]
                                    .character;
}

void Character::move(const CharacterInput& input) const {
    const CharacterEdit call{collider_, "Character::move"};
    check_fields(call, input);
    detail::CharacterMotion& motion = call.motion();
    // A frame may have no step, and a press in it must not be lost.
    const bool unseen_press = motion.input.jump && !motion.jump_held && !call.state.stepping;
    motion.input = {input.velocity, input.jump || unseen_press, input.drop};
    motion.one_step = call.state.stepping;
}

void Character::move(const CharacterInput& input, float dt) const {
    detail::Call{"Character::move"}.not_negative("dt", dt, 100);
    move(input);
}

void Character::jump() const { CharacterEdit{collider_, "Character::jump"}.motion().jump_asked = true; }

void Character::jump(Vec2 velocity) const {
    const CharacterEdit call{collider_, "Character::jump"};
    call.set_velocity(velocity);
    call.motion().launched = true;
}

void Character::set_velocity(Vec2 velocity) const {
    const CharacterEdit call{collider_, "Character::set_velocity"};
    detail::CharacterMotion& motion = call.motion();
    const Vec2 before = motion.own_velocity,
               up = -normalized(call.character().settings.gravity_scale * call.state.def.gravity);
    call.set_velocity(velocity);
    if (dot(motion.own_velocity - before, up) > 1e-3f * call.meter()) motion.jumping = false;
    motion.climbing = false;
}

void Character::nudge(Vec2 offset) const {
    const CharacterEdit call{collider_, "Character::nudge"};
    call.position("offset", offset);
    const Vec2 shift = detail::character::free_shift(call.state, call.character(), offset);
    call.require(call.shift(shift), "that would take it beyond max_coordinate");
    call.motion().ground.point += shift;
}

void Character::teleport(Vec2 position) const {
    const CharacterEdit call{collider_, "Character::teleport"};
    call.position("position", position);
    detail::CharacterMotion& motion = call.motion();
    motion = {.position = position, .jump_held = motion.jump_held};
    detail::set_velocity(call.state, call.body(), {});
    detail::teleport(call.state, call.body(), {position, 0});
}

bool Character::resize(Vec2 new_size) const {
    const CharacterEdit call{collider_, "Character::resize"};
    check_character_size(call, new_size, call.meter());
    if (new_size == call.character().size) return true;
    const Shape core = collider_shape(call.character().shape, new_size, call.meter());
    const std::optional<Vec2> shift =
        detail::character::find_room(call.state, call.character(), core.pieces().front(), new_size);
    if (!shift || !call.shift(*shift)) return false;
    call.character().size = new_size;
    replace_shape(call.state, call.index, core);
    return true;
}

Vec2 Character::velocity() const {
    const detail::IeeeScope ieee;
    const detail::CharacterMotion& motion = CharacterCall{collider_, "Character::velocity"}.motion();
    return motion.own_velocity + motion.carried;
}

Vec2 Character::position() const {
    const CharacterCall call{collider_, "Character::position"};
    return call.state.frame(call.body()).position;
}

Vec2 Character::interpolated() const {
    const CharacterCall call{collider_, "Character::interpolated"};
    return interpolated_pose(call.state, call.body()).position;
}

Vec2 Character::size() const { return CharacterCall{collider_, "Character::size"}.character().size; }
CharacterShape Character::shape() const { return CharacterCall{collider_, "Character::shape"}.character().shape; }
CharacterSettings Character::settings() const {
    return CharacterCall{collider_, "Character::settings"}.character().settings;
}
CharacterState Character::state() const { return CharacterCall{collider_, "Character::state"}.character(); }
bool Character::grounded() const {
    return static_cast<bool>(CharacterCall{collider_, "Character::grounded"}.motion().ground);
}
bool Character::jumped() const { return CharacterCall{collider_, "Character::jumped"}.motion().jumped; }
bool Character::climbing() const { return CharacterCall{collider_, "Character::climbing"}.motion().climbing; }

std::optional<CharacterContact> Character::ground() const {
    return CharacterCall{collider_, "Character::ground"}.contact(&detail::CharacterMotion::ground);
}

std::optional<CharacterContact> Character::wall() const {
    return CharacterCall{collider_, "Character::wall"}.contact(&detail::CharacterMotion::wall);
}

std::optional<CharacterContact> Character::ceiling() const {
    return CharacterCall{collider_, "Character::ceiling"}.contact(&detail::CharacterMotion::ceiling);
}

std::optional<CharacterContact> Character::crush() const {
    return CharacterCall{collider_, "Character::crush"}.contact(&detail::CharacterMotion::crush);
}

CharacterDef Character::def() const {
    const CharacterCall call{collider_, "Character::def"};
    const detail::BodyRecord& own = call.state.objects.bodies[call.body()];
    return {position(), shape(), size(), call.record().def.filter, std::string{own.name()}, own.def.user_data};
}

void Character::set_settings(const CharacterSettings& settings) const {
    const CharacterEdit call{collider_, "Character::set_settings"};
    call.character().settings = with_defaults(call, settings, call.character().size, call.meter());
}

void Character::set_state(const CharacterState& state) const {
    const CharacterEdit call{collider_, "Character::set_state"};
    const CharacterState next = checked(call, state);
    call.require(next.collider == collider_.id(), "the state is another character's");
    call.character() = next;
}

}  // namespace rigid::inline v1
