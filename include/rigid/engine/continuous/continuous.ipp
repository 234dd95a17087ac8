#include <rigid/collision/distance.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/continuous/continuous.hpp>
#include <rigid/engine/model/one_sided.hpp>

namespace rigid::inline v1::detail {
namespace {

Sweep halted_at(Sweep sweep, float fraction) {
    return {sweep.local_center, sweep.center + fraction * sweep.translation, sweep.angle + fraction * sweep.turn};
}

CastHit reversed(const CastHit& hit) { return {hit.point, -hit.normal, hit.fraction}; }
TimeOfImpactHit reversed(const TimeOfImpactHit& hit) { return {reversed(hit.at), hit.obstacle, hit.piece}; }

/// Moves one side of `clearing` in to a box that `kept` is clear of: the side that has most room.
void cut_back(Aabb& clearing, const Aabb& kept, const Aabb& box) {
    const Vec2 below = kept.min - box.max, above = box.min - kept.max;
    const float most = maximum(maximum(below.x, below.y), maximum(above.x, above.y));
    if (most == below.x) {
        clearing.min.x = box.max.x;
    } else if (most == below.y) {
        clearing.min.y = box.max.y;
    } else if (most == above.x) {
        clearing.max.x = box.min.x;
    } else {
        clearing.max.y = box.min.y;
    }
}

/// Whether an edge that is one-sided, or any other piece, stops a visitor. The hit's normal leads out of the edge.
bool meets_solid_side(const PieceRecord& edge, const Sweep& edge_sweep, const Piece& visitor, const Sweep& sweep,
                      const CastHit& hit, float margin) {
    if (!edge.one_sided()) return true;
    const auto motion = [&](const Sweep& of) {
        return of.translation + of.turn * perp(hit.point - halted_at(of, hit.fraction).center);
    };
    const Transform there = transform_at(edge_sweep, hit.fraction), edge_start = transform_at(edge_sweep, 0),
                    start = transform_at(sweep, 0);
    return points_to_front(edge, there, hit.normal) &&
           runs_into_front(edge, there, motion(sweep) - motion(edge_sweep)) &&
           (is_in_front(edge, edge_start, {visitor, start}) ||
            separation(edge.piece(), edge_start, visitor, start).distance >= -margin);
}

class ContinuousSolver {
public:
    ContinuousSolver(Continuous& continuous, BodyArrays& bodies, Array<Index>& enlarged, const ContinuousInputs& inputs)
        : continuous_(continuous), bodies_(bodies), enlarged_(enlarged), in_(inputs), objects_(inputs.objects) {}

    void run() {
        const Index fast = count(in_.fast);
        continuous_.first_hits.resize(fast);
        if (std::exchange(continuous_.static_edits, in_.broadphase.static_edits()) != continuous_.static_edits)
            continuous_.clearings.clear();
        if (continuous_.clearings.size() < bodies_.awake_end)
            continuous_.clearings.resize(bodies_.awake_end, empty_box);
        // Hooks run on the stepping thread only.
        const bool hooked = objects_.hooks.allows || objects_.hooks.blocks;
        continuous_.executor.deal(fast, hooked ? fast : 48, [this](Share share) {
            for (Index i = share.begin; i < share.end; ++i) {
                const Index slot = in_.fast[i];
                continuous_.first_hits[i] = bodies_.links[slot].dynamic && !is_in_the_clear(slot)
                                                ? against_statics(slot, sweep_of(bodies_, slot), true)
                                                : TimeOfImpactHit{};
            }
        });
        if (std::any_of(in_.fast.begin(), in_.fast.end(), [this](Index slot) { return bodies_.links[slot].bullet; }))
            solve_bullets();
        for (std::size_t i = 0; i < in_.fast.size(); ++i) {
            if (continuous_.first_hits[i].obstacle != no_index) stop(in_.fast[i], continuous_.first_hits[i]);
        }
    }

private:
    [[nodiscard]] Index slot_of(Index piece) const { return bodies_.slot_of[objects_.pieces[piece].body]; }

    [[nodiscard]] Vec2 unlocked(Index slot, Vec2 motion) const {
        const Vec2 mobility = bodies_.mass[slot].linear;
        return {mobility.x > 0 ? motion.x : 0, mobility.y > 0 ? motion.y : 0};
    }

    /// Null unless the slot is a fast dynamic body.
    [[nodiscard]] TimeOfImpactHit* first_hit_of(Index slot) const {
        const auto at = std::lower_bound(in_.fast.begin(), in_.fast.end(), slot);
        if (at == in_.fast.end() || *at != slot || !bodies_.links[slot].dynamic) return nullptr;
        return &continuous_.first_hits[static_cast<std::size_t>(at - in_.fast.begin())];
    }

