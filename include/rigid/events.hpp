#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/connection.hpp>
#include <rigid/joint.hpp>
#include <rigid/view.hpp>

#include <cstdint>
#include <string>

namespace rigid::inline v1 {

/// One pair of colliders. User data are copies, so they outlive a removal. Where several faces touch, normal and point
/// are the strongest one's. Order, and which side is a, are deterministic.
struct Contact {
    Body a{}, b{};
    Collider collider_a{}, collider_b{};
    std::uint64_t user_data_a = 0, user_data_b = 0;  ///< The bodies'.
    std::uint64_t collider_data_a = 0, collider_data_b = 0;
    bool sensor = false;
    Vec2 normal{};  ///< From a to b.
    Vec2 point{};
    float depth = 0;           ///< Zero if there is a gap.
    float approach_speed = 0;  ///< At first touch; for a hit, at that hit.
    float impulse = 0;         ///< Normal impulse, summed over the step. Zero in an end.
    std::uint64_t step = 0;    ///< World::step_count() when it was reported.
    /// Its size, summed over the step and over the faces. Zero in an end.
    float friction_impulse = 0;

    [[nodiscard]] bool involves(Body body) const { return body == a || body == b; }
    [[nodiscard]] Body other(Body body) const;
    [[nodiscard]] Contact seen_from(Body body) const;  ///< The same contact with that body as a.

    friend bool operator==(const Contact&, const Contact&) = default;
};

/// The joint has already left the world.
struct JointBreak {
    Joint joint{};
    Body a{}, b{};
    Vec2 point{}, force{};
    float torque = 0;
    std::string name{};
    std::uint64_t user_data = 0;

    friend bool operator==(const JointBreak&, const JointBreak&) = default;
};

/// What the last step() or update() call did: all of its steps, or nothing if it ran none.
/// Touching means within contact_margin. Each begin gets exactly one end, also when a side is removed, disabled or
/// filtered out (reported with the next step); falling asleep ends nothing.
struct Events {
    View<Contact> contact_begin{}, contact_end{};
    View<Contact> hit{};  ///< Each impact faster than hit_threshold, also on a new face of a pair that already touches.
    View<JointBreak> joint_break{};
    View<Body> moved{};  ///< Once each; with those that were teleported before the call.
    View<Body> fell_asleep{}, woke{};
    /// Each went beyond max_coordinate, or its motion overflowed. It is now disabled and still, where it was before.
    View<Body> out_of_range{};
};

template <>
Contact View<Contact>::operator[](std::size_t index) const;
template <>
JointBreak View<JointBreak>::operator[](std::size_t index) const;
template <>
Body View<Body>::operator[](std::size_t index) const;

namespace detail {
/// A member of Events that is missing here does not compile.
template <class Visit>
void for_each_event_list(Events& events, const Visit& visit) {
    auto& [contact_begin, contact_end, hit, joint_break, moved, fell_asleep, woke, out_of_range] = events;
    visit(EventKind::ContactBegin, contact_begin);
    visit(EventKind::ContactEnd, contact_end);
    visit(EventKind::Hit, hit);
    visit(EventKind::JointBreak, joint_break);
    visit(EventKind::Moved, moved);
    visit(EventKind::FellAsleep, fell_asleep);
    visit(EventKind::Woke, woke);
    visit(EventKind::OutOfRange, out_of_range);
}
}  // namespace detail

/// What a pre-solve hook may change about one touching face, for one step.
struct PreSolve {
    Contact contact{};
    bool enabled = true;  ///< If not, the two pass through each other. They are still reported as touching.
    float friction = 0, restitution = 0;
    float surface_speed = 0;  ///< Of both sides together.
};

}  // namespace rigid::inline v1
