#pragma once

#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/continuous/paths.hpp>

#include <algorithm>
#include <span>

namespace rigid::inline v1::detail {

/// Finds the pieces that may cross a box during the step, some of them twice. The broadphase holds only one end of each
/// path, which will do for all but the fastest bodies; the boxes of their whole paths are kept here.
class Crossings {
public:
    explicit Crossings(Memory* memory) : long_paths_(memory) {}

    /// `fast` are slots. A path is long if it exceeds `short_travel`.
    void collect(const Paths& paths, std::span<const Index> fast, float short_travel);
    /// For a body that has taken a new leg.
    void add(const Paths& paths, Index body);

    template <class Visit>
    void query(const Broadphase& broadphase, const Aabb& box, Visit visit) const {
        broadphase.query(expanded(box, farthest_short_), [&](Index piece) {
            visit(piece);
            return true;
        });
        auto path = std::partition_point(long_paths_.begin(), long_paths_.end(),
                                         [&](const Path& p) { return p.box.min.x < box.min.x - widest_; });
        for (; path != long_paths_.end() && path->box.min.x <= box.max.x; ++path) {
            if (overlaps(path->box, box)) visit(path->piece);
        }
    }

private:
    struct Path {
        Aabb box;
        Index piece = 0;

        friend bool operator<(const Path& a, const Path& b) { return a.box.min.x < b.box.min.x; }
    };

    [[nodiscard]] Path path_of(const Paths& paths, Index piece, const Leg& leg);

    Array<Path> long_paths_;
    float widest_ = 0, farthest_short_ = 0;
};

}  // namespace rigid::inline v1::detail
