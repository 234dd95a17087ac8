#include <rigid/engine/bounce/approach.hpp>
#include <rigid/engine/bounce/bounces.hpp>

#include <algorithm>
#include <functional>

namespace rigid::inline v1::detail::bounce {
namespace {

// Impacts within one tick are simultaneous. A turn is a tick, and the count of rounds within it.
constexpr float ticks_per_step = 8;
constexpr unsigned round_bits = 24;

// A light body between two heavy ones would rattle until the energy is gone. A contact that has been struck this often
// in a step holds as well, so that the three bounce as a whole.
constexpr std::uint8_t strikes_to_hold = 2, most_strikes = 24;

// A group grows no further through contacts that hold once it is this many times as heavy as the body that struck.
constexpr float ample_mass = 100;
constexpr Index most_members = 32;

// The operations of a step. Groups may use the first half. Once all are spent, an impact is not passed on.
// Each contact that closes adds to them, by the share of the energy that it gives back.
constexpr Work base_work = 40'000;
constexpr float work_per_elastic_impact = 100;

// Inside a churning heap, a little restitution is lost among the neighbours at once. If a step begins with more than so
// many impacts of that kind, they are all left to the substeps.
constexpr float little_restitution = 0.4f;
constexpr Index most_muffled = 64;

class Player {
public:
    Player(Bounces& bounces, const exact::Scene& scene, const Broadphase& broadphase, Motion* velocities)
        : bounces_(bounces),
          group_(bounces.group),
          scene_(scene),
          broadphase_(broadphase),
          bodies_(scene.bodies),
          velocities_(velocities),
          dt_(scene.h * static_cast<float>(scene.tuning.substeps)) {
        group_.work = 0;
    }

    void run() {
        Index muffled = 0;
        for (const Index pair : bounces_.closing.items) {
            const float restitution = minimum(approach(pair).restitution(), 1.f);
            most_work_ += static_cast<Work>(work_per_elastic_impact * restitution * restitution);
            muffled += is_muffled(pair) ? 1U : 0U;
        }
        churning_ = muffled > most_muffled;

        // An overlap that bears no load came about in the last step, and that is when the impact was.
        for (const Index pair : bounces_.closing.items) schedule(pair, approach(pair).is_loaded() ? 0 : -dt_, 0);
        while (!bounces_.queue.empty()) play_turn();
    }

private:
    [[nodiscard]] const Pair& pair_at(Index pair) const { return scene_.contacts.pairs[pair]; }
    [[nodiscard]] Approach approach(Index pair) const { return {scene_, pair_at(pair)}; }

    Bounces::ContactState& state_of(Index pair) {
        Bounces::ContactState& state = bounces_.contacts[pair];
        if (!state.listed) bounces_.listed.push_back(pair);
        state.listed = true;
        return state;
    }

    template <class Visit>
    void for_each_contact_of(Index slot, const Visit& visit) {
        scene_.contacts.for_each_pair_of(bodies_, slot, [&](Index pair, Index side) {
            ++group_.work;
            if (pair_at(pair).table < color_count) visit(pair, pair_at(pair).slot[1 - side]);
        });
    }

    // ---- Time ----

    [[nodiscard]] bool is_muffled(Index pair) const {
        const auto in_heap = [&](Index slot) {
            const std::uint32_t neighbours = bodies_.links[slot].contact_colors & ((1U << overflow_color) - 1);
            return (neighbours & (neighbours - 1)) != 0;
        };
        return in_heap(pair_at(pair).slot[0]) && in_heap(pair_at(pair).slot[1]) &&
               approach(pair).restitution() < little_restitution;
    }

    /// An inelastic impact is left to the substeps, unless it could set off a bounce.
    bool adjoins_bouncy_contact(Index pair) {
        bool found = false;
        for (const Index slot : pair_at(pair).slot) {
            if (!bodies_.links[slot].dynamic || group_.work > most_work_ / 2) continue;
            for_each_contact_of(slot, [&](Index other, Index) { found = found || approach(other).restitution() > 0; });
        }
        return found;
    }

