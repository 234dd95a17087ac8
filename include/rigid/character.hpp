// A hero for the rigid world: a capsule or a box that moves and slides. See docs/character.md.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/world.hpp>

#include <memory>
#include <optional>

namespace rigid::inline v1 {

namespace detail::character {
struct Workspace;
}

/// Steers a kinematic body, which the world owns. It installs no listener: its state() and the world are all that it
/// knows. It follows its world through a move. Once its body is removed, its world is destroyed or replaced, or it is
/// moved from, it is not valid(), and calls that need the world throw StaleHandle.
class Character {
public:
    explicit Character(World& world, const CharacterDef& def = {}, const CharacterSettings& settings = {});
    /// Takes up a character whose body is already in this world, as in one restored from a snapshot.
    [[nodiscard]] static Character from_state(World& world, const CharacterState& state);

    [[nodiscard]] bool valid() const noexcept { return collider().valid(); }
    explicit operator bool() const noexcept { return valid(); }

    // ---- Moving ----

    /// Call it once before each step; with World::update(), from on_before_step. The body goes there during the step.
    /// A move beyond max_coordinate ends as any body's does: it is disabled, and reported as out of range.
    void move(const CharacterInput& input);
    void move(const CharacterInput& input, float dt);
    /// At once, and to a stop. If that is inside something, the next move looks for the way out.
    void teleport(Vec2 position);
    /// Keeps its feet where they are, or failing that its head or a side. Returns false, and changes nothing, if there
    /// is no room to grow.
    bool resize(Vec2 new_size);

    /// In the world's frame. On the ground it leaves out the rise and fall of slopes and steps.
    [[nodiscard]] Vec2 velocity() const;
    /// For springs, wall jumps and knockback. An upward one leaves the ground.
    void set_velocity(Vec2 velocity);

    // ---- Where it is ----

    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] Vec2 interpolated() const;  ///< Between the last two steps, by World::alpha().
    [[nodiscard]] Vec2 size() const { return state_.size; }
    [[nodiscard]] CharacterShape shape() const { return state_.shape; }

    // ---- What its last move did and met ----

    [[nodiscard]] bool grounded() const { return static_cast<bool>(state_.ground); }
    [[nodiscard]] bool jumped() const { return state_.jumped; }
    [[nodiscard]] std::optional<CharacterContact> ground() const { return contact("Character::ground", state_.ground); }
    /// Also a slope that is too steep; without gravity, any surface.
    [[nodiscard]] std::optional<CharacterContact> wall() const { return contact("Character::wall", state_.wall); }
    [[nodiscard]] std::optional<CharacterContact> ceiling() const {
        return contact("Character::ceiling", state_.ceiling);
    }
    /// A static or kinematic collider that it is inside of, with no way out.
    [[nodiscard]] std::optional<CharacterContact> crush() const { return contact("Character::crush", state_.crush); }

    // ---- The rest ----

    /// For events, names and user data. World::remove() on it ends the character. Null once that has ended.
    [[nodiscard]] Body body() const { return valid() ? collider().body() : Body{}; }
    /// For its filter. It is a centimetre smaller all round than size().
    [[nodiscard]] Collider collider() const noexcept;
    [[nodiscard]] CharacterDef def() const;  ///< As it is now.

    [[nodiscard]] CharacterSettings settings() const { return state_.settings; }  ///< No field is empty.
    void set_settings(const CharacterSettings& settings);

    /// Save and restore it together with the world, which holds the body.
    [[nodiscard]] CharacterState state() const { return state_; }
    void set_state(const CharacterState& state);

private:
    struct Call;

    Character() = default;
    [[nodiscard]] std::optional<CharacterContact> contact(std::string_view call_name,
                                                          const CharacterState::Touch& touch) const;

    std::shared_ptr<detail::character::Workspace> workspace_;
    CharacterState state_;
};

}  // namespace rigid::inline v1
