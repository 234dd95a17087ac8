#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/continuous/continuous.hpp>

namespace rigid::inline v1::detail {
namespace {

// For each body in a step.
constexpr int most_rebounds = 64, most_waits = 4;

class ImpactPlayer {
public:
    ImpactPlayer(Continuous& continuous, BodyArrays& bodies, const Contacts& contacts, const ContinuousInputs& inputs,
                 std::span<const Index> fast, const Motion* start_velocity)
        : continuous_(continuous),
          bodies_(bodies),
          contacts_(contacts),
          in_(inputs),
          objects_(inputs.objects),
          start_velocity_(start_velocity),
          paths_{inputs.objects, bodies, continuous.turns},
          search_(continuous.search, paths_, contacts, inputs, fast, continuous.executor) {}

    void run(std::span<const Index> fast) {
        Array<TimeOfImpactHit>& hits = continuous_.hits;
        hits.clear();
        search_.against_statics(fast, hits);
        search_.among_movers(hits);

        const auto later = [](const TimeOfImpactHit& a, const TimeOfImpactHit& b) { return b.before(a); };
        for (std::size_t heaped = 0; !hits.empty(); --heaped) {
            while (heaped < hits.size()) std::push_heap(hits.data(), hits.data() + ++heaped, later);
            std::pop_heap(hits.begin(), hits.end(), later);
            const TimeOfImpactHit hit = hits.back();
            hits.pop_back();
            if (hit.versions == std::array{paths_.version(body_of(hit.piece)), paths_.version(body_of(hit.obstacle))})
                play(bodies_.dominates(slot_of(hit.piece), slot_of(hit.obstacle)) ? hit.reversed() : hit);
        }
    }

private:
    [[nodiscard]] Index body_of(Index piece) const { return search_.body_of(piece); }
    [[nodiscard]] Index slot_of(Index piece) const { return search_.slot_of(piece); }
    [[nodiscard]] Leg leg_of(Index slot) const { return paths_.leg(bodies_.links[slot].body); }
    [[nodiscard]] Detours detours_of(Index slot) const { return paths_.detours(bodies_.links[slot].body); }
    [[nodiscard]] bool is_fast(Index slot) const {
        return leg_of(slot).travel(bodies_.form[slot]) > bodies_.form[slot].safe_travel;
    }
    [[nodiscard]] bool can_move(Index slot, Index other) const {
        return bodies_.links[other].dynamic && !(bodies_.dominates(other, slot) && bodies_.is_awake(other));
    }
    [[nodiscard]] Vec2 unlocked(Index slot, Vec2 motion) const {
        const Vec2 mobility = bodies_.mass[slot].linear;
        return {mobility.x > 0 ? motion.x : 0, mobility.y > 0 ? motion.y : 0};
    }

    [[nodiscard]] Motion capped(Index slot, const Motion& velocity) const {
        const float most = bodies_.max_speed[slot];
        return {length(velocity.linear) > most ? most * normalized(velocity.linear) : velocity.linear,
                clamp(velocity.angular, -max_spin, max_spin)};
    }

    void play(const TimeOfImpactHit& hit) {
        const Index slot = slot_of(hit.piece), other = slot_of(hit.obstacle);
        if (detours_of(slot).carrier == body_of(hit.obstacle) ||
            (other != 0 && detours_of(other).carrier == body_of(hit.piece)))
            return;
        if (!can_move(slot, other)) {
            if (!try_rebound(slot, hit.at.fraction)) wait(hit, other != 0);
            return;
        }
        // A driven link must not finish its stroke, or the other would never feel it.
        const auto swings = [&](Index of) { return bodies_.links[of].jointed && is_fast(of); };
        if (swings(slot) || swings(other)) {
            wait(hit, false);
            wait(hit.reversed(), false);
            return;
        }
        const auto claim_to_go_on = [&](Index of) { return std::pair{!is_fast(of), bodies_.mass[of].weight}; };
        wait(claim_to_go_on(slot) <= claim_to_go_on(other) ? hit : hit.reversed(), true);
    }

    void take_leg(Index slot, const Leg& leg, const Detours& detours) {
        add_leg(continuous_.turns, objects_, bodies_, bodies_.links[slot].body, leg, detours);
        continuous_.diverted.push_back(bodies_.links[slot].body);
    }

    // ---- Rebounds ----

