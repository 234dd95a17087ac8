#include <rigid/engine/broadphase/broadphase.hpp>

namespace rigid::inline v1::detail {

void Broadphase::validate_band(const Band& band, Findings& findings) const {
    findings.expect(band.size > band.erased && band.boxes.at(band.size) == empty_box,
                    "hold something, and end in an empty box");
    for (Index i = 0; i < band.size; ++i) {
        const Aabb box = band.boxes.at(i);
        findings.expect(box.min.x <= band.boxes.min_x[i + 1], "be sorted");
        if (band.entries[i] == erased_entry) continue;
        const Index proxy = proxy_of(band.entries[i]);
        findings.expect(has(proxy) && band.entries[i] == entry_of(proxy) && proxies_[proxy].level == band.level &&
                            box == previous_[proxy] && band.reaches(box),
                        "hold only boxes that were filed in it");
        findings.expect(!band.skyline.is_known() || contains(band.skyline.whole, box), "lie within its skyline");
        findings.expect(box.max.x - box.min.x <= band.widest, "know its widest box");
    }
}

void Broadphase::validate(Index proxies, Findings& findings) const {
    std::int64_t entries = 0;
    for (const Level& level : levels_) {
        for (Index at = 0; at < level.keys.size(); ++at) {
            findings.about("band", level.bands[at]);
            findings.expect(at == 0 || level.keys[at - 1] < level.keys[at], "lie above the one before");
            validate_band(bands_[level.bands[at]], findings);
            entries += bands_[level.bands[at]].size - bands_[level.bands[at]].erased;
        }
    }

    Index found = 0, waiting = 0;
    for (Index proxy = 0; proxy < proxies_.size(); ++proxy) {
        if (!has(proxy)) continue;
        ++found;
        waiting += proxies_[proxy].pending ? 1u : 0u;
        findings.about("piece", proxy);
        findings.expect(proxies_[proxy].pending || boxes_[proxy] == previous_[proxy], "be filed, or wait to be");
        if (proxies_[proxy].level == unfiled) continue;
        const Level& level = levels_[proxies_[proxy].level];
        entries -= level.key_of(previous_[proxy].max.y) - level.key_of(previous_[proxy].min.y) + 1;
    }
    findings.about("the broadphase");
    findings.expect(found == proxies && found == population_[0] + population_[1] && waiting == pending(),
                    "count its boxes");
    findings.expect(entries == 0, "have each box in all bands that it reaches");
}

}  // namespace rigid::inline v1::detail
