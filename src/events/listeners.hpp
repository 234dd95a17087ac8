#pragma once

#include <rigid/events.hpp>

#include <array>
#include <exception>
#include <functional>
#include <map>
#include <tuple>
#include <variant>
#include <vector>

namespace rigid::inline v1::detail {

enum class Signal : std::uint8_t { BeforeStep, Begin, Stay, End, Hit, JointBreak, Moved, FellAsleep, Woke, Step };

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
    void rethrow() {
        if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    }

private:
    std::exception_ptr thrown_;
};

/// A world's listeners, which may add and remove listeners, themselves too, while they run.
class Listeners {
public:
    using Callback = std::variant<std::function<void()>, std::function<void(float)>, std::function<void(Body)>,
                                  std::function<void(const Contact&)>, std::function<void(const JointBreak&)>>;

    /// A null body means all.
    ListenerId add(Signal signal, BodyId body, Callback callback);
    void remove(ListenerId id) noexcept;
    /// Its listeners go after the next step's events.
    void body_removed(BodyId body);

    /// After a restore: the listeners of each body that does not exist go at once, since its id will be issued again.
    template <class Exists>
    void keep_bodies(const Exists& exists) {
        removed_bodies_.clear();
        for (auto at = entries_.lower_bound({BodyId{1}, Signal{}, ListenerId{}}); at != entries_.end();) {
            const Key key = at->first;
            if (!exists(std::get<BodyId>(key))) remove(std::get<ListenerId>(key));
            at = entries_.upper_bound(key);
        }
    }

    [[nodiscard]] bool has(ListenerId id) const noexcept { return keys_.contains(id); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool wants(Signal signal) const { return counts_[static_cast<std::size_t>(signal)] > 0; }

    /// Calls are made in rounds. A listener added during one is first called in the next.
    void begin_round();
    void end_round();
    /// Before and after the round that follows a step.
    [[nodiscard]] std::size_t removed_bodies() const { return removed_bodies_.size(); }
    void forget_bodies(std::size_t count);

    template <class Signature, class... Arguments>
    void call(Guard& guard, Signal signal, BodyId body, const Arguments&... arguments) {
        for (auto at = entries_.lower_bound({body, signal, ListenerId{}});
             at != entries_.end() && at->first <= Key{body, signal, last_of_round_}; ++at) {
            if (!at->second.removed)
                guard.run([&] { std::get<std::function<Signature>>(at->second.callback)(arguments...); });
        }
    }

private:
    using Key = std::tuple<BodyId, Signal, ListenerId>;
    struct Entry {
        Callback callback;
        bool removed = false;
    };

    std::map<Key, Entry> entries_;
    std::map<ListenerId, Key> keys_;
    std::array<int, static_cast<std::size_t>(Signal::Step) + 1> counts_{};
    std::vector<BodyId> removed_bodies_;
    std::uint64_t issued_ = 0;
    ListenerId last_of_round_{};
    bool in_round_ = false;
    bool any_removed_ = false;
};

}  // namespace rigid::inline v1::detail
