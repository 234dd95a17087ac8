#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/particles/systems.hpp>
#include <rigid/engine/world/handles.hpp>

#include <fmt/format.h>

namespace rigid::inline v1 {
namespace {

using detail::particles::System;
using detail::particles::Systems;

// So that any program that has this file can read particles from bytes and from scene files.
[[maybe_unused]] const bool particles_can_be_read = [] {
    detail::Extension::read = detail::particles::read_systems;
    detail::Extension::add = detail::particles::add_described;
    return true;
}();

System* find_system(const detail::State* state, ParticlesId id) {
    Systems* systems = state != nullptr ? Systems::of(*state) : nullptr;
    return systems != nullptr ? systems->find(id) : nullptr;
}

struct ParticlesCall : detail::CallOn<detail::State> {
    System& system;

    ParticlesCall(const Particles& handle, std::string_view call_name)
        : CallOn(detail::Access::key(handle), call_name), system(found(handle.id())) {}

    [[nodiscard]] detail::Index checked(std::size_t number) const {
        if (number >= system.size())
            complain(fmt::format("the number is {}; there are {} particles", number, system.size()));
        return static_cast<detail::Index>(number);
    }
    void require_room(std::size_t more) const {
        room_for("particles", system.size() + more, static_cast<std::size_t>(system.def.max_count));
    }
    /// Last of all checks, since it may add one.
    [[nodiscard]] detail::Index material_index(const ParticleMaterial& material) const {
        const detail::Index index = system.find_or_add(material);
        if (index == detail::no_index) room_for("materials", max_particle_materials + 1, max_particle_materials);
        return index;
    }
    [[nodiscard]] auto tap(EmitterId id) const {
        const auto at =
            std::find_if(system.taps.begin(), system.taps.end(), [&](const auto& each) { return each.id == id; });
        if (at == system.taps.end()) fail(ErrorCode::StaleHandle, "the emitter has been removed");
        return at;
    }
    [[nodiscard]] const detail::ColliderRecord& collider(Collider handle) const {
        const detail::Index index = owns("the sensor", handle) ? find_index(state, handle.id()) : detail::no_index;
        if (index == detail::no_index) fail(ErrorCode::StaleHandle, "the sensor is null or has been removed");
        return state.objects.colliders[index];
    }
    void check_pose(Pose pose) const {
        position("position", pose.position);
        finite("angle", pose.angle);
    }

private:
    [[nodiscard]] System& found(ParticlesId id) const {
        System* own = find_system(&state, id);
        if (own == nullptr) fail(ErrorCode::StaleHandle, "it has been removed from its world");
        return *own;
    }
};
using ParticlesEdit = detail::Changing<ParticlesCall>;

}  // namespace

Particles::Particles(World& world, const ParticlesDef& def) {
    const detail::WorldEdit call{world, "Particles"};
    check_particles(call, def, call.state.def.units_per_meter);
    *this = detail::Access::make<Particles>(call.state, Systems::add_system(call.state, def).id);
}

std::vector<Particles> Particles::all_in(const World& world) {
    const detail::WorldCall call{world, "Particles::all_in"};
    std::vector<Particles> all;
    if (const Systems* systems = Systems::of(call.state)) {
        for (const System& system : systems->all) all.push_back(detail::Access::make<Particles>(call.state, system.id));
    }
    return all;
}

bool Particles::valid() const noexcept { return find_system(detail::world_of<detail::State>(*this), id()) != nullptr; }

void Particles::destroy() const {
    const ParticlesEdit call{*this, "Particles::destroy"};
    for (const detail::particles::BodyLoad& load : call.system.loads) {
        if (const detail::Index body = find_index(call.state, load.body); body != detail::no_index)
            call.state.wake(body);
    }
    std::erase_if(Systems::of(call.state)->all, [&](const System& system) { return system.id == id(); });
}

std::size_t Particles::fill(const Shape& shape, Pose pose, const ParticleDef& def) const {
    const ParticlesEdit call{*this, "Particles::fill"};
    call.check_pose(pose);
    check_fields(call, def);
    const Vec2 extent = rigid::size(shape.bounds()) / call.system.spacing + Vec2{1, 1};
    call.room_for("places in the shape's bounds", static_cast<std::uint64_t>(minimum(extent.x * extent.y, 1e18f)),
                  std::size_t{4} * max_particles);
    const auto sites =
        sites_in(call.state, call.system, shape, pose, static_cast<std::size_t>(call.system.def.max_count));
    call.require_room(sites.size());
    add_sites(call.system, sites, def, call.material_index(def.material));
    return sites.size();
}

ParticleId Particles::add(Vec2 position, const ParticleDef& def) const {
    const ParticlesEdit call{*this, "Particles::add"};
    call.position("position", position);
    check_fields(call, def);
    call.require_room(1);
    call.system.push(position, def, call.material_index(def.material));
    return call.system.ids.back();
}

void Particles::remove(std::span<const std::size_t> numbers) const {
    const ParticlesEdit call{*this, "Particles::remove"};
    for (const std::size_t number : numbers) (void)call.checked(number);
    for (const std::size_t number : numbers) call.system.kill(call.checked(number));
    call.system.remove_dead(Systems::of(call.state)->workspace.spare);
}

EmitterId Particles::add_emitter(const Emitter& emitter) const {
    const ParticlesEdit call{*this, "Particles::add_emitter"};
    check_fields(call, emitter);
    (void)call.material_index(emitter.particle.material);
    call.system.taps.push_back({EmitterId{++call.system.last_id}, emitter});
    return call.system.taps.back().id;
}

void Particles::set_emitter(EmitterId id, const Emitter& emitter) const {
    const ParticlesEdit call{*this, "Particles::set_emitter"};
    check_fields(call, emitter);
    const auto tap = call.tap(id);
    (void)call.material_index(emitter.particle.material);
    tap->emitter = emitter;
}

void Particles::remove_emitter(EmitterId id) const {
    const ParticlesEdit call{*this, "Particles::remove_emitter"};
    call.system.taps.erase(call.tap(id));
}

void Particles::set_drain(Collider sensor, bool drains) const {
    const ParticlesEdit call{*this, "Particles::set_drain"};
    call.require(call.collider(sensor).def.sensor || !drains, "the collider is not a sensor");
    std::erase_if(call.system.drains,
                  [&](ColliderId id) { return id == sensor.id() || find_index(call.state, id) == detail::no_index; });
    if (drains) call.system.drains.push_back(sensor.id());
    call.system.quiet_time = 0;
}

ParticlesDef Particles::def() const { return ParticlesCall{*this, "Particles::def"}.system.def; }
std::size_t Particles::size() const { return ParticlesCall{*this, "Particles::size"}.system.size(); }
bool Particles::awake() const { return ParticlesCall{*this, "Particles::awake"}.system.is_awake(); }
std::span<const Vec2> Particles::positions() const {
    return ParticlesCall{*this, "Particles::positions"}.system.position;
}
std::span<const Vec2> Particles::velocities() const {
    return ParticlesCall{*this, "Particles::velocities"}.system.velocity;
}
std::span<const ParticleId> Particles::ids() const { return ParticlesCall{*this, "Particles::ids"}.system.ids; }
std::span<const std::uint64_t> Particles::user_data() const {
    return ParticlesCall{*this, "Particles::user_data"}.system.user_data;
}
std::span<const Color> Particles::colors() const { return ParticlesCall{*this, "Particles::colors"}.system.color; }

ParticleMaterial Particles::material(std::size_t number) const {
    const ParticlesCall call{*this, "Particles::material"};
    return call.system.materials[call.system.material[call.checked(number)]];
}

void Particles::interpolated(std::vector<Vec2>& positions) const {
    const ParticlesCall call{*this, "Particles::interpolated"};
    interpolate(call.system, call.state.clock.alpha, positions);
}

std::optional<std::size_t> Particles::find(ParticleId id) const {
    const auto& ids = ParticlesCall{*this, "Particles::find"}.system.ids;
    const auto at = std::lower_bound(ids.begin(), ids.end(), id);
    return at != ids.end() && *at == id ? std::optional{static_cast<std::size_t>(at - ids.begin())} : std::nullopt;
}

std::vector<std::size_t> Particles::query(const Shape& shape, Pose pose) const {
    const ParticlesCall call{*this, "Particles::query"};
    call.check_pose(pose);
    const detail::IeeeScope ieee;
    const Transform frame = to_transform(pose);
    const Aabb box = shape.bounds();
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < call.system.size(); ++i) {
        const Vec2 local = untransform_point(frame, call.system.position[i]);
        if (contains(box, local) && shape.contains(local)) found.push_back(i);
    }
    return found;
}

