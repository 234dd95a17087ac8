#pragma once

#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/continuous/paths.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace rigid::inline v1::detail {

/// Finds the pieces that may cross a box during the step, some of them twice. The broadphase holds only one end of each
/// path, which will do for all but the fastest bodies; the boxes of their whole paths are kept here.
class Crossings {
public:
    explicit Crossings(Memory* memory) : long_paths_(memory) {}

    /// `fast` are slots. A path is long if it exceeds `short_travel`. Those that miss `wanted` are left out.
    void collect(const Paths& paths, std::span<const Index> fast, float short_travel, std::optional<Aabb> wanted = {});
    /// For a body that has taken a new leg.
    void add(const Paths& paths, Index body);

    /// Until visit returns false.
    template <class Visit>
    void query_while(const Broadphase& broadphase, const Aabb& box, Visit visit) const {
        bool going = true;
        broadphase.query(expanded(box, farthest_short_), [&](Index piece) { return going = visit(piece); });
        const int last_row = row_of(box.max.y);
        auto path = long_paths_.begin();
        for (int row = row_of(box.min.y - largest_.y); going && row <= last_row; row = maximum(row + 1, path->row)) {
            path = std::lower_bound(path, long_paths_.end(), Path{{box.min - largest_, {}}, 0, row});
            for (; going && path != long_paths_.end() && path->row == row && path->box.min.x <= box.max.x; ++path) {
                if (overlaps(path->box, box)) going = visit(path->piece);
            }
            if (path == long_paths_.end()) return;
        }
    }
    template <class Visit>
    void query(const Broadphase& broadphase, const Aabb& box, Visit visit) const {
        query_while(broadphase, box, [&](Index piece) {
            visit(piece);
            return true;
        });
    }

private:
    struct Path {
        Aabb box;
        Index piece = 0;
        int row = 0;  ///< Of its lower edge.

        friend bool operator<(const Path& a, const Path& b) {
            return a.row != b.row ? a.row < b.row : a.box.min.x < b.box.min.x;
        }
    };

    [[nodiscard]] int row_of(float y) const { return static_cast<int>(clamp(y * rows_per_unit_, -1e9f, 1e9f)); }
    [[nodiscard]] Path path_of(const Paths& paths, Index piece, const Leg& leg);

    Array<Path> long_paths_;
    Vec2 largest_{};
    float rows_per_unit_ = 0, farthest_short_ = 0;
};

}  // namespace rigid::inline v1::detail
