#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// Orders as min_x does, with the entry in the low half.
std::uint64_t sort_key(float min_x, Entry entry) {
    const auto raw = detail::bit_cast<std::uint32_t>(min_x);
    const std::uint32_t ordered = raw ^ ((0u - (raw >> 31)) | 0x80000000u);
    return std::uint64_t{ordered} << 32 | entry;
}

/// Insertion sort, since little changes between steps, with a way out for when much did.
void sort_nearly_sorted(std::span<std::uint64_t> keys) {
    std::size_t shifts = 0;
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const std::uint64_t key = keys[i];
        std::size_t at = i;
        for (; at > 0 && keys[at - 1] > key; --at) keys[at] = keys[at - 1];
        keys[at] = key;
        shifts += i - at;
        if (shifts > 16 * keys.size()) {
            std::sort(keys.begin(), keys.end());
            return;
        }
    }
}

template <class Visit>
void for_each_posted(const Band& band, Visit visit) {
    for (const Index proxy : band.changing) visit(proxy);
    for (const Index proxy : band.entering) visit(proxy);
}

}  // namespace

void Broadphase::find_pairs(PruneKernel sweep) {
    pairs_.reset(executor_);
    scratch_.reserve(executor_);
    const Index bands = count(dirty_), moved = count(pending_);
    const Index band_grain = moved < 256 ? bands : 1 + bands / (8 * executor_.size());
    executor_.deal(bands, band_grain, [&](Share share) {
        Array<ProxyPair>& pairs = pairs_.of(share.part);
        for (Index i = share.begin; i < share.end; ++i) {
            Band& band = bands_[dirty_[i]];
            is_busy(band) ? resort(band, sweep, scratch_[share.part], pairs) : patch(band, pairs);
        }
    });
    if (levels_in_use_ > 1) {
        executor_.deal(bands, band_grain, [&](Share share) {
            for (Index i = share.begin; i < share.end; ++i) pair_with_coarser(bands_[dirty_[i]], pairs_.of(share.part));
        });
        executor_.split(moved, 256, [&](Share share) {
            for (Index i = share.begin; i < share.end; ++i) pair_with_finer(pending_.items[i], pairs_.of(share.part));
        });
    }
    pairs_.join();
    std::sort(pairs_.items.begin(), pairs_.items.end());  // Their order must depend on neither band height nor threads.
}

// A busy band is sorted and swept whole; a quiet one is patched moving body by moving body. Either way alone is many
// times slower on some scene.
bool Broadphase::is_busy(const Band& band) const {
    return all_busy_ || 6 * (band.entering.size() + band.changing.size()) >= band.size;
}

bool Broadphase::stays(const Band& band, Index proxy) const {
    return proxies_[proxy].level == band.level && band.reaches(boxes_[proxy]);
}

void Broadphase::report_if_new(Array<ProxyPair>& pairs, Entry a, Entry b) const {
    if (!overlaps(previous_[proxy_of(a)], previous_[proxy_of(b)])) report(pairs, a, b);
}

void Broadphase::resort(Band& band, PruneKernel sweep, Scratch& scratch, Array<ProxyPair>& pairs) const {
    band.close_gaps();
    grow_to(scratch.keys, band.size);
    Index kept = 0, moved = 0;
    for (Index i = 0; i < band.size; ++i) {
        const Entry entry = band.entries[i];
        scratch.keys[kept] = sort_key(boxes_[proxy_of(entry)].min.x, entry);
        kept += stays(band, proxy_of(entry)) ? 1u : 0u;
        moved += proxies_[proxy_of(entry)].pending ? 1u : 0u;
    }
    const bool restless = 8 * moved > band.size;
    sort_nearly_sorted({scratch.keys.data(), kept});

    scratch.entrant_keys.clear();
    for (const Index proxy : band.entering)
        scratch.entrant_keys.push_back(sort_key(boxes_[proxy].min.x, entry_of(proxy)));
    std::sort(scratch.entrant_keys.begin(), scratch.entrant_keys.end());

    band.resize(kept + count(scratch.entrant_keys));
    Entry* merged = band.entries.data();
    Index next = 0;
    for (const SortKey entrant : scratch.entrant_keys) {
        for (; next < kept && scratch.keys[next] < entrant; ++next) *merged++ = static_cast<Entry>(scratch.keys[next]);
        *merged++ = static_cast<Entry>(entrant);
    }
    for (; next < kept; ++next) *merged++ = static_cast<Entry>(scratch.keys[next]);

    scratch.previous.reserve(band.size);
    sweep({band, boxes_.data(), previous_.data(), scratch.previous, pairs});
    band.skyline.edits_left = 0;
    if (!restless) band.survey_skyline();
}

void Broadphase::patch(Band& band, Array<ProxyPair>& pairs) const {
    for (const Index proxy : band.changing) {
        stays(band, proxy) ? band.move(entry_of(proxy), previous_[proxy], boxes_[proxy])
                           : band.erase(entry_of(proxy), previous_[proxy]);
    }
    for (const Index proxy : band.entering) band.insert(entry_of(proxy), boxes_[proxy]);
    if (!band.skyline.is_known()) band.survey_skyline();

    for_each_posted(band, [&](Index proxy) {
        if (!stays(band, proxy)) return;
        band.scan(boxes_[proxy], [&](Entry other) {
            // If both moved, the lower reports.
            if (proxy < proxy_of(other) || !proxies_[proxy_of(other)].pending)
                report_if_new(pairs, entry_of(proxy), other);
            return true;
        });
    });
}

// Finds what moved in this band against what did not move in coarser levels. pair_with_finer has the rest.
void Broadphase::pair_with_coarser(const Band& band, Array<ProxyPair>& pairs) const {
    if (band.size == 0) return;
    const auto for_each_still = [&](const Aabb& box, auto visit) {
        for (Index level = band.level + 1; level < levels_in_use_; ++level) {
            scan(levels_[level], box, [&](Entry large) {
                if (!proxies_[proxy_of(large)].pending) visit(large, boxes_[proxy_of(large)]);
                return true;
            });
        }
    };

    if (is_busy(band)) {
        const Aabb whole{{band.boxes.min_x[0], band.bottom}, {band.boxes.min_x[band.size - 1] + band.widest, band.top}};
        for_each_still(whole, [&](Entry large, const Aabb& large_box) {
            if (!band.reaches(large_box)) return;
            band.scan(large_box, [&](Entry entry) {
                report_if_new(pairs, entry, large);
                return true;
            });
        });
        return;
    }
    for_each_posted(band, [&](Index proxy) {
        if (!stays(band, proxy)) return;
        for_each_still(boxes_[proxy], [&](Entry large, const Aabb& large_box) {
            if (band.owns(boxes_[proxy], large_box)) report_if_new(pairs, entry_of(proxy), large);
        });
    });
}

void Broadphase::pair_with_finer(Index proxy, Array<ProxyPair>& pairs) const {
    for (Index level = 0; level < proxies_[proxy].level; ++level) {
        scan(levels_[level], boxes_[proxy], [&](Entry entry) {
            report_if_new(pairs, entry_of(proxy), entry);
            return true;
        });
    }
}

}  // namespace rigid::inline v1::detail
