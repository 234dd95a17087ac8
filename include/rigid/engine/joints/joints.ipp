#include <rigid/engine/joints/joints.hpp>
#include <rigid/math/rng.hpp>

namespace rigid::inline v1::detail {
namespace {

void put(Vectors& lanes, Index at, Vec2 value) {
    lanes.x[at] = value.x;
    lanes.y[at] = value.y;
}

void put(AxisSettingLanes& lanes, Index at, const AxisSettings& axis) {
    lanes.lower[at] = clamp(axis.limits.lower, -far_limit, far_limit);
    lanes.upper[at] = clamp(axis.limits.upper, -far_limit, far_limit);
    lanes.hz[at] = axis.spring.hz;
    lanes.damping_ratio[at] = axis.spring.damping_ratio;
    lanes.target[at] = axis.target;
    lanes.speed[at] = axis.motor.speed;
    lanes.max_force[at] = axis.motor.max_force;
}

void scale(JointImpulseBlock& impulses, Index at, float factor) {
    impulses.point.x[at] *= factor;
    impulses.point.y[at] *= factor;
    for (AxisImpulses* axis : {&impulses.angular, &impulses.linear}) {
        for (Floats* impulse : {&axis->spring, &axis->motor, &axis->limit}) (*impulse)[at] *= factor;
    }
}

/// How far the limits move if they are set to these: the upper one, or else the lower.
float change_of_limits(const AxisSettingLanes& lanes, Index at, Range limits) {
    const auto change = [](float from, float to) {
        return maximum(absolute(from), absolute(to)) < far_limit ? to - from : 0;
    };
    const float upper = change(lanes.upper[at], limits.upper);
    return upper != 0 ? upper : change(lanes.lower[at], limits.lower);
}

}  // namespace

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
            rate * impulses.angular.motor[at],
            block.load[at]};
}

bool Joints::is_newly_loaded(Index joint) const {
    const JointBlock& block = tables[places_[joint].table].joints.block_of(places_[joint].lane);
    const Index at = places_[joint].lane % block_width;
    const JointImpulseBlock& before = block.average;
    bool cold = before.point.x[at] == 0 && before.point.y[at] == 0;
    for (const AxisImpulses* axis : {&before.angular, &before.linear})
        cold = cold && axis->spring[at] == 0 && axis->motor[at] == 0 && axis->limit[at] == 0;
    return cold && (block.force.x[at] != 0 || block.force.y[at] != 0 || block.torque[at] != 0);
}

bool Joints::applies(const ObjectStore& objects, Index joint) {
    const JointRecord& record = objects.joints[joint];
    const CompactBodyDef &a = objects.bodies[record.body[0]].def, &b = objects.bodies[record.body[1]].def;
    return record.def.enabled && a.enabled && b.enabled && (a.type == BodyType::Dynamic || b.type == BodyType::Dynamic);
}

void Joints::add(const ObjectStore& objects, const BodyArrays& bodies, Index joint) {
    if (applies(objects, joint)) enter(objects, bodies, joint, parked);
}

void Joints::add_awake(const ObjectStore& objects, BodyArrays& bodies, Index joint) {
    if (!applies(objects, joint)) return;
    const Index table = take_table(objects, bodies, joint);
    enter(objects, bodies, joint, table);
    note_arrival(joint, table);
}

void Joints::enter(const ObjectStore& objects, const BodyArrays& bodies, Index joint, Index table) {
    make_tables();
    grow_to(places_, joint + 1);
    tables[table].impulses.push();
    places_[joint] = {table, tables[table].joints.push()};
    refresh(objects, bodies, joint);
    block_of(places_[joint]).reel.change[places_[joint].lane % block_width] = 0;
}

bool Joints::try_add(const ObjectStore& objects, BodyArrays& bodies, Index joint, Index color) {
    if (in_force(joint) || color > color_count) return false;
    add(objects, bodies, joint);
    if (!in_force(joint)) return false;
    const auto [a, b] = objects.joints[joint].body;
    const Index slot_a = bodies.slot_of[a], slot_b = bodies.slot_of[b];
    const auto pulls = [&](Index slot) { return bodies.links[slot].dynamic && bodies.is_awake(slot); };
    if (color == color_count) return !pulls(slot_a) && !pulls(slot_b);
    if (!try_take_color(bodies, &Links::joint_colors, slot_a, slot_b, color)) return false;
    move_to(bodies, joint, table_of(color, detail::joint_type_of(objects.joints[joint].kind())), 1);
    return true;
}

void Joints::remove(BodyArrays& bodies, Index joint) {
    if (!in_force(joint)) return;
    leave(bodies, joint);
    places_[joint] = {};
}

