// A hero for the rigid world: a capsule or a box that moves and slides. See docs/character.md.
#pragma once

#include <rigid/character/detail/making.hpp>
#include <rigid/character/detail/stride.hpp>
#include <rigid/character/types.hpp>
#include <rigid/detail/world_link.hpp>
#include <rigid/world.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Steers a kinematic body, which the world owns. It installs no listener: its state() and the world are all that it
/// knows. It follows its world through a move. Once its body is removed, its world is destroyed or it is moved from, it
/// is not valid(), and calls that need the world throw StaleHandle.
class Character {
public:
    explicit Character(World& world, const CharacterDef& def = {}, const CharacterSettings& settings = {})
        : link_(world, "Character") {
        const Check check{"Character"};
        const float meter = world.units_per_meter();
        check.position("position", def.position);
        check.one_of("shape", def.shape, CharacterShape::Box);
        state_.shape = def.shape;
        state_.size = def.size.value_or(meter * Vec2{0.8f, 1.6f});
        detail::character::check_size(check, state_.size, meter);
        state_.settings = detail::character::completed(check, settings, state_.size, meter);
        state_.position = def.position;

        const Body made = world.add(
            {.type = BodyType::Kinematic, .position = def.position, .name = def.name, .user_data = def.user_data},
            detail::character::core_of(def.shape, state_.size, skin_in(world)), {.friction = 0, .filter = def.filter});
        state_.body = made.id();
        state_.collider = made.collider().id();
    }

    /// Takes up a character whose body is already in this world, as in one restored from a snapshot.
    [[nodiscard]] static Character from_state(World& world, const CharacterState& state) {
        const Check check{"Character::from_state"};
        Character taken{{world, check.call}, detail::character::checked(check, state, world.units_per_meter())};
        static_cast<void>(taken.live_body(check));
        return taken;
    }

    [[nodiscard]] bool valid() const noexcept {
        const World* world = link_.find();
        return world != nullptr && !world->damaged() && world->collider(state_.collider).valid();
    }
    explicit operator bool() const noexcept { return valid(); }

    // ---- Moving ----

    /// Call it once before each step; with World::update(), from on_before_step. The body goes there during the step.
    /// A move beyond max_coordinate ends as any body's does: it is disabled, and reported as out of range.
    void move(const CharacterInput& input) { move(input, 1 / link_.world({"Character::move"}).hz()); }

    void move(const CharacterInput& input, float dt) {
        const Check check{"Character::move"};
        const Body self = steered_body(check);
        const World& world = link_.world(check);
        check.finite("velocity", input.velocity);
        check.not_negative("dt", dt, 100);
        check.require(!is_under_way(world),
                      "it has already moved for the next step; with World::update(), call it from on_before_step");
        if (dt < 1e-9f || !self.enabled()) return;

        CharacterState next = state_;
        if (next.step != world.step_count() || next.position != self.position()) {
            // It has missed a step, or the origin has shifted.
            next.ground.point += self.position() - next.position;
            next.position = self.position();
            next.sightings = {};
        }
        const Shape core = collider().shape();
        detail::character::Stride{world, next, core.pieces().front(), skin_in(world), dt, scratch_}.run(input);
        next.step = world.step_count() + 1;
        next.dt = dt;
        send(self, next);
        state_ = next;
    }

    /// At once, and to a stop. If that is inside something, the next move looks for the way out.
    void teleport(Vec2 position) {
        const Check check{"Character::teleport"};
        const Body self = steered_body(check);
        check.position("position", position);
        self.teleport(position, 0);
        self.set_velocity({});
        static_cast<detail::CharacterMotion&>(state_) = {.position = position, .jump_held = state_.jump_held};
    }

    /// Keeps its feet where they are, or failing that its head or a side. Returns false, and changes nothing, if there
    /// is no room to grow.
    bool resize(Vec2 new_size) {
        const Check check{"Character::resize"};
        const Body self = steered_body(check);
        const World& world = link_.world(check);
        detail::character::check_size(check, new_size, world.units_per_meter());
        if (new_size == state_.size) return true;
        if (is_under_way(world)) {
            // Since move(), the origin may have shifted or the body been teleported.
            const Vec2 bound_for = self.move_target().value_or(MoveTarget{self.pose()}).pose.position;
            state_.ground.point += bound_for - std::exchange(state_.position, bound_for);
        }

        const Shape core = detail::character::core_of(state_.shape, new_size, skin_in(world));
        const std::optional<Vec2> shift = find_room(world, core.pieces().front(), new_size);
        if (!shift || !is_in_range(self.position() + *shift)) return false;
        collider().set_shape(core);
        self.teleport(self.position() + *shift, 0);
        state_.size = new_size;
        state_.position += *shift;
        if (is_under_way(world)) send(self, state_);
        return true;
    }

    /// In the world's frame. On the ground it leaves out the rise and fall of slopes and steps.
    [[nodiscard]] Vec2 velocity() const { return state_.own_velocity + state_.carried; }
    /// For springs, wall jumps and knockback. An upward one leaves the ground.
    void set_velocity(Vec2 velocity) {
        const Check check{"Character::set_velocity"};
        static_cast<void>(live_body(check));
        check.finite("velocity", velocity);
        state_.own_velocity = detail::character::within(velocity - state_.carried, max_magnitude);
        state_.jumping = false;
    }

    // ---- Where it is ----

    [[nodiscard]] Vec2 position() const { return live_body({"Character::position"}).position(); }
    /// Between the last two steps, by World::alpha().
    [[nodiscard]] Vec2 interpolated() const { return live_body({"Character::interpolated"}).interpolated().position; }
    [[nodiscard]] Vec2 size() const { return state_.size; }
    [[nodiscard]] CharacterShape shape() const { return state_.shape; }

