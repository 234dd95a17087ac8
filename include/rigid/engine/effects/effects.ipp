#include <rigid/collision/detail/terrain.hpp>
#include <rigid/engine/effects/effects.hpp>
#include <rigid/engine/effects/load.hpp>
#include <rigid/engine/effects/water.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

using Exposures = std::span<const Exposure>;

/// Visits each run in which a field stays the same.
template <class Visit>
void for_each_run(Exposures all, Index Exposure::* field, Visit visit) {
    while (!all.empty()) {
        std::size_t size = 1;
        while (size < all.size() && all[size].*field == all[0].*field) ++size;
        visit(all.first(size));
        all = all.subspan(size);
    }
}

/// The pieces of a rounded polygon or chain overlap each other, so their areas add up to too much.
float true_share_of(const Shape& shape) {
    if (shape.radius() == 0 || shape.pieces().size() == 1) return 1;
    float sum = 0;
    for (const Piece& piece : shape.pieces()) sum += mass_of(piece, 1).mass;
    return shape.mass(1).mass / sum;
}

/// All that acts on one body.
class ExposedBody {
public:
    ExposedBody(const EffectsInput& input, const Areas& areas, BodyArrays& bodies, Exposures exposures)
        : input_(input), areas_(areas), bodies_(bodies), exposures_(exposures), slot_(exposures[0].slot) {}

    /// Returns the gravity where it is.
    Vec2 apply(float gravity_scale) {
        for_each<Damping>([&](const Damping& area, Exposures in) {
            if (!holds_center(in[0])) return;
            bodies_.damping[slot_].linear += {area.linear, area.linear};
            bodies_.damping[slot_].angular += area.angular;
        });

        Vec2 pull = directional_gravity() - input_.gravity;
        for_each<RadialGravity>([&](const RadialGravity& well, Exposures in) { pull += pull_of(well, in[0]); });
        InverseMass& mass = bodies_.mass[slot_];
        const Vec2 own = gravity_scale * pull;
        bodies_.acceleration[slot_].linear += {mass.linear.x > 0 ? own.x : 0, mass.linear.y > 0 ? own.y : 0};

        Load load{mass, bodies_.velocity[slot_], input_.dt};
        for_each<Wind>([&](const Wind& wind, Exposures in) {
            load.drag(Load::wide(wind.drag.value_or(input_.units_per_meter)) * Load::wide(width_shown(wind, in)),
                      wind.velocity, {});
        });
        const Vec2 gravity = input_.gravity + pull;
        for_each<Water>([&](const Water& water, Exposures in) {
            add_water(load, water, submersion(in, -normalized(gravity)), gravity);
        });
        load.apply(mass, bodies_.acceleration[slot_]);
        return gravity;
    }

private:
    template <class Effect, class Visit>
    void for_each(Visit visit) const {
        for_each_run(exposures_, &Exposure::area, [&](Exposures in) {
            if (const auto* effect = std::get_if<Effect>(&areas_.all()[in[0].area].effect)) visit(*effect, in);
        });
    }

    [[nodiscard]] Placed placed(Index piece) const {
        const PieceRecord& record = input_.objects.pieces[piece];
        return {record.piece(), frame_of(input_.objects, bodies_, record.body)};
    }
    [[nodiscard]] const Shape& shape_of(Index piece) const {
        return *input_.objects.colliders[input_.objects.pieces[piece].collider].shape;
    }

    [[nodiscard]] bool holds_center(const Exposure& in) const {
        const ObjectStore& objects = input_.objects;
        const ColliderRecord& area = objects.colliders[objects.pieces[in.area_piece].collider];
        const Vec2 local = untransform_point(frame_of(objects, bodies_, area.body), bodies_.center[slot_].position);
        return area.tile != 0 ? objects.bodies[area.body].tiles()->contains(area.tile, local)
                              : area.shape->contains(local);
    }

    [[nodiscard]] Vec2 directional_gravity() const {
        GravityMix mix;
        for_each<DirectionalGravity>([&](const DirectionalGravity& area, Exposures in) {
            if (holds_center(in[0])) mix.add(area);
        });
        return mix.total(input_.gravity);
    }

