// What World and PhysicsWorld share for calling the game's code.
#pragma once

#include <rigid/connection.hpp>

#include <array>
#include <cstddef>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace rigid::inline v1::detail {

/// They rise, and no two worlds share one, so an id that is kept from the last level takes off nothing in this one.
[[nodiscard]] ListenerId next_listener_id() noexcept;

/// Runs the game's code, and keeps the first exception for when the world is whole again.
class Guard {
public:
    template <class Run>
    void run(const Run& code) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            code();
        } catch (...) {
            if (!thrown_) thrown_ = std::current_exception();
        }
#else
        code();
#endif
    }

    [[nodiscard]] bool has_caught() const { return static_cast<bool>(thrown_); }
    void rethrow() {
        if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    }

private:
    std::exception_ptr thrown_;
};

/// A world's listeners, which may add and remove listeners, themselves too, while they run. Signal is an enum whose
/// last value is Step. Id is that of a body, and null means all.
template <class Signal, class Id, class... Signatures>
class ListenerTable final : public Subscriptions {
public:
    using Callback = std::variant<std::function<Signatures>...>;

    /// If it fails, nothing has changed.
    ListenerId add(Signal signal, Id body, Callback callback) {
        const ListenerId id = next_listener_id();
        const Key key{body, signal, id};
        Entries entry;
        entry.emplace(key, std::make_shared<const Callback>(std::move(callback)));
        keys_.emplace(id, key);
        entries_.merge(entry);
        ++counts_[static_cast<std::size_t>(signal)];
        newest_ = id;
        return id;
    }

    void remove(ListenerId id) noexcept override {
        const auto key = keys_.extract(id);
        if (key.empty()) return;
        --counts_[static_cast<std::size_t>(std::get<Signal>(key.mapped()))];
        // Out of the map before it is destroyed, as its destructor may remove others.
        const auto entry = entries_.extract(key.mapped());
    }
    void clear() noexcept {
        while (!keys_.empty()) remove(keys_.begin()->first);
    }

    /// Its listeners go at the end of the next round that reports a step, which has the ends that this causes.
    void body_removed(Id body) {
        if (first_of(body) != entries_.end()) removed_bodies_.push_back(body);
    }
    /// Read it before such a round, and give it to forget_bodies after.
    [[nodiscard]] std::size_t removed_bodies() const { return removed_bodies_.size(); }
    void forget_bodies(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) forget(removed_bodies_[i]);
        removed_bodies_.erase(removed_bodies_.begin(), removed_bodies_.begin() + static_cast<std::ptrdiff_t>(count));
    }
    /// After a restore: the listeners of each body that does not exist go at once, since its id will be issued again.
    template <class Exists>
    void keep_bodies(const Exists& exists) {
        removed_bodies_.clear();
        for (auto at = entries_.lower_bound({Id{1}, Signal{}, ListenerId{}}); at != entries_.end();) {
            const Key key = at->first;
            if (!exists(std::get<Id>(key))) remove(std::get<ListenerId>(key));
            at = entries_.upper_bound(key);
        }
    }

    [[nodiscard]] bool has(ListenerId id) const noexcept override { return keys_.contains(id); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool wants(Signal signal) const { return counts_[static_cast<std::size_t>(signal)] > 0; }

    /// Calls are made in rounds. A listener added during one is first called in the next.
    void begin_round() { last_of_round_ = newest_; }
    void abandon_round() { last_of_round_ = {}; }

    template <class Signature, class... Arguments>
    void call(Guard& guard, Signal signal, Id body, const Arguments&... arguments) {
        Key key{body, signal, ListenerId{}};
        for (auto at = entries_.upper_bound(key);
             at != entries_.end() && at->first <= Key{body, signal, last_of_round_}; at = entries_.upper_bound(key)) {
            key = at->first;
            const std::shared_ptr<const Callback> running = at->second;
            const auto& listener = std::get<std::function<Signature>>(*running);
            guard.run([&] { listener(arguments...); });
        }
    }

private:
    using Key = std::tuple<Id, Signal, ListenerId>;
    using Entries = std::map<Key, std::shared_ptr<const Callback>>;

    [[nodiscard]] auto first_of(Id body) const {
        const auto at = entries_.lower_bound({body, Signal{}, ListenerId{}});
        return at != entries_.end() && std::get<Id>(at->first) == body ? at : entries_.end();
    }
    void forget(Id body) {
        for (auto at = first_of(body); at != entries_.end(); at = first_of(body))
            remove(std::get<ListenerId>(at->first));
    }

    Entries entries_;
    std::map<ListenerId, Key> keys_;
    std::array<int, static_cast<std::size_t>(Signal::Step) + 1> counts_{};
    std::vector<Id> removed_bodies_;
    ListenerId newest_{}, last_of_round_{};
};

}  // namespace rigid::inline v1::detail