    void schedule(Index pair, float earliest, std::uint32_t next_turn) {
        if (churning_ && is_muffled(pair)) return;
        Approach contact = approach(pair);
        const Pair& place = pair_at(pair);
        const bool bouncy = contact.restitution() > 0;
        const float least_speed = bouncy ? bounces_.least_speeds[bounces_.first_block[place.table] +
                                                                 place.lane / block_width][place.lane % block_width]
                                         : scene_.tuning.restitution_threshold;
        std::optional<float> time = contact.time_of_impact(least_speed);
        Bounces::ContactState& known = bounces_.contacts[pair];
        known.turn = Bounces::never;
        if (!time || known.strikes >= most_strikes || !(bouncy || adjoins_bouncy_contact(pair))) return;
        if (known.strikes == 0 && !contact.is_loaded() && contact.turn_to_moment_of_impact(earliest, broadphase_)) {
            time = contact.time_of_impact(least_speed);
            if (!time) return;
        }

        Bounces::ContactState& state = state_of(pair);
        state.time = *time > earliest ? *time : earliest;
        // NOLINTNEXTLINE(*-incorrect-roundings): it is positive, and lround would be a call into libm.
        const auto tick = static_cast<std::uint32_t>((state.time / dt_ + 1) * ticks_per_step + 0.5f);
        state.turn = maximum(tick << round_bits, next_turn);
        bounces_.queue.push_back(std::uint64_t{state.turn} << 32 | pair);
        std::push_heap(bounces_.queue.begin(), bounces_.queue.end(), std::greater{});
    }

    /// All that is due is struck before anything is looked at again, so that order cannot break a symmetry.
    void play_turn() {
        Array<std::uint64_t>& queue = bounces_.queue;
        turn_ = static_cast<std::uint32_t>(queue.front() >> 32);
        bounces_.due.clear();
        for (; !queue.empty() && queue.front() >> 32 == turn_; queue.pop_back()) {
            bounces_.due.push_back(static_cast<Index>(queue.front()));
            std::pop_heap(queue.begin(), queue.end(), std::greater{});
        }
        bounces_.moved.clear();
        for (const Index pair : bounces_.due) {
            if (is_due(pair)) strike(pair);
        }
        for (const Bounces::Moved& moved : bounces_.moved) {
            if (group_.work > most_work_) return;
            for_each_contact_of(moved.slot, [&](Index pair, Index) { schedule(pair, moved.time, turn_ + 1); });
        }
    }

    [[nodiscard]] bool is_due(Index pair) const { return bounces_.contacts[pair].turn == turn_; }

    // ---- Groups ----

    [[nodiscard]] float mass_of(Index slot) const { return bodies_.mass[slot].mass(); }

    [[nodiscard]] bool yields(Index slot, Index to) const {
        return bodies_.links[slot].dynamic && !bodies_.dominates(slot, to);
    }

    /// Whether a constraint that leads to this body can be in the group.
    bool admit(Index newcomer, Index member, bool wanted) {
        if (!yields(newcomer, member) || bounces_.index_of[newcomer] != no_index) return true;
        if (!wanted) return false;
        bounces_.index_of[newcomer] = count(group_.slots);
        group_.slots.push_back(newcomer);
        mass_ += mass_of(newcomer);
        return true;
    }

    void add_contact(Index pair, bool holds) {
        const Approach contact = approach(pair);
        const bool struck = is_due(pair);
        Bounces::ContactState& state = state_of(pair);
        // A bumper's kick comes once in a step, or two of them would multiply without end.
        const float restitution = state.strikes == 0 ? contact.restitution() : minimum(contact.restitution(), 1.f);
        group_.pairs.push_back(pair);
        group_.parts.push_back({restitution, struck, holds});
        state.group = groups_;
        if (!struck) return;
        time_ = minimum(time_, state.time);
        state.turn = Bounces::never;
        state.speed = maximum(state.speed, contact.speed());
        ++state.strikes;
    }

    [[nodiscard]] bool holds(Index pair) const {
        const Approach contact = approach(pair);
        return (contact.restitution() == 0 || bounces_.contacts[pair].strikes >= strikes_to_hold) &&
               contact.touches_at(time_);
    }

    [[nodiscard]] bool has_room() const { return group_.slots.size() < most_members; }

    void add_contacts_of(Index slot, bool with_holding, float enough_mass) {
        for_each_contact_of(slot, [&](Index pair, Index other) {
            if (bounces_.contacts[pair].group == groups_ || !yields(slot, other)) return;
            const bool due = is_due(pair), holding = with_holding && holds(pair);
            if ((due || holding) && admit(other, slot, has_room() && (due || mass_ < enough_mass)))
                add_contact(pair, holding);
        });
    }

    void add_joints_of(Index slot) {
        const Index body = bodies_.links[slot].body;
        scene_.objects.for_each_joint(body, [&](Index joint) {
            ++group_.work;
            if (!scene_.joints.in_force(joint)) return;
            const Index other = bodies_.slot_of[scene_.objects.joints[joint].other(body)];
            if (!yields(slot, other) || !admit(other, slot, has_room())) return;
            // It is listed by the first of its bodies.
            if (!yields(other, slot) || bounces_.index_of[other] > bounces_.index_of[slot])
                group_.joints.push_back(joint);
        });
    }

