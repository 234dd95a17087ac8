#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

IslandBody load_body(const Scene& scene, Index slot) {
    IslandBody body{.slot = slot, .velocity = widened(scene.start_velocity[slot])};
    if (scene.head_start != nullptr) {
        body.moved = widened(scene.head_start[slot]);
        if (body.moved[2] != 0) body.turn = chord_of(body.moved[2]) + Vector{1, 0};
    }
    return body;
}

/// A body that cannot be pushed gets an entry for each constraint on it, but the ground has just one.
Index body_at(Island& island, const Scene& scene, const Members& members, Index slot, Index other) {
    if (scene.bodies.links[slot].dynamic && !scene.bodies.dominates(slot, other)) return members.index_of[slot];
    if (!scene.bodies.is_awake(slot)) return count(members.slots);
    island.bodies.push_back(load_body(scene, slot));
    return count(island.bodies) - 1;
}

void load_contact(Island& island, const Scene& scene, const Members& members, const Pair& pair) {
    ContactTable& table = scene.contacts.tables[pair.table];
    RowBlock& rows = table.rows.block_of(pair.lane);
    DetailBlock& details = table.details.block_of(pair.lane);
    const Index lane = pair.lane % block_width;
    const auto [a, b] = pair.slot;
    island.contacts.push_back({.rows = &rows,
                               .details = &details,
                               .lane = lane,
                               .a = body_at(island, scene, members, a, b),
                               .b = body_at(island, scene, members, b, a),
                               .normal = {wide(rows.normal_impulse[0][lane]), wide(rows.normal_impulse[1][lane])},
                               .tangent = wide(rows.tangent_impulse[lane]),
                               .rolling = wide(details.rolling_impulse[lane])});
}

void load_joint(Island& island, const Scene& scene, const Members& members, Joints::Place place) {
    JointTable& table = scene.joints.tables[place.table];
    JointBlock& settings = table.joints.block_of(place.lane);
    JointImpulseBlock& lanes = table.impulses.block_of(place.lane);
    IslandJoint joint{&settings, &lanes, place.lane % block_width, Joints::joint_type_of(place.table)};
    const Index slot_a = settings.slot_a[joint.lane], slot_b = settings.slot_b[joint.lane];
    joint.a = body_at(island, scene, members, slot_a, slot_b);
    joint.b = body_at(island, scene, members, slot_b, slot_a);

    const auto arm = [&](const Vectors& anchor, Index slot) {
        const Rot turn = scene.bodies.frame[slot].rotation;
        return joint(anchor).times({wide(turn.cos), wide(turn.sin)});
    };
    const Center &a = scene.bodies.center[slot_a], &b = scene.bodies.center[slot_b];
    joint.start_arm_a = arm(settings.anchor_a, slot_a);
    joint.start_arm_b = arm(settings.anchor_b, slot_b);
    joint.offset = Vector::of(b.position) - Vector::of(a.position);
    joint.start_angle =
        (wide(b.heading.angle) - wide(a.heading.angle) - joint(settings.reference_angle)) +
        (wide(b.heading.turns) - wide(a.heading.turns) - joint(settings.reference_turns)) * wide(2 * pi);

    const auto along = [&](const AxisImpulses& axis) {
        return AxisImpulse{joint(axis.spring), joint(axis.motor), joint(axis.limit)};
    };
    joint.point = {joint(lanes.point.x), joint(lanes.point.y)};
    joint.angular = along(lanes.angular);
    joint.linear = along(lanes.linear);
    joint.lag = joint(settings.reel.lag) - joint(settings.reel.speed) * wide(scene.h) * scene.tuning.substeps;
    island.joints.push_back(joint);
}

// The slow averages are set too, or the next warm start would leak toward what iteration had found.
void store_contact(const IslandContact& contact) {
    RowBlock& rows = *contact.rows;
    DetailBlock& details = *contact.details;
    const Index lane = contact.lane;
    for (std::size_t p = 0; p < 2; ++p)
        rows.normal_impulse[p][lane] = details.normal_average[p][lane] = narrow(contact.normal[p]);
    rows.tangent_impulse[lane] = details.tangent_average[lane] = narrow(contact.tangent);
    details.rolling_impulse[lane] = narrow(contact.rolling);
    rows.total_impulse[lane] = narrow(contact.total);
    rows.total_friction[lane] = narrow(contact.total_friction);
}

