// Persistent banded sweep-and-prune.
//
// Plain sweep-and-prune degrades when many boxes share a stretch of x, as in any pile. So the plane is cut into
// horizontal bands a few typical bodies high, each kept sorted along x. A box too large for them goes to a level whose
// bands are 8, 64, ... times higher, so it always lies in one band or two. Only bands in which something moved are
// visited. A pair is new if its boxes overlap and their previous boxes did not, so no set of pairs is kept here:
// whoever keeps one must drop a pair before its boxes can meet again.
#pragma once

#include <rigid/engine/broadphase/band.hpp>
#include <rigid/engine/broadphase/level.hpp>
#include <rigid/engine/broadphase/prune_task.hpp>
#include <rigid/engine/broadphase/ray_walk.hpp>
#include <rigid/engine/parallel/per_part.hpp>
#include <rigid/engine/support/findings.hpp>

#include <array>
#include <span>

namespace rigid::inline v1::detail {

class Broadphase {
public:
    Broadphase(Memory* memory, Executor& executor);

    // The caller chooses the proxies' indices, and keeps them dense. Queries see every change at once.
    void insert(Index proxy, const Aabb& box, bool is_static);
    void remove(Index proxy);
    void move(Index proxy, const Aabb& box) {
        if (proxies_[proxy].is_static) ++static_edits_;
        move(proxy, box, pending_.items);
    }
    /// As move(), for many moving bodies. Calls find(share, move) for shares of [0, items); no two may move the same
    /// proxy.
    template <class Find>
    void move_many(Index items, Index grain, const Find& find) {
        pending_.prepare(executor_);
        executor_.split(items, grain, [&](Share share) {
            Array<Index>& pending = pending_.of(share.part);
            find(share, [&](Index proxy, const Aabb& box) { move(proxy, box, pending); });
        });
        pending_.join();
    }

    /// Files the changes in their bands. Returns the new pairs, sorted, but for those of two statics.
    std::span<const ProxyPair> update(PruneKernel sweep);

    [[nodiscard]] bool has(Index proxy) const {
        return proxy < proxies_.size() && (proxies_[proxy].level != unfiled || proxies_[proxy].pending);
    }
    [[nodiscard]] const Aabb* boxes() const { return boxes_.data(); }
    [[nodiscard]] const Aabb& box(Index proxy) const { return boxes_[proxy]; }
    [[nodiscard]] Index pending() const { return count(pending_); }  ///< Each query scans these one by one.
    /// Grows whenever a static proxy is added or moved.
    [[nodiscard]] std::uint64_t static_edits() const { return static_edits_; }
    [[nodiscard]] bool has_statics() const { return population_[1] > 0; }
    [[nodiscard]] Index band_count() const { return count(bands_) - count(spare_bands_); }

    void validate(Index proxies, Findings& findings) const;

    // ---- For snapshots ----

    /// A change that waits to be filed. Its pairs will be those that `filed` did not have; that is empty if it is new.
    struct Edit {
        Index proxy = 0;
        Aabb filed{};
    };
    [[nodiscard]] std::span<const Index> pending_proxies() const { return pending_.items; }
    [[nodiscard]] const Aabb& filed_box(Index proxy) const { return previous_[proxy]; }

    // As insert, move and remove, whatever the proxy is now.
    void put(Index proxy, const Aabb& box, bool is_static) {
        if (!has(proxy) || proxies_[proxy].is_static != is_static) {
            discard(proxy);
            insert(proxy, box, is_static);
        } else if (boxes_[proxy] != box) {
            move(proxy, box);
        }
    }
    void discard(Index proxy) {
        if (has(proxy)) remove(proxy);
    }
    /// Takes the pairs of all changes as known, and leaves just these waiting. It uses `edits` as scratch space.
    void file_all_but(std::span<Edit> edits, PruneKernel sweep);

    /// Visits each band as a box, from its first entry to its last.
    template <class Visit>
    void for_each_band(Visit visit) const {
        for (const Level& level : levels_) {
            for (const Index index : level.bands) {
                const Band& band = bands_[index];
                float right = -unlimited;
                for (Index i = 0; i < band.size; ++i) right = maximum(right, band.boxes.max_x[i]);
                visit(Aabb{{band.boxes.min_x[0], band.bottom}, {right, band.top}});
            }
        }
    }

    /// Visits each proxy whose box overlaps this one, once, until visit returns false.
    template <bool OnlyStatic = false, class Visit>
    void query(const Aabb& box, Visit visit) const {
        const auto visit_filed = [&](Entry entry) { return is_pending(entry) || visit(proxy_of(entry)); };
        for (Index level = 0; level < levels_in_use_; ++level) {
            if (OnlyStatic && levels_[level].statics == 0) continue;
            if (!scan<OnlyStatic>(levels_[level], box, visit_filed)) return;
        }
        for (const Index proxy : pending_.items) {
            if ((!OnlyStatic || proxies_[proxy].is_static) && overlaps(boxes_[proxy], box) && !visit(proxy)) return;
        }
    }