    /// If it met only a buried corner it keeps its velocity, and the search goes on from there.
    bool try_rebound(Index slot, float time) {
        Detours detours = detours_of(slot);
        if (bodies_.links[slot].jointed || detours.waits > 0 || ++detours.impacts > most_rebounds) return false;

        // The integrator's velocity is half a substep ahead of its position.
        const float left = (1 - time) * in_.dt, lag = 0.5f * in_.dt / static_cast<float>(in_.tuning.substeps);
        const Vec2 gravity = bodies_.is_awake(slot) ? bodies_.acceleration[slot].linear : Vec2{};
        const Motion before{bodies_.velocity[slot].linear + (lag - left) * gravity, bodies_.velocity[slot].angular};
        Motion after = before;
        Sweep rest = leg_of(slot).between(time, time);

        Array<StruckPoint>& struck = continuous_.struck;
        const std::size_t first = struck.size();
        if (!list_points(slot, time, rest.center, before) ||
            !rebound(std::span{struck}.subspan(first), bodies_.mass[slot], after) ||
            is_shared(slot, after.linear - before.linear)) {
            struck.resize(first);
            return false;
        }

        rest.center += unlocked(slot, way_out(std::span{struck}.subspan(first)));
        const Motion mean = capped(slot, {after.linear + 0.5f * left * gravity, after.angular});
        rest.translation = left * mean.linear;
        rest.turn = left * mean.angular;
        bodies_.velocity[slot] = capped(slot, {after.linear + (left - lag) * gravity, after.angular});
        take_leg(slot, {rest, time}, detours);
        search_.follow(slot, continuous_.hits);
        return true;
    }

    /// False if the body also touches one that it would move.
    bool list_points(Index slot, float time, Vec2 center, const Motion& velocity) {
        for (const auto& [piece, obstacle, manifold] : search_.contacts_at(slot, time)) {
            const Index other = slot_of(obstacle);
            if (can_move(slot, other)) return false;
            const auto& hook = objects_.hooks.pre_solve;
            const std::optional<Blend> blend = hook ? hook(obstacle, piece, manifold.points[0].point, manifold.normal)
                                                    : blend_of(objects_, in_.tuning, obstacle, piece);
            if (!blend) continue;

            const Leg other_leg = paths_.leg(body_of(obstacle));
            const Vec2 other_center = transform_point(other_leg.frame_at(time), bodies_.form[other].local_center);
            const float radius = maximum(objects_.pieces[piece].radius, objects_.pieces[obstacle].radius);
            for (const ManifoldPoint& at : std::span{manifold.points}.first(static_cast<std::size_t>(manifold.count))) {
                if (at.separation > maximum(in_.tuning.slop, 0.1f * in_.tuning.contact_margin)) continue;
                const Vec2 surface = velocity_at(bodies_.velocity[other], at.point - other_center) -
                                     blend->surface_speed * perp(manifold.normal);
                const float speed = dot(surface - velocity_at(velocity, at.point - center), manifold.normal);
                const bool settles =
                    speed <= in_.tuning.restitution_threshold && bodies_.acceleration[slot].linear != Vec2{};
                append(continuous_.struck, {.piece = piece,
                                            .obstacle = obstacle,
                                            .point = at.point,
                                            .normal = manifold.normal,
                                            .arm = at.point - center,
                                            .surface = {surface, bodies_.velocity[other].angular},
                                            .friction = blend->friction,
                                            .restitution = settles ? 0 : blend->restitution,
                                            .rolling_arm = blend->rolling_resistance * radius,
                                            .depth = -at.separation - in_.tuning.slop,
                                            .approach_speed = maximum(speed, 0.f)});
            }
        }
        return true;
    }

    /// Whether this change of velocity would drive the body into a dynamic one that it touched as the step began.
    [[nodiscard]] bool is_shared(Index slot, Vec2 change) const {
        bool shared = false;
        contacts_.for_each_pair_of(bodies_, slot, [&](Index index, Index side) {
            const Pair& pair = contacts_.pairs[index];
            if (!pair.has_manifold() || !can_move(slot, pair.slot[1 - side])) return;
            const RowBlock& rows = contacts_.tables[pair.table].rows.block_of(pair.lane);
            const Vec2 normal{rows.normal.x[pair.lane % block_width], rows.normal.y[pair.lane % block_width]};
            shared = shared || dot(change, side == 0 ? normal : -normal) > 0.25f * length(change);
        });
        return shared;
    }

    // ---- Waiting ----

    /// The hit's piece stays where it met the obstacle. If it `rides`, it goes along, so that they still touch when the
    /// step ends.
    void wait(const TimeOfImpactHit& hit, bool rides) {
        const Index slot = slot_of(hit.piece);
        const float time = hit.at.fraction;
        Detours detours = detours_of(slot);
        if (++detours.waits > most_waits && slot_of(hit.obstacle) != 0) return;
        detours.carrier = rides ? body_of(hit.obstacle) : no_index;
        if (slot_of(hit.obstacle) == 0) detours.blocked = hit.at.normal;

        const Leg old = leg_of(slot);
        Leg leg{old.between(time, time), time, old.offset};
        if (rides) ride(slot, leg, paths_.leg(body_of(hit.obstacle)), detours.blocked);
        // Two links that are each pulled into a wall would hold each other back for ever.
        if (bodies_.links[slot].jointed && detours.waits <= most_waits) return hold_back(slot, leg, detours);
        take_leg(slot, leg, detours);
        search_.follow(slot, continuous_.hits);

        // It did not fall the rest of the way, so it must not have the speed for that.
        Vec2& velocity = bodies_.velocity[slot].linear;
        const float unearned = (1 - time) * in_.dt * dot(bodies_.acceleration[slot].linear, hit.at.normal);
        if (detours.waits == 1 && dot(velocity, hit.at.normal) < minimum(unearned, 0.f))
            velocity -= unlocked(slot, unearned * hit.at.normal);
    }

