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
    for (Floats* impulse : {&impulses.point.x, &impulses.point.y, &impulses.angular.spring, &impulses.angular.motor,
                            &impulses.angular.limit}) {
        (*impulse)[at] *= factor;
    }
}

}  // namespace

Joints::Joints(Memory* memory) : tables(memory), places_(memory) {
    tables.reserve(parked + 1);
    for (Index table = 0; table <= parked; ++table) tables.push_back({memory});
}

JointLoad Joints::load(Index joint) const {
    if (!in_force(joint) || substep == 0) return {};
    const Place place = places_[joint];
    const JointImpulseBlock& impulses = tables[place.table].impulses.block_of(place.lane);
    const DriveImpulses& angular = impulses.angular;
    const Index at = place.lane % block_width;
    const float rate = place.table == parked ? 1 : 1 / substep;
    return {rate * Vec2{impulses.point.x[at], impulses.point.y[at]},
            rate * (angular.spring[at] + angular.motor[at] + angular.limit[at]), rate * angular.motor[at]};
}

void Joints::add(const Catalog& catalog, const Movers& movers, Index joint) {
    const BodyDef &a = catalog.bodies[catalog.joints[joint].body[0]].def,
                  &b = catalog.bodies[catalog.joints[joint].body[1]].def;
    if (!a.enabled || !b.enabled || (a.type != BodyType::Dynamic && b.type != BodyType::Dynamic)) return;
    grow_to(places_, joint + 1);
    tables[parked].impulses.push();
    places_[joint] = {parked, tables[parked].joints.push()};
    refresh(catalog, movers, joint);
}

void Joints::remove(Movers& movers, Index joint) {
    if (!in_force(joint)) return;
    const Place place = places_[joint];
    JointTable& table = tables[place.table];
    if (place.table != parked) {
        const JointBlock& block = block_of(place);
        const Index at = place.lane % block_width;
        release_color(movers, &Links::joint_colors, block.slot_a[at], block.slot_b[at], place.table);
        --awake_count_;
    }
    const Index last = table.size() - 1;
    places_[table.joints.block_of(last).joint[last % block_width]].lane = place.lane;
    table.joints.remove(place.lane);
    table.impulses.remove(place.lane);
    places_[joint] = {};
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
        (side == 0 ? block.slot_a : block.slot_b)[at] = slot;
        put(side == 0 ? block.anchor_a : block.anchor_b, at,
            slot == 0 ? transform_point(body.frame, record.anchor[side])
                      : record.anchor[side] - movers.form[slot].local_center);
        if (slot == 0) reference += static_cast<double>(side == 0 ? body.def.angle : -body.def.angle);
    }
    const Heading heading = Heading::of(reference);
    block.joint[at] = joint;
    block.reference_angle[at] = heading.angle;
    block.reference_turns[at] = heading.turns;
    put(block.angular, at, record.angular);
}

void Joints::wake(Movers& movers, Index joint) {
    if (!in_force(joint) || places_[joint].table != parked) return;
    const JointBlock& block = block_of(places_[joint]);
    const Index at = places_[joint].lane % block_width;
    transfer(movers, joint, take_color(movers, &Links::joint_colors, block.slot_a[at], block.slot_b[at]), substep);
    ++awake_count_;
}

void Joints::rest(Movers& movers, Index joint) {
    if (in_force(joint) && places_[joint].table != parked)
        transfer(movers, joint, parked, substep > 0 ? 1 / substep : 0);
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

void Joints::transfer(Movers& movers, Index joint, Index table, float impulse_scale) {
    const Place from = places_[joint];
    const Index lane = tables[table].joints.push_from(tables[from.table].joints, from.lane);
    tables[table].impulses.push_from(tables[from.table].impulses, from.lane);
    remove(movers, joint);
    places_[joint] = {table, lane};
    scale(tables[table].impulses.block_of(lane), lane % block_width, impulse_scale);
    scale(tables[table].joints.block_of(lane).average, lane % block_width, impulse_scale);
}

}  // namespace rigid::inline v1::detail
