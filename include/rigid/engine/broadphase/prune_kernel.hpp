#ifndef RIGID_HAS_PRUNE_KERNEL
#define RIGID_HAS_PRUNE_KERNEL

#include <rigid/engine/broadphase/prune_task.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE void fill_columns(BoxColumns& columns, Index at, const Columns<Real>& box) {
    box.x.store(&columns.min_x[at]);
    box.y.store(&columns.min_y[at]);
    box.z.store(&columns.max_x[at]);
    box.w.store(&columns.max_y[at]);
}

/// Refills a band's columns, and reports the pairs in it that overlap now and did not before.
template <class Real>
void sweep_and_prune(const PruneTask& task) {
    Band& band = task.band;
    const Index size = band.size;
    for (Index i = 0; i < size; i += Real::width) {
        fill_columns(band.boxes, i, Real::gather(BoxesOf{task.boxes, &band.entries[i]}));
        fill_columns(task.scratch, i, Real::gather(BoxesOf{task.previous, &band.entries[i]}));
    }
    band.resize(size);

    const float *min_x = band.boxes.min_x.data(), *min_y = band.boxes.min_y.data();
    const float *max_x = band.boxes.max_x.data(), *max_y = band.boxes.max_y.data();
    const float *old_min_x = task.scratch.min_x.data(), *old_min_y = task.scratch.min_y.data();
    const float *old_max_x = task.scratch.max_x.data(), *old_max_y = task.scratch.max_y.data();
    const Real bottom = band.bottom;
    Real widths = 0.f;
    // Each lane holds an entry, and meets those that follow it one by one.
    for (Index i = 0; i < size; i += Real::width) {
        const Real right = Real::load(max_x + i), below = Real::load(min_y + i), above = Real::load(max_y + i);
        const Columns<Real> old{Real::load(old_min_x + i), Real::load(old_min_y + i), Real::load(old_max_x + i),
                                Real::load(old_max_y + i)};
        widths = maximum(widths, right - Real::load(min_x + i));
        for (Index j = i + 1;; ++j) {
            const auto reached = Real::load(min_x + j) <= right;
            if (bits(reached) == 0) break;
            const Real low = maximum(Real::load(min_y + j), below);
            const auto now = reached & (low <= minimum(Real::load(max_y + j), above)) & (low >= bottom);
            const auto apart_before = (Real::load(old_min_x + j) > old.z) | (Real::load(old_max_x + j) < old.x) |
                                      (Real::load(old_min_y + j) > old.w) | (Real::load(old_max_y + j) < old.y);
            for (unsigned found = bits(now & apart_before); found != 0; found &= found - 1) {
                const auto lane = static_cast<Index>(std::countr_zero(found));
                report(task.pairs, band.entries[i + lane], band.entries[j + lane]);
            }
        }
    }
    Floats all{};
    widths.store(all.data());
    float widest = 0;
    for (Index lane = 0; lane < Real::width; ++lane) widest = maximum(widest, all[lane]);
    band.widest = 0;
    band.widen(widest);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
