// Particles come and go.
#include <rigid/collision/distance.hpp>
#include <rigid/engine/particles/system.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::particles {
namespace {

int whole_spacings(float length, float spacing) { return static_cast<int>(clamp(length / spacing + 0.5f, 1.f, 1e9f)); }

bool is_taken(const State& state, const System& system, Vec2 place) {
    const float clearance = 0.25f * system.spacing;
    bool taken = false;
    state.broadphase.query(expanded({place, place}, clearance), [&](Index index) {
        const PieceRecord& piece = state.objects.pieces[index];
        taken = !piece.sensor && can_meet(system.def.filter, state.objects.material(index).filter) &&
                separation(piece.piece(), state.frame(piece.body), place).distance < clearance;
        return !taken;
    });
    return taken;
}

}  // namespace

Index System::find_or_add(const ParticleMaterial& wanted) {
    const auto known = static_cast<Index>(std::find(materials.begin(), materials.end(), wanted) - materials.begin());
    if (known == max_particle_materials) return no_index;
    if (known == materials.size()) materials.push_back(wanted);
    return known;
}

void System::push(Vec2 place, const ParticleDef& particle, Index material_index) {
    for_each_column(*this, [](auto& column) { reserve_more(column, 1); });
    // A perfect lattice would balance on itself, and two particles in one place would never part.
    Hasher noise;
    ++last_id;
    noise.add(last_id, last_id);
    const auto offset = [&](unsigned shift) { return static_cast<float>(noise.value() >> shift & 0xffU) / 255 - 0.5f; };
    position.push_back(
        clamp(place + 0.01f * spacing * Vec2{offset(8), offset(24)}, supported_range.min, supported_range.max));
    previous.push_back(position.back());
    velocity.push_back(particle.velocity);
    ids.push_back(ParticleId{last_id});
    user_data.push_back(particle.user_data);
    color.push_back(particle.material.color);
    life.push_back(particle.lifetime);
    relaxation.push_back(new_relaxation);
    material.push_back(static_cast<std::uint8_t>(material_index));
    least_life = minimum(least_life, particle.lifetime);
    quiet_time = 0;
}

void System::remove_dead(Array<Index>& renumbered) {
    if (least_life > 0) return;
    renumbered.resize(size());
    Index kept = 0;
    least_life = unlimited;
    for (Index i = 0; i < size(); ++i) {
        renumbered[i] = life[i] > 0 ? kept++ : no_index;
        if (life[i] > 0) least_life = minimum(least_life, life[i]);
    }
    for_each_column(*this, [&](auto& column) {
        for (Index i = 0; i < renumbered.size(); ++i) {
            if (renumbered[i] != no_index) column[renumbered[i]] = column[i];
        }
        column.resize(kept);
    });
    for (Bond& bond : bonds) bond = {renumbered[bond.a], renumbered[bond.b], bond.rest};
    std::erase_if(bonds, [](const Bond& bond) { return bond.a == no_index || bond.b == no_index; });
    quiet_time = 0;
}

void System::age_and_emit(float dt) {
    if (least_life < unlimited) {
        least_life -= dt;
        for (float& left : life) left -= dt;
    }
    const float pitch = 1.02f * spacing;  // Any closer, and a square lattice has pressure, which makes a jet spray.
    for (Tap& tap : taps) {
        const ParticleDef& particle = tap.emitter.particle;
        const Vec2 onward = normalized(particle.velocity);
        const int across = whole_spacings(tap.emitter.width, spacing);
        tap.travel = minimum(tap.travel + dt * length(particle.velocity), 64 * pitch);
        while (tap.travel >= pitch) {
            tap.travel -= pitch;
            if (static_cast<int>(size()) > def.max_count - across) continue;
            for (int i = 0; i < across; ++i) {
                const float side = pitch * (static_cast<float>(i) - 0.5f * static_cast<float>(across - 1));
                push(tap.emitter.position + tap.travel * onward + side * perp(onward), particle,
                     find_or_add(particle.material));
            }
        }
    }
}

std::vector<Site> sites_in(const State& state, const System& system, const Shape& shape, Pose pose, std::size_t most) {
    const Aabb box = shape.bounds();
    const float spacing = system.spacing;
    const int columns = whole_spacings(size(box).x, spacing), rows = whole_spacings(size(box).y, spacing);
    const Vec2 first =
        center(box) - 0.5f * spacing * Vec2{static_cast<float>(columns - 1), static_cast<float>(rows - 1)};
    const Transform frame = to_transform(pose);
    std::vector<Site> sites;
    for (int row = 0; row < rows && sites.size() <= most; ++row) {
        for (int column = 0; column < columns && sites.size() <= most; ++column) {
            const Vec2 local = first + spacing * Vec2{static_cast<float>(column), static_cast<float>(row)};
            const Vec2 place = transform_point(frame, local);
            if (shape.contains(local) && !is_taken(state, system, place)) sites.push_back({place, column, row});
        }
    }
    return sites;
}

void add_sites(System& system, std::span<const Site> sites, const ParticleDef& def, Index material_index) {
    const Index first = system.size();
    System::for_each_column(system, [&](auto& column) { reserve_more(column, sites.size()); });
    for (const Site& site : sites) system.push(site.place, def, material_index);
    if (def.material.stiffness_hz == 0) return;

    const auto before = [](const Site& a, const Site& b) {
        return std::pair{a.row, a.column} < std::pair{b.row, b.column};
    };
    for (Index i = 0; i < sites.size(); ++i) {
        for (const auto& [right, up] : {std::pair{1, 0}, std::pair{-1, 1}, std::pair{0, 1}, std::pair{1, 1}}) {
            const auto [found, end] = std::equal_range(sites.begin(), sites.end(),
                                                       Site{{}, sites[i].column + right, sites[i].row + up}, before);
            if (found != end)
                system.bonds.push_back({first + i, first + static_cast<Index>(found - sites.begin()),
                                        distance(sites[i].place, found->place)});
        }
    }
}

}  // namespace rigid::inline v1::detail::particles
