// When a contact closes. Within a step each body is at its place + its head start + its velocity × the time.
#pragma once

#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/exact/island.hpp>

#include <optional>

namespace rigid::inline v1::detail::bounce {

/// A view of a pair that touches and is awake.
class Approach {
public:
    Approach(const exact::Scene& scene, const Pair& pair)
        : scene_(scene),
          pair_(pair),
          rows_(scene.contacts.tables[pair.table].rows.block_of(pair.lane)),
          details_(scene.contacts.tables[pair.table].details.block_of(pair.lane)),
          lane_(pair.lane % block_width),
          slots_{scene.bodies.is_awake(pair.slot[0]) ? pair.slot[0] : 0, pair.slot[1]} {}

    [[nodiscard]] float restitution() const { return details_.restitution[lane_]; }
    [[nodiscard]] bool is_loaded() const { return details_.loaded[lane_] > 0; }

    /// Of the point that closes fastest.
    [[nodiscard]] float speed() const {
        const std::array rates = along_normal(scene_.start_velocity);
        return -minimum(rates[0], rates[1]);
    }
    [[nodiscard]] bool touches_at(float time) const;
    /// When the first point that closes faster than `least_speed` arrives: before the step, if it overlaps. Nothing if
    /// none does by the end of the step.
    [[nodiscard]] std::optional<float> time_of_impact(float least_speed) const;

    /// Between round things the normal turns as they move. This gives the contact the one at which they meet, unless
    /// that is before `earliest`. Returns whether it did.
    bool turn_to_moment_of_impact(float earliest, const Broadphase& broadphase);

private:
    /// Whether no neighbour can bury a corner of that side's piece.
    [[nodiscard]] bool stands_alone(Index side, Vec2 corner, const Broadphase& broadphase) const;
    [[nodiscard]] Vec2 normal() const { return {rows_.normal.x[lane_], rows_.normal.y[lane_]}; }
    [[nodiscard]] float dt() const { return scene_.h * static_cast<float>(scene_.tuning.substeps); }

    [[nodiscard]] std::array<float, 2> along_normal(const Motion* motions) const {
        const Motion &a = motions[slots_[0]], &b = motions[slots_[1]];
        const float linear = dot(normal(), b.linear - a.linear);
        return {linear + (b.angular * rows_.arm_b[0][lane_] - a.angular * rows_.arm_a[0][lane_]),
                linear + (b.angular * rows_.arm_b[1][lane_] - a.angular * rows_.arm_a[1][lane_])};
    }

    const exact::Scene& scene_;
    const Pair& pair_;
    RowBlock& rows_;
    const DetailBlock& details_;
    Index lane_;
    std::array<Index, 2> slots_;
};

}  // namespace rigid::inline v1::detail::bounce
