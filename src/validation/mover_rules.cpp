#include "validation/validation.hpp"
#include "world/edits.hpp"

namespace rigid::inline v1::detail {
namespace {

bool is_finite_motion(const Motion& motion) { return is_finite(motion.linear) && is_finite(motion.angular); }

/// What rounding may amount to among numbers of this size.
float rounding_of(float size) { return 4e-6f * size; }

void validate_motion(const Movers& movers, Index slot, Findings& findings) {
    const auto [position, turn] = movers.frame[slot];
    const Center& center = movers.center[slot];
    const Vec2 arm = movers.form[slot].local_center;
    findings.expect(is_finite_motion(movers.velocity[slot]) && is_finite_motion(movers.drift[slot]) &&
                        is_finite(position) && is_finite(center.heading.turns),
                    "be finite");
    const Rot exact = rotation(center.heading.angle);
    findings.expect(length(Vec2{turn.cos - exact.cos, turn.sin - exact.sin}) <= 1e-4f, "be turned by its angle");
    findings.expect(distance(position + rotate(turn, arm), center.position) <=
                        rounding_of(length(position) + length(arm) + length(center.position) + 1e3f),
                    "have its centre of mass where its frame puts it");
}

void validate_mover(const State& state, Index body, Index slot, Findings& findings) {
    const Movers& movers = state.movers;
    const BodyRecord& record = state.catalog.bodies[body];
    const Links& links = movers.links[slot];
    findings.expect(links.body == body && movers.id[slot] == BodyId{state.catalog.bodies.id(body)}, "own its slot");
    findings.expect(links.dynamic == (record.def.type == BodyType::Dynamic) &&
                        links.jointed == (record.joint_count > 0) && links.first_piece == record.first_piece,
                    "have its type, joints and pieces in its slot");
    const MassData mass = effective_mass(record);
    findings.expect(movers.form[slot].local_center == mass.center && movers.mass[slot].weight == square_root(mass.mass),
                    "have its mass in its slot");
    findings.expect(links.target == no_index ||
                        (links.target < state.targets.size() && state.targets[links.target].body == movers.id[slot]),
                    "own its target");
    findings.expect(movers.is_awake(slot) || movers.sleep_rule[slot].time < unlimited, "be awake if it may not sleep");
    const Vec2 velocity = movers.velocity[slot].linear;
    findings.expect(
        !links.dynamic || ((!record.def.locks.x || velocity.x == 0) && (!record.def.locks.y || velocity.y == 0)),
        "not move along a locked axis");
    validate_motion(movers, slot, findings);
}

}  // namespace

void validate_movers(const State& state, Findings& findings) {
    const Movers& movers = state.movers;
    Index moving = 0;
    state.catalog.bodies.for_each([&](Index body) {
        findings.about("body", body);
        const BodyDef& def = state.catalog.bodies[body].def;
        const Index slot = movers.slot_of[body];
        if (!findings.expect(slot < movers.end() && (slot != 0) == (def.enabled && def.type != BodyType::Static),
                             "have a slot just if it can move") ||
            slot == 0)
            return;
        ++moving;
        validate_mover(state, body, slot, findings);
    });
    findings.about("the world");
    findings.expect(
        Movers::first + moving == movers.end() && movers.awake_end >= Movers::first && movers.awake_end <= movers.end(),
        "have a body in each slot");
    findings.expect(movers.velocity[0].linear == Vec2{} && movers.velocity[0].angular == 0, "keep static bodies still");
}

void validate_proxies(const State& state, Findings& findings) {
    const Catalog& catalog = state.catalog;
    Index simulated = 0;
    catalog.pieces.for_each([&](Index piece) {
        findings.about("piece", piece);
        const PieceRecord& record = catalog.pieces[piece];
        const bool enabled = catalog.bodies[record.body].def.enabled;
        simulated += enabled ? 1u : 0u;
        if (!findings.expect(state.broadphase.has(piece) == enabled, "have a box just if its body is enabled") ||
            !enabled)
            return;
        const Transform& frame = state.frame(record.body);
        const Index slot = state.movers.slot_of[record.body];
        const Form& form = state.movers.form[slot];
        const float leeway =
            rounding_of(length(frame.position) + length(form.local_center) + reach(record.piece(), {}));
        const Aabb box = expanded(state.broadphase.box(piece), leeway), tight = bounds(record.piece(), frame);
        findings.expect(contains(box, tight), "lie in its box");
        if (slot == 0 || state.movers.links[slot].reshaped) return;
        findings.expect(state.movers.slack[slot] <= 0 || contains(box, expanded(tight, state.movers.slack[slot])),
                        "have room in its box for its body's slack");
        findings.expect(reach({record.piece().corners, 0}, form.local_center) <= form.core_reach + leeway,
                        "lie within its body's reach");
    });
    state.broadphase.validate(simulated, findings);
}

}  // namespace rigid::inline v1::detail
