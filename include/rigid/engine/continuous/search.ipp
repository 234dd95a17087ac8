#include <rigid/collision/collide.hpp>
#include <rigid/collision/seams.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/continuous/search.hpp>

namespace rigid::inline v1::detail {
namespace {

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

/// Only kinematic bodies and bullets are swept against other moving ones, and only a bullet's path may change. So
/// without bullets, this holds all that can meet a moving body. None if it is not worth finding.
std::optional<Aabb> reach_of_movers(const Paths& paths, float margin) {
    constexpr std::size_t few = 16;
    const BodyArrays& bodies = paths.bodies;
    if (!bodies.bullets.empty() || bodies.kinematics.size() > few) return std::nullopt;
    Aabb all = empty_box;
    Vec2 travel{};
    for (const Index body : bodies.kinematics)
        all = merged(all, expanded(paths.rough_box(bodies.slot_of[body], travel), margin));
    return all;
}

/// Another body's path as seen from a moving piece. That rules out most of what lies in the box of a long bar.
class RelativeView {
public:
    RelativeView(const Piece& piece, const Sweep& sweep)
        : piece_(piece), sweep_(sweep), from_(transform_at(sweep, 0)), to_(transform_at(sweep, 1)) {}

    /// Whether the other moves farther than `safe_travel`, and comes within its reach of the piece.
    [[nodiscard]] bool may_strike(const Sweep& other, float core_reach, float reach, float safe_travel) const {
        const Vec2 start = untransform_point(from_, other.center);
        const Vec2 end = untransform_point(to_, other.center + other.translation);
        // The path bends by at most (ω² r + 2 ω v) / 8.
        const float spin = absolute(sweep_.turn), speed = distance(other.translation, sweep_.translation);
        const float bulge = 0.125f * spin * (spin * (distance(other.center, sweep_.center) + speed) + 2 * speed);
        if (distance(start, end) + bulge + absolute(other.turn - sweep_.turn) * core_reach <= safe_travel) return false;

        const float clear = piece_.radius + reach + bulge;
        return piece_.corners.size() == 1 ||
               std::none_of(piece_.corners.begin(), piece_.corners.end(), [&](const Corner& face) {
                   return minimum(dot(face.normal, start - face.point), dot(face.normal, end - face.point)) > clear;
               });
    }

private:
    Piece piece_;
    Sweep sweep_;
    Transform from_, to_;
};

}  // namespace

HitSearch::HitSearch(SearchSpace& space, const Paths& paths, const Contacts& contacts, const ContinuousInputs& inputs,
                     std::span<const Index> fast, Executor& executor)
    : space_(space),
      paths_(paths),
      contacts_(contacts),
      in_(inputs),
      objects_(inputs.objects),
      bodies_(paths.bodies),
      fast_(fast),
      executor_(executor),
      any_movers_(!bodies_.kinematics.empty() || !bodies_.bullets.empty()) {
    space.clearings.prepare(inputs.broadphase.static_edits(), bodies_.awake_end, count(fast), executor);
    space.crossings.collect(paths, any_movers_ ? fast : fast.first(0), inputs.short_travel(),
                            reach_of_movers(paths, inputs.short_travel()));
}

bool HitSearch::are_swept(Index slot, Index other) const {
    const Links &a = bodies_.links[slot], &b = bodies_.links[other];
    return slot != other && (a.dynamic != b.dynamic || a.bullet || b.bullet);
}

bool HitSearch::can_block(Index piece, Index other) const {
    return !objects_.pieces[piece].sensor && !objects_.pieces[other].sensor &&
           can_collide(objects_, bodies_, other, piece);
}

bool HitSearch::is_in_the_clear(Index slot, Index part) const {
    if (!bodies_.is_awake(slot)) return false;
    Vec2 travel{};
    const Aabb path = expanded(paths_.rough_box(slot, travel), in_.tuning.contact_margin);
    Aabb& clearing = space_.clearings.of_slot(slot);
    if (contains(clearing, path)) return true;
    if (clearing == Clearings::blocked) {
        bool clear = true;
        in_.broadphase.query<true>(path, [&](Index) { return clear = false; });
        if (clear) clearing = empty_box;
        return clear;
    }
    Aabb& shared = space_.clearings.around(center(path), bodies_.links[slot].reach, part);
    if (contains(shared, path)) {
        clearing = shared;
        return true;
    }

    // Each static box that is found cuts the clearing back, on a side where the path lies clear of it.
    Aabb around =
        expanded(merged(path, translated(path, 8 * travel)), 8 * bodies_.links[slot].reach + 4 * length(travel));
    bool clear = true;
    in_.broadphase.query<true>(around, [&](Index obstacle) {
        const Aabb& box = in_.broadphase.box(obstacle);
        clear = !overlaps(box, path);
        if (clear && overlaps(box, around)) cut_back(around, path, box);
        return clear;
    });
    clearing = clear ? shared = around : Clearings::blocked;
    return clear;
}

Aabb HitSearch::path_box(Index piece, const Leg& leg) const {
    return paths_.version(body_of(piece)) == no_index ? paths_.swept_box(piece, leg, in_.broadphase.box(piece))
                                                      : paths_.swept_box(piece, leg);
}

TimeOfImpactHit HitSearch::impact(Index piece, const Leg& leg, Index obstacle, const Leg& obstacle_leg) const {
    if (!can_block(piece, obstacle)) return {};
    const float start = maximum(leg.start, obstacle_leg.start);
    const SweptSide moving{piece, leg.between(start, 1)}, standing{obstacle, obstacle_leg.between(start, 1)};
    const auto hit = find_impact(objects_.pieces[obstacle].piece(), standing.sweep, objects_.pieces[piece].piece(),
                                 moving.sweep, in_.tuning);
    if (!hit || !is_solid_hit(objects_, bodies_, contacts_, standing, moving, *hit, in_.tuning.contact_margin) ||
        (objects_.hooks.pre_solve && !objects_.hooks.pre_solve(obstacle, piece, hit->point, hit->normal)))
        return {};
    return {{hit->point, hit->normal, minimum(start + (1 - start) * hit->fraction, 1.f)},
            piece,
            obstacle,
            {paths_.version(body_of(piece)), paths_.version(body_of(obstacle))}};
}

TimeOfImpactHit HitSearch::against_statics(Index slot, Index part) const {
    const Links& links = bodies_.links[slot];
    TimeOfImpactHit first;
    if (!links.dynamic || is_in_the_clear(slot, part)) return first;
    const Leg leg = paths_.leg(links.body);
    for (Index piece = links.first_piece; piece != no_index; piece = objects_.pieces[piece].next) {
        in_.broadphase.query<true>(path_box(piece, leg), [&](Index obstacle) {
            const TimeOfImpactHit hit = impact(piece, leg, obstacle, paths_.leg(body_of(obstacle)));
            if (hit.before(first)) first = hit;
            return true;
        });
    }
    return first;
}

void HitSearch::against_statics(std::span<const Index> slots, Array<TimeOfImpactHit>& hits) const {
    if (!in_.broadphase.has_statics()) return;
    space_.first_hits.resize(slots.size());
    // Hooks run on the stepping thread only.
    const bool hooked = objects_.hooks.allows || objects_.hooks.pre_solve;
    executor_.deal(count(slots), hooked ? count(slots) : 48, [&](Share share) {
        for (Index i = share.begin; i < share.end; ++i) space_.first_hits[i] = against_statics(slots[i], share.part);
    });
    std::copy_if(space_.first_hits.begin(), space_.first_hits.end(), std::back_inserter(hits),
                 [](const TimeOfImpactHit& hit) { return hit.obstacle != no_index; });
}

// One look round a body of many pieces saves a look round each, which would find all the others.
bool HitSearch::is_alone(Index slot) const {
    Vec2 travel{};
    bool alone = true;
    space_.crossings.query_while(in_.broadphase, paths_.rough_box(slot, travel), [&](Index piece) {
        alone = slot_of(piece) == 0 || !are_swept(slot, slot_of(piece));
        return alone;
    });
    return alone;
}

template <class Skip>
void HitSearch::against_movers(Index slot, Array<TimeOfImpactHit>& hits, const Skip& skip) const {
    const Links& links = bodies_.links[slot];
    if (links.first_piece == no_index || (objects_.pieces[links.first_piece].next != no_index && is_alone(slot)))
        return;
    const Leg leg = paths_.leg(links.body);
    const bool is_fast = leg.travel(bodies_.form[slot]) > bodies_.form[slot].safe_travel;

    for (Index piece = links.first_piece; piece != no_index; piece = objects_.pieces[piece].next) {
        if (objects_.pieces[piece].sensor) continue;
        const RelativeView view{objects_.pieces[piece].piece(), leg.sweep};
        space_.crossings.query(in_.broadphase, path_box(piece, leg), [&](Index target) {
            const Index other = slot_of(target);
            if (other == 0 || !are_swept(slot, other) || skip(other)) return;
            const Links& others = bodies_.links[other];
            const Form& form = bodies_.form[other];
            const Leg other_leg = paths_.leg(others.body);
            if (!is_fast && other_leg.travel(form) <= form.safe_travel) return;
            if (other_leg.start <= leg.start &&
                !view.may_strike(other_leg.between(leg.start, 1), form.core_reach + other_leg.offset,
                                 others.reach + other_leg.offset, minimum(safe_travel(slot), safe_travel(other))))
                return;

            // The thinner one is the one that must not sink in.
            std::pair striker{piece, &leg}, struck{target, &other_leg};
            if (std::pair{safe_travel(other), target} < std::pair{safe_travel(slot), piece}) std::swap(striker, struck);
            const TimeOfImpactHit hit = impact(striker.first, *striker.second, struck.first, *struck.second);
            if (hit.obstacle != no_index) hits.push_back(hit);
        });
    }
}

// Each pair has a fast body in it, and a kinematic body or a bullet. The shorter list of the two is searched from.
void HitSearch::among_movers(Array<TimeOfImpactHit>& hits) const {
    if (bodies_.kinematics.size() + bodies_.bullets.size() > fast_.size()) {
        for (const Index slot : fast_) {
            against_movers(slot, hits, [&](Index other) {
                return other < slot && std::binary_search(fast_.begin(), fast_.end(), other);
            });
        }
        return;
    }
    for (const Index body : bodies_.kinematics)
        against_movers(bodies_.slot_of[body], hits, [](Index) { return false; });
    for (const Index body : bodies_.bullets) {
        against_movers(bodies_.slot_of[body], hits, [&](Index other) {
            const Links& links = bodies_.links[other];
            return !links.dynamic || (links.bullet && links.body < body);
        });
    }
}

void HitSearch::follow(Index slot, Array<TimeOfImpactHit>& hits) const {
    if (const TimeOfImpactHit hit = against_statics(slot); hit.obstacle != no_index) hits.push_back(hit);
    if (!any_movers_) return;
    space_.crossings.add(paths_, bodies_.links[slot].body);
    against_movers(slot, hits, [](Index) { return false; });
}

std::span<const SweptContact> HitSearch::contacts_at(Index slot, float time) const {
    space_.contacts.clear();
    objects_.for_each_piece_of_body(bodies_.links[slot].body, [&](Index piece) { add_contacts(piece, time); });
    return space_.contacts;
}

void HitSearch::add_contacts(Index piece, float time) const {
    const float margin = in_.tuning.contact_margin;
    const auto placed = [&](Index index) {
        return Placed{objects_.pieces[index].piece(), paths_.leg(body_of(index)).frame_at(time)};
    };
    const Placed own = placed(piece);
    const Aabb box = expanded(bounds(own.piece, own.transform), margin);
    Array<Index>& near = space_.near;
    near.clear();
    space_.crossings.query(in_.broadphase, box, [&](Index other) {
        if (!are_swept(slot_of(piece), slot_of(other)) || !can_block(piece, other)) return;
        const Placed there = placed(other);
        if (overlaps(box, bounds(there.piece, there.transform))) near.push_back(other);
    });
    sort_unique(near);

    for (const Index obstacle : near) {
        const Placed surface = placed(obstacle);
        const Manifold found = collide(surface.piece, surface.transform, own.piece, own.transform, margin);
        if (found.count == 0) continue;
        space_.neighbors.clear();
        for (const Index other : near) {
            if (other != obstacle && can_bury(objects_, bodies_, other, obstacle, piece))
                space_.neighbors.push_back(placed(other));
        }
        for (const Piece& ghost : objects_.colliders[objects_.pieces[obstacle].collider].shape->ghosts())
            space_.neighbors.push_back({ghost, surface.transform});
        const Manifold manifold = without_ghosts(found, surface, space_.neighbors, own, margin, 0.1f * margin);
        if (manifold.count == 0) continue;

        const Leg leg = paths_.leg(body_of(piece)), obstacle_leg = paths_.leg(body_of(obstacle));
        const float start = maximum(leg.start, obstacle_leg.start);
        const CastHit hit{manifold.points[0].point, manifold.normal, Leg{.start = start}.share_at(time)};
        if (is_solid_hit(objects_, bodies_, contacts_, {obstacle, obstacle_leg.between(start, 1)},
                         {piece, leg.between(start, 1)}, hit, margin))
            space_.contacts.push_back({piece, obstacle, manifold});
    }
}

}  // namespace rigid::inline v1::detail
