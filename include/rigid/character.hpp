// A hero for the rigid world: a capsule or a box that moves and slides. See docs/character.md.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/world.hpp>

#include <optional>
#include <vector>

namespace rigid::inline v1 {

/// A handle to a character. The world owns it, moves it in each step, and has it in snapshots and in hash(). Once its
/// body is removed or its world is gone, it is not valid(), and its other calls throw StaleHandle.
class Character {
public:
    Character() = default;
    explicit Character(World& world, const CharacterDef& def = {}, const CharacterSettings& settings = {});
    /// The character that has this body, or a null one.
    [[nodiscard]] static Character of(Body body);
    [[nodiscard]] static std::vector<Character> all_in(const World& world);
    /// Gives this state to the body that it names, which must be kinematic. That makes it a character if it was none.
    [[nodiscard]] static Character from_state(World& world, const CharacterState& state);

    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }
    friend bool operator==(const Character&, const Character&) = default;

    // ---- Moving ----

    /// Sets what the player wants for the next update() or step(); from on_before_step, for that one step. Without it
    /// the character stands, or falls.
    void move(const CharacterInput& input) const;
    void move(const CharacterInput& input, float dt) const;  ///< The same. The world knows the length of its step.
    /// Jumps in the next step, on the ground or not: for double jumps. The jump cut applies.
    void jump() const;
    /// The same with this velocity: for wall jumps.
    void jump(Vec2 velocity) const;
    /// Moves it at once, as far as nothing is in the way. It keeps its velocity, its ground and its jump.
    void nudge(Vec2 offset) const;
    /// At once, and to a stop. If that is inside something, the next step looks for the way out.
    void teleport(Vec2 position) const;
    /// Keeps its feet where they are, or failing that its head or a side. Returns false, and changes nothing, if there
    /// is no room to grow.
    bool resize(Vec2 new_size) const;  // NOLINT(*-nodiscard): shrinking always works.

    /// In the world's frame. On the ground it leaves out the rise and fall of slopes and steps.
    [[nodiscard]] Vec2 velocity() const;
    /// For springs and knockback. An upward one leaves the ground. One that adds upward speed is not cut like a jump.
    void set_velocity(Vec2 velocity) const;

    // ---- Where it is ----

    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] Vec2 interpolated() const;  ///< Between the last two steps, by World::alpha().
    [[nodiscard]] Vec2 size() const;
    [[nodiscard]] CharacterShape shape() const;

    // ---- What it did and met in the last step ----

    [[nodiscard]] bool grounded() const;
    [[nodiscard]] bool jumped() const;
    [[nodiscard]] bool climbing() const;
    [[nodiscard]] std::optional<CharacterContact> ground() const;
    /// Also a slope that is too steep; without gravity, any surface.
    [[nodiscard]] std::optional<CharacterContact> wall() const;
    [[nodiscard]] std::optional<CharacterContact> ceiling() const;
    /// A static or kinematic collider that it is inside of, with no way out. Never another character.
    [[nodiscard]] std::optional<CharacterContact> crush() const;

    // ---- The rest ----

    /// For events, joints, names and user data. World::remove() on it ends the character. Null once that has ended.
    [[nodiscard]] Body body() const { return valid() ? collider_.body() : Body{}; }
    /// For its filter. It is a centimetre smaller all round than size().
    [[nodiscard]] Collider collider() const noexcept { return valid() ? collider_ : Collider{}; }
    [[nodiscard]] CharacterDef def() const;  ///< As it is now.

    [[nodiscard]] CharacterSettings settings() const;  ///< No field is empty.
    void set_settings(const CharacterSettings& settings) const;

    /// World::save() and restore() include it, so rollback does not need these two.
    [[nodiscard]] CharacterState state() const;
    void set_state(const CharacterState& state) const;

private:
    explicit Character(Collider collider) : collider_(collider) {}

    Collider collider_;
};

}  // namespace rigid::inline v1
