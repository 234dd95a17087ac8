#pragma once

#include <rigid/engine/arcade/model.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace rigid::inline v1::detail::arcade_engine {

/// Keeps a loose box for each body. It only ever proposes candidates, in an order that nothing may depend on.
///
/// Cells exist only as links in the buckets' lists, and links are reused, so roaming allocates nothing. Each body also
/// remembers whose boxes meet its own, so one that stays within its box never looks at a cell.
class SpatialHash {
public:
    SpatialHash(float cell_size, Memory* memory)
        : cell_size_(cell_size), boxes_(memory), lists_(memory), buckets_(memory), links_(memory), large_(memory) {}

    [[nodiscard]] float cell_size() const { return cell_size_; }
    [[nodiscard]] Index slots() const { return static_cast<Index>(boxes_.size()); }
    [[nodiscard]] const DAabb& box(Index body) const { return boxes_[body]; }

    void set_cell_size(float size) {
        cell_size_ = size;
        rebuild(buckets_.size());
    }

    void set_box(Index body, const DAabb& box) {
        if (body >= slots()) grow(body + 1);
        const bool relinks = !contains(body) || cells_of(box) != cells_of(boxes_[body]);
        if (relinks) unlink(body);
        boxes_[body] = box;
        if (relinks) link(body);
        lists_[body] = {.count = 0};
        for_each(box, [&](Index other) {
            if (other == body) return;
            lists_[body].add(other);
            lists_[other].add_once(body);
        });
    }

    void remove(Index body) {
        if (body >= slots()) return;
        unlink(body);
        boxes_[body] = nowhere;
    }

    /// Whatever condition it is in.
    void clear() {
        boxes_.clear();
        lists_.clear();
        rebuild(buckets_.size());
    }

    /// Forgets the bodies from this slot on.
    void truncate(Index count) {
        if (count >= slots()) return;
        for (Index body = count; body < slots(); ++body) unlink(body);
        boxes_.resize(count);
        lists_.assign(count, {});
    }

    /// Visits each body whose box meets the area, once.
    template <class Visit>
    void for_each(const DAabb& area, Visit visit) const {
        const Cells cells = cells_of(area);
        if (cells.count() > std::int64_t{slots()}) {
            for (Index body = 0; body < slots(); ++body) {
                if (boxes_[body].meets(area)) visit(body);
            }
            return;
        }
        for (const Index body : large_) {
            if (boxes_[body].meets(area)) visit(body);
        }
        cells.for_each([&](int x, int y) {
            for (Index at = buckets_[bucket_of(x, y)]; at != no_index; at = links_[at].next) {
                const Link& link = links_[at];
                // Of the cells that both cover, only the first reports it.
                if (link.x == x && link.y == y && (link.first_column || x == cells.left) &&
                    (link.first_row || y == cells.top) && boxes_[link.body].meets(area))
                    visit(link.body);
            }
        });
    }

    /// Visits at least the other bodies whose boxes meet the area, once. Some may have been removed.
    template <class Visit>
    void for_each_near(Index body, const DAabb& area, Visit visit) {
        List& list = lists_[body];
        if (!boxes_[body].holds(area)) {
            for_each(area, [&](Index other) { other == body ? void() : visit(other); });
        } else if (list.count <= List::room) {
            for (std::size_t i = 0; i < list.count; ++i) visit(list.others[i]);
        } else {
            list.count = 0;
            for_each(boxes_[body], [&](Index other) {
                if (other == body) return;
                list.add(other);
                visit(other);
            });
        }
    }

    /// A number that the caller keeps with a body's box. Setting the box again makes it zero.
    [[nodiscard]] std::uint64_t& note(Index body) { return lists_[body].note; }

private:
    static constexpr DAabb nowhere{{unbounded, unbounded}, {-unbounded, -unbounded}};
    static constexpr std::int64_t max_cells = 64;  ///< A larger body is in a list that every search reads.

    struct Cells {
        int left = 0, top = 0, right = 0, bottom = 0;

        friend bool operator==(const Cells&, const Cells&) = default;
        [[nodiscard]] std::int64_t count() const {
            return (std::int64_t{right} - left + 1) * (std::int64_t{bottom} - top + 1);
        }
        template <class Visit>
        void for_each(Visit visit) const {
            for (int y = top; y <= bottom; ++y) {
                for (int x = left; x <= right; ++x) visit(x, y);
            }
        }
    };

    struct Link {
        int x = 0, y = 0;
        Index body = no_index, next = no_index;
        bool first_column = false, first_row = false;
    };

    /// Those who have left stay in it until it overflows, which asks for it to be made again.
    struct List {
        static constexpr std::uint32_t room = 13;

        std::uint64_t note = 0;
        std::uint32_t count = room + 1;
        std::array<Index, room> others{};

        void add(Index other) {
            if (count < room) others[count] = other;
            count = minimum(count + 1, room + 1);
        }
        void add_once(Index other) {
            if (count <= room && std::count(others.begin(), others.begin() + count, other) == 0) add(other);
        }
    };

    [[nodiscard]] bool contains(Index body) const { return boxes_[body].low.x < unbounded; }
    [[nodiscard]] Cells cells_of(const DAabb& box) const {
        const double scale = 1 / to_double(cell_size_);
        return {cell_index(scale * box.low.x), cell_index(scale * box.low.y), cell_index(scale * box.high.x),
                cell_index(scale * box.high.y)};
    }
    [[nodiscard]] std::size_t bucket_of(int x, int y) const {
        const std::uint32_t mixed = static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * 0x9e37'79b1U;
        return mixed & (buckets_.size() - 1);
    }

    void grow(Index count) {
        boxes_.resize(count, nowhere);
        lists_.resize(count);
        large_.reserve(boxes_.capacity());
        links_.reserve(4 * boxes_.capacity());
        if (buckets_.size() < std::size_t{2} * count) rebuild(std::bit_ceil(std::size_t{4} * count));
    }

    void rebuild(std::size_t bucket_count) {
        buckets_.assign(bucket_count, no_index);
        links_.clear();
        large_.clear();
        spare_ = no_index;
        for (Index body = 0; body < slots(); ++body) {
            if (contains(body)) link(body);
        }
    }

    void link(Index body) {
        const Cells cells = cells_of(boxes_[body]);
        if (cells.count() > max_cells) return large_.push_back(body);
        cells.for_each([&](int x, int y) {
            if (spare_ == no_index) {
                spare_ = static_cast<Index>(links_.size());
                links_.emplace_back();
            }
            const Index at = std::exchange(spare_, links_[spare_].next);
            Index& head = buckets_[bucket_of(x, y)];
            links_[at] = {x, y, body, head, x == cells.left, y == cells.top};
            head = at;
        });
    }

    void unlink(Index body) {
        if (!contains(body)) return;
        const Cells cells = cells_of(boxes_[body]);
        if (cells.count() > max_cells) return void(std::erase(large_, body));
        cells.for_each([&](int x, int y) {
            Index* way = &buckets_[bucket_of(x, y)];
            while (links_[*way].body != body) way = &links_[*way].next;
            const Index at = std::exchange(*way, links_[*way].next);
            links_[at].next = std::exchange(spare_, at);
        });
    }

    float cell_size_;
    Array<DAabb> boxes_;
    Array<List> lists_;
    Array<Index> buckets_;
    Array<Link> links_;
    Array<Index> large_;
    Index spare_ = no_index;
};

}  // namespace rigid::inline v1::detail::arcade_engine
