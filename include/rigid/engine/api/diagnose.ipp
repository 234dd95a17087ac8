#include <rigid/engine/islands/labels.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rigid::inline v1 {

using detail::BodyArrays;
using detail::Index;
using detail::no_index;

namespace {

class Diagnostics {
public:
    explicit Diagnostics(const detail::State& state)
        : state_(state),
          objects_(state.objects),
          bodies_(state.bodies),
          meter_(state.def.units_per_meter),
          labels_(label_islands(objects_, bodies_, state.contacts, state.joints)) {
        for (Index slot = BodyArrays::first; slot < bodies_.awake_end; ++slot)
            island_sizes_[labels_[slot]] += bodies_.links[slot].dynamic ? 1U : 0U;
    }

    std::vector<Diagnosis> examine() {
        for (const detail::Pair& pair : state_.contacts.pairs) {
            if (pair.has_manifold()) check_contact(pair);
        }
        check_scale();
        check_falls();
        objects_.joints.for_each([this](Index joint) {
            check_motors(joint);
            check_gap(joint);
        });
        check_sleep();
        std::stable_sort(found_.begin(), found_.end(),
                         [](const Diagnosis& a, const Diagnosis& b) { return a.problem < b.problem; });
        return std::move(found_);
    }

private:
    [[nodiscard]] Index body_at(Index slot) const { return bodies_.links[slot].body; }
    [[nodiscard]] float mass_at(Index slot) const { return objects_.bodies[body_at(slot)].mass.mass; }
    [[nodiscard]] std::string name_of(Index body) const {
        const std::string_view name = objects_.bodies[body].name();
        return name.empty() ? fmt::format("body {}", body) : fmt::format("body {} \"{}\"", body, name);
    }

    void note(Problem problem, std::string message, Index body, Index other = no_index, Joint joint = {}) {
        const auto handle = [&](Index index) { return index == no_index ? Body{} : body_handle(state_, index); };
        Diagnosis diagnosis{problem, std::move(message), handle(body), handle(other), joint};
        int alike = 0;
        for (const Diagnosis& old : found_) {
            if (old.problem != problem) continue;
            if (++alike == 8 || (old.body == diagnosis.body && old.other == diagnosis.other && old.joint == joint))
                return;
        }
        found_.push_back(std::move(diagnosis));
    }

    void check_contact(const detail::Pair& pair) {
        const detail::PieceRecord &a = objects_.pieces[pair.piece[0]], &b = objects_.pieces[pair.piece[1]];
        const detail::TouchReader reader{objects_, bodies_, state_.contacts};
        const Manifold manifold = reader.manifold(pair);

        // A fast body may be this deep for a step after it hits.
        const float depth = -minimum(manifold.points[0].separation, manifold.points[1].separation);
        const float explained = 10 * state_.tuning.slop + pair.approach_speed / state_.def.hz;
        if (depth > explained && depth > 0.5f * minimum(inner_radius(a.piece()), inner_radius(b.piece()))) {
            note(Problem::DeepOverlap,
                 fmt::format(
                     "{} and {} are {:.3g} deep inside each other. Spawn them apart, or filter them from each other.",
                     name_of(a.body), name_of(b.body), depth),
                 a.body, b.body);
        }

        if (!bodies_.links[pair.slot[0]].dynamic) return;
        const bool a_is_light = mass_at(pair.slot[0]) < mass_at(pair.slot[1]);
        const Index light = pair.slot[a_is_light ? 0 : 1], heavy = pair.slot[a_is_light ? 1 : 0];
        const Vec2 toward_light = a_is_light ? -manifold.normal : manifold.normal;
        const float ratio = mass_at(heavy) / mass_at(light);
        const Index island = bodies_.is_awake(light) ? island_sizes_[labels_[light]] : 0;
        if (island <= detail::exact::most_bodies) return;
        if (ratio <= 200 || dot(toward_light, bodies_.acceleration[heavy].linear) <= 0) return;
        note(Problem::MassRatio,
             fmt::format("{} bears {}, which is {:.0f} times as heavy, in an island of {} bodies. That is too "
                         "large to solve exactly: keep it within {}, or bring their masses within 100 times.",
                         name_of(body_at(light)), name_of(body_at(heavy)), ratio, island, detail::exact::most_bodies),
             body_at(light), body_at(heavy));
    }

    void check_scale() {
        std::vector<float> sizes;
        objects_.bodies.for_each([&](Index body) {
            if (!bodies_.links[bodies_.slot_of[body]].dynamic || objects_.bodies[body].first_piece == no_index) return;
            const Vec2 extent = size(body_handle(state_, body).bounds());
            sizes.push_back(maximum(extent.x, extent.y));
        });
        if (sizes.empty()) return;
        const auto middle = sizes.begin() + std::ssize(sizes) / 2;
        std::nth_element(sizes.begin(), middle, sizes.end(), [](float a, float b) { return a < b; });
        if (*middle >= 0.04f * meter_ && *middle <= 15 * meter_) return;
        note(Problem::Scale,
             fmt::format("A typical body is {:.3g} units across, which is {:.3g} m. The tolerances suit 0.1 to 10 m: "
                         "set WorldDef::units_per_meter to about {:.3g}.",
                         *middle, *middle / meter_, *middle),
             no_index);
    }

