// A hero for the rigid world: a capsule or a box that moves and slides. See docs/character.md.
#pragma once

#include <rigid/character/making.hpp>
#include <rigid/character/stride.hpp>
#include <rigid/character/types.hpp>
#include <rigid/world.hpp>

#include <initializer_list>
#include <optional>
#include <string_view>

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Steers a kinematic body, which the world owns. It refers to the World object, so that must outlive it and not be
/// moved. It installs no listener: its state() and the world are all that it knows.
class Character {
public:
    explicit Character(World& world, const CharacterDef& def = {}, const CharacterSettings& settings = {})
        : world_(&world) {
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
            detail::character::core_of(def.shape, state_.size, skin()), {.friction = 0, .filter = def.filter});
        state_.body = made.id();
        state_.collider = made.collider().id();
    }

    /// Takes up a character whose body is already in this world, as in one restored from a snapshot.
    [[nodiscard]] static Character from_state(World& world, const CharacterState& state) {
        return {&world, detail::character::checked({"Character::from_state"}, state, world.units_per_meter())};
    }

    // ---- Moving ----

    /// Call it once before each step; with World::update(), from on_before_step. The body goes there during the step.
    void move(const CharacterInput& input) { move(input, 1 / world_->hz()); }

    void move(const CharacterInput& input, float dt) {
        const Check check{"Character::move"};
        const Body self = live_body(check);
        check.finite("velocity", input.velocity);
        check.not_negative("dt", dt, 100);
        if (is_under_way()) {
            check.fail(ErrorCode::InvalidArgument,
                       "it has already moved for the next step; with World::update(), call it from on_before_step");
        }
        if (dt < 1e-9f || !self.enabled()) return;

        CharacterState next = state_;
        if (next.step != world_->step_count() || next.position != self.position()) {
            // It has missed a step, or the origin has shifted.
            next.ground.point += self.position() - next.position;
            next.position = self.position();
            next.sightings = {};
        }
        const Shape core = collider().shape();
        detail::character::Stride{*world_, next, core.pieces().front(), skin(), dt, scratch_}.run(input);
        next.step = world_->step_count() + 1;
        next.dt = dt;
        send(self, next);
        state_ = next;
    }

    /// At once, and to a stop. If that is inside something, the next move looks for the way out.
    void teleport(Vec2 position) {
        const Check check{"Character::teleport"};
        const Body self = live_body(check);
        check.position("position", position);
        self.teleport(position, 0);
        self.set_velocity({});
        state_ = {.body = state_.body,
                  .collider = state_.collider,
                  .shape = state_.shape,
                  .size = state_.size,
                  .settings = state_.settings,
                  .position = position,
                  .jump_held = state_.jump_held};
    }

    /// Keeps its feet where they are, or failing that its head or a side. Returns false, and changes nothing, if there
    /// is no room to grow.
    bool resize(Vec2 new_size) {
        const Check check{"Character::resize"};
        const Body self = live_body(check);
        detail::character::check_size(check, new_size, world_->units_per_meter());
        if (new_size == state_.size) return true;

        const Shape core = detail::character::core_of(state_.shape, new_size, skin());
        const std::optional<Vec2> shift = find_room(core.pieces().front(), new_size);
        if (!shift) return false;
        collider().set_shape(core);
        self.teleport(self.position() + *shift, 0);
        state_.size = new_size;
        state_.position += *shift;
        if (is_under_way()) send(self, state_);
        return true;
    }

    /// In the world's frame. On the ground it leaves out the rise and fall of slopes and steps.
    [[nodiscard]] Vec2 velocity() const { return state_.own_velocity + state_.carried; }
    /// For springs, wall jumps and knockback. An upward one leaves the ground.
    void set_velocity(Vec2 velocity) {
        Check{"Character::set_velocity"}.finite("velocity", velocity);
        state_.own_velocity = velocity - state_.carried;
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
    [[nodiscard]] std::optional<CharacterContact> ground() const { return contact_of(state_.ground); }
    /// Also a slope that is too steep; without gravity, any surface.
    [[nodiscard]] std::optional<CharacterContact> wall() const { return contact_of(state_.wall); }
    [[nodiscard]] std::optional<CharacterContact> ceiling() const { return contact_of(state_.ceiling); }
    /// A static or kinematic collider that it is inside of, with no way out.
    [[nodiscard]] std::optional<CharacterContact> crush() const { return contact_of(state_.crush); }

    // ---- The rest ----

    /// For events, names and user data. World::remove() on it ends the character.
    [[nodiscard]] Body body() const { return world_->body(state_.body); }
    /// For its filter. It is a centimetre smaller all round than size().
    [[nodiscard]] Collider collider() const { return world_->collider(state_.collider); }
    [[nodiscard]] bool valid() const { return collider().valid(); }

    [[nodiscard]] CharacterSettings settings() const { return state_.settings; }  ///< No field is empty.
    void set_settings(const CharacterSettings& settings) {
        state_.settings =
            detail::character::completed({"Character::set_settings"}, settings, state_.size, world_->units_per_meter());
    }

    /// Save and restore it together with the world, which holds the body.
    [[nodiscard]] CharacterState state() const { return state_; }
    void set_state(const CharacterState& state) {
        state_ = detail::character::checked({"Character::set_state"}, state, world_->units_per_meter());
    }

private:
    using Check = detail::character::Check;

    Character(World* world, const CharacterState& state) : world_(world), state_(state) {}

    [[nodiscard]] float skin() const { return detail::character::skin_in(*world_); }
    [[nodiscard]] bool is_under_way() const { return state_.step == world_->step_count() + 1; }

    [[nodiscard]] Body live_body(const Check& check) const {
        if (!valid()) check.fail(ErrorCode::StaleHandle, "its body or collider is not in the world");
        return collider().body();
    }

    /// The velocity tells other characters where this one is going.
    static void send(Body self, const CharacterState& state) {
        self.set_velocity((state.position - self.position()) / state.dt);
        self.move_to(state.position, 0);
    }

    [[nodiscard]] std::optional<CharacterContact> contact_of(const CharacterState::Touch& touch) const {
        if (!touch) return std::nullopt;
        return CharacterContact{world_->body(touch.body), world_->collider(touch.collider), touch.point, touch.normal,
                                touch.velocity};
    }

    /// How far the centre must move for a new size to fit.
    [[nodiscard]] std::optional<Vec2> find_room(const Piece& core, Vec2 new_size) {
        using detail::character::Hit;
        const Vec2 up = -normalized(detail::character::gravity_on(*world_, state_.settings));
        const Vec2 growth = 0.5f * (new_size - state_.size);
        const Vec2 feet_stay = dot(growth, absolute(up)) * up;
        if (growth.x <= 0 && growth.y <= 0) return feet_stay;

        const detail::character::Forecast standstill;
        detail::character::Surroundings around{*world_, collider(), core, skin(), standstill, 0, scratch_};
        // Dynamic bodies come to rest against the collider, so a skin deep in the character.
        const auto is_in_the_way = [&](const Hit& hit) {
            return !hit.obstacle.one_way() && (!hit.obstacle.dynamic() || hit.travel < -2 * skin());
        };
        const auto is_terrain = [](const Hit& hit) {
            return !hit.obstacle.one_way() && hit.obstacle.type == BodyType::Static;
        };
        const float gap = detail::character::Surroundings::inside * skin();
        const auto fits = [&](Vec2 shift) {
            return !around.deepest(position() + shift, gap, is_in_the_way) &&
                   !(is_under_way() && around.deepest(state_.position + shift, gap, is_terrain));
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

    World* world_;
    CharacterState state_;
    detail::character::Scratch scratch_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
