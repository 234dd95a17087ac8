// A set of particles as plain data, so that scene files can hold one without linking rigid::particles.
#pragma once

#include <rigid/engine/base/field_checks.hpp>
#include <rigid/fields.hpp>
#include <rigid/particles.hpp>

#include <optional>
#include <vector>

namespace rigid::inline v1 {

template <class Visit>
constexpr void list_fields(FieldsOf<Color> /*def*/, Visit&& visit) {
    visit(Field{"red", &Color::red});
    visit(Field{"green", &Color::green});
    visit(Field{"blue", &Color::blue});
    visit(Field{"alpha", &Color::alpha});
}

template <class Visit>
constexpr void list_fields(FieldsOf<ParticleMaterial> /*def*/, Visit&& visit) {
    visit(Field{"density", &ParticleMaterial::density, {.range = {1e-3f, 1e3f}}});
    visit(Field{"viscosity", &ParticleMaterial::viscosity, {.range = field_range::not_negative}});
    visit(Field{"surface_tension", &ParticleMaterial::surface_tension, {.range = {0, 1}}});
    visit(Field{"friction", &ParticleMaterial::friction, {.range = {0, 100}}});
    visit(Field{"stiffness_hz", &ParticleMaterial::stiffness_hz, {.range = {0, 1e4f}}});
    visit(Field{"color", &ParticleMaterial::color});
}

template <class Visit>
constexpr void list_fields(FieldsOf<ParticlesDef> /*def*/, Visit&& visit) {
    visit(Field{"spacing", &ParticlesDef::spacing, {.range = {1e-5f, 1e5f}}});
    visit(Field{"filter", &ParticlesDef::filter});
    visit(Field{"max_count", &ParticlesDef::max_count, {.range = {0, max_particles}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<ParticleDef> /*def*/, Visit&& visit) {
    visit(Field{"material", &ParticleDef::material});
    visit(Field{"velocity", &ParticleDef::velocity});
    visit(Field{"lifetime", &ParticleDef::lifetime, {.range = field_range::bound}});
    visit(Field{"user_data", &ParticleDef::user_data});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Emitter> /*def*/, Visit&& visit) {
    visit(Field{"position", &Emitter::position, {.range = field_range::coordinate}});
    visit(Field{"width", &Emitter::width, {.range = {0, max_coordinate}}});
    visit(Field{"particle", &Emitter::particle});
}

namespace detail {

inline constexpr float default_spacing = 0.1f;  ///< In metres.

inline void check_particles(const Call& call, const ParticlesDef& def, float meter) {
    check_fields(call, def);
    if (def.spacing) call.within("spacing", *def.spacing, 1e-3f * meter, 10 * meter);
}

struct SavedParticle {
    Vec2 position{}, velocity{};
    int material = 0;  ///< Among those of its set.
    float lifetime = unlimited;
    std::uint64_t user_data = 0;
    std::optional<Color> color{};  ///< If it is not the material's.

    friend bool operator==(const SavedParticle&, const SavedParticle&) = default;
};

template <class Visit>
constexpr void list_fields(FieldsOf<SavedParticle> /*def*/, Visit&& visit) {
    visit(Field{"position", &SavedParticle::position, {.range = field_range::coordinate}});
    visit(Field{"velocity", &SavedParticle::velocity});
    visit(Field{"material", &SavedParticle::material, {.range = {0, max_particle_materials - 1}}});
    visit(Field{"lifetime", &SavedParticle::lifetime, {.range = field_range::bound}});
    visit(Field{"user_data", &SavedParticle::user_data});
    visit(Field{"color", &SavedParticle::color});
}

/// Between two particles of jelly, by their numbers.
struct SavedSpring {
    int a = 0, b = 0;
    float length = 0;

    friend bool operator==(const SavedSpring&, const SavedSpring&) = default;
};

template <class Visit>
constexpr void list_fields(FieldsOf<SavedSpring> /*def*/, Visit&& visit) {
    visit(Field{"a", &SavedSpring::a, {.range = {0, max_particles - 1}}});
    visit(Field{"b", &SavedSpring::b, {.range = {0, max_particles - 1}}});
    visit(Field{"length", &SavedSpring::length, {.range = {1e-12f, max_coordinate}}});
}

struct SavedParticles {
    ParticlesDef def{};
    std::vector<ParticleMaterial> materials{};  ///< Those of the emitters too.
    std::vector<SavedParticle> particles{};
    std::vector<SavedSpring> springs{};
    std::vector<Emitter> emitters{};
};

/// A world names a drain by its id, and a file by its place.
template <class Drain>
struct WithDrains {
    SavedParticles set{};
    std::vector<Drain> drains{};
};

}  // namespace detail
}  // namespace rigid::inline v1
