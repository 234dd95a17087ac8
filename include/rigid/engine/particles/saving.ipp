// Particles in snapshots, bytes and hash(). Players keep these bytes: a change needs a new format_version.
#include <rigid/engine/base/field_bytes.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/particles/systems.hpp>
#include <rigid/engine/snapshot/archives.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::particles {
namespace {

/// An archive that hashes.
struct Digester {
    static constexpr std::uint32_t version = format_version;
    Hasher hasher;

    template <class... Values>
    void operator()(const Values&... values) {
        hasher.add(values...);
    }
    template <class List, class Fields>
    void list(const List& items, const Fields& fields) {
        hasher.add(items.size());
        for (const auto& item : items) fields(*this, item);
    }
};

template <class Archive, class AnySystem>
void transfer_system(Archive& archive, AnySystem& system) {
    constexpr auto by_table = [](auto& to, auto& def) { transfer_fields(to, def); };
    archive(system.id, system.last_id, system.stiffness, system.load, system.last_load, system.quiet_time,
            system.bounds, system.surroundings);
    transfer_fields(archive, system.def);
    archive.list(system.materials, by_table);
    archive.list(system.bonds, [](auto& to, auto& bond) { to(bond.a, bond.b, bond.rest); });
    archive.list(system.taps, [](auto& to, auto& tap) {
        to(tap.id, tap.travel);
        transfer_fields(to, tap.emitter);
    });
    archive.list(system.drains, as_it_is);
    archive.list(system.loads,
                 [](auto& to, auto& load) { to(load.body, load.force, load.torque, load.recent, load.borne); });
    System::for_each_column(system, [&]<class Column>(Column& column) {
        if constexpr (std::is_same_v<typename Column::value_type, Color>) {
            archive.list(column, by_table);
        } else {
            archive.list(column, as_it_is);
        }
    });
}

void check_system(const Call& call, System& system) {
    check_fields(call, system.def);
    call.require(system.def.spacing && system.size() <= static_cast<Index>(system.def.max_count) &&
                     system.materials.size() <= max_particle_materials,
                 "its sizes are out of range");
    call.not_negative("stiffness", system.stiffness, unlimited);
    for (const float load : {system.load, system.last_load}) call.not_negative("load", load, 1e30f);
    call.not_negative("quiet_time", system.quiet_time);
    call.box("bounds", system.bounds);
    for (const ParticleMaterial& material : system.materials) check_fields(call, material);
    for (const Tap& tap : system.taps) {
        check_fields(call, tap.emitter);
        call.not_negative("an emitter's travel", tap.travel);
        call.require(std::find(system.materials.begin(), system.materials.end(), tap.emitter.particle.material) !=
                         system.materials.end(),
                     "an emitter has no material");
    }
    for (const Bond& bond : system.bonds) {
        call.require(maximum(bond.a, bond.b) < system.size(), "a spring has no particle");
        call.within("a spring's length", bond.rest, 0.f, max_coordinate);
    }
    for (const BodyLoad& load : system.loads) {
        for (const Vec2 part : {load.force, load.recent, load.borne, Vec2{load.torque, 0}})
            call.require(is_finite(part), "a load is not finite");
    }
    bool even = true;
    System::for_each_column(system, [&](const auto& column) { even = even && column.size() == system.size(); });
    call.require(even, "its lists differ in length");
    for (Index i = 0; even && i < system.size(); ++i) {
        call.position("a position", system.position[i]);
        call.position("a position", system.previous[i]);
        call.finite("a velocity", system.velocity[i]);
        call.not_negative("a lifetime", system.life[i], unlimited);
        call.not_negative("a relaxation", system.relaxation[i]);
        call.require(system.material[i] < system.materials.size() && (i == 0 || system.ids[i - 1] < system.ids[i]),
                     "a particle's material or id is wrong");
        system.least_life = minimum(system.least_life, system.life[i]);
    }
}

}  // namespace

void Systems::copy_to(std::unique_ptr<Extension>& copy, Memory* copy_memory) const {
    if (!copy) copy = std::make_unique<Systems>(copy_memory);
    auto& twin = static_cast<Systems&>(*copy);  // NOLINT(*-static-cast-downcast)
    twin.last_id = last_id;
    while (twin.all.size() > all.size()) twin.all.pop_back();
    while (twin.all.size() < all.size()) twin.all.push_back({twin.memory});
    for (std::size_t i = 0; i < all.size(); ++i) {
        twin.all[i] = all[i];  // Each array keeps its own memory.
        twin.all[i].memory = twin.memory;
    }
}

std::size_t Systems::size_in_bytes() const {
    std::size_t bytes = 0;
    for (const System& system : all) {
        System::for_each_column(system, [&](const auto& column) { bytes += std::span{column}.size_bytes(); });
        bytes += std::span{system.bonds}.size_bytes();
    }
    return bytes;
}

std::uint64_t Systems::digest() const {
    Digester digester;
    digester(last_id);
    digester.list(all, [](Digester& to, const System& system) { transfer_system(to, system); });
    return digester.hasher.value();
}

void Systems::write(Writer& writer) const {
    writer(last_id);
    writer.list(all, [](Writer& to, const System& system) { transfer_system(to, system); });
}

void read_systems(Reader& reader, State& state) {
    Systems& systems = Systems::made_for(state);
    reader(systems.last_id);
    for (std::size_t left = reader.in.count(64); left > 0 && reader.ok(); --left) {
        systems.all.push_back({state.memory});
        System& system = systems.all.back();
        transfer_system(reader, system);
        system.spacing = system.def.spacing.value_or(1);
        system.meter = state.def.units_per_meter;
        reader.check("a set of particles", [&](const Call& call) {
            check_system(call, system);
            call.require(system.id != ParticlesId{} && system.id <= ParticlesId{systems.last_id} &&
                             systems.find(system.id) == &system,
                         "its id is wrong");
        });
    }
}

}  // namespace rigid::inline v1::detail::particles
