#include <rigid/engine/solver/runs.hpp>

namespace rigid::inline v1::detail {

// NOLINTNEXTLINE(*-member-init)
Runs::Runs(Solver& solver, Contacts& contacts, Joints& joints) : solver_(solver), joints_(joints) {
    solver.wavefront.cancel();
    solver.strained.reset(solver.executor);
    solver.broken.reset(solver.executor);
    solver.impacts.reset(solver.executor);
    solver.bounces.begin_step(solver.executor);

    Index contact_blocks = 0, joint_blocks = 0, jacobian_blocks = 0;
    contacts.for_each_table([&](Table table) {
        if (table < color_count) contact_blocks += blocks_for(contacts.tables[table].size());
    });
    joints.for_each_table([&](Index table) {
        joint_blocks += blocks_for(joints.tables[table].size());
        if (layout_of(Joints::joint_type_of(table)) != Layout::Point)
            jacobian_blocks += blocks_for(joints.tables[table].size());
    });
    any_joints_ = joint_blocks > 0;
    grow_to(solver.contact_masses, contact_blocks);
    grow_to(solver.bounces.least_speeds, contact_blocks);
    grow_to(solver.joint_rows, joint_blocks);
    grow_to(solver.jacobians, jacobian_blocks);
    grow_to(solver.traits, contact_blocks + joint_blocks);
    grow_to(solver.joint_runs, joints.tables.size());

    ContactMassBlock* masses = solver.contact_masses.data();
    Traits* traits = solver.traits.data();
    contacts.for_each_table([&](Table color) {
        ContactTable& table = contacts.tables[color];
        if (color >= color_count || table.size() == 0) return;
        kernels_[color_count_] = &kernels_for(color, table.size());
        colors_[color_count_++] = {.recycle = table.recycle.data(),
                                   .rows = table.rows.data(),
                                   .details = table.details.data(),
                                   .masses = masses,
                                   .traits = traits,
                                   .least_speeds = solver.bounces.least_speeds.data() + contact_blocks_,
                                   .size = table.size(),
                                   .begin = 0,
                                   .end = table.size(),
                                   .color = color,
                                   .one_sided = color >= first_one_sided_color,
                                   .impacts = &solver.impacts.items,
                                   .closing = &solver.bounces.closing.items};
        solver.bounces.first_block[color] = contact_blocks_;
        contact_blocks_ += blocks_for(table.size());
        masses += blocks_for(table.size());
        traits += blocks_for(table.size());
    });

    JointRowBlock* rows = solver.joint_rows.data();
    JacobianBlock* jacobians = solver.jacobians.data();
    joints.for_each_table([&](Index index) {
        JointTable& table = joints.tables[index];
        const JointType type = Joints::joint_type_of(index);
        solver.joint_runs[index] = {table.joints.data(),
                                    table.impulses.data(),
                                    rows,
                                    jacobians,
                                    traits,
                                    table.size(),
                                    type,
                                    Joints::color_of(index) >= overflow_color,
                                    &solver.strained.items,
                                    &solver.broken.items};
        rows += blocks_for(table.size());
        traits += blocks_for(table.size());
        if (layout_of(type) != Layout::Point) jacobians += blocks_for(table.size());
    });
}

void Runs::plan_wavefront(Index awake_end) {
    Wavefront::Slots jointed;
    joints_.for_each_table([&](Index table) { jointed = Wavefront::covering(jointed, solver_.joint_runs[table]); });
    solver_.wavefront.plan(std::span{colors_}.first(color_count_), jointed, awake_end, solver_.executor.size());
}

bool Runs::any_contact(Traits trait) const {
    Traits all = 0;
    for (Index block = 0; block < contact_blocks_; ++block) all |= solver_.traits[block];
    return (all & trait) != 0;
}

}  // namespace rigid::inline v1::detail
