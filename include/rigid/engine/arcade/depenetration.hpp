// Gets bodies out of what an edit or a crush left them in.
#pragma once

#include <rigid/engine/arcade/push_solver.hpp>

#include <algorithm>
#include <optional>

namespace rigid::inline v1::detail::arcade_engine {

class Depenetration {
public:
    Depenetration(Space& where, PushSolver& push_solver, ContactRecorder& recorder, Memory* memory)
        : space_(where),
          model_(where.model),
          push_solver_(push_solver),
          recorder_(recorder),
          due_(memory),
          overlapping_(memory),
          jammed_(memory) {}

    void resolve() {
        due_.clear();
        for (Index index = 0; index < model_.slots(); ++index) {
            BodyRecord& body = model_.bodies[index];
            if (std::exchange(body.may_overlap, false) && body.collides) due_.push_back(index);
        }
        for (const Index index : due_) eject(index);
        jammed_.assign(model_.slots(), 0);
        crowd_separations_ = 0;
        for (const Index index : due_) {
            if (jammed_[index] != 0) model_.bodies[index].may_overlap = true;
            if (jammed_[index] == 0) separate(index);
        }
    }

private:
    /// A body that overlaps more than this many is in a crowd, where each sweep looks at them all. To try every pair
    /// of n would take n³, so a crowd waits for the next step once a separation fails or the step's share is used up.
    static constexpr std::size_t crowd = 64;
    static constexpr int max_crowd_separations = 128;

    struct Overlap {
        Obstacle obstacle;
        Separation gap;
    };

    /// A search for the nearest place where a body is in nothing that stands still.
    struct Search {
        Index index;
        DVec2 start;
        double tolerance;
        double distance;  ///< Of the best place so far.
        std::optional<DVec2> best{};
    };

    [[nodiscard]] static bool can_trap(const BodyRecord& body, const Obstacle& obstacle) {
        return !obstacle.sensor() && is_solid(body, obstacle, {}, unbounded);
    }

    /// How far a body must go to be clear of a sum.
    [[nodiscard]] static DVec2 exit_vector(const Minkowski& sum, DVec2 direction) {
        const std::optional<Entry> entry = enter(sum, -direction, 0);
        return entry ? maximum(-entry->time, 0.0) * direction : DVec2{};
    }

    // ---- From tiles, static bodies and the bounds: by a jump ----

    [[nodiscard]] std::optional<Overlap> deepest_at(const Search& search, DVec2 place) {
        BodyRecord& body = model_.bodies[search.index];
        const DVec2 home = std::exchange(body.shape.position, place);
        std::optional<Overlap> deepest;
        space_.for_each_obstacle(search.index, body.shape.box(), [&](const Obstacle& obstacle) {
            if (!obstacle.stationary() || !can_trap(body, obstacle)) return;
            const Separation gap = separation_of(obstacle.sum);
            if (gap.size >= -search.tolerance) return;
            if (!deepest || gap.size < deepest->gap.size ||
                (gap.size == deepest->gap.size && obstacle.ref < deepest->obstacle.ref))
                deepest = Overlap{obstacle, gap};
        });
        body.shape.position = home;
        return deepest;
    }

    /// Null if the place is free, or no better than the best.
    [[nodiscard]] std::optional<Overlap> try_place(Search& search, DVec2 place) {
        const double distance = length(place - search.start);
        if (distance >= search.distance || bounded(model_.bodies[search.index], place, search.tolerance) != place)
            return std::nullopt;
        std::optional<Overlap> overlap = deepest_at(search, place);
        if (!overlap) {
            search.best = place;
            search.distance = distance - search.tolerance;  // So that the earlier direction wins a tie.
        }
        return overlap;
    }

    /// Finds the ways out of corners, which no straight line does.
    void explore(Search& search, DVec2 place, int turns) {  // NOLINT(misc-no-recursion)
        const std::optional<Overlap> overlap = try_place(search, place);
        if (!overlap || turns == 0) return;
        const Separation gap = overlap->gap;
        if (longer_side(gap.normal) < 1) explore(search, place - gap.size * gap.normal, turns - 1);
        for (const DVec2 direction : axis_directions)
            explore(search, place + exit_vector(overlap->obstacle.sum, direction), turns - 1);
    }

    /// In a straight line through solid rock.
    void tunnel(Search& search, DVec2 direction) {
        DVec2 place = search.start;
        for (int pieces = 0; pieces < 4096; ++pieces) {
            const std::optional<Overlap> overlap = try_place(search, place);
            if (!overlap) return;
            place += exit_vector(overlap->obstacle.sum, direction);
        }
    }