    void check_falls() {
        const Vec2 down = normalized(state_.def.gravity);
        float bottom = -unlimited;
        objects_.pieces.for_each([&](Index piece) {
            const Index body = objects_.pieces[piece].body, slot = bodies_.slot_of[body];
            if (!objects_.bodies[body].def.enabled || (bodies_.links[slot].dynamic && !bodies_.links[slot].jointed))
                return;
            const Aabb& box = state_.broadphase.box(piece);
            bottom =
                maximum(bottom, dot(down, {down.x > 0 ? box.max.x : box.min.x, down.y > 0 ? box.max.y : box.min.y}));
        });
        for (Index slot = BodyArrays::first; slot < bodies_.awake_end; ++slot) {
            const float speed = dot(down, bodies_.velocity[slot].linear);
            if (!bodies_.links[slot].dynamic || speed < 20 * meter_ || !is_falling_free(slot, down, bottom)) continue;
            note(Problem::Falling,
                 fmt::format(
                     "{} falls at {:.3g} with nothing below it. Remove it, or close the gap that it fell through.",
                     name_of(body_at(slot)), speed),
                 body_at(slot));
        }
    }

    /// A jointed body counts toward `bottom`, as it may hang from something; so it is judged by its joints instead.
    [[nodiscard]] bool is_falling_free(Index slot, Vec2 down, float bottom) const {
        const float depth = dot(down, bodies_.center[slot].position);
        if (!bodies_.links[slot].jointed) return depth > bottom;
        return depth + 5 * meter_ > bottom && dot(down, bodies_.velocity[slot].linear) > 100 * meter_;
    }

    void check_motors(Index index) {
        const detail::JointRecord& joint = objects_.joints[index];
        const auto is_idle = [](Motor motor) { return motor.speed != 0 && motor.max_force == 0; };
        const detail::JointModel model = model_of(joint.settings);
        if (!is_idle(model.angular.motor) && !is_idle(model.linear.motor)) return;
        note(Problem::IdleMotor,
             fmt::format("The motor between {} and {} has a speed but no force, so it does nothing. Give it a maximum "
                         "force or torque.",
                         name_of(joint.body[0]), name_of(joint.body[1])),
             joint.body[0], joint.body[1], joint_handle(state_, index));
    }

    void check_gap(Index index) {
        if (!state_.joints.in_force(index)) return;
        const detail::JointRecord& record = objects_.joints[index];
        const Joint joint = joint_handle(state_, index);
        const Vec2 span = joint.anchor_b() - joint.anchor_a();
        const float gap = gap_of(record.settings, unrotate(state_.frame(record.body[0]).rotation, span));
        if (gap <= 0.05f * meter_) return;
        note(Problem::OpenJoint,
             fmt::format("The joint between {} and {} is open by {:.3g}. Look for a joint or an obstacle that "
                         "contradicts it, or for an island of more than {} bodies.",
                         name_of(record.body[0]), name_of(record.body[1]), gap, detail::exact::most_bodies),
             record.body[0], record.body[1], joint);
    }

    struct Island {
        int bodies = 0, restless = 0;
        Index culprit = 0;  ///< The fastest restless slot.
    };

    void check_sleep() {
        if (!state_.def.allow_sleep) return;
        const auto pace = [&](Index slot) {
            return length(bodies_.velocity[slot].linear) +
                   absolute(bodies_.velocity[slot].angular) * bodies_.links[slot].reach;
        };
        std::map<Index, Island> islands;
        for (Index slot = BodyArrays::first; slot < bodies_.awake_end; ++slot) {
            Island& island = islands[labels_[slot]];
            ++island.bodies;
            // Twice the time, so that an island which is only about to fall asleep is not reported.
            if (bodies_.quiet_time[slot] > 2 * bodies_.sleep_rule[slot].time) continue;
            if (++island.restless == 1 || pace(slot) > pace(island.culprit)) island.culprit = slot;
        }
        for (const auto& [label, island] : islands) {
            if (island.restless == 0 || island.restless > maximum(1, island.bodies / 10) ||
                island.restless == island.bodies)
                continue;
            const bool forbidden = bodies_.sleep_rule[island.culprit].time == unlimited;
            const std::string cause =
                forbidden ? std::string("it may not sleep")
                          : fmt::format("it moves at {:.3g}, or is woken again and again", pace(island.culprit));
            note(Problem::KeptAwake,
                 fmt::format("{} keeps an island of {} bodies awake: {}.", name_of(body_at(island.culprit)),
                             island.bodies, cause),
                 body_at(island.culprit));
        }
    }

    const detail::State& state_;
    const detail::ObjectStore& objects_;
    const BodyArrays& bodies_;
    float meter_;
    std::vector<Index> labels_;  ///< By slot.
    std::map<Index, Index> island_sizes_;
    std::vector<Diagnosis> found_;
};

}  // namespace

std::vector<Diagnosis> World::diagnose() const {
    return Diagnostics{detail::WorldCall{*this, "World::diagnose"}.state}.examine();
}

}  // namespace rigid::inline v1
