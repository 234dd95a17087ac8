// An edit to one tile may cut the merged pieces about it in another way. What lies on them must not notice: it stays
// asleep, keeps its impulses, and reports no events. So the new pieces inherit the contacts of the old.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

class ContactTransfer {
public:
    explicit ContactTransfer(State& state) : state_(state) {}

    /// Drops the pairs of a static piece that is about to go, and notes them. It wakes nothing.
    void retire(Index piece);
    /// Once all new pieces are in the broadphase. It wakes the bodies whose contacts find no new pair.
    void settle();

private:
    struct OldContact {
        Index visitor = no_index;  ///< The moving body's piece.
        Index collider = no_index;
        std::uint8_t dropping = 0;
        bool sensing = false;
        Manifold manifold{};
        std::array<float, 2> normal_impulse{}, normal_average{};
        float tangent_impulse = 0, tangent_average = 0, rolling_impulse = 0;
    };

    /// A point of a new contact, and how far it is from an old one.
    struct NewPoint {
        Index pair = no_index;
        std::size_t point = 0;
        float arm = unlimited;
    };

    void note(const Pair& pair);
    void find_new_pairs(const OldContact& old_contact);
    void revive(Index index, const OldContact& old_contact);
    /// The nearest on either side of a point, along its face.
    [[nodiscard]] std::array<NewPoint, 2> new_points_about(Vec2 point, const Manifold& face) const;
    void pass_on_impulses(const OldContact& old_contact);
    void load(const NewPoint& new_point, const OldContact& old_contact, std::size_t old, float share);

    State& state_;
    Array<OldContact> old_contacts_{state_.memory};
    Array<Index> new_pairs_{state_.memory}, neighbors_{state_.memory};
    Array<Placed> placed_neighbors_{state_.memory};
};

}  // namespace rigid::inline v1::detail
