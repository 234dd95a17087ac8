#pragma once

#include <rigid/arcade/events.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <variant>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

enum class Signal : std::uint8_t { BeforeStep, Begin, Stay, End, Hit, Crush, Moved, Step };

/// A world's listeners, which may add and remove listeners, themselves too, while they run.
class Listeners {
public:
    using Callback =
        std::variant<std::function<void()>, std::function<void(float)>, std::function<void(arcade::ArcadeBody)>,
                     std::function<void(const arcade::ArcadeContact&)>>;

    /// Body zero means all.
    ListenerId add(Signal signal, std::uint64_t body, Callback callback) {
        const ListenerId id{++issued_};
        entries_.emplace(Key{body, signal, id}, std::make_shared<const Callback>(std::move(callback)));
        keys_.emplace(id, Key{body, signal, id});
        ++counts_[static_cast<std::size_t>(signal)];
        return id;
    }

    void remove(ListenerId id) noexcept {
        const auto key = keys_.extract(id);
        if (key.empty()) return;
        --counts_[static_cast<std::size_t>(std::get<Signal>(key.mapped()))];
        // Out of the map before it is destroyed, as its destructor may remove others.
        const auto entry = entries_.extract(key.mapped());
    }

    void forget(std::uint64_t body) {
        for (auto at = first_of(body); at != entries_.end(); at = first_of(body))
            remove(std::get<ListenerId>(at->first));
    }

    [[nodiscard]] bool has(ListenerId id) const noexcept { return keys_.contains(id); }
    [[nodiscard]] bool has_any_for(std::uint64_t body) const { return first_of(body) != entries_.end(); }
    [[nodiscard]] bool wants(Signal signal) const { return counts_[static_cast<std::size_t>(signal)] > 0; }

    /// A listener added during a round is first called in the next.
    void begin_round() { last_of_round_ = ListenerId{issued_}; }

    template <class Signature, class... Arguments>
    void call(Signal signal, std::uint64_t body, const Arguments&... arguments) {
        Key key{body, signal, ListenerId{}};
        const Key last{body, signal, last_of_round_};
        for (auto at = entries_.upper_bound(key); at != entries_.end() && at->first <= last;
             at = entries_.upper_bound(key)) {
            key = at->first;
            const std::shared_ptr<const Callback> running = at->second;
            guarded([&] { std::get<std::function<Signature>> (*running)(arguments...); });
        }
    }

    /// The first exception that a listener threw since the last call.
    void rethrow() {
        if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    }

private:
    using Key = std::tuple<std::uint64_t, Signal, ListenerId>;
    using Entries = std::map<Key, std::shared_ptr<const Callback>>;

    [[nodiscard]] Entries::const_iterator first_of(std::uint64_t body) const {
        const auto at = entries_.lower_bound({body, Signal{}, ListenerId{}});
        return at != entries_.end() && std::get<0>(at->first) == body ? at : entries_.end();
    }

    template <class Run>
    void guarded(const Run& code) {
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

    Entries entries_;
    std::map<ListenerId, Key> keys_;
    std::array<int, static_cast<std::size_t>(Signal::Step) + 1> counts_{};
    std::uint64_t issued_ = 0;
    ListenerId last_of_round_{};
    std::exception_ptr thrown_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
