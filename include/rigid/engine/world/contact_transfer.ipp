#include <rigid/collision/collide.hpp>
#include <rigid/engine/contacts/colliding.hpp>
#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/storing.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/world/contact_transfer.hpp>
#include <rigid/engine/world/edits.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

bool is_same_face(const Manifold& a, const Manifold& b) {
    return a.count > 0 && b.count > 0 && dot(a.normal, b.normal) > 0.9f;
}

}  // namespace

void ContactTransfer::retire(Index piece) {
    state_.contacts.for_each_pair_of_static(piece, [&](Index pair, Index) {
        note(state_.contacts.pairs[pair]);
        end_touch(state_, pair);  // The end is not reported if the two colliders still touch in the next step.
        state_.contacts.remove(state_.bodies, pair);
    });
}

void ContactTransfer::note(const Pair& pair) {
    if (!pair.touching() && pair.dropping == 0) return;
    old_contacts_.push_back(
        {pair.piece[1], state_.objects.pieces[pair.piece[0]].collider, pair.dropping, pair.sensing});
    if (!pair.has_manifold()) return;

    OldContact& old_contact = old_contacts_.back();
    const RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
    const DetailBlock& details = state_.contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    // Kept as for one second, as the body may wake before they are passed on.
    const float scale = pair.table == parked_table || state_.contacts.substep == 0 ? 1 : 1 / state_.contacts.substep;
    old_contact.manifold = TouchReader{state_.objects, state_.bodies, state_.contacts}.manifold(pair);
    old_contact.normal_impulse = {scale * rows.normal_impulse[0][at], scale * rows.normal_impulse[1][at]};
    old_contact.normal_average = {scale * details.normal_average[0][at], scale * details.normal_average[1][at]};
    old_contact.tangent_impulse = scale * rows.tangent_impulse[at];
    old_contact.tangent_average = scale * details.tangent_average[at];
    old_contact.rolling_impulse = scale * details.rolling_impulse[at];
}

void ContactTransfer::settle() {
    for (const OldContact& old_contact : old_contacts_) {
        find_new_pairs(old_contact);
        for (const Index pair : new_pairs_) revive(pair, old_contact);
        if (old_contact.manifold.count > 0) pass_on_impulses(old_contact);
    }
    old_contacts_.clear();
}

void ContactTransfer::find_new_pairs(const OldContact& old_contact) {
    new_pairs_.clear();
    state_.broadphase.query<true>(state_.broadphase.box(old_contact.visitor), [&](Index piece) {
        if (state_.objects.pieces[piece].collider == old_contact.collider) new_pairs_.push_back(piece);
        return true;
    });
    std::sort(new_pairs_.begin(), new_pairs_.end());
    for (Index& new_pair : new_pairs_)
        new_pair = ensure_pair(state_.contacts, state_.objects, state_.bodies, new_pair, old_contact.visitor);
    std::erase(new_pairs_, no_index);
}

// What the next step would do for a new pair, but that would wake its body.
void ContactTransfer::revive(Index index, const OldContact& old_contact) {
    Contacts& contacts = state_.contacts;
    Pair& pair = contacts.pairs[index];
    if (pair.touching()) return;
    pair.dropping = maximum(pair.dropping, old_contact.dropping);
    contacts.invalidate(state_.bodies, index);

    const float margin = state_.tuning.contact_margin;
    const Surfaces surfaces{state_.objects, state_.bodies, state_.broadphase, margin, 0, neighbors_, placed_neighbors_};
    Manifold manifold = collide_alone(surfaces, state_.narrowphase.kernels, pair);
    if (manifold.count == 0) return;
    if (pair.sensor) {
        pair.sensing = old_contact.sensing && (pair.unsolved || least_separation(manifold) < 0);
        return;
    }
    manifold = surfaces.without_seams(pair, manifold);
    if (!is_same_face(manifold, old_contact.manifold)) return;
    if (pair.one_way && least_separation(manifold) < least_separation(old_contact.manifold) - margin) return;

    contacts.start_touching(state_.bodies, index);
    mix_materials(contacts, state_.objects, state_.tuning, index);
    store_manifold(contacts, pair, manifold,
                   store_recycling(contacts, state_.bodies, pair, 0, state_.bodies.links[pair.slot[1]].reach));
}

std::array<ContactTransfer::NewPoint, 2> ContactTransfer::new_points_about(Vec2 point, const Manifold& face) const {
    const TouchReader reader{state_.objects, state_.bodies, state_.contacts};
    std::array<NewPoint, 2> sides{};
    for (const Index pair : new_pairs_) {
        if (!state_.contacts.pairs[pair].has_manifold()) continue;
        const Manifold manifold = reader.manifold(state_.contacts.pairs[pair]);
        if (!is_same_face(manifold, face)) continue;
        for (std::size_t p = 0; p < static_cast<std::size_t>(manifold.count); ++p) {
            const float along = cross(manifold.normal, manifold.points[p].point - point);
            NewPoint& side = sides[along < 0 ? 0 : 1];
            if (absolute(along) < side.arm) side = {pair, p, absolute(along)};
        }
    }
    return sides;
}

// Each old point shares its impulse between the new ones on either side of it as on a lever, which keeps the torque.
void ContactTransfer::pass_on_impulses(const OldContact& old_contact) {
    for (std::size_t old = 0; old < static_cast<std::size_t>(old_contact.manifold.count); ++old) {
        const auto [left, right] = new_points_about(old_contact.manifold.points[old].point, old_contact.manifold);
        if (left.pair == no_index && right.pair == no_index)
            return state_.wake(state_.objects.pieces[old_contact.visitor].body);
        if (left.pair == no_index || right.pair == no_index) {
            load(left.pair != no_index ? left : right, old_contact, old, 1);
            continue;
        }
        load(left, old_contact, old, right.arm / (left.arm + right.arm));
        load(right, old_contact, old, left.arm / (left.arm + right.arm));
    }
}

void ContactTransfer::load(const NewPoint& new_point, const OldContact& old_contact, std::size_t old, float share) {
    const Pair& pair = state_.contacts.pairs[new_point.pair];
    RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
    DetailBlock& details = state_.contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    const float of_point = pair.table == parked_table ? share : share * state_.contacts.substep;
    const float of_contact = of_point / static_cast<float>(old_contact.manifold.count);
    rows.normal_impulse[new_point.point][at] += of_point * old_contact.normal_impulse[old];
    details.normal_average[new_point.point][at] += of_point * old_contact.normal_average[old];
    rows.tangent_impulse[at] += of_contact * old_contact.tangent_impulse;
    details.tangent_average[at] += of_contact * old_contact.tangent_average;
    details.rolling_impulse[at] += of_contact * old_contact.rolling_impulse;
}

}  // namespace rigid::inline v1::detail
