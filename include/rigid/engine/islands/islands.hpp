// An island is a set of dynamic bodies that touch or are jointed. It sleeps and wakes as one. A kinematic body joins no
// island, but while it is awake so is every island that it touches.
//
// No island is stored. Waking follows the contacts and joints outward, and the awake islands are found afresh when
// some body has been quiet for long enough, so a contact that begins or ends costs nothing here.
#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/joints/joints.hpp>
#include <rigid/engine/model/body_arrays.hpp>

namespace rigid::inline v1::detail {

/// The bodies and what holds them together.
struct Graph {
    const ObjectStore& objects;
    BodyArrays& bodies;
    Contacts& contacts;
    Joints& joints;
};

struct Islands {
    Memory* memory;
    Array<BodyId> woke{memory}, fell_asleep{memory};  ///< Since they were last reported.

    // Scratch space.
    Array<Index> bodies{memory};
    Array<Index> slots{memory}, place{memory};
    Array<Index> parent{memory};
    Array<std::uint8_t> restless{memory};
};

/// Gives a body a slot, asleep.
Index add_body_slot(const Graph& graph, Index body);
/// It must have no pairs, and no joints in force.
void remove_body_slot(const Graph& graph, Index body);

/// Restarts the body's time to sleep, and wakes its island. Does nothing to a body without a slot.
void wake_island(Islands& islands, const Graph& graph, Index body);
/// Puts an awake body's island to sleep, unless something in it may not.
void rest_island(Islands& islands, const Graph& graph, Index body);
/// Puts to sleep each island whose bodies have all been quiet for long enough, and are in balance.
void rest_quiet_islands(Islands& islands, const Graph& graph, float meter);

}  // namespace rigid::inline v1::detail
