#include <rigid/engine/broadphase/band.hpp>

#include <cstring>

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
    band.widen(box.max.x - box.min.x);
}

}  // namespace

void Band::resize(Index new_size) {
    boxes.reserve(new_size);
    grow_to(entries, new_size + block_width);
    size = new_size;
    for (Index i = size; i < size + block_width; ++i) {
        boxes.put(i, empty_box);
        entries[i] = 0;
    }
}

void Band::insert(Entry entry, const Aabb& box) {
    const Index at = first_from(box.min.x);
    resize(size + 1);
    shift(*this, at + 1, at, size - 1 - at);
    put(*this, at, entry, box);
}

void Band::erase(Entry entry, const Aabb& box) {
    const Index at = position_of(*this, entry, box);
    shift(*this, at, at + 1, size - 1 - at);
    resize(size - 1);
}

void Band::move(Entry entry, const Aabb& from, const Aabb& to) {
    Index at = position_of(*this, entry, from);
    for (; at > 0 && boxes.min_x[at - 1] > to.min.x; --at) put(*this, at, entries[at - 1], boxes.at(at - 1));
    for (; boxes.min_x[at + 1] < to.min.x; ++at) put(*this, at, entries[at + 1], boxes.at(at + 1));
    put(*this, at, entry, to);
}

}  // namespace rigid::inline v1::detail
