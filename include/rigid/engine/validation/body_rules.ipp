#include <rigid/engine/validation/validation.hpp>
#include <rigid/engine/world/edits.hpp>

namespace rigid::inline v1::detail {
namespace {

bool is_finite_motion(const Motion& motion) { return is_finite(motion.linear) && is_finite(motion.angular); }

/// What rounding may amount to among numbers of this size.
float rounding_of(float size) { return 4e-6f * size; }

void validate_motion(const BodyArrays& bodies, Index slot, Findings& findings) {
    const auto [position, turn] = bodies.frame[slot];
    const Center& center = bodies.center[slot];
    const Vec2 arm = bodies.form[slot].local_center;
    findings.expect(is_finite_motion(bodies.velocity[slot]) && is_finite_motion(bodies.drift[slot]) &&
                        is_finite(position) && is_finite(center.heading.turns),
                    "be finite");
    const Rot exact = rotation(center.heading.angle);
    findings.expect(length(Vec2{turn.cos - exact.cos, turn.sin - exact.sin}) <= 1e-4f, "be turned by its angle");
    findings.expect(distance(position + rotate(turn, arm), center.position) <=
                        rounding_of(length(position) + length(arm) + length(center.position) + 1e3f),
                    "have its centre of mass where its frame puts it");
}

void validate_body_slot(const State& state, Index body, Index slot, Findings& findings) {
    const BodyArrays& bodies = state.bodies;
    const BodyRecord& record = state.objects.bodies[body];
    const Links& links = bodies.links[slot];
    findings.expect(links.body == body && bodies.id[slot] == BodyId{state.objects.bodies.id(body)}, "own its slot");
    findings.expect(links.dynamic == (record.def.type == BodyType::Dynamic) &&
                        links.jointed == (record.joint_count > 0) && links.first_piece == record.first_piece,
                    "have its type, joints and pieces in its slot");
    const MassData mass = effective_mass(record);
    findings.expect(bodies.form[slot].local_center == mass.center && bodies.mass[slot].weight == square_root(mass.mass),
                    "have its mass in its slot");
    findings.expect(links.target == no_index ||
                        (links.target < state.targets.size() && state.targets[links.target].body == bodies.id[slot]),
                    "own its target");
    findings.expect(bodies.is_awake(slot) || bodies.sleep_rule[slot].time < unlimited, "be awake if it may not sleep");
    const Vec2 velocity = bodies.velocity[slot].linear;
    findings.expect(
        !links.dynamic || ((!record.def.locks.x || velocity.x == 0) && (!record.def.locks.y || velocity.y == 0)),
        "not move along a locked axis");
    validate_motion(bodies, slot, findings);
}

}  // namespace

void validate_body_arrays(const State& state, Findings& findings) {
    const BodyArrays& bodies = state.bodies;
    Index moving = 0;
    state.objects.bodies.for_each([&](Index body) {
        findings.about("body", body);
        const CompactBodyDef& def = state.objects.bodies[body].def;
        const Index slot = bodies.slot_of[body];
        if (!findings.expect(slot < bodies.end() && (slot != 0) == (def.enabled && def.type != BodyType::Static),
                             "have a slot just if it can move") ||
            slot == 0)
            return;
        ++moving;
        validate_body_slot(state, body, slot, findings);
    });
    findings.about("the world");
    findings.expect(BodyArrays::first + moving == bodies.end() && bodies.awake_end >= BodyArrays::first &&
                        bodies.awake_end <= bodies.end(),
                    "have a body in each slot");
    findings.expect(bodies.velocity[0].linear == Vec2{} && bodies.velocity[0].angular == 0, "keep static bodies still");
}

void validate_proxies(const State& state, Findings& findings) {
    const ObjectStore& objects = state.objects;
    Index simulated = 0;
    objects.pieces.for_each([&](Index piece) {
        findings.about("piece", piece);
        const PieceRecord& record = objects.pieces[piece];
        const bool enabled = objects.bodies[record.body].def.enabled;
        simulated += enabled ? 1u : 0u;
        if (!findings.expect(state.broadphase.has(piece) == enabled, "have a box just if its body is enabled") ||
            !enabled)
            return;
        const Transform& frame = state.frame(record.body);
        const Index slot = state.bodies.slot_of[record.body];
        const Form& form = state.bodies.form[slot];
        const float leeway =
            rounding_of(length(frame.position) + length(form.local_center) + reach(record.piece(), {}));
        const Aabb box = expanded(state.broadphase.box(piece), leeway), tight = bounds(record.piece(), frame);
        findings.expect(contains(box, tight), "lie in its box");
        if (slot == 0 || state.bodies.links[slot].reshaped) return;
        findings.expect(state.bodies.slack[slot] <= 0 || contains(box, expanded(tight, state.bodies.slack[slot])),
                        "have room in its box for its body's slack");
        findings.expect(reach({record.piece().corners, 0}, form.local_center) <= form.core_reach + leeway,
                        "lie within its body's reach");
    });
    state.broadphase.validate(simulated, findings);
}

}  // namespace rigid::inline v1::detail
