#pragma once

#include <rigid/engine/contacts/blocks.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/engine/model/colors.hpp>

#include <array>
#include <bit>

namespace rigid::inline v1::detail {

/// How a pair is collided. Pairs of one route are batched across lanes; within it, the piece with more corners leads.
enum class Route : std::uint8_t { Circles, QuadCircle, OctagonCircle, Quads, OctagonQuad, Octagons, General };
inline constexpr std::size_t route_count = 7;

/// Where a pair's lane is: a colour if it touches and is awake, or else one of these.
using Table = std::uint8_t;
inline constexpr Table parked_table = color_count;       ///< Touching, asleep.
inline constexpr Table near_table = color_count + 1;     ///< Not touching; only its watch has a lane.
inline constexpr Table dormant_table = color_count + 2;  ///< Not touching, asleep; it has no lane.
inline constexpr Table free_table = color_count + 3;

/// Two pieces whose broadphase boxes overlap. b is a moving body; if only one is dynamic it is b.
struct Pair {
    std::array<Index, 2> piece{};
    std::array<Index, 2> slot{};
    std::array<Index, 2> next{}, previous{};  ///< Edges in the list of each moving body, or static piece.
    Index lane = 0;
    Table table = free_table;
    Route route{};
    std::uint8_t dropping = 0;  ///< For this many more steps it falls through a one-way collider.

    // What kind of pair it is.
    bool b_leads : 1 = false;
    bool sensor : 1 = false;    ///< It never gets a manifold.
    bool unsolved : 1 = false;  ///< A character and what it cannot push. It counts as a sensor pair, except in events.
    bool two_sensors : 1 = false;
    bool one_way : 1 = false;                         ///< Or one-sided.
    bool seamed_a : 1 = false, seamed_b : 1 = false;  ///< That piece may have neighbours that bury part of it.
    bool compound : 1 = false;                        ///< The same two colliders may have other pairs.
    bool events : 1 = false;

    bool sensing : 1 = false;    ///< A sensor pair that overlaps.
    bool reported : 1 = false;   ///< Of the touching pairs of two colliders, the one that owes their end event.
    bool began_now : 1 = false;  ///< Its begin event was in the last step.
    float approach_speed = 0;    ///< At first touch.

    [[nodiscard]] bool has_manifold() const { return table <= parked_table; }
    [[nodiscard]] bool is_plain() const { return !(sensor || one_way || seamed_a || seamed_b); }
    [[nodiscard]] bool touching() const { return has_manifold() || sensing; }
    [[nodiscard]] bool has_sensor() const { return sensor && !unsolved; }
    /// A sensor overlaps something solid, on which its effect would act.
    [[nodiscard]] bool exposes() const { return sensing && !two_sensors && !unsolved; }
};

/// One side of a pair.
using Edge = Index;
constexpr Edge edge_of(Index pair, Index side) { return 2 * pair + side; }

struct ContactTable {
    Memory* memory;
    LaneArray<RecycleBlock> recycle{memory};
    LaneArray<RowBlock> rows{memory};
    LaneArray<DetailBlock> details{memory};

    [[nodiscard]] Index size() const { return recycle.size(); }
    template <class Visit>
    void for_each_array(const Visit& visit) {
        visit(recycle);
        visit(rows);
        visit(details);
    }
};

/// Every pair, and the tables that hold the lanes of those in play.
class Contacts {
public:
    explicit Contacts(Memory* memory);

    Array<Pair> pairs;
    Array<ContactTable> tables;  ///< Up to near_table.
    float substep = 0;           ///< The time that awake impulses are for. Parked ones are for one second.

    /// A contact that will be made within the step, and where b's centre of mass will be then.
    struct Foreseen {
        Index pair = no_index;
        Vec2 center{};
    };
    Array<Foreseen> foreseen;  ///< By pair. Empty once the bodies have moved.

    [[nodiscard]] Index pair_count() const { return pair_count_; }
    [[nodiscard]] Index find(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b) const;

    /// Visits in order each table that has ever had a lane. A tiny world would feel a look at the others.
    template <class Visit>
    void for_each_table(Visit visit) const {
        for (std::uint64_t left = used_tables_; left != 0; left &= left - 1)
            visit(static_cast<Table>(std::countr_zero(left)));
    }

    /// Makes room for the lists of pieces up to this index, so that a step need not.
    void reserve_pieces(Index end) { static_edges_.resize(end, no_index); }

    /// It starts near and stale.
    Index add(BodyArrays& bodies, const Pair& pair);
    void remove(BodyArrays& bodies, Index pair);