    // ---- What its last move did and met ----

    [[nodiscard]] bool grounded() const { return static_cast<bool>(state_.ground); }
    [[nodiscard]] bool jumped() const { return state_.jumped; }
    [[nodiscard]] std::optional<CharacterContact> ground() const {
        return contact_of({"Character::ground"}, state_.ground);
    }
    /// Also a slope that is too steep; without gravity, any surface.
    [[nodiscard]] std::optional<CharacterContact> wall() const { return contact_of({"Character::wall"}, state_.wall); }
    [[nodiscard]] std::optional<CharacterContact> ceiling() const {
        return contact_of({"Character::ceiling"}, state_.ceiling);
    }
    /// A static or kinematic collider that it is inside of, with no way out.
    [[nodiscard]] std::optional<CharacterContact> crush() const {
        return contact_of({"Character::crush"}, state_.crush);
    }

    // ---- The rest ----

    /// For events, names and user data. World::remove() on it ends the character. Null once that has ended.
    [[nodiscard]] Body body() const { return valid() ? collider().body() : Body{}; }
    /// For its filter. It is a centimetre smaller all round than size().
    [[nodiscard]] Collider collider() const { return valid() ? link_.find()->collider(state_.collider) : Collider{}; }

    /// As it is now.
    [[nodiscard]] CharacterDef def() const {
        const Body self = live_body({"Character::def"});
        return {self.position(), shape(), size(), collider().filter(), std::string(self.name()), self.user_data()};
    }

    [[nodiscard]] CharacterSettings settings() const { return state_.settings; }  ///< No field is empty.
    void set_settings(const CharacterSettings& settings) {
        const Check check{"Character::set_settings"};
        state_.settings = detail::character::completed(check, settings, size(), link_.world(check).units_per_meter());
    }

    /// Save and restore it together with the world, which holds the body.
    [[nodiscard]] CharacterState state() const { return state_; }
    void set_state(const CharacterState& state) {
        const Check check{"Character::set_state"};
        state_ = detail::character::checked(check, state, link_.world(check).units_per_meter());
    }

private:
    using Check = detail::Check;

    Character(detail::WorldLink link, const CharacterState& state) : link_(std::move(link)), state_(state) {}

    [[nodiscard]] static float skin_in(const World& world) { return detail::character::skin_in(world); }
    [[nodiscard]] static bool is_in_range(Vec2 point) { return detail::character::in_range(point) == point; }
    [[nodiscard]] bool is_under_way(const World& world) const { return state_.step == world.step_count() + 1; }

    [[nodiscard]] Body live_body(const Check& check) const {
        const Collider own = link_.world(check).collider(state_.collider);
        if (!own || own.body().id() != state_.body)
            check.fail(ErrorCode::StaleHandle, "its body or collider is not in the world");
        return own.body();
    }
    [[nodiscard]] Body steered_body(const Check& check) const {
        const Body self = live_body(check);
        check.require(self.type() == BodyType::Kinematic, "its body's type has been changed; it must be kinematic");
        return self;
    }

    static void send(Body self, const CharacterState& state) {
        if (is_in_range(state.position)) return self.move_to(state.position, 0);
        // No target may lie there, but a velocity may lead there, and then the world deals with it.
        const Vec2 velocity = (state.position - self.position()) / state.dt;
        self.set_velocity(detail::character::within(velocity, max_magnitude));
    }

    [[nodiscard]] std::optional<CharacterContact> contact_of(const Check& check,
                                                             const CharacterState::Touch& touch) const {
        const World& world = link_.world(check);
        if (!touch) return std::nullopt;
        return CharacterContact{world.body(touch.body), world.collider(touch.collider), touch.point, touch.normal,
                                touch.velocity};
    }

    /// How far the centre must move for a new size to fit.
    [[nodiscard]] std::optional<Vec2> find_room(const World& world, const Piece& core, Vec2 new_size) {
        using detail::character::Hit;
        const float skin = skin_in(world);
        const Vec2 up = -normalized(detail::character::gravity_on(world, state_.settings));
        const Vec2 growth = 0.5f * (new_size - state_.size);
        const Vec2 feet_stay = dot(growth, absolute(up)) * up;
        if (growth.x <= 0 && growth.y <= 0) return feet_stay;

        const detail::character::Forecast standstill;
        detail::character::Surroundings around{world, collider(), core, skin, standstill, 0, scratch_};
        // Dynamic bodies come to rest against the collider, so a skin deep in the character.
        const auto is_in_the_way = [&](const Hit& hit) {
            return !hit.obstacle.one_way() && (!hit.obstacle.dynamic() || hit.travel < -2 * skin);
        };
        const auto is_terrain = [](const Hit& hit) {
            return !hit.obstacle.one_way() && hit.obstacle.type == BodyType::Static;
        };
        const float gap = detail::character::Surroundings::inside * skin;
        const auto fits = [&](Vec2 shift) {
            return !around.deepest(position() + shift, gap, is_in_the_way) &&
                   !(is_under_way(world) && around.deepest(state_.position + shift, gap, is_terrain));
        };

        if (fits(feet_stay)) return feet_stay;
        for (const float y : {0.0f, -growth.y, growth.y}) {
            for (const float x : {0.0f, -growth.x, growth.x}) {
                const bool sinks = grounded() && dot(Vec2{x, y} - feet_stay, up) < -gap;
                if (!sinks && fits({x, y})) return Vec2{x, y};
            }
        }
        return std::nullopt;
    }

    detail::WorldLink link_;
    CharacterState state_;
    detail::character::Scratch scratch_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
