// The game's listeners, for any kind of world.
#pragma once

#include <rigid/connection.hpp>
#include <rigid/detail/immovable.hpp>
#include <rigid/event_kind.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail {

/// Runs the game's code, and keeps the first exception for when the world is whole again.
class ExceptionGuard {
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

/// The id of the body that a listener is for. Zero stands for all.
using ListenedBody = std::uint64_t;

/// A snapshot in memory, as the listeners of a world that has saved or restored it see it.
class SavedWorld : Immovable {
public:
    [[nodiscard]] virtual bool has_body(ListenedBody body) const = 0;

    /// Hold it while saving into this: a world that knows it may be reading on another thread.
    [[nodiscard]] std::mutex& mutex() const { return mutex_; }

    virtual ~SavedWorld() = default;

private:
    friend class Listeners;
    mutable std::mutex mutex_;
    std::uint64_t number_ = 0;           ///< Of the save. No two share one.
    std::vector<ListenedBody> leaving_;  ///< Removed, but their listeners had yet to hear the ends.
};

/// Listeners may add and remove listeners, themselves too, while they run.
///
/// Those of a body that has gone are dormant for as long as some snapshot holds that body, and a restore brings them
/// back. The id of a body that was rolled back is issued again, so each dormant set names the saves that it belongs to.
class Listeners final : public Subscriptions {
public:
    /// If it fails, nothing has changed. Each kind of event has one signature in a world.
    template <class Signature>
    ListenerId add(EventKind kind, ListenedBody body, std::function<Signature>&& listener) {
        return add(kind, body, std::make_shared<const CallbackOf<Signature>>(Callback{}, std::move(listener)));
    }
    void remove(ListenerId id) noexcept override;
    void clear() noexcept;

    [[nodiscard]] bool has(ListenerId id) const noexcept override;
    [[nodiscard]] bool idle() const { return keys_.empty() && leaving_.empty(); }
    [[nodiscard]] bool wants(EventKind kind) const { return counts_[static_cast<std::size_t>(kind)] > 0; }
    /// Whether the world itself has a listener of this kind.
    [[nodiscard]] bool wants_all(EventKind kind) const {
        const auto first = entries_.lower_bound({0, kind, ListenerId{}});
        return first != entries_.end() && first->first < Key{0, kind, ListenerId{~std::uint64_t{0}}};
    }
    /// Visits the body of each listener of this kind.
    template <class Visit>
    void for_each_listened(EventKind kind, Visit visit) const {
        for (const auto& [key, callback] : entries_) {
            if (std::get<EventKind>(key) == kind) visit(std::get<ListenedBody>(key));
        }
    }

    // ---- Calls are made in rounds. A listener added during one is first called in the next. ----

    void begin_round() {
        last_of_round_ = newest_;
        left_before_round_ = leaving_.size();
    }
    void abandon_round() { last_of_round_ = {}; }
    /// For a round that has reported a step, and so the ends of the bodies that were removed before it.
    void end_step_round();

    template <class Signature, class... Arguments>
    void call(ExceptionGuard& guard, EventKind kind, ListenedBody body, const Arguments&... arguments) {
        Key key{body, kind, ListenerId{}};
        while (const std::shared_ptr<const Callback> running = next_after(key))
            guard.run([&] { static_cast<const CallbackOf<Signature>&>(*running).listener(arguments...); });
    }

    // ---- Bodies that come and go ----

    void body_removed(ListenedBody body);
    /// Before the snapshot is filled, with its mutex held. If it fails, the snapshot is as it was.
    void note_save(const std::shared_ptr<SavedWorld>& saved);
    /// After the world has taken the snapshot's bodies.
    void note_restore(const std::shared_ptr<const SavedWorld>& snapshot);

private:
    struct Callback {};
    template <class Signature>
    struct CallbackOf : Callback {
        CallbackOf(Callback /*base*/, std::function<Signature>&& code) : listener(std::move(code)) {}
        std::function<Signature> listener;
    };
    using Key = std::tuple<ListenedBody, EventKind, ListenerId>;
    using Entries = std::map<Key, std::shared_ptr<const Callback>>;

    struct Dormant {
        Entries entries;
        std::vector<std::uint64_t> saves;
    };
    using DormantSets = std::multimap<ListenedBody, Dormant>;

    ListenerId add(EventKind kind, ListenedBody body, std::shared_ptr<const Callback> callback);
    /// Moves the key on to the next listener of this round with its body and kind. Null if there is none.
    [[nodiscard]] std::shared_ptr<const Callback> next_after(Key& key) const;
    [[nodiscard]] Entries::iterator first_of(ListenedBody body);
    /// The number that this world last saw in the snapshot, or zero.
    [[nodiscard]] std::uint64_t& known_number(const std::shared_ptr<const SavedWorld>& saved);
    template <class Visit>
    void for_each_save(const Visit& visit) const;
    void suspend(ListenedBody body);
    void resume(DormantSets::iterator set);
    void drop_unheld();

    Entries entries_;
    DormantSets dormant_;
    std::map<ListenerId, Key> keys_;  ///< Of the dormant too.
    std::array<int, event_kind_count> counts_{};
    ListenerId newest_{}, last_of_round_{};

    std::vector<ListenedBody> leaving_;
    std::size_t left_before_round_ = 0;

    std::mutex saving_;  ///< A save only reads its world, so several threads may be in one.
    std::vector<std::pair<std::weak_ptr<const SavedWorld>, std::uint64_t>> snapshots_;
    std::vector<std::uint64_t> live_saves_, known_saves_;  ///< Now, and at the last look.
};

}  // namespace rigid::inline v1::detail