    /// Gives a near pair an empty contact, awake if one of its bodies is.
    void start_touching(BodyArrays& bodies, Index pair);
    void stop_touching(BodyArrays& bodies, Index pair);
    /// Moves a pair to the table that suits it, after one of its bodies woke or fell asleep.
    void wake(BodyArrays& bodies, Index pair);
    void rest(BodyArrays& bodies, Index pair);
    /// As wake(), for all pairs of these slots.
    void wake_slots(BodyArrays& bodies, Index first, Index end, Array<Index>& scratch);

    /// Has the next step collide it afresh, even if it sleeps.
    void invalidate(BodyArrays& bodies, Index pair);
    /// Tells a moving body's pairs that it now has this slot.
    void renumber(const BodyArrays& bodies, Index slot);

    /// Lanes that come and go shuffle a table, and then every pass over it misses the cache for bodies. This puts one
    /// table a step back in the order of its bodies, if it needs that.
    void tidy(const BodyArrays& bodies, std::uint64_t step, Array<Index>& order, Array<Index>& scratch);

    /// visit(pair, side) may remove the pair that it is given.
    template <class Visit>
    void for_each_pair_of(const BodyArrays& bodies, Index slot, Visit visit) const {
        walk(bodies.links[slot].first_edge, visit);
    }
    template <class Visit>
    void for_each_pair_of_static(Index piece, Visit visit) const {
        walk(static_edges_[piece], visit);
    }
    template <class Visit>
    void for_each_pair_of_body(const ObjectStore& objects, const BodyArrays& bodies, Index body, Visit visit) const {
        if (const Index slot = bodies.slot_of[body]; slot != 0) return for_each_pair_of(bodies, slot, visit);
        objects.for_each_piece_of_body(body, [&](Index piece) { walk(static_edges_[piece], visit); });
    }
    template <class Visit>
    void for_each_pair_of_collider(const ObjectStore& objects, const BodyArrays& bodies, Index collider,
                                   Visit visit) const {
        if (const Index slot = bodies.slot_of[objects.colliders[collider].body]; slot != 0) {
            return for_each_pair_of(bodies, slot, [&](Index pair, Index side) {
                if (objects.pieces[pairs[pair].piece[side]].collider == collider) visit(pair, side);
            });
        }
        objects.for_each_piece_of_collider(collider, [&](Index piece) { walk(static_edges_[piece], visit); });
    }

    // ---- For snapshots ----

    /// In the order in which their indices will be taken.
    template <class Visit>
    void for_each_free(Visit visit) const {
        for (Index pair = first_free_; pair != no_index; pair = pairs[pair].lane) visit(pair);
    }
    void set_free_order(std::span<const Index> order);  ///< While there are no pairs.
    Index add_dormant(BodyArrays& bodies, const Pair& pair);
    /// Gives a dormant pair the next lane of a table, if it may be there.
    [[nodiscard]] bool try_enter(BodyArrays& bodies, Index pair, Table table);

    /// Lists what a snapshot holds. Call forget_static_pieces() before reading one in, and relink() after.
    template <class Self, class Archive>
    static void transfer(Self& self, Archive& archive) {
        archive.array(self.pairs);
        for (auto& table : self.tables) {
            archive.lanes(table.recycle);
            archive.lanes(table.rows);
            archive.lanes(table.details);
        }
        archive.value(self.substep);
        archive.value(self.first_free_);
        archive.value(self.pair_count_);
        archive.value(self.used_tables_);
    }
    void forget_static_pieces();
    /// Finds where each static piece's list starts.
    void relink(Index pieces_end);

private:
    template <class Visit>
    void walk(Edge edge, Visit& visit) const {
        while (edge != no_index) {
            const Edge visited = std::exchange(edge, pairs[edge / 2].next[edge % 2]);
            visit(visited / 2, visited % 2);
        }
    }
    Edge& first_edge(BodyArrays& bodies, const Pair& pair, Index side);

    void enter(Index pair, Table table);
    void leave(BodyArrays& bodies, Index pair);
    void move_to(BodyArrays& bodies, Index pair, Table table, float impulse_scale);
    /// Returns the new lane.
    RIGID_INLINE Index copy_to(Table source, Index source_lane, Table target, float impulse_scale);
    /// Copies the first of these parked lanes to the end of a colour.
    void unpark(Table color, const std::array<Index, block_width>& lanes, Index lane_count);
    void close_parked_gaps(std::span<const Index> gaps);

    Array<Edge> static_edges_;  ///< By piece.
    Index first_free_ = no_index;
    Index pair_count_ = 0;
    std::uint64_t used_tables_ = 0;
};

}  // namespace rigid::inline v1::detail
