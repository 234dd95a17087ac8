// What a game gives a Character, and gets from it.
#pragma once

#include <rigid/body.hpp>
#include <rigid/filter.hpp>

#include <array>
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
    float gravity_scale = 1;                  ///< Without gravity there is no up: top-down games, ladders, water.
    float max_fall_speed = unlimited;

    float max_slope = 0.87266463f;         ///< The steepest ground, in radians; 50°.
    std::optional<float> step_height{};    ///< 0.3 m.
    std::optional<float> snap_distance{};  ///< How far it reaches down to stay on the ground; 0.3 m.

    std::optional<float> mass{};        ///< For dynamic bodies to feel; width × height, as at density 1.
    std::optional<float> push_force{};  ///< The most that it pushes them with; mass × 20 m/s².

    friend bool operator==(const CharacterSettings&, const CharacterSettings&) = default;
};

/// What the player wants during one step.
struct CharacterInput {
    Vec2 velocity{};    ///< Relative to the ground. Under gravity only the part across it counts.
    bool jump = false;  ///< Whether the button is down. It must come up between jumps.
    bool drop = false;  ///< Falls through the one-way collider that it stands on.

    friend bool operator==(const CharacterInput&, const CharacterInput&) = default;
};

/// A surface that a character met in its last move. The handles may have been removed since.
struct CharacterContact {
    Body body{};
    Collider collider{};
    Vec2 point{};
    Vec2 normal{};    ///< Out of the surface.
    Vec2 velocity{};  ///< Of the surface, a conveyor's included.

    friend bool operator==(const CharacterContact&, const CharacterContact&) = default;
};

namespace detail {

/// What one move of a character leaves for the next.
struct CharacterMotion {
    struct Touch {
        BodyId body{};
        ColliderId collider{};  ///< Null if there is no touch.
        Vec2 point{}, normal{}, velocity{};

        explicit operator bool() const { return collider != ColliderId{}; }
        friend bool operator==(const Touch&, const Touch&) = default;
    };

    /// A moving body nearby. One that is steered only after the character shows no velocity, so that is measured.
    struct CachedPose {
        BodyId body{};
        Pose seen{}, expected{};  ///< Before the last step, and as predicted for its end.
        Vec2 travel{};            ///< In the step before, at the character.

        friend bool operator==(const CachedPose&, const CachedPose&) = default;
    };
    using CachedPoses = std::array<CachedPose, 6>;

    std::uint64_t step = 0;  ///< The World::step_count() that the last move leads to; zero if there is none.
    float dt = 0;            ///< Of that step.
    Vec2 position{};         ///< After it.
    Vec2 own_velocity{};     ///< Relative to the next.
    Vec2 carried{};          ///< The ground's velocity; in the air, what is left of it.

    Touch ground{}, wall{}, ceiling{}, crush{};
    CachedPoses cached_poses{};

    float coyote_left = 0, buffer_left = 0;
    bool jump_held = false;
    bool jumping = false;  ///< In a jump that letting go would cut short.
    bool jumped = false;   ///< In the last move.

    friend bool operator==(const CharacterMotion&, const CharacterMotion&) = default;
};

}  // namespace detail

/// All that decides a character's future, beside its world. It is trivially copyable, and holds no pointers. What it
/// inherits is not for games to read, and may change with any release.
struct CharacterState : detail::CharacterMotion {
    BodyId body{};
    ColliderId collider{};
    CharacterShape shape = CharacterShape::Capsule;
    Vec2 size{};
    CharacterSettings settings{};

    friend bool operator==(const CharacterState&, const CharacterState&) = default;
};

}  // namespace rigid::inline v1