    [[nodiscard]] Vec2 pull_of(const RadialGravity& well, const Exposure& in) const {
        const Transform frame = placed(in.area_piece).transform;
        const Vec2 center = bodies_.center[slot_].position;
        if (!holds_center(in)) return {};

        // Over n substeps, a steady pull acts like one kick at (n - 1) / 2n of the step. Taken where the body will be
        // then, the step is a leapfrog, and an orbit neither gains nor loses energy.
        const auto substeps = static_cast<float>(input_.substeps);
        const Vec2 lead = input_.dt * (substeps - 1) / (2 * substeps) * bodies_.velocity[slot_].linear;
        const Vec2 inward = transform_point(frame, well.center) - center - lead;
        const float away = length(inward);
        const float nearness = well.surface_radius && away > *well.surface_radius ? *well.surface_radius / away : 1;
        return well.acceleration * nearness * nearness * normalized(inward);
    }

    [[nodiscard]] float width_shown(const Wind& wind, Exposures in) const {
        const Vec2 passing = normalized(wind.velocity - bodies_.velocity[slot_].linear);
        const Vec2 across = passing == Vec2{} ? Vec2{1, 0} : perp(passing);
        Extent shown;
        for (const Exposure& exposure : in) {
            const Extent one = extent_along(placed(exposure.piece), bodies_.center[slot_].position, across);
            shown = {minimum(shown.low, one.low), maximum(shown.high, one.high)};
        }
        return shown.high - shown.low;
    }

    [[nodiscard]] Submersion submersion(Exposures in, Vec2 up) const {
        Submersion whole;
        const Shape* shape = nullptr;
        float shape_share = 1;
        for_each_run(in, &Exposure::piece, [&](Exposures of_piece) {
            const Placed piece = placed(of_piece[0].piece);
            Submersion part;
            for (const Exposure& exposure : of_piece)
                part.add(submersion_of(piece, placed(exposure.area_piece), bodies_.form[slot_].local_center, up), 1);
            if (part.displaced.mass <= 0) return;

            if (shape != &shape_of(of_piece[0].piece)) {
                shape = &shape_of(of_piece[0].piece);
                shape_share = true_share_of(*shape);
            }
            // Where pieces of a rounded water overlap, a body is still under only once.
            const float most = of_piece.size() > 1 ? mass_of(piece.piece, 1).mass : unlimited;
            whole.add(part, shape_share * (part.displaced.mass > most ? most / part.displaced.mass : 1));
        });
        return whole;
    }

    const EffectsInput& input_;
    const Areas& areas_;
    BodyArrays& bodies_;
    Exposures exposures_;
    Index slot_;
};

/// A dynamic body is never quite still, so it counts only while it moves too fast to fall asleep.
bool is_on_the_move(const BodyArrays& bodies, Index slot) {
    const Motion& velocity = bodies.velocity[slot];
    const SleepRule& rule = bodies.sleep_rule[slot];
    return length_squared(velocity.linear) > rule.linear_squared || absolute(velocity.angular) > rule.angular;
}

void list_exposures(Array<Exposure>& exposures, const Areas& areas, const BodyArrays& bodies,
                    const EffectsInput& input) {
    exposures.clear();
    for (Index area = 0; area < count(areas.all()); ++area) {
        const Index sensor = areas.all()[area].find_in(input.objects);
        const auto expose = [&](Index index, Index side) {
            const Pair& pair = input.contacts.pairs[index];
            const Index slot = pair.slot[1 - side];
            if (pair.exposes() && bodies.is_awake(slot) && bodies.links[slot].dynamic)
                exposures.push_back({slot, area, pair.piece[1 - side], pair.piece[side]});
        };
        if (input.objects.colliders[sensor].tile == 0) {
            input.contacts.for_each_pair_of_collider(input.objects, bodies, sensor, expose);
            continue;
        }
        // A map may have any number of pieces, so look through the awake pairs instead.
        const LaneArray<RecycleBlock>& near_by = input.contacts.tables[near_table].recycle;
        for (Index lane = 0; lane < near_by.size(); ++lane) {
            const RecycleBlock& block = near_by.block_of(lane);
            const Index at = lane % block_width;
            if (block.slot_a[at] == 0 && input.objects.pieces[block.piece_a[at]].collider == sensor)
                expose(block.pair[at], 0);
        }
    }
    std::sort(exposures.begin(), exposures.end());
}

}  // namespace

