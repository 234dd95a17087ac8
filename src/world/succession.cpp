#include "world/succession.hpp"

#include <rigid/collision/collide.hpp>

#include "contacts/colliding.hpp"
#include "contacts/materials.hpp"
#include "contacts/pairing.hpp"
#include "contacts/storing.hpp"
#include "contacts/surfaces.hpp"
#include "world/edits.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

bool is_same_face(const Manifold& a, const Manifold& b) {
    return a.count > 0 && b.count > 0 && dot(a.normal, b.normal) > 0.9f;
}

}  // namespace

void Succession::retire(Index piece) {
    state_.contacts.for_each_pair_of_static(piece, [&](Index pair, Index) {
        note(state_.contacts.pairs[pair]);
        end_touch(state_, pair);  // The end is not reported if the two colliders still touch in the next step.
        state_.contacts.remove(state_.movers, pair);
    });
}

void Succession::note(const Pair& pair) {
    if (!pair.touching() && pair.dropping == 0) return;
    legacies_.push_back({pair.piece[1], state_.catalog.pieces[pair.piece[0]].collider, pair.dropping, pair.sensing});
    if (!pair.has_manifold()) return;

    Legacy& legacy = legacies_.back();
    const RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
    const DetailBlock& details = state_.contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    // Kept as for one second, as the body may wake before they are passed on.
    const float scale = pair.table == parked_table || state_.contacts.substep == 0 ? 1 : 1 / state_.contacts.substep;
    legacy.manifold = TouchReader{state_.catalog, state_.movers, state_.contacts}.manifold(pair);
    legacy.normal_impulse = {scale * rows.normal_impulse[0][at], scale * rows.normal_impulse[1][at]};
    legacy.normal_average = {scale * details.normal_average[0][at], scale * details.normal_average[1][at]};
    legacy.tangent_impulse = scale * rows.tangent_impulse[at];
    legacy.tangent_average = scale * details.tangent_average[at];
    legacy.rolling_impulse = scale * details.rolling_impulse[at];
    legacy.loaded_steps = details.loaded_steps[at];
}

void Succession::settle() {
    for (const Legacy& legacy : legacies_) {
        find_heirs(legacy);
        for (const Index pair : heirs_) revive(pair, legacy);
        if (legacy.manifold.count > 0) pass_on_impulses(legacy);
    }
    legacies_.clear();
}

void Succession::find_heirs(const Legacy& legacy) {
    heirs_.clear();
    state_.broadphase.query<true>(state_.broadphase.box(legacy.visitor), [&](Index piece) {
        if (state_.catalog.pieces[piece].collider == legacy.collider) heirs_.push_back(piece);
        return true;
    });
    std::sort(heirs_.begin(), heirs_.end());
    for (Index& heir : heirs_) heir = ensure_pair(state_.contacts, state_.catalog, state_.movers, heir, legacy.visitor);
    std::erase(heirs_, no_index);
}

// What the next step would do for a new pair, but that would wake its body.
void Succession::revive(Index index, const Legacy& legacy) {
    Contacts& contacts = state_.contacts;
    Pair& pair = contacts.pairs[index];
    if (pair.touching()) return;
    pair.dropping = maximum(pair.dropping, legacy.dropping);
    contacts.invalidate(state_.movers, index);

    const float margin = state_.tuning.contact_margin;
    const Surfaces surfaces{state_.catalog, state_.movers, state_.broadphase, margin, 0, neighbors_, placed_neighbors_};
    Manifold manifold = collide_alone(surfaces, state_.kernels->narrow, pair);
    if (manifold.count == 0) return;
    if (pair.sensor) {
        pair.sensing = legacy.sensing && least_separation(manifold) < 0;
        return;
    }
    manifold = surfaces.without_seams(pair, manifold);
    if (!is_same_face(manifold, legacy.manifold)) return;
    if (pair.one_way && least_separation(manifold) < least_separation(legacy.manifold) - margin) return;

    contacts.start_touching(state_.movers, index);
    mix_materials(contacts, state_.catalog, state_.tuning, index);
    store_manifold(contacts, pair, manifold,
                   store_watch(contacts, state_.movers, pair, 0, state_.movers.links[pair.slot[1]].reach));
}

std::array<Succession::Bearer, 2> Succession::bearers_about(Vec2 point, const Manifold& face) const {
    const TouchReader reader{state_.catalog, state_.movers, state_.contacts};
    std::array<Bearer, 2> sides{};
    for (const Index pair : heirs_) {
        if (!state_.contacts.pairs[pair].has_manifold()) continue;
        const Manifold manifold = reader.manifold(state_.contacts.pairs[pair]);
        if (!is_same_face(manifold, face)) continue;
        for (std::size_t p = 0; p < static_cast<std::size_t>(manifold.count); ++p) {
            const float along = cross(manifold.normal, manifold.points[p].point - point);
            Bearer& side = sides[along < 0 ? 0 : 1];
            if (absolute(along) < side.arm) side = {pair, p, absolute(along)};
        }
    }
    return sides;
}

// Each old point shares its impulse between the new ones on either side of it as on a lever, which keeps the torque.
void Succession::pass_on_impulses(const Legacy& legacy) {
    for (std::size_t old = 0; old < static_cast<std::size_t>(legacy.manifold.count); ++old) {
        const auto [left, right] = bearers_about(legacy.manifold.points[old].point, legacy.manifold);
        if (left.pair == no_index && right.pair == no_index)
            return state_.wake(state_.catalog.pieces[legacy.visitor].body);
        if (left.pair == no_index || right.pair == no_index) {
            load(left.pair != no_index ? left : right, legacy, old, 1);
            continue;
        }
        load(left, legacy, old, right.arm / (left.arm + right.arm));
        load(right, legacy, old, left.arm / (left.arm + right.arm));
    }
}

void Succession::load(const Bearer& bearer, const Legacy& legacy, std::size_t old, float share) {
    const Pair& pair = state_.contacts.pairs[bearer.pair];
    RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
    DetailBlock& details = state_.contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    const float of_point = pair.table == parked_table ? share : share * state_.contacts.substep;
    const float of_contact = of_point / static_cast<float>(legacy.manifold.count);
    rows.normal_impulse[bearer.point][at] += of_point * legacy.normal_impulse[old];
    details.normal_average[bearer.point][at] += of_point * legacy.normal_average[old];
    rows.tangent_impulse[at] += of_contact * legacy.tangent_impulse;
    details.tangent_average[at] += of_contact * legacy.tangent_average;
    details.rolling_impulse[at] += of_contact * legacy.rolling_impulse;
    details.loaded_steps[at] = maximum(details.loaded_steps[at], legacy.loaded_steps);
}

}  // namespace rigid::inline v1::detail
