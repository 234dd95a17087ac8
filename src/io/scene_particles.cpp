#include "io/scene_particles.hpp"

#include <rigid/engine/api/room.hpp>

#include <algorithm>

namespace rigid::inline v1::io::detail {
namespace {

using rigid::detail::SavedParticles;

void check_set(const Call& call, const SavedParticles& set) {
    const auto size = std::ssize(set.particles);
    call.require(size <= set.def.max_count, "it has more particles than its max_count");
    call.require(set.materials.size() <= max_particle_materials, "it has more than 64 materials");
    for (const auto& particle : set.particles)
        call.require(particle.material < std::ssize(set.materials), "a particle's material is not in the list");
    for (const auto& spring : set.springs)
        call.require(maximum(spring.a, spring.b) < size && spring.a != spring.b, "a spring needs two of its particles");
}

}  // namespace

SavedParticles read_particles(Members& members, Value node, float units_per_meter) {
    if (!node) node.refuse("an object");
    if (!rigid::detail::can_add_particles()) node.fail(" needs rigid::particles, which this program does not use");
    SavedParticles set;
    if (!node.take(node.load().expanded_bytes, sizeof(SavedSet))) return set;
    members.read_fields(set.def);
    read_list(members["materials"], set.materials);
    read_list(members["emitters"], set.emitters);
    read_list(members["particles"], set.particles);
    read_list(members["springs"], set.springs);
    if (node.load().failed()) return set;

    if (set.materials.empty() && !set.particles.empty()) set.materials.emplace_back();
    for (const Emitter& emitter : set.emitters) {
        const ParticleMaterial& material = emitter.particle.material;
        if (std::find(set.materials.begin(), set.materials.end(), material) == set.materials.end())
            set.materials.push_back(material);
        if (set.materials.size() > max_particle_materials) break;
    }
    blame(node, problem_in([&](const Call& call) {
              check_particles(call, set.def, units_per_meter);
              check_set(call, set);
          }));
    return set;
}

}  // namespace rigid::inline v1::io::detail
