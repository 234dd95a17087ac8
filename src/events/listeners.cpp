#include "events/listeners.hpp"

namespace rigid::inline v1::detail {

ListenerId Listeners::add(Signal signal, BodyId body, Callback callback) {
    const ListenerId id{++issued_};
    const Key key{body, signal, id};
    entries_.emplace(key, Entry{std::move(callback)});
    keys_.emplace(id, key);
    ++counts_[static_cast<std::size_t>(signal)];
    return id;
}

// A callback's destructor may remove other listeners, so it is always taken out of the map before it is destroyed.
void Listeners::remove(ListenerId id) noexcept {
    const auto key = keys_.extract(id);
    if (key.empty()) return;
    --counts_[static_cast<std::size_t>(std::get<Signal>(key.mapped()))];
    const auto entry = entries_.find(key.mapped());
    if (in_round_) {
        entry->second.removed = any_removed_ = true;  // It may be running.
    } else {
        const auto destroyed = entries_.extract(entry);
    }
}

void Listeners::body_removed(BodyId body) {
    const auto first = entries_.lower_bound({body, Signal{}, ListenerId{}});
    if (first != entries_.end() && std::get<BodyId>(first->first) == body) removed_bodies_.push_back(body);
}

void Listeners::forget_bodies(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const BodyId body = removed_bodies_[i];
        for (auto at = entries_.lower_bound({body, Signal{}, ListenerId{}});
             at != entries_.end() && std::get<BodyId>(at->first) == body; ++at) {
            remove(std::get<ListenerId>(at->first));
        }
    }
    removed_bodies_.erase(removed_bodies_.begin(), removed_bodies_.begin() + static_cast<std::ptrdiff_t>(count));
}

void Listeners::begin_round() {
    in_round_ = true;
    last_of_round_ = ListenerId{issued_};
}

void Listeners::end_round() {
    in_round_ = false;
    if (!std::exchange(any_removed_, false)) return;
    std::map<Key, Entry> destroyed;
    for (auto at = entries_.begin(); at != entries_.end();) {
        const auto entry = at++;
        if (entry->second.removed) destroyed.insert(entries_.extract(entry));
    }
}

}  // namespace rigid::inline v1::detail