std::size_t Particles::count_in(Collider sensor) const {
    const ParticlesCall call{*this, "Particles::count_in"};
    (void)call.collider(sensor);
    const Aabb box = sensor.bounds();
    return static_cast<std::size_t>(
        std::count_if(call.system.position.begin(), call.system.position.end(),
                      [&](Vec2 position) { return contains(box, position) && sensor.contains(position); }));
}

std::optional<std::size_t> Particles::raycast(Vec2 from, Vec2 to) const {
    const ParticlesCall call{*this, "Particles::raycast"};
    call.position("from", from);
    call.position("to", to);
    const detail::IeeeScope ieee;
    const Vec2 along = normalized(to - from);
    const float radius = 0.5f * call.system.spacing;
    float nearest = distance(from, to);
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < call.system.size(); ++i) {
        const Vec2 offset = call.system.position[i] - from;
        const float aside = cross(along, offset);
        if (absolute(aside) > radius) continue;
        const float entry = dot(along, offset) - square_root((radius - aside) * (radius + aside));
        if (entry < 0 || entry >= nearest) continue;
        nearest = entry;
        first = i;
    }
    return first;
}

void Particles::set_velocity(std::size_t number, Vec2 velocity) const {
    const ParticlesEdit call{*this, "Particles::set_velocity"};
    call.finite("velocity", velocity);
    call.system.velocity[call.checked(number)] = velocity;
    call.system.quiet_time = 0;
}

void Particles::set_color(std::size_t number, Color color) const {
    const ParticlesEdit call{*this, "Particles::set_color"};
    call.system.color[call.checked(number)] = color;
}

void Particles::set_user_data(std::size_t number, std::uint64_t data) const {
    const ParticlesEdit call{*this, "Particles::set_user_data"};
    call.system.user_data[call.checked(number)] = data;
}

void Particles::apply_impulse(std::span<const std::size_t> numbers, Vec2 impulse) const {
    const ParticlesEdit call{*this, "Particles::apply_impulse"};
    call.finite("impulse", impulse);
    for (const std::size_t number : numbers) (void)call.checked(number);
    for (const std::size_t number : numbers) {
        Vec2& velocity = call.system.velocity[number];
        velocity = detail::character::within_magnitude(velocity + impulse / call.system.mass_of(call.checked(number)));
        call.system.quiet_time = 0;
    }
}

}  // namespace rigid::inline v1
