// The characters of a world, and what they see of the pieces around them.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/collision/distance.hpp>
#include <rigid/collision/placed.hpp>
#include <rigid/engine/support/array.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::character {

[[nodiscard]] inline Vec2 within_magnitude(Vec2 value) {
    return clamp(value, {-max_magnitude, -max_magnitude}, {max_magnitude, max_magnitude});
}

/// How a body moves in this step.
struct PlatformMotion {
    Pose from{}, to{};
    Vec2 pivot{}, velocity{};
    float spin = 0;

    [[nodiscard]] Vec2 velocity_at(Vec2 point) const { return within_magnitude(velocity + spin * perp(point - pivot)); }
    /// How far it carries a point.
    [[nodiscard]] Vec2 shift_at(Vec2 point) const {
        const Vec2 arm = point - from.position;
        return (to.position - from.position) + (rotate(rotation(to.angle - from.angle), arm) - arm);
    }
};

struct Obstacle {
    Placed placed{};  ///< As the step will end.
    Aabb box{};
    Index piece = no_index, body = no_index;
    BodyType type = BodyType::Static;
    bool is_character = false;
    bool one_sided = false;
    Vec2 facing{};  ///< Of a one-way collider or a one-sided edge, in the world.
    PlatformMotion motion{};

    [[nodiscard]] bool one_way() const { return facing != Vec2{}; }
    [[nodiscard]] bool dynamic() const { return type == BodyType::Dynamic; }
    [[nodiscard]] Separation separation_from(Vec2 point) const {
        return separation(placed.piece, placed.transform, point);
    }
};

/// What a character added to the load of a joint that it hangs on. The solver knows nothing of it.
struct Pull {
    JointId joint{};
    Vec2 force{};     ///< On b.
    float along = 0;  ///< Negative for tension.
};

/// A joint of the rope that a character hangs on.
struct RopeJoint {
    Index joint = no_index;
    std::size_t near_side = 0;
};

struct Characters {
    Memory* memory;
    Array<CharacterState> all{memory};  ///< In the order of their bodies' indices.
    Array<Pull> pulls{memory};          ///< In the last step, by joint.

    // Scratch space.
    Array<RopeJoint> rope{memory};
    Array<Obstacle> obstacles{memory}, ladders{memory};
    Array<Placed> terrain{memory};  ///< The static obstacles that are solid all round.
    Array<Index> pieces{memory}, shoved{memory}, crowd{memory}, waiting{memory};
    Array<std::uint8_t> moved{memory};

    [[nodiscard]] auto place_of(Index body) {
        return std::partition_point(all.begin(), all.end(),
                                    [&](const CharacterState& other) { return static_cast<Index>(other.body) < body; });
    }
    /// Null if that body is no character.
    [[nodiscard]] CharacterState* find(Index body) {
        const auto at = place_of(body);
        return at != all.end() && static_cast<Index>(at->body) == body ? &*at : nullptr;
    }
    void forget(Index body) {
        if (find(body) != nullptr) all.erase(place_of(body));
    }
};

}  // namespace rigid::inline v1::detail::character