    /// Most fast bodies are far from anything static, and one look around does for several steps.
    [[nodiscard]] RIGID_INLINE bool is_in_the_clear(Index slot) const {
        const Vec2 from = bodies_.previous[slot].position, to = bodies_.center[slot].position;
        const float reach = bodies_.links[slot].reach + in_.tuning.contact_margin;
        const Aabb path = expanded({minimum(from, to), maximum(from, to)}, reach);
        Aabb& clearing = continuous_.clearings[slot];
        if (contains(clearing, path)) return true;

        // Each static box that is found cuts the clearing back, on a side where the path lies clear of it.
        Aabb around = expanded(merged(path, translated(path, 8 * (to - from))), reach + 2 * distance(from, to));
        bool clear = true;
        in_.broadphase.query<true>(around, [&](Index obstacle) {
            const Aabb& box = in_.broadphase.box(obstacle);
            clear = !overlaps(box, path);
            if (clear && overlaps(box, around)) cut_back(around, path, box);
            return clear;
        });
        if (clear) clearing = around;
        return clear;
    }

    [[nodiscard]] TimeOfImpactHit against_statics(Index slot, const Sweep& sweep, bool own_path) const {
        TimeOfImpactHit first;
        for (Index piece = bodies_.links[slot].first_piece; piece != no_index; piece = objects_.pieces[piece].next) {
            const Piece moving = objects_.pieces[piece].piece();
            const Aabb start = own_path ? in_.broadphase.box(piece) : bounds(moving, transform_at(sweep, 0));
            in_.broadphase.query<true>(swept_box(bodies_, slot, sweep, moving, start), [&](Index obstacle) {
                const TimeOfImpactHit hit =
                    impact(piece, sweep, obstacle, sweep_of(objects_.bodies[objects_.pieces[obstacle].body]));
                if (hit.before(first)) first = hit;
                return true;
            });
        }
        return first;
    }

    [[nodiscard]] TimeOfImpactHit impact(Index piece, const Sweep& sweep, Index obstacle,
                                         const Sweep& obstacle_sweep) const {
        const ColliderDef &moving_def = objects_.material(piece), &obstacle_def = objects_.material(obstacle);
        if (moving_def.sensor || obstacle_def.sensor || !can_collide(objects_, bodies_, obstacle, piece)) return {};
        const Piece moving = objects_.pieces[piece].piece(), standing = objects_.pieces[obstacle].piece();
        const auto hit = find_impact(standing, obstacle_sweep, moving, sweep, in_.tuning);
        if (!hit) return {};

        if (moving_def.one_way != Vec2{} || obstacle_def.one_way != Vec2{}) {
            const Transform start = transform_at(sweep, 0), obstacle_start = transform_at(obstacle_sweep, 0);
            const Index pair = in_.contacts.find(objects_, bodies_, piece, obstacle);
            if (!is_solid_along(obstacle_def, obstacle_start, hit->normal) ||
                !is_solid_along(moving_def, start, -hit->normal) ||
                (pair != no_index && in_.contacts.pairs[pair].dropping > 0) ||
                separation(standing, obstacle_start, moving, start).distance < -in_.tuning.contact_margin) {
                return {};
            }
        }
        const float margin = in_.tuning.contact_margin;
        if (!meets_solid_side(objects_.pieces[obstacle], obstacle_sweep, moving, sweep, *hit, margin) ||
            !meets_solid_side(objects_.pieces[piece], sweep, standing, obstacle_sweep, reversed(*hit), margin))
            return {};
        if (objects_.hooks.blocks && !objects_.hooks.blocks(obstacle, piece, hit->point, hit->normal)) return {};
        return {*hit, piece, obstacle};
    }

    void solve_bullets() {
        continuous_.crossings.collect(objects_, bodies_, in_.fast);
        continuous_.meetings.clear();
        for (const Index slot : in_.fast) {
            if (!bodies_.links[slot].bullet) continue;
            const Sweep sweep = sweep_of(bodies_, slot);
            for (Index piece = bodies_.links[slot].first_piece; piece != no_index;
                 piece = objects_.pieces[piece].next) {
                const Aabb box =
                    swept_box(bodies_, slot, sweep, objects_.pieces[piece].piece(), in_.broadphase.box(piece));
                continuous_.crossings.query(objects_, bodies_, in_.broadphase, box,
                                            [&](Index target) { aim(piece, sweep, target); });
            }
        }

        // In order of time: a meeting takes place unless one of the two was stopped before it.
        std::sort(continuous_.meetings.begin(), continuous_.meetings.end(),
                  [](const TimeOfImpactHit& a, const TimeOfImpactHit& b) { return a.before(b); });
        for (const TimeOfImpactHit& meeting : continuous_.meetings) {
            TimeOfImpactHit *own = first_hit_of(slot_of(meeting.piece)),
                            *target = first_hit_of(slot_of(meeting.obstacle));
            if (!meeting.before(*own) || (target != nullptr && target->at.fraction < meeting.at.fraction)) continue;
            if (dominates(meeting.obstacle, meeting.piece)) {
                note_shove(meeting);
            } else if (dominates(meeting.piece, meeting.obstacle)) {
                note_shove(reversed(meeting));
            } else {
                *own = meeting;
                if (target != nullptr) *target = reversed(meeting);
            }
        }
        for (const TimeOfImpactHit& hit : continuous_.shoves) shove(hit);
        continuous_.shoves.clear();
    }