std::span<const Index> review_areas(Effects& effects, Areas& areas, const BodyArrays& bodies,
                                    const EffectsInput& input) {
    areas.drop_stale(input.objects);
    effects.disturbed.clear();
    for (const Area& area : areas.all()) {
        const Index sensor = area.find_in(input.objects);
        if (!is_on_the_move(bodies, bodies.slot_of[input.objects.colliders[sensor].body])) continue;
        input.contacts.for_each_pair_of_collider(input.objects, bodies, sensor, [&](Index index, Index side) {
            const Pair& pair = input.contacts.pairs[index];
            const Index slot = pair.slot[1 - side];
            if (pair.exposes() && bodies.is_asleep(slot) && bodies.links[slot].dynamic)
                effects.disturbed.push_back(bodies.links[slot].body);
        });
    }
    return effects.disturbed;
}

void apply_effects(Effects& effects, const Areas& areas, BodyArrays& bodies, const EffectsInput& input) {
    list_exposures(effects.exposures, areas, bodies, input);
    for_each_run(effects.exposures, &Exposure::slot, [&](Exposures of_body) {
        const Index slot = of_body[0].slot;
        effects.saved.push_back({slot, bodies.mass[slot], bodies.acceleration[slot], bodies.damping[slot]});
        ExposedBody{input, areas, bodies, of_body}.apply(
            input.objects.bodies[bodies.links[slot].body].def.gravity_scale);
    });
}

Surroundings surroundings_of(Index slot, float mass, float gravity_scale, Vec2 velocity, Effects& effects,
                             const Areas& areas, BodyArrays& bodies, const EffectsInput& input) {
    effects.exposures.clear();
    input.contacts.for_each_pair_of(bodies, slot, [&](Index index, Index side) {
        const Pair& pair = input.contacts.pairs[index];
        if (!pair.exposes() || input.objects.pieces[pair.piece[side]].sensor) return;
        const ColliderId sensor{input.objects.colliders.id(input.objects.pieces[pair.piece[1 - side]].collider)};
        const auto area =
            std::find_if(areas.all().begin(), areas.all().end(), [&](const Area& any) { return any.sensor == sensor; });
        if (area != areas.all().end())
            effects.exposures.push_back(
                {slot, static_cast<Index>(area - areas.all().begin()), pair.piece[side], pair.piece[1 - side]});
    });
    if (effects.exposures.empty()) return {gravity_scale * input.gravity};
    std::sort(effects.exposures.begin(), effects.exposures.end());

    // It stands in for a dynamic body that cannot turn.
    effects.saved.push_back({slot, bodies.mass[slot], bodies.acceleration[slot], bodies.damping[slot]});
    const Motion own_velocity = std::exchange(bodies.velocity[slot], {velocity});
    bodies.mass[slot] = {{1 / mass, 1 / mass}};
    bodies.acceleration[slot] = {gravity_scale * input.gravity};
    bodies.damping[slot] = {};
    const Vec2 gravity = gravity_scale * ExposedBody{input, areas, bodies, effects.exposures}.apply(gravity_scale);
    const float damping = bodies.damping[slot].linear.x;
    const Vec2 acceleration =
        bodies.acceleration[slot].linear - gravity - damping / (1 + damping * input.dt) * velocity;
    bodies.velocity[slot] = own_velocity;
    retire_effects(effects, bodies);
    return {gravity, acceleration};
}

void retire_effects(Effects& effects, BodyArrays& bodies) {
    for (const Unaffected& body : effects.saved) {
        bodies.mass[body.slot] = body.mass;
        bodies.acceleration[body.slot] = body.acceleration;
        bodies.damping[body.slot] = body.damping;
    }
    effects.saved.clear();
}

}  // namespace rigid::inline v1::detail
