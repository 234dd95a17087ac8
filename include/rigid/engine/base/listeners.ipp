#include <rigid/engine/base/listeners.hpp>

#include <algorithm>
#include <atomic>

namespace rigid::inline v1::detail {
namespace {

/// For listeners and saves. They rise, and no two worlds share one, so an id that is kept from the last level takes off
/// nothing in this one.
std::uint64_t issue_number() noexcept {
    static std::atomic<std::uint64_t> issued{0};
    return ++issued;
}

bool is_among(const std::vector<std::uint64_t>& numbers, std::uint64_t wanted) {
    return std::find(numbers.begin(), numbers.end(), wanted) != numbers.end();
}

}  // namespace

ListenerId Listeners::add(EventKind kind, ListenedBody body, std::shared_ptr<const Callback> callback) {
    const ListenerId id{issue_number()};
    const Key key{body, kind, id};
    Entries entry;
    entry.emplace(key, std::move(callback));
    keys_.emplace(id, key);
    entries_.merge(entry);
    ++counts_[static_cast<std::size_t>(kind)];
    return newest_ = id;
}

void Listeners::remove(ListenerId id) noexcept {
    const auto found = keys_.extract(id);
    if (found.empty()) return;
    const Key& key = found.mapped();
    // Out of its map before it is destroyed, as its destructor may remove others.
    auto entry = entries_.extract(key);
    if (!entry.empty()) --counts_[static_cast<std::size_t>(std::get<EventKind>(key))];
    for (auto set = dormant_.lower_bound(std::get<ListenedBody>(key)); entry.empty(); ++set)
        entry = set->second.entries.extract(key);
}

void Listeners::clear() noexcept {
    while (!keys_.empty()) remove(keys_.begin()->first);
}

bool Listeners::has(ListenerId id) const noexcept {
    const auto found = keys_.find(id);
    return found != keys_.end() && entries_.contains(found->second);
}

std::shared_ptr<const Listeners::Callback> Listeners::next_after(Key& key) const {
    const auto next = entries_.upper_bound(key);
    std::get<ListenerId>(key) = last_of_round_;
    if (next == entries_.end() || key < next->first) return nullptr;
    key = next->first;
    return next->second;
}

Listeners::Entries::iterator Listeners::first_of(ListenedBody body) {
    const auto at = entries_.lower_bound({body, EventKind{}, ListenerId{}});
    return at != entries_.end() && std::get<ListenedBody>(at->first) == body ? at : entries_.end();
}

void Listeners::body_removed(ListenedBody body) {
    if (first_of(body) != entries_.end()) leaving_.push_back(body);
}

void Listeners::end_step_round() {
    const auto left = leaving_.begin() + static_cast<std::ptrdiff_t>(std::exchange(left_before_round_, 0));
    std::for_each(leaving_.begin(), left, [this](ListenedBody body) { suspend(body); });
    leaving_.erase(leaving_.begin(), left);
    drop_unheld();
}

std::uint64_t& Listeners::known_number(const std::shared_ptr<const SavedWorld>& saved) {
    for (auto& [snapshot, number] : snapshots_) {
        if (!snapshot.owner_before(saved) && !saved.owner_before(snapshot)) return number;
    }
    std::erase_if(snapshots_, [](const auto& known) { return known.first.expired(); });
    return snapshots_.emplace_back(saved, 0).second;
}

void Listeners::note_save(const std::shared_ptr<SavedWorld>& saved) {
    const std::scoped_lock lock{saving_};
    saved->leaving_.reserve(leaving_.size());
    std::uint64_t& known = known_number(saved);
    known = saved->number_ = issue_number();
    saved->leaving_ = leaving_;
}

void Listeners::note_restore(const std::shared_ptr<const SavedWorld>& snapshot) {
    const SavedWorld& saved = *snapshot;
    const bool known = std::exchange(known_number(snapshot), saved.number_) == saved.number_;
    leaving_ = saved.leaving_;
    for (auto at = entries_.lower_bound({1, EventKind{}, ListenerId{}}); at != entries_.end();) {
        const ListenedBody body = std::get<ListenedBody>(at->first);
        if (!saved.has_body(body) && !is_among(leaving_, body)) suspend(body);
        at = entries_.upper_bound({body, EventKind::Step, newest_});
    }

    std::vector<DormantSets::iterator> returning;
    for (auto set = dormant_.begin(); set != dormant_.end(); ++set) {
        // A snapshot that is new to this world knows a body only by its id. It gets the listeners that it had last.
        const auto is_last_of_its_id = [&] {
            return std::next(set) == dormant_.upper_bound(set->first) && first_of(set->first) == entries_.end();
        };
        if (known ? is_among(set->second.saves, saved.number_) : saved.has_body(set->first) && is_last_of_its_id())
            returning.push_back(set);
    }
    for (const auto set : returning) {
        suspend(set->first);
        resume(set);
    }
    drop_unheld();
}

template <class Visit>
void Listeners::for_each_save(const Visit& visit) const {
    for (const auto& [snapshot, number] : snapshots_) {
        const std::shared_ptr<const SavedWorld> saved = snapshot.lock();
        if (!saved) continue;
        const std::scoped_lock lock{saved->mutex_};
        if (saved->number_ == number) visit(*saved);
    }
}

void Listeners::suspend(ListenedBody body) {
    if (first_of(body) == entries_.end()) return;
    const auto others = dormant_.equal_range(body);
    std::vector<std::uint64_t> saves;
    for_each_save([&](const SavedWorld& saved) {
        const auto claims = [&](const auto& other) { return is_among(other.second.saves, saved.number_); };
        if ((saved.has_body(body) || is_among(saved.leaving_, body)) &&
            std::none_of(others.first, others.second, claims))
            saves.push_back(saved.number_);
    });
    Dormant& set = dormant_.emplace(body, Dormant{{}, std::move(saves)})->second;
    for (auto at = first_of(body); at != entries_.end(); at = first_of(body)) {
        --counts_[static_cast<std::size_t>(std::get<EventKind>(at->first))];
        set.entries.insert(entries_.extract(at));
    }
    known_saves_.assign(1, 0);  // No save has that number, so drop_unheld will look.
}

void Listeners::resume(DormantSets::iterator set) {
    for (const auto& entry : set->second.entries) ++counts_[static_cast<std::size_t>(std::get<EventKind>(entry.first))];
    entries_.merge(set->second.entries);
    dormant_.erase(set);
}

void Listeners::drop_unheld() {
    if (dormant_.empty()) return;
    live_saves_.clear();
    for_each_save([this](const SavedWorld& saved) { live_saves_.push_back(saved.number_); });
    if (live_saves_ == known_saves_) return;
    known_saves_ = live_saves_;
    std::sort(live_saves_.begin(), live_saves_.end());

    DormantSets dropped;  // They are destroyed last, as what they own may call the world.
    const auto lives = [this](std::uint64_t save) {
        return std::binary_search(live_saves_.begin(), live_saves_.end(), save);
    };
    for (auto set = dormant_.begin(); set != dormant_.end();) {
        const auto current = set++;
        if (std::any_of(current->second.saves.begin(), current->second.saves.end(), lives)) continue;
        for (const auto& entry : current->second.entries) keys_.erase(std::get<ListenerId>(entry.first));
        dropped.insert(dormant_.extract(current));
    }
}

}  // namespace rigid::inline v1::detail
