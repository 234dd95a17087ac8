#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/validation/validation.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// Finds the colours that each body ought to have taken, for contacts or for joints.
class ColorCensus {
public:
    ColorCensus(const BodyArrays& bodies, Findings& findings)
        : bodies_(bodies), findings_(findings), taken_(bodies.end()) {}

    void count_in(std::array<Index, 2> slots, Index color) {
        const bool two_sided = bodies_.links[slots[0]].dynamic && bodies_.links[slots[1]].dynamic;
        findings_.expect(color == overflow_color || (color < overflow_color) == two_sided, "have a colour of its kind");
        for (const Index slot : slots) {
            if (!bodies_.links[slot].dynamic) continue;
            findings_.expect(bodies_.is_awake(slot), "sleep while a dynamic body of it does");
            if (color == overflow_color) continue;
            findings_.expect((taken_[slot] >> color & 1) == 0, "share no dynamic body within its colour");
            taken_[slot] |= 1u << color;
        }
    }

    void count_asleep(std::array<Index, 2> slots) {
        for (const Index slot : slots)
            findings_.expect(!bodies_.links[slot].dynamic || !bodies_.is_awake(slot), "wake with its dynamic bodies");
    }

    void compare_with(ColorMask mask) {
        for (Index slot = BodyArrays::first; slot < bodies_.end(); ++slot) {
            findings_.about("body", bodies_.links[slot].body);
            findings_.expect(bodies_.links[slot].*mask == taken_[slot], "know the colours of its constraints");
        }
    }

private:
    const BodyArrays& bodies_;
    Findings& findings_;
    std::vector<std::uint32_t> taken_;
};

std::uint64_t unordered_key(Index a, Index b) { return std::uint64_t{maximum(a, b)} << 32 | minimum(a, b); }

bool has_repeats(std::vector<std::uint64_t>& keys) {
    std::sort(keys.begin(), keys.end());
    return std::adjacent_find(keys.begin(), keys.end()) != keys.end();
}

bool validate_sides(const State& state, Index index, Findings& findings) {
    const Array<Pair>& pairs = state.contacts.pairs;
    const Pair& pair = pairs[index];
    for (Index side = 0; side < 2; ++side) {
        const Edge next = pair.next[side];
        if (!findings.expect(state.objects.pieces.has(pair.piece[side]) && state.broadphase.has(pair.piece[side]) &&
                                 pair.slot[side] == state.bodies.slot_of[state.objects.pieces[pair.piece[side]].body],
                             "be of enabled pieces, and know their slots") ||
            !findings.expect(next == no_index || (next / 2 < pairs.size() &&
                                                  pairs[next / 2].previous[next % 2] == edge_of(index, side)),
                             "be listed both ways"))
            return false;
    }
    return findings.expect(pair.slot[1] != 0 && pair.slot[0] != pair.slot[1], "be of two bodies, of which b moves");
}

void validate_lane(const State& state, Index index, Findings& findings) {
    const Pair& pair = state.contacts.pairs[index];
    const ContactTable& table = state.contacts.tables[pair.table];
    if (!findings.expect(pair.lane < table.size(), "have a lane")) return;
    const RecycleBlock& recycle = table.recycle.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    findings.expect(recycle.pair[at] == index && pair.piece == std::array{recycle.piece_a[at], recycle.piece_b[at]} &&
                        pair.slot == std::array{recycle.slot_a[at], recycle.slot_b[at]},
                    "own its lane");
    if (!pair.has_manifold()) return;
    findings.expect(!pair.sensor && state.bodies.links[pair.slot[1]].dynamic, "push only a solid dynamic body");
    const RowBlock& rows = table.rows.block_of(pair.lane);
    findings.expect(is_finite(Vec2{rows.normal_impulse[0][at], rows.normal_impulse[1][at]}) &&
                        is_finite(rows.tangent_impulse[at]) && is_finite(Vec2{rows.normal.x[at], rows.normal.y[at]}),
                    "be finite");
}

void validate_pair_lists(const State& state, Findings& findings) {
    Index edges = 0, lanes = 0;
    state.objects.bodies.for_each([&](Index body) {
        findings.about("body", body);
        state.contacts.for_each_pair_of_body(state.objects, state.bodies, body, [&](Index index, Index side) {
            const Pair& pair = state.contacts.pairs[index];
            findings.expect(pair.table != free_table && state.objects.pieces[pair.piece[side]].body == body,
                            "list only its own pairs");
            ++edges;
            lanes += side == 0 && pair.table != dormant_table ? 1u : 0u;
        });
    });
    for (const ContactTable& table : state.contacts.tables) lanes -= table.size();
    findings.about("the world");
    findings.expect(edges == 2 * state.contacts.pair_count(), "have each pair on two bodies");
    findings.expect(lanes == 0, "have a pair in each lane");
}

}  // namespace

