#pragma once

#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/continuous/impact.hpp>

#include <algorithm>
#include <span>

namespace rigid::inline v1::detail {

/// Finds the pieces that may have crossed a box during the step. The broadphase holds only one end of each path, which
/// will do for all but the fast bodies; the boxes of their whole paths are kept here.
class Crossings {
public:
    explicit Crossings(Memory* memory) : paths_(memory) {}

    /// `fast` is sorted, and must outlast the queries.
    void collect(const ObjectStore& objects, const BodyArrays& bodies, std::span<const Index> fast);

    template <class Visit>
    void query(const ObjectStore& objects, const BodyArrays& bodies, const Broadphase& broadphase, const Aabb& box,
               Visit visit) const {
        broadphase.query(box, [&](Index piece) {
            if (!std::binary_search(fast_.begin(), fast_.end(), bodies.slot_of[objects.pieces[piece].body]))
                visit(piece);
            return true;
        });
        auto path = std::partition_point(paths_.begin(), paths_.end(),
                                         [&](const Path& p) { return p.box.min.x < box.min.x - widest_; });
        for (; path != paths_.end() && path->box.min.x <= box.max.x; ++path) {
            if (overlaps(path->box, box)) visit(path->piece);
        }
    }

private:
    struct Path {
        Aabb box;
        Index piece = 0;
    };
    Array<Path> paths_;
    std::span<const Index> fast_;
    float widest_ = 0;
};

}  // namespace rigid::inline v1::detail
