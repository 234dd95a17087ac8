#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/support/call.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/pre_solve.hpp>
#include <rigid/engine/world/reporting.hpp>

namespace rigid::inline v1::detail {
namespace {

PreSolve ask(State& state, std::array<Index, 2> pieces, TouchRecord touch) {
    touch.step = state.step_count;
    const Blend blend = blend_of(state.objects, state.tuning, pieces[0], pieces[1]);
    const PreSolve unchanged{contact_of(state, touch, Parties::of(state.objects, touch)), true, blend.friction,
                             blend.restitution, blend.surface_speed};
    PreSolve answer = unchanged;
    state.run_hook([&] {
        PreSolve changed = unchanged;
        state.pre_solve(changed);
        const Call call{"the pre-solve hook"};
        call.not_negative("friction", changed.friction);
        call.not_negative("restitution", changed.restitution);
        call.finite("surface_speed", changed.surface_speed);
        answer = changed;
    });
    return answer;
}

}  // namespace

void run_pre_solve(State& state) {
    const TouchReader reader{state.objects, state.bodies, state.contacts};
    for (Index color = 0; color < color_count; ++color) {
        ContactTable& table = state.contacts.tables[color];
        for (Index lane = 0; lane < table.size(); ++lane) {
            const Index at = lane % block_width;
            const Pair& pair = state.contacts.pairs[table.recycle.block_of(lane).pair[at]];
            const PreSolve answer = ask(state, pair.piece, reader.face(pair));
            RowBlock& rows = table.rows.block_of(lane);
            DetailBlock& details = table.details.block_of(lane);
            rows.friction[at] = answer.friction;
            details.restitution[at] = answer.restitution;
            details.surface_speed[at] = answer.surface_speed;
            if (answer.enabled) continue;
            for (std::size_t p = 0; p < 2; ++p) {
                rows.separation[p][at] = switched_off;
                rows.normal_impulse[p][at] = details.normal_average[p][at] = 0;
            }
            rows.tangent_impulse[at] = details.tangent_average[at] = details.rolling_impulse[at] = 0;
        }
    }
}

std::optional<Blend> pre_solve_impact(State& state, Index piece_a, Index piece_b, Vec2 point, Vec2 normal) {
    const PieceRecord &a = state.objects.pieces[piece_a], &b = state.objects.pieces[piece_b];
    const auto velocity = [&](Index body) {
        return velocity_at(velocity_of(state, body), point - center_of(state, body));
    };
    const bool in_order = a.collider < b.collider;
    const PreSolve answer = ask(state, {piece_a, piece_b},
                                {.collider = {in_order ? a.collider : b.collider, in_order ? b.collider : a.collider},
                                 .normal = in_order ? normal : -normal,
                                 .point = point,
                                 .approach_speed = maximum(dot(velocity(a.body) - velocity(b.body), normal), 0.f)});
    if (!answer.enabled) return std::nullopt;
    return Blend{answer.friction, answer.restitution, answer.surface_speed,
                 maximum(state.objects.material(piece_a).rolling_resistance,
                         state.objects.material(piece_b).rolling_resistance)};
}

}  // namespace rigid::inline v1::detail
