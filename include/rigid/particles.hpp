// Liquid, sand and jelly in a World. Link rigid::particles. See docs/particles.md.
#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rigid::inline v1 {

inline constexpr int max_particles = 1 << 20;  ///< In one Particles.
inline constexpr std::size_t max_particle_materials = 64;

enum class ParticlesId : std::uint64_t {};
enum class ParticleId : std::uint64_t {};  ///< A particle keeps it for life, and no later one gets it.
enum class EmitterId : std::uint64_t {};

struct ParticleMaterial {
    float density = 1;          ///< Mass per square world unit, as for a collider. From 0.001 to 1000.
    float viscosity = 6;        ///< How fast a particle takes on the velocity of its neighbours, per second.
    float surface_tension = 0;  ///< From 0 to 1. It pulls drops together, and makes them cling.
    float friction = 0;         ///< Above 0 the particles are grains, which hold a slope.
    float stiffness_hz = 0;     ///< Above 0 the particles of each fill are tied by springs of this frequency.
    Color color{70, 140, 235};

    friend constexpr bool operator==(const ParticleMaterial&, const ParticleMaterial&) = default;
};

namespace materials {
inline constexpr ParticleMaterial water{};
inline constexpr ParticleMaterial oil{.density = 0.7f, .viscosity = 15, .color = {215, 190, 70}};
inline constexpr ParticleMaterial honey{
    .density = 1.4f, .viscosity = 300, .surface_tension = 0.15f, .color = {225, 140, 30}};
inline constexpr ParticleMaterial goo{.viscosity = 30, .surface_tension = 0.7f, .color = {110, 205, 90}};
inline constexpr ParticleMaterial sand{.density = 2, .viscosity = 1, .friction = 0.8f, .color = {205, 175, 120}};
inline constexpr ParticleMaterial jelly{.viscosity = 10, .stiffness_hz = 25, .color = {230, 90, 130}};
}  // namespace materials

struct ParticlesDef {
    std::optional<float> spacing{};  ///< Between particles at rest, in world units. Default: 0.1 m.
    Filter filter{};                 ///< Which colliders they meet.
    int max_count = max_particles;   ///< At this many, emitters wait, and a fill is refused.

    friend constexpr bool operator==(const ParticlesDef&, const ParticlesDef&) = default;
};

struct ParticleDef {
    ParticleMaterial material{};
    Vec2 velocity{};
    float lifetime = unlimited;  ///< In seconds.
    std::uint64_t user_data = 0;

    friend constexpr bool operator==(const ParticleDef&, const ParticleDef&) = default;
};

/// A tap. It pours across its width at the particles' velocity, so a velocity of zero turns it off.
struct Emitter {
    Vec2 position{};
    float width = 0;  ///< It is at least one particle wide.
    ParticleDef particle{};

    friend constexpr bool operator==(const Emitter&, const Emitter&) = default;
};

/// A handle to a set of particles of one size. The world owns and steps them, and has them in snapshots and in hash().
/// Materials mix within one set; two sets pass through each other.
///
/// Particles are numbered from 0, oldest first. The numbers and the spans are good until the next step or edit.
class Particles : public detail::Handle<ParticlesId> {
public:
    Particles() = default;
    explicit Particles(World& world, const ParticlesDef& def = {});
    [[nodiscard]] static std::vector<Particles> all_in(const World& world);

    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }
    [[nodiscard]] ParticlesDef def() const;  ///< With the spacing in use.
    void destroy() const;                    ///< Takes the whole set out of its world.

    // ---- Adding and removing ----

    /// Leaves out the places that solid colliders take. Returns how many it added.
    std::size_t fill(const Shape& shape, Pose pose = {}, const ParticleDef& def = {}) const;  // NOLINT(*-nodiscard)
    ParticleId add(Vec2 position, const ParticleDef& def = {}) const;                         // NOLINT(*-nodiscard)
    void remove(std::span<const std::size_t> numbers) const;

    EmitterId add_emitter(const Emitter& emitter) const;  // NOLINT(*-nodiscard)
    void set_emitter(EmitterId id, const Emitter& emitter) const;
    void remove_emitter(EmitterId id) const;
    /// Particles that enter a drain are removed. It must be a sensor.
    void set_drain(Collider sensor, bool drains = true) const;

    // ---- Reading ----

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::span<const Vec2> positions() const;
    [[nodiscard]] std::span<const Vec2> velocities() const;
    [[nodiscard]] std::span<const ParticleId> ids() const;
    [[nodiscard]] std::span<const std::uint64_t> user_data() const;
    [[nodiscard]] std::span<const Color> colors() const;
    [[nodiscard]] ParticleMaterial material(std::size_t number) const;
    /// Replaces the vector's contents by the positions between the last two steps, by World::alpha().
    void interpolated(std::vector<Vec2>& positions) const;
    [[nodiscard]] std::optional<std::size_t> find(ParticleId id) const;
    [[nodiscard]] bool awake() const;  ///< A set sleeps as a whole.

    [[nodiscard]] std::vector<std::size_t> query(const Shape& shape,
                                                 Pose pose = {}) const;  ///< Those with their centre in it.
    [[nodiscard]] std::size_t count_in(Collider sensor) const;
    /// The first one that the ray meets, as a disc as wide as the spacing.
    [[nodiscard]] std::optional<std::size_t> raycast(Vec2 from, Vec2 to) const;

    // ---- Changing ----

    void set_velocity(std::size_t number, Vec2 velocity) const;
    void set_color(std::size_t number, Color color) const;
    void set_user_data(std::size_t number, std::uint64_t data) const;
    /// To each of them. For a force, give it times the time that it acts. World::explode reaches particles too.
    void apply_impulse(std::span<const std::size_t> numbers, Vec2 impulse) const;
};

}  // namespace rigid::inline v1