    /// Visits each proxy whose box comes within `radius` of a point, and some others, once. visit may shrink the
    /// radius.
    template <class Visit>
    void query_disk(Vec2 center, const float& radius, Visit visit) const {
        const auto visit_filed = [&](Entry entry) {
            if (!is_pending(entry)) visit(proxy_of(entry));
            return true;
        };
        const Aabb square = expanded({center, center}, radius);
        for (Index index = 0; index < levels_in_use_; ++index) {
            for_each_band_across(levels_[index], square, [&](const Band& band) {
                // A box that this band owns may reach into the next, and further on the last level.
                const float top = index + 1 < level_count ? band.top + 2 * (band.top - band.bottom) : unlimited;
                const float gap = 0.9999f * absolute(center.y - clamp(center.y, band.bottom, top));
                if (gap > radius) return true;
                const float half_width = 1.0001f * square_root((radius - gap) * (radius + gap));
                return band.scan({{center.x - half_width, square.min.y}, {center.x + half_width, square.max.y}},
                                 visit_filed);
            });
        }
        for (const Index proxy : pending_.items) {
            if (overlaps(boxes_[proxy], square)) visit(proxy);
        }
    }

    /// Visits each proxy whose box the ray crosses, once, nearer ones mostly first. visit may shorten ray.limit.
    template <class Visit>
    void cast(RayWalk& ray, Visit visit) const {
        const auto visit_filed = [&](Entry entry) {
            if (!is_pending(entry)) visit(proxy_of(entry));
        };
        for (Index level = levels_in_use_; level-- > 0;) ray.walk(levels_[level], bands_.data(), visit_filed);
        for (const Index proxy : pending_.items) {
            if (ray.crosses(boxes_[proxy])) visit(proxy);
        }
    }

private:
    static constexpr Index level_count = 16;
    static constexpr std::uint8_t unfiled = 0xff;
    static constexpr int size_classes = 256;

    struct Proxy {
        std::uint8_t level = unfiled;
        std::uint8_t size_class = 0;
        bool is_static = false;
        bool pending = false;
    };
    using SortKey = std::uint64_t;
    struct Scratch {
        Memory* memory;
        Array<SortKey> keys{memory}, entrant_keys{memory};
        BoxColumns previous{memory};
    };

    void move(Index proxy, const Aabb& box, Array<Index>& pending) {
        boxes_[proxy] = box;
        if (proxies_[proxy].pending) return;
        pending.push_back(proxy);
        proxies_[proxy].pending = true;
    }

    [[nodiscard]] bool is_pending(Entry entry) const {
        return !pending_.items.empty() && proxies_[proxy_of(entry)].pending;
    }
    [[nodiscard]] Entry entry_of(Index proxy) const { return proxies_[proxy].is_static ? proxy | static_bit : proxy; }

    /// Visits the bands at the box's height, until visit returns false.
    template <class Visit>
    bool for_each_band_across(const Level& level, const Aabb& box, Visit visit) const {  // NOLINT(*-nodiscard)
        const Level::Key last = level.key_of(box.max.y);
        for (Index at = level.first_from(level.key_of(box.min.y)); at < level.keys.size() && level.keys[at] <= last;
             ++at) {
            if (!visit(bands_[level.bands[at]])) return false;
        }
        return true;
    }

    template <bool OnlyStatic = false, class Visit>
    bool scan(const Level& level, const Aabb& box, Visit&& visit) const {  // NOLINT(*-nodiscard)
        return for_each_band_across(level, box, [&](const Band& band) { return band.scan<OnlyStatic>(box, visit); });
    }

    // broadphase.ipp: which band holds what.
    void fit_height();
    void set_height(int exponent);
    [[nodiscard]] std::uint8_t level_for(const Aabb& box) const;
    void add_band(Index level, Level::Key key, Index at);
    RIGID_INLINE Band& dirty_band(Index level, Level::Key key);
    RIGID_INLINE void post(Index proxy);
    void release_if_empty(Index band);

    // pairs.ipp: sorting the bands and finding the pairs.
    [[nodiscard]] bool is_busy(const Band& band) const;
    [[nodiscard]] bool stays(const Band& band, Index proxy) const;
    void find_pairs(PruneKernel sweep);
    void resort(Band& band, PruneKernel sweep, Scratch& scratch, Array<ProxyPair>& pairs) const;
    void patch(Band& band, Array<ProxyPair>& pairs) const;
    void pair_with_coarser(const Band& band, Array<ProxyPair>& pairs) const;
    void pair_with_finer(Index proxy, Array<ProxyPair>& pairs) const;
    void report_if_new(Array<ProxyPair>& pairs, Entry a, Entry b) const;

    void validate_band(const Band& band, Findings& findings) const;

    Memory* memory_;
    Executor& executor_;
    Array<Aabb> boxes_{memory_};
    Array<Aabb> previous_{memory_};  ///< As filed; empty for a new proxy.
    Array<Proxy> proxies_{memory_};
    JoinedList<Index> pending_{memory_};

    std::uint64_t static_edits_ = 0;

    Array<Level> levels_{memory_};
    Index levels_in_use_ = 0;
    Array<Band> bands_{memory_};
    Array<Index> spare_bands_{memory_};

    /// How many moving bodies, and how many statics, came with each size. The band height follows their median.
    std::array<std::array<Index, size_classes>, 2> sizes_{};
    std::array<Index, 2> population_{};
    int height_exponent_ = 0;
    std::size_t work_since_fit_ = 0;
    bool population_changed_ = false;

    // Scratch space of update().
    bool all_busy_ = false;
    Array<Index> dirty_{memory_};
    PerPart<Scratch> scratch_{memory_};
    JoinedList<ProxyPair> pairs_{memory_};
};

}  // namespace rigid::inline v1::detail
