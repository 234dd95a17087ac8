#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/snapshot/constraints.hpp>

#include <bit>

namespace rigid::inline v1::detail {
namespace {

/// The floats of one lane. Each takes a bit if it is what the lane before had.
class LaneCodec {
public:
    template <class... Columns>
    void transfer(Writer& writer, Index lane, const Columns&... columns) {
        static_assert(sizeof...(Columns) <= 32);
        const std::array values{Writer::tidied(columns[lane % block_width])...};
        std::uint32_t changed = 0;
        for (std::size_t i = 0; i < values.size(); ++i)
            changed |= std::exchange(last_[i], values[i]) != values[i] ? 1u << i : 0;
        writer(changed);
        for (; changed != 0; changed &= changed - 1) writer.out.write(values[lowest_bit(changed)]);
    }

    template <class... Columns>
    void transfer(Reader& reader, Index lane, Columns&... columns) {
        for (auto changed = reader.next<std::uint32_t>(); changed != 0; changed &= changed - 1)
            reader(last_[lowest_bit(changed)]);
        std::size_t i = 0;
        ((columns[lane % block_width] = last_[i++]), ...);
    }

private:
    static std::size_t lowest_bit(std::uint32_t bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

    std::array<float, 32> last_{};
};

template <class Archive, class AnyTable>
void transfer_contact(Archive& archive, LaneCodec& codec, AnyTable& table, Index lane, bool touching) {
    auto& w = table.recycle.block_of(lane);
    if (!touching)
        return codec.transfer(archive, lane, w.offset.x, w.offset.y, w.angle_a, w.angle_b, w.reach, w.allowance);
    auto& r = table.rows.block_of(lane);
    auto& d = table.details.block_of(lane);
    codec.transfer(archive, lane, w.offset.x, w.offset.y, w.angle_a, w.angle_b, w.reach, w.allowance, r.normal.x,
                   r.normal.y, r.arm_a[0], r.arm_a[1], r.arm_b[0], r.arm_b[1], r.tangent_arm_a, r.tangent_arm_b,
                   r.friction, r.tangent_impulse, r.normal_impulse[0], r.normal_impulse[1], r.separation[0],
                   r.separation[1], r.total_impulse, d.points, d.found_separation[0], d.found_separation[1],
                   d.normal_average[0], d.normal_average[1], d.tangent_average, d.loaded, d.restitution,
                   d.surface_speed, d.rolling_arm, d.rolling_impulse);
    archive(d.ids[lane % block_width], r.total_friction[lane % block_width]);
}

template <class Archive, class AnyTable>
void transfer_joint(Archive& archive, LaneCodec& codec, AnyTable& table, Index lane) {
    auto& joint = table.joints.block_of(lane);
    auto &now = table.impulses.block_of(lane), &slow = joint.average;
    codec.transfer(archive, lane, joint.force.x, joint.force.y, joint.torque, joint.strain, joint.slip, now.point.x,
                   now.point.y, now.angular.spring, now.angular.motor, now.angular.limit, now.linear.spring,
                   now.linear.motor, now.linear.limit, slow.point.x, slow.point.y, slow.angular.spring,
                   slow.angular.motor, slow.angular.limit, slow.linear.spring, slow.linear.motor, slow.linear.limit,
                   joint.load, joint.reel.change, joint.reel.lag, joint.reel.pace, joint.reel.window);
}

enum PairFlag : std::uint8_t { Seamed = 1, Sensing = 2, Reported = 4, BeganNow = 8 };

void write_pairs(Writer& writer, const Contacts& contacts) {
    const Array<Pair>& pairs = contacts.pairs;
    const auto older = [&](Index pair) {
        const auto pair_of = [](Edge edge) { return edge == no_index ? no_index : edge / 2; };
        return std::array{pair_of(pairs[pair].next[0]), pair_of(pairs[pair].next[1])};
    };
    std::vector<Index> order =
        oldest_first(count(pairs), [&](Index pair) { return pairs[pair].table != free_table; }, older);
    contacts.for_each_free([&](Index pair) { order.push_back(pair); });
    writer.list(order, as_it_is);
    writer.list(std::span{order}.first(contacts.pair_count()), [&](Writer&, Index index) {
        const Pair& pair = pairs[index];
        const int flags = (pair.seamed_a ? Seamed : 0) | (pair.sensing ? Sensing : 0) | (pair.reported ? Reported : 0) |
                          (pair.began_now ? BeganNow : 0);
        writer(pair.piece[0], pair.piece[1], pair.dropping, static_cast<std::uint8_t>(flags), pair.approach_speed);
    });
}

bool may_pair(const State& state, Index piece_a, Index piece_b) {
    const ObjectStore& objects = state.objects;
    if (!objects.pieces.has(piece_a) || !objects.pieces.has(piece_b)) return false;
    const PieceRecord &a = objects.pieces[piece_a], &b = objects.pieces[piece_b];
    const Index slot = state.bodies.slot_of[b.body];
    if (slot == 0 || !objects.bodies[a.body].def.enabled || !kinds_can_pair(objects, state.bodies, piece_a, piece_b))
        return false;
    return a.sensor || b.sensor || state.bodies.links[slot].dynamic ||
           !state.bodies.links[state.bodies.slot_of[a.body]].dynamic;  // A dynamic one comes second.
}

void read_pairs(Reader& reader, State& state) {
    Contacts& contacts = state.contacts;
    std::vector<Index> order;
    reader.list(order, as_it_is);
    if (!reader.require(are_distinct_indices(order, order.size()), "the pairs' indices are wrong")) return;
    contacts.set_free_order(order);
    std::vector<std::pair<Index, Index>> made;
    for (std::size_t left = reader.in.count(14); left > 0; --left) {
        const auto a = reader.next<Index>(), b = reader.next<Index>();
        if (!reader.require(may_pair(state, a, b), "a pair's pieces are wrong")) return;
        Pair pair = pair_of_pieces(state.objects, state.bodies, a, b);
        std::uint8_t flags = 0;
        reader(pair.dropping, flags, pair.approach_speed);
        pair.seamed_a = (flags & Seamed) != 0;
        pair.sensing = (flags & Sensing) != 0 && pair.sensor;
        pair.reported = (flags & Reported) != 0;
        pair.began_now = (flags & BeganNow) != 0;
        const Index index = contacts.add_dormant(state.bodies, pair);
        if (pair.began_now) state.narrowphase.began.push_back(index);
        made.emplace_back(minimum(a, b), maximum(a, b));
    }
    std::sort(made.begin(), made.end());
    reader.require(std::adjacent_find(made.begin(), made.end()) == made.end(), "a pair is listed twice");
}

void read_contacts(Reader& reader, State& state) {
    Contacts& contacts = state.contacts;
    for (Table table = 0; table <= near_table; ++table) {
        LaneCodec codec;
        const bool touching = table != near_table;
        for (Index lane = 0, size = static_cast<Index>(reader.in.count(8)); lane < size; ++lane) {
            const auto pair = reader.next<Index>();
            if (!reader.require(pair < contacts.pairs.size() && contacts.try_enter(state.bodies, pair, table),
                                "a contact is misplaced"))
                return;
            transfer_contact(reader, codec, contacts.tables[table], lane, touching);
            const float points =
                touching ? contacts.tables[table].details.block_of(lane).points[lane % block_width] : 1;
            reader.require(points == 1 || points == 2, "a contact has neither one point nor two");
        }
    }
    for (const Pair& pair : contacts.pairs) reader.require(pair.touching() || !pair.reported, "a touch is not one");
}

void read_joints(Reader& reader, State& state) {
    Joints& joints = state.joints;
    LaneCodec codec;
    for (std::size_t left = reader.in.count(12); left > 0; --left) {
        const auto joint = reader.next<Index>();
        const auto color = reader.next<Index>();
        if (!reader.require(
                state.objects.joints.has(joint) && joints.try_add(state.objects, state.bodies, joint, color),
                "a joint is misplaced"))
            return;
        const auto [table, lane] = joints.place(joint);
        transfer_joint(reader, codec, joints.tables[table], lane);
    }
    state.objects.joints.for_each([&](Index joint) {
        if (joints.in_force(joint)) return;
        joints.add(state.objects, state.bodies, joint);
        reader.require(!joints.in_force(joint), "a joint is missing");
    });
}

}  // namespace

void write_constraints(Writer& writer, const State& state) {
    writer(state.contacts.substep);
    write_pairs(writer, state.contacts);
    for (Table index = 0; index <= near_table; ++index) {
        const ContactTable& table = state.contacts.tables[index];
        LaneCodec codec;
        writer(table.size());
        for (Index lane = 0; lane < table.size(); ++lane) {
            writer(table.recycle.block_of(lane).pair[lane % block_width]);
            transfer_contact(writer, codec, table, lane, index != near_table);
        }
    }

    Index joints = 0;
    for (const JointTable& table : state.joints.tables) joints += table.size();
    writer(joints);
    LaneCodec codec;
    for (Index index = 0; index < state.joints.tables.size(); ++index) {
        const JointTable& table = state.joints.tables[index];
        for (Index lane = 0; lane < table.size(); ++lane) {
            writer(table.joints.block_of(lane).joint[lane % block_width], Joints::color_of(index));
            transfer_joint(writer, codec, table, lane);
        }
    }
}

void read_constraints(Reader& reader, State& state) {
    state.joints.substep = state.contacts.substep = reader.next<float>();
    reader.require(state.contacts.substep == 0 || (state.contacts.substep > 1e-12f && state.contacts.substep <= 100),
                   "the last step's length is wrong");
    read_pairs(reader, state);
    if (reader.ok()) read_contacts(reader, state);
    if (reader.ok()) read_joints(reader, state);
}

}  // namespace rigid::inline v1::detail