    [[nodiscard]] bool dominates(Index piece, Index other) const {
        return bodies_.dominates(slot_of(piece), slot_of(other));
    }

    /// The shoved body's own path ends there, with no obstacle to stop it.
    void note_shove(const TimeOfImpactHit& hit) {
        const Index slot = slot_of(hit.piece);
        const auto same = [&](const TimeOfImpactHit& earlier) { return slot_of(earlier.piece) == slot; };
        if (std::any_of(continuous_.shoves.begin(), continuous_.shoves.end(), same)) return;
        continuous_.shoves.push_back(hit);
        if (TimeOfImpactHit* first = first_hit_of(slot)) *first = {hit.at};
    }

    /// A dominant body goes its whole way, and takes along what it meets.
    void shove(const TimeOfImpactHit& hit) {
        const Index slot = slot_of(hit.piece), pusher = slot_of(hit.obstacle);
        const Sweep path = sweep_of(bodies_, pusher);
        const TimeOfImpactHit* stopped = first_hit_of(pusher);
        if (bodies_.is_asleep(slot)) continuous_.disturbed.push_back(bodies_.links[slot].body);
        carry(slot, put_back(slot, hit.at.fraction), transform_at(path, hit.at.fraction),
              transform_at(path, stopped != nullptr ? stopped->at.fraction : 1));
    }

    void aim(Index piece, const Sweep& sweep, Index target) {
        const Index slot = slot_of(target);
        if (slot == 0) return;
        const Sweep path = sweep_of(bodies_, slot);
        if (const TimeOfImpactHit hit = impact(piece, sweep, target, path); hit.obstacle != no_index)
            continuous_.meetings.push_back(hit);

        // A target that a static body stops stands there for the rest of the step.
        const TimeOfImpactHit* stopped = first_hit_of(slot);
        if (stopped == nullptr || stopped->obstacle == no_index || slot_of(stopped->obstacle) != 0 ||
            dominates(piece, target))
            return;
        const TimeOfImpactHit late = impact(piece, sweep, target, halted_at(path, stopped->at.fraction));
        TimeOfImpactHit& own = *first_hit_of(slot_of(piece));
        if (late.at.fraction > stopped->at.fraction && late.before(own)) own = late;
    }

    Sweep put_back(Index slot, float fraction) {
        const Sweep there = halted_at(sweep_of(bodies_, slot), fraction);
        Heading heading = Heading::of(static_cast<double>(there.angle));
        heading.turns += bodies_.previous[slot].heading.turns;
        bodies_.place(slot, {there.center, heading});
        return there;
    }

    void stop(Index slot, const TimeOfImpactHit& hit) {
        const float fraction = hit.at.fraction;
        const Sweep there = put_back(slot, fraction);
        const Index obstacle_slot = slot_of(hit.obstacle);
        if (obstacle_slot != 0 && first_hit_of(obstacle_slot) == nullptr)
            carry(slot, there, transform_at(sweep_of(bodies_, obstacle_slot), fraction), bodies_.frame[obstacle_slot]);

        // It did not fall the rest of the way, so it must not have the speed for that.
        Vec2& velocity = bodies_.velocity[slot].linear;
        const float unearned = (1 - fraction) * in_.dt * dot(bodies_.acceleration[slot].linear, hit.at.normal);
        if (dot(velocity, hit.at.normal) < minimum(unearned, 0.f)) velocity -= unlocked(slot, unearned * hit.at.normal);
    }

    /// A target that is not stopped takes the bullet along, so that they still touch when the step ends.
    void carry(Index slot, Sweep path, const Transform& from, const Transform& to) {
        path.translation = unlocked(slot, transform_point(to, untransform_point(from, path.center)) - path.center);
        const Heading heading = bodies_.center[slot].heading;
        bodies_.place(slot, {path.center + path.translation, heading});
        bodies_.place(slot, {path.center + against_statics(slot, path, false).at.fraction * path.translation, heading});
        const auto at = std::lower_bound(enlarged_.begin(), enlarged_.end(), slot);
        if (at == enlarged_.end() || *at != slot) enlarged_.insert(at, slot);
    }

    Continuous& continuous_;
    BodyArrays& bodies_;
    Array<Index>& enlarged_;
    const ContinuousInputs& in_;
    const ObjectStore& objects_;
};

}  // namespace

void solve_continuous(Continuous& continuous, BodyArrays& bodies, Array<Index>& enlarged,
                      const ContinuousInputs& inputs) {
    if (!inputs.fast.empty()) ContinuousSolver{continuous, bodies, enlarged, inputs}.run();
}

}  // namespace rigid::inline v1::detail
