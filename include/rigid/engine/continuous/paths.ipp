#include <rigid/engine/continuous/paths.hpp>

namespace rigid::inline v1::detail {
namespace {

/// The same two poses, joined by another point of the body going straight.
Sweep about(const Sweep& sweep, Vec2 local_point) {
    const Vec2 from = transform_point(transform_at(sweep, 0), local_point);
    return {local_point, from, sweep.angle, transform_point(transform_at(sweep, 1), local_point) - from, sweep.turn};
}

Sweep next_sweep(const BodyArrays& bodies, Index slot, Vec2 local_point, float dt) {
    const Center& center = bodies.center[slot];
    const Vec2 point = transform_point(bodies.frame[slot], local_point);
    Vec2 translation = dt * velocity_at(bodies.velocity[slot], point - center.position);
    if (bodies.links[slot].jointed) {
        // Joints bend a path. If it is smooth, it goes on bending as it did in the last step.
        const Vec2 bend = translation - about(sweep_of(bodies, slot), local_point).translation;
        if (length_squared(bend) < 0.25f * length_squared(translation)) translation += bend;
    }
    return {local_point, point, center.heading.angle, translation, dt * bodies.velocity[slot].angular};
}

}  // namespace

Leg Paths::any_first_leg(Index body) const {
    const Index slot = bodies.slot_of[body];
    if (slot == 0) return {{.center = objects.bodies[body].frame.position, .angle = objects.bodies[body].def.angle}};

    const Vec2 center = bodies.form[slot].local_center;
    const Sweep straight = ahead > 0 ? next_sweep(bodies, slot, center, ahead) : sweep_of(bodies, slot);
    Leg best{straight};
    constexpr float slight_turn = 0.1f;
    if (!bodies.links[slot].jointed || absolute(straight.turn) < slight_turn) return best;

    // A flipper's centre goes round its hinge. The point that moves least is the best one to take as going straight.
    objects.for_each_joint(body, [&](Index joint) {
        const Vec2 anchor = objects.joints[joint].anchor[objects.joints[joint].side_of(body)];
        const Sweep swing = ahead > 0 ? next_sweep(bodies, slot, anchor, ahead) : about(straight, anchor);
        if (length_squared(swing.translation) < 0.25f * length_squared(best.sweep.translation))
            best = {swing, 0, distance(anchor, center)};
    });
    return best;
}

Aabb Paths::rough_box(Index slot, Vec2& translation) const {
    const Links& links = bodies.links[slot];
    Vec2 from = bodies.previous[slot].position;
    float reach = links.reach;
    if (version(links.body) != no_index || (links.jointed && absolute(bodies.velocity[slot].angular) > 30)) {
        const Leg last = leg(links.body);
        from = last.sweep.center;
        translation = last.sweep.translation;
        reach += last.offset;
    } else {
        translation = bodies.center[slot].position - from;
        if (ahead > 0) {
            from = bodies.center[slot].position;
            translation = ahead * bodies.velocity[slot].linear;
        }
        if (links.jointed) reach += 0.5f * (absolute(translation.x) + absolute(translation.y));  // Joints bend it.
    }
    return expanded({minimum(from, from + translation), maximum(from, from + translation)}, reach);
}

Aabb Paths::swept_box(Index piece, const Leg& leg, const Aabb& start) const {
    const PieceRecord& record = objects.pieces[piece];
    // An arc of angle θ strays from its chord by at most r θ² / 8, and never by more than 2 r.
    const float radius = bodies.form[bodies.slot_of[record.body]].core_reach + leg.offset;
    const float bulge = radius * minimum(0.125f * leg.sweep.turn * leg.sweep.turn, 2.f);
    return expanded(merged(start, bounds(record.piece(), transform_at(leg.sweep, 1))), bulge);
}

void add_leg(Turns& turns, const ObjectStore& objects, BodyArrays& bodies, Index body, Leg leg,
             const Detours& detours) {
    if (turns.last.size() < bodies.slot_of.size()) turns.last.resize(bodies.slot_of.size(), no_index);
    const auto push = [&](const Leg& added) {
        turns.turns.push_back({added, body, turns.last[body], detours});
        turns.last[body] = count(turns.turns) - 1;
    };
    if (turns.last[body] == no_index) push(Paths{objects, bodies, turns}.leg(body));
    if (!contains(supported_range, transform_at(leg.sweep, 1).position)) leg.sweep = leg.between(leg.start, leg.start);
    push(leg);

    const Index slot = bodies.slot_of[body];
    const Sweep& sweep = leg.sweep;
    Heading heading = Heading::of(static_cast<double>(sweep.angle + sweep.turn));
    heading.turns += bodies.previous[slot].heading.turns;
    const Vec2 arm = rotate(rotation(heading.angle), bodies.form[slot].local_center - sweep.local_center);
    bodies.place(slot, {sweep.center + sweep.translation + arm, heading});
}

}  // namespace rigid::inline v1::detail