    /// Breadth first. What lies beyond is left to the substeps, so momentum is kept and no energy is added.
    void gather(Index seed) {
        for (Array<Index>* list : {&group_.slots, &group_.pairs, &group_.joints}) list->clear();
        group_.parts.clear();
        ++groups_;
        mass_ = 0;
        time_ = bounces_.contacts[seed].time;
        float lighter = unlimited;
        const auto [a, b] = pair_at(seed).slot;
        admit(a, b, true);
        admit(b, a, true);
        for (const Index slot : group_.slots) lighter = minimum(lighter, mass_of(slot));
        add_contact(seed, holds(seed));
        for (Index next = 0; next < group_.slots.size() && group_.work <= most_work_; ++next) {
            const Index slot = group_.slots[next];
            const bool with_holding = group_.work <= most_work_ / 2;
            if (with_holding && bodies_.links[slot].jointed) add_joints_of(slot);
            add_contacts_of(slot, with_holding, ample_mass * lighter);
        }
    }

    void strike(Index seed) {
        gather(seed);
        // The exact answer for a part of a heap would be dear, and no truer.
        const bool worth_it = has_room() || !group_.joints.empty();
        const Work left = most_work_ / 2 - minimum(group_.work, most_work_ / 2);
        if (collide_group(group_, scene_, bounces_.index_of, time_, worth_it ? left : 0)) keep_answer();
        for (const Index slot : group_.slots) bounces_.index_of[slot] = no_index;
    }

    void keep_answer() {
        const exact::Island& island = group_.island;
        for (Index i = 0; i < group_.slots.size(); ++i) {
            exact::Triple change = island.problem.velocity[i];
            exact::add_scaled(change, island.bodies[i].velocity, -1);
            if (change == exact::Triple{}) continue;
            const Index slot = group_.slots[i];
            const Motion kick = exact::narrowed(change);
            add_motion(velocities_[slot], kick, 1);
            add_motion(bounces_.head_start[slot], kick, -time_);
            bounces_.kicks.push_back({slot, kick});
            bounces_.moved.push_back({slot, time_});
        }
        for (Index i = 0; i < group_.pairs.size(); ++i) {
            Bounces::ContactState& state = bounces_.contacts[group_.pairs[i]];
            state.impulse += exact::narrow(island.contacts[i].total);
            state.friction += exact::narrow(island.contacts[i].tangent);
        }
        for (const exact::IslandJoint& joint : island.joints)
            bounces_.joint_impulses.push_back({joint.settings, joint.lane, joint.total});
    }

    Bounces& bounces_;
    Group& group_;
    const exact::Scene& scene_;
    const Broadphase& broadphase_;
    const BodyArrays& bodies_;
    Motion* velocities_;
    float dt_;
    Work most_work_ = base_work;
    std::uint32_t turn_ = 0;
    Index groups_ = 0;
    bool churning_ = false;
    float mass_ = 0, time_ = 0;  ///< Of the group.
};

}  // namespace

void Bounces::begin_step(const Executor& executor) {
    closing.reset(executor);
    for (const Index pair : listed) contacts[pair] = {};
    listed.clear();
    kicks.clear();
    joint_impulses.clear();
}

void Bounces::play(exact::Scene scene, const Broadphase& broadphase, Motion* velocities, Array<Impact>& impacts) {
    const Index slots = scene.bodies.awake_end;
    grow_to(contacts, scene.contacts.pairs.size());
    grow_to(head_start, slots);
    grow_to(index_of, slots);
    std::fill_n(head_start.begin(), slots, Motion{});
    std::fill_n(index_of.begin(), slots, no_index);
    queue.clear();
    scene.start_velocity = velocities;
    scene.head_start = head_start.data();
    Player{*this, scene, broadphase, velocities}.run();

    for (const Impact& known : impacts) contacts[known.pair].speed = 0;
    for (const Index pair : listed) {
        if (contacts[pair].speed > scene.tuning.hit_threshold &&
            !Approach{scene, scene.contacts.pairs[pair]}.is_loaded())
            impacts.push_back({pair, contacts[pair].speed});
    }
}

void Bounces::add_impulses(Contacts& all) const {
    for (const Index index : listed) {
        const Pair& pair = all.pairs[index];
        RowBlock& rows = all.tables[pair.table].rows.block_of(pair.lane);
        rows.total_impulse[pair.lane % block_width] += contacts[index].impulse;
        rows.total_friction[pair.lane % block_width] += contacts[index].friction;
    }
    for (const auto& [block, lane, impulse] : joint_impulses) {
        block->force.x[lane] += exact::narrow(impulse[0]);
        block->force.y[lane] += exact::narrow(impulse[1]);
        block->torque[lane] += exact::narrow(impulse[2]);
    }
}

}  // namespace rigid::inline v1::detail::bounce
