// What a game gives a Character, and gets from it.
#pragma once

#include <rigid/body.hpp>
#include <rigid/filter.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace rigid::inline v1 {

/// A capsule lies along the longer side of its size, and is a circle if they are equal. Neither shape turns.
enum class CharacterShape { Capsule, Box };

struct CharacterDef {
    Vec2 position{};  ///< Of its centre.
    CharacterShape shape = CharacterShape::Capsule;
    std::optional<Vec2> size{};  ///< In full; 0.8 × 1.6 m if empty.
    Filter filter{};
    std::string name{};
    std::uint64_t user_data = 0;

    friend bool operator==(const CharacterDef&, const CharacterDef&) = default;
};

/// In world units. An empty field takes the default that it names, scaled by the world's units_per_meter.
struct CharacterSettings {
    std::optional<float> jump_height{};  ///< 1.2 m.
    float jump_cut = 1;                  ///< The share of its rising speed that a jump keeps when the button is let go.
    float coyote_time = 0;               ///< For this long after walking off an edge, it can still jump.
    float jump_buffer = 0;               ///< A press waits this long for the ground.

    std::optional<float> acceleration{};      ///< Toward the wanted velocity; 60 m/s². `unlimited` is at once.
    std::optional<float> air_acceleration{};  ///< 30 m/s².
    float gravity_scale = 1;                  ///< Without gravity there is no up: top-down games, swimming.
    float max_fall_speed = unlimited;

    float max_slope = 0.87266463f;         ///< The steepest ground, in radians; 50°.
    std::optional<float> step_height{};    ///< 0.3 m.
    std::optional<float> snap_distance{};  ///< How far it reaches down to stay on the ground; 0.3 m.

    std::optional<float> mass{};        ///< For dynamic bodies to feel; width × height, as at density 1.
    std::optional<float> push_force{};  ///< The most that it pushes them with; mass × 20 m/s².

    float corner_correction = 0;  ///< How far it slips sideways to get past the corner of a ceiling.
    float ledge_forgiveness = 0;  ///< How far it is lifted onto a ledge that it only just misses.
    std::uint64_t ladders = 0;    ///< Sensors in any of these filter categories can be climbed.

    friend bool operator==(const CharacterSettings&, const CharacterSettings&) = default;
};

/// What the player wants.
struct CharacterInput {
    Vec2 velocity{};    ///< Relative to the ground. Under gravity, up and down count only on a ladder.
    bool jump = false;  ///< Whether the button is down. It must come up between jumps.
    bool drop = false;  ///< Falls through the one-way collider that it stands on.

    friend bool operator==(const CharacterInput&, const CharacterInput&) = default;
};

/// A surface that a character met in the last step. The handles may have been removed since.
struct CharacterContact {
    Body body{};
    Collider collider{};
    Vec2 point{};
    Vec2 normal{};    ///< Out of the surface.
    Vec2 velocity{};  ///< Of the surface, a conveyor's included.

    friend bool operator==(const CharacterContact&, const CharacterContact&) = default;
};

namespace detail {

struct CharacterTouch {
    BodyId body{};
    ColliderId collider{};  ///< Null if there is no touch.
    Vec2 point{}, normal{}, velocity{};
    float surface_speed = 0;

    explicit operator bool() const { return collider != ColliderId{}; }
    friend bool operator==(const CharacterTouch&, const CharacterTouch&) = default;
};

/// What one step of a character leaves for the next.
struct CharacterMotion {
    CharacterInput input{};
    bool one_step = false;                      ///< Else the input holds for all steps of the next call.
    bool jump_asked = false, launched = false;  ///< By Character::jump(), without a velocity and with one.

    Vec2 position{};      ///< As the last step left it. The points below move with it if the origin shifts.
    Vec2 own_velocity{};  ///< Relative to the next.
    Vec2 carried{};       ///< The ground's velocity; in the air, what is left of it.
    Pose ground_pose{};   ///< Where its ground was expected to be by now.

    CharacterTouch ground{}, wall{}, ceiling{}, crush{};

    float coyote_left = 0, buffer_left = 0;
    bool jump_held = false;
    bool jumping = false;  ///< In a jump that letting go would cut short.
    bool jumped = false;   ///< In the last step.
    bool climbing = false, swinging = false;

    friend bool operator==(const CharacterMotion&, const CharacterMotion&) = default;
};

}  // namespace detail

/// All that a world holds of a character, beside its body. It is trivially copyable, and holds no pointers.
struct CharacterState {
    BodyId body{};
    ColliderId collider{};
    CharacterShape shape = CharacterShape::Capsule;
    Vec2 size{};
    CharacterSettings settings{};
    detail::CharacterMotion motion{};  ///< Not for games to read. It may change with any release.

    friend bool operator==(const CharacterState&, const CharacterState&) = default;
};

}  // namespace rigid::inline v1
