#include <rigid/engine/broadphase/band.hpp>

#include <cstring>
#include <utility>

namespace rigid::inline v1::detail {
namespace {

Index position_of(const Band& band, Entry entry, const Aabb& box) {
    Index at = band.first_from(box.min.x);
    while (band.entries[at] != entry) ++at;
    return at;
}

void shift(Band& band, Index to, Index from, Index length) {
    for (Array<float>* column : {&band.boxes.min_x, &band.boxes.min_y, &band.boxes.max_x, &band.boxes.max_y}) {
        std::memmove(column->data() + to, column->data() + from, length * sizeof(float));
    }
    std::memmove(band.entries.data() + to, band.entries.data() + from, length * sizeof(Entry));
}

void put(Band& band, Index at, Entry entry, const Aabb& box) {
    band.entries[at] = entry;
    band.boxes.put(at, box);
    if (entry != erased_entry) band.widen(box.max.x - box.min.x);
}

}  // namespace

void Band::resize(Index new_size) {
    boxes.reserve(new_size);
    grow_to(entries, new_size + block_width);
    if (new_size >= Skyline::least_entries) skyline.stretches.resize(Skyline::stretch_count);
    size = new_size;
    for (Index i = size; i < size + block_width; ++i) {
        boxes.put(i, empty_box);
        entries[i] = 0;
    }
}

void Band::insert(Entry entry, const Aabb& box) {
    constexpr Index nearby = 64;
    Index at = first_from(box.min.x), gap = at > 0 && entries[at - 1] == erased_entry ? --at : at;
    while (erased > 0 && gap < minimum(size, at + nearby) && entries[gap] != erased_entry) ++gap;
    if (gap < size && entries[gap] == erased_entry) {
        --erased;
    } else {
        gap = size;
        resize(size + 1);
    }
    shift(*this, at + 1, at, gap - at);
    put(*this, at, entry, box);
    skyline.add(box);
}

void Band::erase(Entry entry, const Aabb& box) {
    // A level or a chain goes in the order in which it lies.
    const Index at =
        after_erased < size && entries[after_erased] == entry ? after_erased : position_of(*this, entry, box);
    after_erased = at + 1;
    entries[at] = erased_entry;
    boxes.put(at, {{box.min.x, empty_box.min.y}, empty_box.max});
    if (2 * ++erased > size) close_gaps();
}

void Band::close_gaps() {
    if (std::exchange(erased, 0) == 0) return;
    Index kept = 0;
    for (Index i = 0; i < size; ++i) {
        if (entries[i] == erased_entry) continue;
        entries[kept] = entries[i];
        boxes.put(kept++, boxes.at(i));
    }
    resize(kept);
}

void Band::survey_skyline() {
    skyline.edits_left = size >= Skyline::least_entries ? size : 0;
    if (!skyline.is_known()) return;
    skyline.whole = empty_box;
    for (Index k = 0; k < Skyline::stretch_count; ++k)
        skyline.stretches[k] = {k == 0 ? -unlimited : boxes.min_x[size / Skyline::stretch_count * k], empty_box};
    for (Index i = 0, k = 0; i < size; ++i) {
        while (k + 1 < Skyline::stretch_count && skyline.stretches[k + 1].start <= boxes.min_x[i]) ++k;
        skyline.stretches[k].box = merged(skyline.stretches[k].box, boxes.at(i));
    }
    for (const Skyline::Stretch& stretch : skyline.stretches) skyline.whole = merged(skyline.whole, stretch.box);
}

void Band::move(Entry entry, const Aabb& from, const Aabb& to) {
    Index at = position_of(*this, entry, from);
    for (; at > 0 && boxes.min_x[at - 1] > to.min.x; --at) put(*this, at, entries[at - 1], boxes.at(at - 1));
    for (; boxes.min_x[at + 1] < to.min.x; ++at) put(*this, at, entries[at + 1], boxes.at(at + 1));
    put(*this, at, entry, to);
    skyline.add(to);
}

}  // namespace rigid::inline v1::detail
