// The stage that makes area effects act. It changes the accelerations, damping and masses of awake bodies for
// the length of the solve, and leaves their velocities and sleep timers alone.
#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/effects/areas.hpp>

#include <compare>
#include <span>

namespace rigid::inline v1::detail {

/// A piece of a body in a piece of an area. In order, those of one body come together, and within it those of one area.
struct Exposure {
    Index slot = 0;
    Index area = 0;  ///< In Areas::all().
    Index piece = no_index, area_piece = no_index;

    friend auto operator<=>(const Exposure&, const Exposure&) = default;
};

struct Unaffected {
    Index slot = 0;
    InverseMass mass{};
    Motion acceleration{}, damping{};
};

/// Scratch space.
struct Effects {
    Memory* memory;
    Array<Exposure> exposures{memory};
    Array<Unaffected> saved{memory};
    Array<Index> disturbed{memory};
};

[[nodiscard]] inline float strength_at(const Explosion& explosion, float distance) {
    const float left = 1 - distance / explosion.radius;
    if (explosion.falloff == Falloff::Constant) return 1;
    return explosion.falloff == Falloff::Linear ? left : left * left;
}

struct EffectsInput {
    const ObjectStore& objects;
    const Contacts& contacts;
    Vec2 gravity{};
    float dt = 0;
    int substeps = 1;
    float units_per_meter = 1;
};

/// Drops the areas that have gone, and lists the bodies asleep in those that move, as under a rising tide.
std::span<const Index> review_areas(Effects& effects, Areas& areas, const BodyArrays& bodies,
                                    const EffectsInput& input);
void apply_effects(Effects& effects, const Areas& areas, BodyArrays& bodies, const EffectsInput& input);

/// What acts on a body that the solver does not move.
struct Surroundings {
    Vec2 gravity{};
    Vec2 acceleration{};  ///< By all else.
};
[[nodiscard]] Surroundings surroundings_of(Index slot, float mass, float gravity_scale, Vec2 velocity, Effects& effects,
                                           const Areas& areas, BodyArrays& bodies, const EffectsInput& input);
/// Slots must not have changed in between.
void retire_effects(Effects& effects, BodyArrays& bodies);

}  // namespace rigid::inline v1::detail