void Joints::refresh(const ObjectStore& objects, const BodyArrays& bodies, Index joint) {
    if (!in_force(joint)) return;
    const JointRecord& record = objects.joints[joint];
    JointBlock& block = block_of(places_[joint]);
    const Index at = places_[joint].lane % block_width;
    const JointModel model = model_of(record.settings);

    // Slot 0 is not turned and lies at the origin, so a static body's pose goes into the joint.
    double reference = record.reference_angle;
    for (std::size_t side = 0; side < 2; ++side) {
        const BodyRecord& body = objects.bodies[record.body[side]];
        const Index slot = bodies.slot_of[record.body[side]];
        const Vec2 anchor = side == 0 ? record.anchor[0] + model.offset : record.anchor[1];
        (side == 0 ? block.slot_a : block.slot_b)[at] = slot;
        put(side == 0 ? block.anchor_a : block.anchor_b, at,
            slot == 0 ? transform_point(body.frame, anchor) : anchor - bodies.form[slot].local_center);
        if (slot == 0) reference += static_cast<double>(side == 0 ? body.def.angle : -body.def.angle);
    }
    const Heading heading = Heading::of(reference);
    block.joint[at] = joint;
    block.reference_angle[at] = heading.angle;
    block.reference_turns[at] = heading.turns;
    block.break_force[at] = record.def.break_force;
    block.break_torque[at] = record.def.break_torque;
    put(block.angular, at, model.angular);
    const Layout layout = layout_of(detail::joint_type_of(record.kind()));
    if (layout == Layout::Point) return;
    block.least_load[at] = model.strength.lower;
    block.most_load[at] = model.strength.upper;
    if (layout == Layout::Line) block.reel.change[at] += change_of_limits(block.linear, at, model.linear.limits);
    put(block.linear, at, model.linear);
    const Rot turn = block.slot_a[at] == 0 ? objects.bodies[record.body[0]].frame.rotation : Rot{};
    put(block.static_turn_a, at, {turn.cos, turn.sin});
    const RowParameters parameters = row_parameters_of(record.settings);
    for (std::size_t i = 0; i < parameters.size(); ++i) block.parameters[i][at] = parameters[i];
}

void Joints::wake(const ObjectStore& objects, BodyArrays& bodies, Index joint) {
    if (in_force(joint) && places_[joint].table == parked)
        move_to(bodies, joint, take_table(objects, bodies, joint), substep);
}

Index Joints::take_table(const ObjectStore& objects, BodyArrays& bodies, Index joint) {
    const JointRecord& record = objects.joints[joint];
    const Index a = bodies.slot_of[record.body[0]], b = bodies.slot_of[record.body[1]];
    for (const Index slot : {a, b}) bodies.account[slot].new_joint = bodies.links[slot].dynamic;
    return table_of(take_color(bodies, &Links::joint_colors, a, b), detail::joint_type_of(record.kind()));
}

void Joints::rest(BodyArrays& bodies, Index joint) {
    if (in_force(joint) && places_[joint].table != parked)
        move_to(bodies, joint, parked, substep > 0 ? 1 / substep : 0);
}

void Joints::renumber(const ObjectStore& objects, const BodyArrays& bodies, Index slot) {
    const Index body = bodies.links[slot].body;
    objects.for_each_joint(body, [&](Index joint) {
        if (!in_force(joint)) return;
        JointBlock& block = block_of(places_[joint]);
        (objects.joints[joint].side_of(body) == 0 ? block.slot_a : block.slot_b)[places_[joint].lane % block_width] =
            slot;
    });
}

void Joints::make_tables() {
    tables.reserve(parked + 1);
    while (tables.size() <= parked) tables.push_back({tables.get_allocator().resource()});
}

void Joints::note_move(Index joint, Index table) {
    if (table == parked || !can_be_rigid(joint_type_of(table))) return;
    awake_digest ^= Rng{joint}.bits();
    changed = true;
}

void Joints::note_arrival(Index joint, Index table) {
    note_move(joint, table);
    if (table != parked) used_[table / 64] |= std::uint64_t{1} << table % 64;
}

void Joints::leave(BodyArrays& bodies, Index joint) {
    const Place place = places_[joint];
    JointTable& table = tables[place.table];
    note_move(joint, place.table);
    if (place.table != parked) {
        const JointBlock& block = block_of(place);
        const Index at = place.lane % block_width;
        release_color(bodies, &Links::joint_colors, block.slot_a[at], block.slot_b[at], color_of(place.table));
        if (table.size() == 1) used_[place.table / 64] &= ~(std::uint64_t{1} << place.table % 64);
    }
    const Index last = table.size() - 1;
    places_[table.joints.block_of(last).joint[last % block_width]].lane = place.lane;
    const bool hinges = place.table != parked && layout_of(joint_type_of(place.table)) == Layout::Point;
    hinges ? table.joints.remove<hinge_columns>(place.lane) : table.joints.remove(place.lane);
    table.impulses.remove(place.lane);
}

void Joints::move_to(BodyArrays& bodies, Index joint, Index table, float impulse_scale) {
    const Place from = places_[joint];
    const Index lane = tables[table].joints.push_from(tables[from.table].joints, from.lane);
    tables[table].impulses.push_from(tables[from.table].impulses, from.lane);
    leave(bodies, joint);
    places_[joint] = {table, lane};
    note_arrival(joint, table);
    scale(tables[table].impulses.block_of(lane), lane % block_width, impulse_scale);
    scale(tables[table].joints.block_of(lane).average, lane % block_width, impulse_scale);
}

}  // namespace rigid::inline v1::detail
