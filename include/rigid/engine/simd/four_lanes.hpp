// What the Reals of four lanes share. Each supplies `transposed`.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

namespace rigid::inline v1::detail::simd {

template <class Real>
struct FourLanes {  // NOLINT(*-crtp-constructor-accessibility)
    static constexpr Index width = 4;

    template <class Items>
    RIGID_INLINE static Columns<Real> gather(const Items& items) {
        return Real::transposed({read(items[0]), read(items[1]), read(items[2]), read(items[3])});
    }
    template <class Items>
    RIGID_INLINE static void scatter(const Items& items, const Columns<Real>& columns) {
        const Columns<Real> rows = Real::transposed(columns);
        write(items[0], rows.x);
        write(items[1], rows.y);
        write(items[2], rows.z);
        write(items[3], rows.w);
    }

private:
    template <Quad T>
    RIGID_INLINE static Real read(const T& item) {
        Real row;  // NOLINT(*-member-init)
        std::memcpy(&row.value, &item, sizeof item);
        return row;
    }
    template <Quad T>
    RIGID_INLINE static void write(T& item, Real row) {
        std::memcpy(reinterpret_cast<std::byte*>(&item), &row.value, sizeof item);
    }
};

}  // namespace rigid::inline v1::detail::simd
