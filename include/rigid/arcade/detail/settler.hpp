// Gets bodies out of what an edit or a crush left them in.
#pragma once

#include <rigid/arcade/detail/shover.hpp>
#include <rigid/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

class Settler {
public:
    Settler(Space& where, Shover& shover, Journal& journal, pmr::memory_resource* memory)
        : space_(where),
          model_(where.model),
          shover_(shover),
          journal_(journal),
          due_(memory),
          overlapping_(memory),
          jammed_(memory) {}

    void settle() {
        due_.clear();
        for (Index index = 0; index < model_.slots(); ++index) {
            BodyRecord& body = model_.bodies[index];
            if (std::exchange(body.unsettled, false) && body.collides) due_.push_back(index);
        }
        for (const Index index : due_) eject(index);
        jammed_.assign(model_.slots(), 0);
        crowded_partings_ = 0;
        for (const Index index : due_) {
            if (jammed_[index] != 0) model_.bodies[index].unsettled = true;
            if (jammed_[index] == 0) separate(index);
        }
    }

private:
    /// A body that overlaps more than this many is in a crowd, where each sweep looks at them all. To try every pair
    /// of n would take n³, so a crowd waits for the next step once a parting fails or the step's share is used up.
    static constexpr std::size_t crowd = 64;
    static constexpr int most_crowded_partings = 128;

    struct Overlap {
        Obstacle obstacle;
        Gap gap;
    };

    /// A search for the nearest place where a body is in nothing that stands still.
    struct Search {
        Index index;
        Point start;
        double tolerance;
        double distance;  ///< Of the best place so far.
        std::optional<Point> best{};
    };

    [[nodiscard]] static bool can_trap(const BodyRecord& body, const Obstacle& obstacle) {
        return !obstacle.sensor() && is_solid(body, obstacle, {}, endless);
    }

    /// How far a body must go to be clear of a figure.
    [[nodiscard]] static Point way_out(const Figure& figure, Point direction) {
        const std::optional<Entry> entry = enter(figure, -direction, 0);
        return entry ? maximum(-entry->time, 0.0) * direction : Point{};
    }

    // ---- From tiles, static bodies and the bounds: by a jump ----

    [[nodiscard]] std::optional<Overlap> deepest_at(const Search& search, Point place) {
        BodyRecord& body = model_.bodies[search.index];
        const Point home = std::exchange(body.form.position, place);
        std::optional<Overlap> deepest;
        space_.for_each_obstacle(search.index, body.form.box(), [&](const Obstacle& obstacle) {
            if (!obstacle.stationary() || !can_trap(body, obstacle)) return;
            const Gap gap = gap_to(obstacle.figure);
            if (gap.size >= -search.tolerance) return;
            if (!deepest || gap.size < deepest->gap.size ||
                (gap.size == deepest->gap.size && obstacle.ref < deepest->obstacle.ref))
                deepest = Overlap{obstacle, gap};
        });
        body.form.position = home;
        return deepest;
    }

    /// Null if the place is free, or no better than the best.
    [[nodiscard]] std::optional<Overlap> try_place(Search& search, Point place) {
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
    void explore(Search& search, Point place, int turns) {  // NOLINT(misc-no-recursion)
        const std::optional<Overlap> overlap = try_place(search, place);
        if (!overlap || turns == 0) return;
        const Gap gap = overlap->gap;
        if (longer_side(gap.normal) < 1) explore(search, place - gap.size * gap.normal, turns - 1);
        for (const Point direction : axis_directions)
            explore(search, place + way_out(overlap->obstacle.figure, direction), turns - 1);
    }

    /// In a straight line through solid rock.
    void tunnel(Search& search, Point direction) {
        Point place = search.start;
        for (int pieces = 0; pieces < 4096; ++pieces) {
            const std::optional<Overlap> overlap = try_place(search, place);
            if (!overlap) return;
            place += way_out(overlap->obstacle.figure, direction);
        }
    }

    [[nodiscard]] Point bounded(const BodyRecord& body, Point place, double tolerance) const {
        if (!model_.settings.bounds || !body.def.bounded) return place;
        const Box room = wide(*model_.settings.bounds).grown(tolerance);
        const Point middle = 0.5 * (room.low + room.high), extent = body.form.extent();
        return lower(upper(place, lower(room.low + extent, middle)), upper(room.high - extent, middle));
    }

    void eject(Index index) {
        BodyRecord& body = model_.bodies[index];
        Search search{index, bounded(body, body.form.position, 0), body.skin / 8, 4 * body.skin};
        explore(search, search.start, 2);  // Most often it is free, or in by no more than rounding.
        if (!search.best) {
            search = {index, search.start, body.skin, endless};
            for (const Point direction : axis_directions) tunnel(search, direction);
            explore(search, search.start, 4);
        }
        if (!search.best) {
            if (const auto overlap = deepest_at(search, search.start))
                journal_.crush(model_, body, overlap->obstacle.ref, overlap->gap.normal, -overlap->gap.size);
        }
        const Point place = search.best.value_or(search.start);
        if (place == body.form.position) return;
        body.form.position = body.previous = place;
        body.jumped = body.stirred = true;
        space_.refile(index);
    }

    // ---- From bodies that move: by sweeps, so never through a wall ----

    [[nodiscard]] Obstacle obstacle_of(Index index, Index other) const {
        const BodyRecord& second = model_.bodies[other];
        return {second.ref(), figure_of(second.form, model_.bodies[index].form), &second};
    }
    [[nodiscard]] bool overlap(Index index, Index other) const {
        const Obstacle obstacle = obstacle_of(index, other);
        return gap_to(obstacle.figure).size < -overlap_limit(model_.bodies[index], obstacle);
    }

    void separate(Index index) {
        BodyRecord& body = model_.bodies[index];
        overlapping_.clear();
        space_.for_each_body(index, body.form.box(), [&](const Obstacle& obstacle) {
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
            const Gap gap = gap_to(obstacle_of(index, other).figure);
            if (model_.bodies[other].dynamic()) {
                const bool parted = part(index, other, gap.normal) || part(index, other, {-gap.normal.y, gap.normal.x});
                body.unsettled = body.unsettled || !parted;
                if (crowded && (!parted || ++crowded_partings_ >= most_crowded_partings)) return jam_crowd(index);
            } else {
                shover_.shove(index, -gap.size * gap.normal);
                if (overlap(index, other))
                    journal_.crush(model_, body, model_.bodies[other].ref(), gap.normal, -gap.size);
            }
        }
    }

    void jam_crowd(Index around) {
        model_.bodies[around].unsettled = true;
        for (const Index index : overlapping_) jammed_[index] = 1;
    }

    /// By mass, and if one is stopped the other goes the rest. Returns whether that was enough.
    bool part(Index index, Index other, Point axis) {
        const Point direction = dot(obstacle_of(index, other).figure.offset, axis) > 0 ? -axis : axis;
        const auto remaining = [&] { return way_out(obstacle_of(index, other).figure, direction); };
        const double own = wide(model_.bodies[index].def.mass), its = wide(model_.bodies[other].def.mass);
        shover_.shove(index, its / (own + its) * remaining());
        shover_.shove(other, -remaining());
        shover_.shove(index, remaining());
        return !overlap(index, other);
    }

    Space& space_;
    Model& model_;
    Shover& shover_;
    Journal& journal_;
    pmr::vector<Index> due_, overlapping_;
    pmr::vector<std::uint8_t> jammed_;  ///< By slot.
    int crowded_partings_ = 0;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