    [[nodiscard]] DVec2 bounded(const BodyRecord& body, DVec2 place, double tolerance) const {
        if (!model_.settings.bounds || !body.def.bounded) return place;
        const DAabb room = to_double(*model_.settings.bounds).grown(tolerance);
        const DVec2 middle = 0.5 * (room.low + room.high), extent = body.shape.extent();
        return lower(upper(place, lower(room.low + extent, middle)), upper(room.high - extent, middle));
    }

    void eject(Index index) {
        BodyRecord& body = model_.bodies[index];
        Search search{index, bounded(body, body.shape.position, 0), body.skin / 8, 4 * body.skin};
        explore(search, search.start, 2);  // Most often it is free, or in by no more than rounding.
        if (!search.best) {
            search = {index, search.start, body.skin, unbounded};
            for (const DVec2 direction : axis_directions) tunnel(search, direction);
            explore(search, search.start, 4);
        }
        if (!search.best) {
            if (const auto overlap = deepest_at(search, search.start))
                recorder_.crush(model_, body, overlap->obstacle.ref, overlap->gap.normal, -overlap->gap.size);
        }
        const DVec2 place = search.best.value_or(search.start);
        if (place == body.shape.position) return;
        body.shape.position = body.previous = place;
        body.warped = body.changed = true;
        space_.update_proxy(index);
    }

    // ---- From bodies that move: by sweeps, so never through a wall ----

    [[nodiscard]] Obstacle obstacle_of(Index index, Index other) const {
        const BodyRecord& second = model_.bodies[other];
        return {second.ref(), minkowski_sum(second.shape, model_.bodies[index].shape), &second};
    }
    [[nodiscard]] bool overlap(Index index, Index other) const {
        const Obstacle obstacle = obstacle_of(index, other);
        return separation_of(obstacle.sum).size < -overlap_limit(model_.bodies[index], obstacle);
    }

    void separate(Index index) {
        BodyRecord& body = model_.bodies[index];
        overlapping_.clear();
        space_.for_each_body(index, body.shape.box(), [&](const Obstacle& obstacle) {
            if (!obstacle.stationary() && can_trap(body, obstacle)) overlapping_.push_back(slot_of(obstacle.ref.id));
        });
        std::sort(overlapping_.begin(), overlapping_.end());
        const bool crowded = overlapping_.size() > crowd;
        if (crowded) {  // So that each gets to be first.
            const auto first = static_cast<std::ptrdiff_t>(model_.step_count % overlapping_.size());
            std::rotate(overlapping_.begin(), overlapping_.begin() + first, overlapping_.end());
        }
        for (const Index other : overlapping_) {
            if (!overlap(index, other)) continue;
            const Separation gap = separation_of(obstacle_of(index, other).sum);
            if (model_.bodies[other].dynamic()) {
                const bool parted = part(index, other, gap.normal) || part(index, other, {-gap.normal.y, gap.normal.x});
                body.may_overlap = body.may_overlap || !parted;
                if (crowded && (!parted || ++crowd_separations_ >= max_crowd_separations)) return jam_crowd(index);
            } else {
                push_solver_.push(index, -gap.size * gap.normal);
                if (overlap(index, other))
                    recorder_.crush(model_, body, model_.bodies[other].ref(), gap.normal, -gap.size);
            }
        }
    }

    void jam_crowd(Index around) {
        model_.bodies[around].may_overlap = true;
        for (const Index index : overlapping_) jammed_[index] = 1;
    }

    /// By mass, and if one is stopped the other goes the rest. Returns whether that was enough.
    bool part(Index index, Index other, DVec2 axis) {
        const DVec2 direction = dot(obstacle_of(index, other).sum.offset, axis) > 0 ? -axis : axis;
        const auto remaining = [&] { return exit_vector(obstacle_of(index, other).sum, direction); };
        const double own = to_double(model_.bodies[index].def.mass), its = to_double(model_.bodies[other].def.mass);
        push_solver_.push(index, its / (own + its) * remaining());
        push_solver_.push(other, -remaining());
        push_solver_.push(index, remaining());
        return !overlap(index, other);
    }

    Space& space_;
    Model& model_;
    PushSolver& push_solver_;
    ContactRecorder& recorder_;
    Array<Index> due_, overlapping_;
    Array<std::uint8_t> jammed_;  ///< By slot.
    int crowd_separations_ = 0;
};

}  // namespace rigid::inline v1::detail::arcade_engine