    void ride(Index slot, Leg& leg, const Leg& carrier, Vec2 blocked) const {
        const Vec2 seat = untransform_point(carrier.frame_at(leg.start), leg.sweep.center);
        const Vec2 translation = transform_point(transform_at(carrier.sweep, 1), seat) - leg.sweep.center;
        leg.sweep.translation = unlocked(slot, translation - minimum(dot(translation, blocked), 0.f) * blocked);
        if (bodies_.mass[slot].angular > 0 && !bodies_.links[slot].jointed)
            leg.sweep.turn = carrier.between(leg.start, 1).turn;
    }

    /// What is jointed to a waiting body waits with it. Each body does so a little less than the one before, so a joint
    /// opens by half the contact margin at most, and the far end of a long rope goes on.
    void hold_back(Index struck, const Leg& struck_leg, const Detours& detours) {
        const float time = struck_leg.start;
        const Vec2 carried = struck_leg.sweep.translation;
        auto& held = continuous_.held_back;
        held.assign(1, {struck, 1.f, bodies_.frame[struck]});
        hold(struck, 1, time, carried, detours);
        const Index first_turn = paths_.version(bodies_.links[struck].body);

        for (Index next = 0; next < held.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
            const HeldBody parent = held[next];
            const Index body = bodies_.links[parent.slot].body;
            objects_.for_each_joint(body, [&](Index joint) {
                const Index neighbor = objects_.joints[joint].other(body), other = bodies_.slot_of[neighbor];
                const Index version = paths_.version(neighbor);
                if (!bodies_.links[other].dynamic || (version != no_index && version >= first_turn)) return;
                const Leg rest{leg_of(other).between(time, 1), time, leg_of(other).offset};
                const float lost = rest.travel(bodies_.form[other]) + length(carried);
                const float give = 0.5f * in_.tuning.contact_margin;
                // Paths are chords, so what turns fast also has to be put back on its joint.
                const JointRecord& link = objects_.joints[joint];
                const auto shift = [&](Index of, const Transform& planned) {
                    const Vec2 anchor = link.anchor[link.side_of(bodies_.links[of].body)];
                    return transform_point(bodies_.frame[of], anchor) - transform_point(planned, anchor);
                };
                const Vec2 pull = shift(parent.slot, parent.planned);
                if (length(pull) <= give) return;
                held.push_back({other, maximum(parent.share - give / maximum(lost, give), 0.f), bodies_.frame[other]});
                Detours own = detours_of(other);
                own.carrier = detours.carrier;
                hold(other, held.back().share, time, carried, own);
                const Vec2 opening = pull - shift(other, held.back().planned);
                if (length(opening) <= give) return;
                Leg closed = leg_of(other);
                closed.sweep.translation += unlocked(other, opening - give * normalized(opening));
                take_leg(other, closed, own);
            });
        }
        for (const HeldBody& body : held) search_.follow(body.slot, continuous_.hits);
    }

    void hold(Index slot, float share, float time, Vec2 carried, const Detours& detours) {
        const Leg old = leg_of(slot);
        Sweep rest = old.between(time, 1);
        rest.translation = (1 - share) * rest.translation + share * unlocked(slot, carried);
        rest.turn *= 1 - share;
        if (paths_.version(bodies_.links[slot].body) == no_index && bodies_.is_awake(slot)) {
            Motion& velocity = bodies_.velocity[slot];
            velocity.linear += share * (1 - time) * (start_velocity_[slot].linear - velocity.linear);
            velocity.angular += share * (1 - time) * (start_velocity_[slot].angular - velocity.angular);
            velocity = capped(slot, velocity);
        }
        take_leg(slot, {rest, time, old.offset}, detours);
    }

    Continuous& continuous_;
    BodyArrays& bodies_;
    const Contacts& contacts_;
    const ContinuousInputs& in_;
    const ObjectStore& objects_;
    const Motion* start_velocity_;
    Paths paths_;
    HitSearch search_;
};

}  // namespace

void solve_continuous(Continuous& continuous, BodyArrays& bodies, const Contacts& contacts,
                      const ContinuousInputs& inputs, std::span<const Index> fast, const Motion* start_velocity) {
    continuous.struck.clear();
    continuous.diverted.clear();
    if (fast.empty()) return;
    ImpactPlayer{continuous, bodies, contacts, inputs, fast, start_velocity}.run(fast);
    sort_unique(continuous.diverted);
}

}  // namespace rigid::inline v1::detail
