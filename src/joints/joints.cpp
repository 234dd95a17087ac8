#include "joints/joints.hpp"

namespace rigid::inline v1::detail {
namespace {

void put(Vectors& lanes, Index at, Vec2 value) {
    lanes.x[at] = value.x;
    lanes.y[at] = value.y;
}

void put(DriveSettings& lanes, Index at, const Drive& drive) {
    lanes.lower[at] = clamp(drive.limits.lower, -far_limit, far_limit);
    lanes.upper[at] = clamp(drive.limits.upper, -far_limit, far_limit);
    lanes.hz[at] = drive.spring.hz;
    lanes.damping_ratio[at] = drive.spring.damping_ratio;
    lanes.target[at] = drive.target;
    lanes.speed[at] = drive.motor.speed;
    lanes.max_force[at] = drive.motor.max_force;
}

void scale(JointImpulseBlock& impulses, Index at, float factor) {
    impulses.point.x[at] *= factor;
    impulses.point.y[at] *= factor;
    for (DriveImpulses* drive : {&impulses.angular, &impulses.linear}) {
        for (Floats* impulse : {&drive->spring, &drive->motor, &drive->limit}) (*impulse)[at] *= factor;
    }
}

constexpr Drive locked_at(float position) { return {.limits = {position, position}, .target = position}; }

}  // namespace

Family family_of(JointKind kind) {
    switch (kind) {
        case JointKind::Revolute:
        case JointKind::Weld: return Family::Hinge;
        case JointKind::Prismatic:
        case JointKind::Wheel: return Family::Slider;
        case JointKind::Distance: return Family::Distance;
        case JointKind::Pulley: return Family::Pulley;
        case JointKind::Gear: return Family::Gear;
        case JointKind::Mouse:
        case JointKind::Motor: break;
    }
    return Family::Servo;
}

Drive angular_drive(const JointRecord& joint) {
    const bool rigid =
        joint.kind == JointKind::Prismatic || (joint.kind == JointKind::Weld && joint.angular.spring.hz == 0);
    return rigid ? locked_at(0) : joint.angular;
}

Drive linear_drive(const JointRecord& joint) {
    Drive drive = joint.linear;
    const bool bare = drive.limits == Range{} && drive.spring.hz == 0 && drive.motor.max_force == 0;
    if (joint.kind == JointKind::Gear || (joint.kind == JointKind::Distance && bare)) return locked_at(drive.target);
    if (joint.kind == JointKind::Pulley) drive.limits.upper = drive.target;
    if (joint.kind == JointKind::Mouse && drive.spring.hz == 0) drive.motor = {};
    if (joint.kind == JointKind::Motor) drive.motor.speed = length(joint.axis);  // Only to tell that it runs.
    return drive;
}

Joints::Joints(Memory* memory) : tables(memory), places_(memory) {}

JointLoad Joints::load(Index joint) const {
    if (!in_force(joint) || substep == 0) return {};
    const Place place = places_[joint];
    const JointBlock& block = tables[place.table].joints.block_of(place.lane);
    const JointImpulseBlock& impulses = tables[place.table].impulses.block_of(place.lane);
    const Index at = place.lane % block_width;
    const float rate = place.table == parked ? 1 : 1 / substep;
    return {{block.force.x[at], block.force.y[at]},
            block.torque[at],
            rate * impulses.linear.motor[at],
            rate * impulses.angular.motor[at]};
}

bool Joints::applies(const Catalog& catalog, Index joint) {
    const JointRecord& record = catalog.joints[joint];
    const BodyDef &a = catalog.bodies[record.body[0]].def, &b = catalog.bodies[record.body[1]].def;
    return record.def.enabled && a.enabled && b.enabled && (a.type == BodyType::Dynamic || b.type == BodyType::Dynamic);
}

void Joints::add(const Catalog& catalog, const Movers& movers, Index joint) {
    if (!applies(catalog, joint)) return;
    make_tables();
    grow_to(places_, joint + 1);
    tables[parked].impulses.push();
    places_[joint] = {parked, tables[parked].joints.push()};
    changed = true;
    refresh(catalog, movers, joint);
}

bool Joints::try_add(const Catalog& catalog, Movers& movers, Index joint, Index table) {
    if (in_force(joint) || table > parked) return false;
    add(catalog, movers, joint);
    if (!in_force(joint)) return false;
    const auto [a, b] = catalog.joints[joint].body;
    const Index slot_a = movers.slot_of[a], slot_b = movers.slot_of[b];
    const auto pulls = [&](Index slot) { return movers.links[slot].dynamic && movers.is_awake(slot); };
    if (table == parked) return !pulls(slot_a) && !pulls(slot_b);
    if (family_of(table) != detail::family_of(catalog.joints[joint].kind) ||
        !try_take_color(movers, &Links::joint_colors, slot_a, slot_b, color_of(table)))
        return false;
    move_to(movers, joint, table, 1);
    return true;
}

void Joints::remove(Movers& movers, Index joint) {
    if (!in_force(joint)) return;
    leave(movers, joint);
    places_[joint] = {};
    changed = true;
}

void Joints::refresh(const Catalog& catalog, const Movers& movers, Index joint) {
    if (!in_force(joint)) return;
    const JointRecord& record = catalog.joints[joint];
    JointBlock& block = block_of(places_[joint]);
    const Index at = places_[joint].lane % block_width;

    // Slot 0 is not turned and lies at the origin, so a static body's pose goes into the joint.
    double reference = record.reference_angle;
    for (std::size_t side = 0; side < 2; ++side) {
        const BodyRecord& body = catalog.bodies[record.body[side]];
        const Index slot = movers.slot_of[record.body[side]];
        const Vec2 anchor = side == 0 ? record.anchor[0] + record.offset : record.anchor[1];
        (side == 0 ? block.slot_a : block.slot_b)[at] = slot;
        put(side == 0 ? block.anchor_a : block.anchor_b, at,
            slot == 0 ? transform_point(body.frame, anchor) : anchor - movers.form[slot].local_center);
        if (slot == 0) reference += static_cast<double>(side == 0 ? body.def.angle : -body.def.angle);
    }
    const Heading heading = Heading::of(reference);
    block.joint[at] = joint;
    block.reference_angle[at] = heading.angle;
    block.reference_turns[at] = heading.turns;
    block.break_force[at] = record.def.break_force;
    block.break_torque[at] = record.def.break_torque;
    put(block.angular, at, angular_drive(record));
    put(block.linear, at, linear_drive(record));
    put(block.axis, at,
        block.slot_a[at] == 0 ? rotate(catalog.bodies[record.body[0]].frame.rotation, record.axis) : record.axis);
    put(block.pulley_a, at, record.pulley[0]);
    put(block.pulley_b, at, record.pulley[1]);
    block.ratio[at] = record.ratio;
}

void Joints::wake(const Catalog& catalog, Movers& movers, Index joint) {
    if (!in_force(joint) || places_[joint].table != parked) return;
    const JointBlock& block = block_of(places_[joint]);
    const Index at = places_[joint].lane % block_width;
    const Index color = take_color(movers, &Links::joint_colors, block.slot_a[at], block.slot_b[at]);
    const Index table = color * family_count + static_cast<Index>(detail::family_of(catalog.joints[joint].kind));
    move_to(movers, joint, table, substep);
}

void Joints::rest(Movers& movers, Index joint) {
    if (in_force(joint) && places_[joint].table != parked)
        move_to(movers, joint, parked, substep > 0 ? 1 / substep : 0);
}

void Joints::renumber(const Catalog& catalog, const Movers& movers, Index slot) {
    const Index body = movers.links[slot].body;
    catalog.for_each_joint(body, [&](Index joint) {
        if (!in_force(joint)) return;
        JointBlock& block = block_of(places_[joint]);
        (catalog.joints[joint].side_of(body) == 0 ? block.slot_a : block.slot_b)[places_[joint].lane % block_width] =
            slot;
    });
}

void Joints::make_tables() {
    tables.reserve(parked + 1);
    while (tables.size() <= parked) tables.push_back({tables.get_allocator().resource()});
}

void Joints::leave(Movers& movers, Index joint) {
    const Place place = places_[joint];
    JointTable& table = tables[place.table];
    if (place.table != parked) {
        const JointBlock& block = block_of(place);
        const Index at = place.lane % block_width;
        release_color(movers, &Links::joint_colors, block.slot_a[at], block.slot_b[at], color_of(place.table));
        if (table.size() == 1) used_[place.table / 64] &= ~(std::uint64_t{1} << place.table % 64);
    }
    const Index last = table.size() - 1;
    places_[table.joints.block_of(last).joint[last % block_width]].lane = place.lane;
    table.joints.remove(place.lane);
    table.impulses.remove(place.lane);
}

void Joints::move_to(Movers& movers, Index joint, Index table, float impulse_scale) {
    const Place from = places_[joint];
    const Index lane = tables[table].joints.push_from(tables[from.table].joints, from.lane);
    tables[table].impulses.push_from(tables[from.table].impulses, from.lane);
    leave(movers, joint);
    places_[joint] = {table, lane};
    if (table != parked) used_[table / 64] |= std::uint64_t{1} << table % 64;
    scale(tables[table].impulses.block_of(lane), lane % block_width, impulse_scale);
    scale(tables[table].joints.block_of(lane).average, lane % block_width, impulse_scale);
}

}  // namespace rigid::inline v1::detail
