#pragma once

#include <rigid/fwd.hpp>
#include <rigid/math/transform.hpp>

#include <array>
#include <cstdint>

namespace rigid::inline v1::detail {

/// What one move of a character leaves for the next.
struct CharacterMotion {
    struct Touch {
        BodyId body{};
        ColliderId collider{};  ///< Null if there is no touch.
        Vec2 point{}, normal{}, velocity{};

        explicit operator bool() const { return collider != ColliderId{}; }
        friend bool operator==(const Touch&, const Touch&) = default;
    };

    /// A moving body nearby. One that is steered only after the character shows no velocity, so it has to be watched.
    struct Sighting {
        BodyId body{};
        Pose seen{}, expected{};  ///< Before the last step, and as foreseen for its end.
        Vec2 travel{};            ///< In the step before, at the character.

        friend bool operator==(const Sighting&, const Sighting&) = default;
    };
    using Sightings = std::array<Sighting, 6>;

    std::uint64_t step = 0;  ///< The World::step_count() that the last move leads to; zero if there is none.
    float dt = 0;            ///< Of that step.
    Vec2 position{};         ///< After it.
    Vec2 own_velocity{};     ///< Relative to the next.
    Vec2 carried{};          ///< The ground's velocity; in the air, what is left of it.

    Touch ground{}, wall{}, ceiling{}, crush{};
    Sightings sightings{};

    float coyote_left = 0, buffer_left = 0;
    bool jump_held = false;
    bool jumping = false;  ///< In a jump that letting go would cut short.
    bool jumped = false;   ///< In the last move.

    friend bool operator==(const CharacterMotion&, const CharacterMotion&) = default;
};

}  // namespace rigid::inline v1::detail