void store_joint(const IslandJoint& joint) {
    const Index lane = joint.lane;
    const auto put_axis = [&](AxisImpulses& lanes, const AxisImpulse& axis) {
        lanes.spring[lane] = narrow(axis.spring);
        lanes.motor[lane] = narrow(axis.motor);
        lanes.limit[lane] = narrow(axis.limit);
    };
    for (JointImpulseBlock* lanes : {joint.lanes, &joint.settings->average}) {
        lanes->point.x[lane] = narrow(joint.point[0]);
        lanes->point.y[lane] = narrow(joint.point[1]);
        put_axis(lanes->angular, joint.angular);
        put_axis(lanes->linear, joint.linear);
    }
    joint.settings->force.x[lane] = narrow(joint.total[0]);
    joint.settings->force.y[lane] = narrow(joint.total[1]);
    joint.settings->torque[lane] = narrow(joint.total[2]);
    if (layout_of(joint.type) == Layout::Line) joint.settings->load[lane] = narrow(joint.load);
}

}  // namespace

void Island::copy(const Scene& scene, const Members& members) {
    bodies.clear();
    contacts.clear();
    joints.clear();
    reach = wide(0.1f * scene.meter);
    for (const Index slot : members.slots) {
        bodies.push_back(load_body(scene, slot));
        reach = maximum(reach, wide(scene.bodies.links[slot].reach));
    }
    bodies.emplace_back();
    for (const Index pair : members.pairs) load_contact(*this, scene, members, scene.contacts.pairs[pair]);
    for (const Index joint : members.joints) load_joint(*this, scene, members, scene.joints.place(joint));
    problem.matrix.begin(count(members.slots));
    for (Array<Triple>* array : {&problem.mass, &problem.inverse_mass, &problem.free, &problem.velocity}) {
        array->clear();
        array->resize(bodies.size());
    }
}

bool Island::order(const Scene& scene, Work most_work) {
    BodyMatrix& matrix = problem.matrix;
    for (const IslandContact& contact : contacts) matrix.connect(contact.a, contact.b);
    for (const IslandJoint& joint : joints) matrix.connect(joint.a, joint.b);
    const bool ordered = matrix.order(most_work / static_cast<Work>(2 * scene.tuning.substeps));
    budget = most_work;
    // A structure whose step is given up half-way flies apart, so it may overdraw.
    problem.most_work = joints.empty() ? most_work : 2 * most_work;
    problem.work = matrix.factor_work() + 4 * (bodies.size() + contacts.size() + joints.size());
    if (!ordered) return false;
    for (IslandContact& contact : contacts) contact.block = matrix.block_of(contact.a, contact.b);
    for (IslandJoint& joint : joints) joint.block = matrix.block_of(joint.a, joint.b);
    return true;
}

void Island::load_masses(const Scene& scene, bool evened) {
    constexpr double locked = 1e80;  // A mass that no impulse moves.
    problem.total_mass = 0;
    problem.factored.clear();
    for (Index i = 0; i < dynamic_count(); ++i) {
        const InverseMass& inverse = scene.bodies.mass[bodies[i].slot];
        const double root = wide(inverse.weight), scale = evened ? root : 1;
        problem.inverse_mass[i] = {scale * wide(inverse.linear.x), scale * wide(inverse.linear.y),
                                   scale * wide(inverse.angular)};
        for (std::size_t k = 0; k < 3; ++k)
            problem.mass[i][k] = problem.inverse_mass[i][k] > 0 ? 1 / problem.inverse_mass[i][k] : locked;
        problem.total_mass += evened ? root : root * root;
    }
}

void Island::store(const Scene& scene) const {
    for (const IslandBody& body : std::span{bodies}.first(dynamic_count())) {
        scene.bodies.velocity[body.slot] = narrowed(body.velocity);
        scene.displacement[body.slot] = narrowed(body.moved);
        scene.uncorrected[body.slot] = narrowed(body.uncorrected);
        scene.bodies.forget_drift(body.slot);
    }
    for (const IslandContact& contact : contacts) store_contact(contact);
    for (const IslandJoint& joint : joints) store_joint(joint);
}

}  // namespace rigid::inline v1::detail::exact
