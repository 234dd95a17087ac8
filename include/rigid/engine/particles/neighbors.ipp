// Sweep-and-prune for points: rows as high as the search radius, each sorted along x. Keys wrap round, so the plane has
// no edge. Particles that are far apart may then share a key, which only costs a test.
#include <rigid/engine/particles/workspace.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace rigid::inline v1::detail::particles {
namespace {

constexpr std::uint32_t columns_per_radius = 8, row_stride = 1U << 19;

std::uint32_t key_of(Vec2 position, float per_radius) {
    const auto cell = [](float coordinate) {
        const auto whole = static_cast<std::int64_t>(coordinate);
        return static_cast<std::uint32_t>(whole - (static_cast<float>(whole) > coordinate ? 1 : 0));
    };
    return (1U << 31) + row_stride / 2 + row_stride * cell(position.y * per_radius) +
           cell(position.x * (per_radius * columns_per_radius));
}

/// The first key that is at least `low`. It is nearly always at or just after `from`.
Index first_from(std::span<const std::uint32_t> keys, Index from, std::uint32_t low) {
    constexpr Index nearby = 6;
    if (from + nearby <= keys.size() && keys[from + nearby - 1] >= low && (from == 0 || keys[from - 1] < low)) {
        Index skipped = 0;
        for (Index i = 0; i < nearby; ++i) skipped += keys[from + i] < low ? 1U : 0U;
        return from + skipped;
    }
    return static_cast<Index>(std::lower_bound(keys.begin(), keys.end(), low) - keys.begin());
}

/// Where rows are short, a window runs on into the next. These are the bits that count.
std::uint64_t without_repeats(const std::array<Index, 3>& windows, Index self) {
    std::uint64_t kept = 0;
    for (Index row = 0; row < 3; ++row) {
        const Index length = minimum(windows[(row + 1) % 3] - windows[row], window_size);
        std::uint64_t own = (std::uint64_t{1} << (row == 2 && length == 0 ? window_size : length)) - 1;
        if (self - windows[row] < window_size) own &= ~(std::uint64_t{1} << (self - windows[row]));
        kept |= own << (row * window_size);
    }
    return kept;
}

}  // namespace

void sort_particles(Workspace& work, const System& system, float dt) {
    const Index size = system.size();
    const float per_radius = 1 / (search_radius * system.spacing);
    for (auto* list : {&work.keys, &work.order, &work.spare}) resize_tightly(*list, size);
    constexpr unsigned digit_bits = 11, digits = 3, digit_mask = (1U << digit_bits) - 1;
    std::array<std::array<Index, digit_mask + 1>, digits> starts{};
    for (Index i = 0; i < size; ++i) {
        const Vec2 middle =
            clamp(system.position[i] + 0.5f * dt * system.velocity[i], supported_range.min, supported_range.max);
        const std::uint32_t key = work.keys[i] = key_of(middle, per_radius);
        for (unsigned digit = 0; digit < digits; ++digit) ++starts[digit][key >> (digit * digit_bits) & digit_mask];
    }
    std::iota(work.order.begin(), work.order.end(), Index{0});
    for (unsigned digit = 0; digit < digits; ++digit) {
        std::exclusive_scan(starts[digit].begin(), starts[digit].end(), starts[digit].begin(), Index{0});
        for (const Index i : work.order)
            work.spare[starts[digit][work.keys[i] >> (digit * digit_bits) & digit_mask]++] = i;
        work.order.swap(work.spare);
    }
    for (Index i = 0; i < size; ++i) work.spare[i] = work.keys[work.order[i]];
    work.keys.swap(work.spare);
}

void find_neighbors(Workspace& work, float spacing, const PassKernels& kernels, Executor& executor) {
    const Index size = count(work.order), far = work.far_particle();
    const Pressing* const points = work.pressing.data();
    const std::span<const std::uint32_t> keys = work.keys;
    resize_tightly(work.neighbors, blocks_for(size));
    // Returns how many there are. In a clump there is room only for the nearest.
    const auto list_neighbors = [&](NeighborBlock& block, Index i, const std::array<Index, 3>& windows) {
        const std::uint64_t counted = without_repeats(windows, i);
        for (float reach = search_radius * spacing;; reach *= 0.9f) {
            std::uint64_t found = kernels.find_near(points, windows, points[i].position, reach) & counted;
            Index total = 0;
            for (; found != 0 && total < most_neighbors; found &= found - 1) {
                const auto bit = static_cast<Index>(std::countr_zero(found));
                block.of[total++][i % block_width] = windows[bit / window_size] + bit % window_size;
            }
            if (found == 0 || reach < core_diameter * spacing) return total;
            for (Indices& row : block.of) row[i % block_width] = far;
        }
    };
    executor.split(blocks_for(size), 16, [&](Share share) {
        std::array<Index, 3> windows{};
        for (Index index = share.begin; index < share.end; ++index) {
            NeighborBlock& block = work.neighbors[index];
            for (Indices& row : block.of) row.fill(far);
            Index rows = 0;
            for (Index i = index * block_width; i < minimum(size, (index + 1) * block_width); ++i) {
                for (std::uint32_t row = 0; row < 3; ++row)
                    windows[row] =
                        first_from(keys, windows[row], keys[i] + (row - 1) * row_stride - columns_per_radius);
                rows = maximum(rows, list_neighbors(block, i, windows));
            }
            block.rows = rows;
        }
    });
}

}  // namespace rigid::inline v1::detail::particles
