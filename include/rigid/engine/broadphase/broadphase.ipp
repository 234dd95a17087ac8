#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>

#include <algorithm>
#include <utility>

namespace rigid::inline v1::detail {
namespace {

constexpr int exponent_bias = 127;

float longer_side(const Aabb& box) { return maximum(box.max.x - box.min.x, box.max.y - box.min.y); }

/// The biased exponent of the nearest power of two.
std::uint8_t size_class_of(const Aabb& box) {
    return static_cast<std::uint8_t>(detail::bit_cast<std::uint32_t>(longer_side(box) * 1.41421356f) >> 23);
}

float power_of_two(int exponent) {
    return detail::bit_cast<float>(static_cast<std::uint32_t>(exponent + exponent_bias) << 23);
}

}  // namespace

Broadphase::Broadphase(Memory* memory, Executor& executor) : memory_(memory), executor_(executor) {
    levels_.reserve(level_count);
    for (Index level = 0; level < level_count; ++level) levels_.push_back({memory});
    set_height(0);
}

void Broadphase::insert(Index proxy, const Aabb& box, bool is_static) {
    grow_to(boxes_, proxy + 1);
    grow_to(previous_, proxy + 1);
    grow_to(proxies_, proxy + 1);
    previous_[proxy] = empty_box;
    proxies_[proxy] = {.size_class = size_class_of(box), .is_static = is_static};
    ++sizes_[is_static ? 1 : 0][proxies_[proxy].size_class];
    ++population_[is_static ? 1 : 0];
    population_changed_ = true;
    move(proxy, box);
}

void Broadphase::remove(Index proxy) {
    const Proxy removed = proxies_[proxy];
    if (removed.pending)
        pending_.items.erase(std::find(pending_.items.rbegin(), pending_.items.rend(), proxy).base() - 1);
    if (removed.level != unfiled) {
        Level& level = levels_[removed.level];
        const Aabb& filed = previous_[proxy];
        for (Level::Key key = level.key_of(filed.min.y); key <= level.key_of(filed.max.y); ++key) {
            const Index band = level.bands[level.first_from(key)];
            bands_[band].erase(entry_of(proxy), filed);
            release_if_empty(band);
        }
        level.statics -= removed.is_static ? 1 : 0;
    }
    --sizes_[removed.is_static ? 1 : 0][removed.size_class];
    --population_[removed.is_static ? 1 : 0];
    population_changed_ = true;
    proxies_[proxy] = {};
}

std::span<const ProxyPair> Broadphase::update(PruneKernel sweep) {
    if (pending_.items.empty()) return {};
    fit_height();
    // Then nearly every band is busy, and need not be told what moved in it.
    all_busy_ = pending_.size() >= 256 && 2 * pending_.size() >= population_[0] + population_[1];
    for (const Index proxy : pending_.items) post(proxy);
    if (all_busy_) {
        dirty_.clear();
        for (const Level& level : levels_) dirty_.insert(dirty_.end(), level.bands.begin(), level.bands.end());
    }
    find_pairs(sweep);

    for (const Index band : dirty_) {
        bands_[band].entering.clear();
        bands_[band].changing.clear();
        release_if_empty(band);
    }
    for (const Index proxy : pending_.items) {
        previous_[proxy] = boxes_[proxy];
        proxies_[proxy].pending = false;
    }
    dirty_.clear();
    pending_.items.clear();
    return pairs_.items;
}

void Broadphase::file_all_but(std::span<Edit> edits, PruneKernel sweep) {
    for (Edit& edit : edits) {
        const Aabb filed = std::exchange(edit.filed, boxes_[edit.proxy]);
        const bool is_static = proxies_[edit.proxy].is_static;
        filed == empty_box ? remove(edit.proxy) : move(edit.proxy, filed);
        proxies_[edit.proxy].is_static = is_static;
    }
    update(sweep);
    for (const auto& [proxy, box] : edits)
        has(proxy) ? move(proxy, box) : insert(proxy, box, proxies_[proxy].is_static);
}

// Bands from 4 to 16 median moving bodies high do about equally well. Changing the height files everything anew, so it
// waits until the work done at the wrong height is of that order.
void Broadphase::fit_height() {
    work_since_fit_ += pending_.size();
    if (!population_changed_ || 4 * work_since_fit_ < population_[0] + population_[1]) return;
    population_changed_ = false;

    const auto median_of = [&](std::size_t kind) {
        std::size_t median = 0;
        for (Index below = sizes_[kind][0]; 2 * below < population_[kind];) below += sizes_[kind][++median];
        return static_cast<int>(median);
    };
    int size = median_of(population_[0] > 0 ? 0 : 1);
    // A crowd of far smaller statics gets finer levels. In the movers' bands, each search would pass hundreds of them.
    if (population_[1] > population_[0]) size -= 3 * (std::max(size - median_of(1) - 1, 0) / 3);
    const int exponent = std::clamp(size - exponent_bias + 3, -10, 30);
    if (exponent == height_exponent_) return;

    work_since_fit_ = 0;
    set_height(exponent);
    for (Index proxy = 0; proxy < proxies_.size(); ++proxy) {
        if (proxies_[proxy].level == unfiled) continue;
        proxies_[proxy].level = unfiled;
        move(proxy, boxes_[proxy]);
    }
}

void Broadphase::set_height(int exponent) {
    height_exponent_ = exponent;
    levels_in_use_ = 0;
    for (Level& level : levels_) {
        spare_bands_.insert(spare_bands_.end(), level.bands.begin(), level.bands.end());
        level.keys.clear();
        level.bands.clear();
        level.statics = 0;
        level.height = power_of_two(exponent);
        level.inverse_height = power_of_two(-exponent);
        exponent += 3;
    }
}

std::uint8_t Broadphase::level_for(const Aabb& box) const {
    const float side = 1.001f * longer_side(box);
    std::uint8_t level = 0;
    while (level + 1u < level_count && side > levels_[level].height) ++level;
    return level;
}

void Broadphase::add_band(Index level_index, Level::Key key, Index at) {
    Level& level = levels_[level_index];
    if (spare_bands_.empty()) {
        if (bands_.size() >= 16) reserve_more(bands_, 1);
        bands_.push_back({memory_});
        spare_bands_.push_back(count(bands_) - 1);
    }
    Band& band = bands_[spare_bands_.back()];
    band.level = level_index;
    band.bottom = static_cast<float>(key) * level.height;
    // Far out, floats are more than a band apart and the sum would round back to the bottom.
    band.top = band.bottom + maximum(level.height, absolute(band.bottom) * 0x1.1p-24f);
    band.widest = 0;
    band.erased = band.skyline.edits_left = 0;
    band.resize(0);
    level.keys.insert(level.keys.begin() + at, key);
    level.bands.insert(level.bands.begin() + at, spare_bands_.back());
    spare_bands_.pop_back();
    levels_in_use_ = std::max(levels_in_use_, level_index + 1);
}

RIGID_INLINE Band& Broadphase::dirty_band(Index level_index, Level::Key key) {
    const Level& level = levels_[level_index];
    const Index at = level.first_from(key);
    if (at == level.keys.size() || level.keys[at] != key) add_band(level_index, key, at);
    Band& band = bands_[level.bands[at]];
    if (band.entering.empty() && band.changing.empty()) dirty_.push_back(level.bands[at]);
    return band;
}

RIGID_INLINE void Broadphase::post(Index proxy) {
    Proxy& posted = proxies_[proxy];
    const std::uint8_t old_level = posted.level, new_level = level_for(boxes_[proxy]);
    posted.level = new_level;

    Level::Key old_first = 1, old_last = 0;
    if (old_level != unfiled) {
        old_first = levels_[old_level].key_of(previous_[proxy].min.y);
        old_last = levels_[old_level].key_of(previous_[proxy].max.y);
        for (Level::Key key = old_first; !all_busy_ && key <= old_last; ++key)
            dirty_band(old_level, key).changing.push_back(proxy);
    }
    const Level::Key first = levels_[new_level].key_of(boxes_[proxy].min.y),
                     last = levels_[new_level].key_of(boxes_[proxy].max.y);
    if (new_level == old_level && first >= old_first && last <= old_last) return;
    for (Level::Key key = first; key <= last; ++key) {
        if (new_level != old_level || key < old_first || key > old_last)
            dirty_band(new_level, key).entering.push_back(proxy);
    }

    if (posted.is_static) {
        if (old_level != unfiled) --levels_[old_level].statics;
        ++levels_[new_level].statics;
    }
}

void Broadphase::release_if_empty(Index band) {
    if (bands_[band].size > 0) return;
    Level& level = levels_[bands_[band].level];
    const Index at = level.first_from(level.key_of(bands_[band].bottom));
    spare_bands_.push_back(band);
    level.keys.erase(level.keys.begin() + at);
    level.bands.erase(level.bands.begin() + at);
}

}  // namespace rigid::inline v1::detail