void validate_pairs(const State& state, Findings& findings) {
    ColorCensus colors{state.bodies, findings};
    std::vector<std::uint64_t> made, reported;
    for (Index index = 0; index < state.contacts.pairs.size(); ++index) {
        const Pair& pair = state.contacts.pairs[index];
        findings.about("pair", index);
        if (pair.table == free_table || !validate_sides(state, index, findings)) continue;
        if (pair.table != dormant_table) validate_lane(state, index, findings);
        if (pair.table < color_count) colors.count_in(pair.slot, pair.table);
        if (pair.table == parked_table) colors.count_asleep(pair.slot);
        findings.expect(pair.table != dormant_table ||
                            (!state.bodies.is_awake(pair.slot[0]) && !state.bodies.is_awake(pair.slot[1])),
                        "be checked while a body of it is awake");
        made.push_back(unordered_key(pair.piece[0], pair.piece[1]));
        if (!pair.reported) continue;
        findings.expect(pair.touching() || pair.sensor, "touch while it owes an end");
        reported.push_back(
            unordered_key(state.objects.pieces[pair.piece[0]].collider, state.objects.pieces[pair.piece[1]].collider));
    }
    findings.about("the world");
    findings.expect(made.size() == state.contacts.pair_count() && !has_repeats(made), "have each pair once");
    findings.expect(!has_repeats(reported), "owe two colliders one end at most");
    if (!findings.empty()) return;
    colors.compare_with(&Links::contact_colors);
    validate_pair_lists(state, findings);
}

void validate_no_pair_is_missing(const State& state, Findings& findings) {
    const Broadphase& broadphase = state.broadphase;
    std::vector<std::uint64_t> made;
    for (Index slot = BodyArrays::first; slot < state.bodies.end(); ++slot) {
        made.clear();
        state.contacts.for_each_pair_of(state.bodies, slot, [&](Index pair, Index) {
            made.push_back(unordered_key(state.contacts.pairs[pair].piece[0], state.contacts.pairs[pair].piece[1]));
        });
        std::sort(made.begin(), made.end());
        state.objects.for_each_piece_of_body(state.bodies.links[slot].body, [&](Index piece) {
            findings.about("piece", piece);
            broadphase.query(broadphase.box(piece), [&](Index other) {
                return other == piece || std::binary_search(made.begin(), made.end(), unordered_key(piece, other)) ||
                       findings.expect(!overlaps(broadphase.filed_box(piece), broadphase.filed_box(other)) ||
                                           !can_collide(state.objects, state.bodies, piece, other),
                                       "have a pair with each piece whose box it overlaps");
            });
        });
    }
}

void validate_joints(const State& state, Findings& findings) {
    const Joints& joints = state.joints;
    ColorCensus colors{state.bodies, findings};
    Index lanes = 0;
    state.objects.joints.for_each([&](Index joint) {
        findings.about("joint", joint);
        const JointRecord& record = state.objects.joints[joint];
        findings.expect(record.name.view() == record.def.name, "show its name");
        findings.expect(joints.in_force(joint) == Joints::applies(state.objects, joint),
                        "be in force just if it can act");
        if (!joints.in_force(joint)) return;
        ++lanes;
        const auto [table, lane] = joints.place(joint);
        if (!findings.expect(table <= Joints::parked && lane < joints.tables[table].size(), "have a lane")) return;
        const JointBlock& block = joints.tables[table].joints.block_of(lane);
        const Index at = lane % block_width;
        const std::array slots{state.bodies.slot_of[record.body[0]], state.bodies.slot_of[record.body[1]]};
        findings.expect(block.joint[at] == joint && slots == std::array{block.slot_a[at], block.slot_b[at]},
                        "own its lane");
        if (table == Joints::parked) return colors.count_asleep(slots);
        findings.expect(Joints::joint_type_of(table) == joint_type_of(record.kind()), "be solved as its kind");
        colors.count_in(slots, Joints::color_of(table));
    });
    for (const JointTable& table : joints.tables) lanes -= table.size();
    findings.about("the world");
    findings.expect(lanes == 0, "have a joint in each lane");
    colors.compare_with(&Links::joint_colors);
}

}  // namespace rigid::inline v1::detail
