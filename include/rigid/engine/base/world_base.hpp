// What World and arcade::PhysicsWorld share: a lifetime, a clock, locks and listeners.
#pragma once

#include <rigid/detail/immovable.hpp>
#include <rigid/engine/base/frame_clock.hpp>
#include <rigid/engine/base/listeners.hpp>
#include <rigid/engine/base/registry.hpp>
#include <rigid/engine/support/array.hpp>

#include <atomic>
#include <concepts>
#include <memory>

namespace rigid::inline v1::detail {

/// Tells a View that has been kept too long. Events last for a call of step() or update(), and touches for a step.
struct ViewStamps {
    std::uint64_t now = 0, call_began = 0;

    void begin_call() { call_began = ++now; }
    void begin_step() { ++now; }
    [[nodiscard]] bool is_stale(std::uint64_t stamp, EventKind kind) const {
        return stamp < (kind == EventKind::ContactStay ? now : call_began);
    }
};

/// Registered for as long as it lives, or until it is removed.
struct Registration : Immovable {
    explicit Registration(WorldBase& world) : key(Registry::add(world)) {}
    ~Registration() { Registry::remove(key); }

    WorldKey key;
};

/// The game's code may destroy a world in the middle of one of its calls. The handles are then stale at once, but the
/// state stays until that call has returned.
struct WorldBase : Registration {
    explicit WorldBase(Memory* resource) : Registration(*this), memory(resource) {}

    Memory* memory;
    bool is_arcade = false;  ///< For TileLayer, which may be of either kind of world.
    void (*destroy)(WorldBase&) = nullptr;
    std::shared_ptr<Listeners> listeners = std::make_shared<Listeners>();  ///< Connections may outlive the world.
    ExceptionGuard guard;

    StepClock clock;
    ViewStamps views;
    bool paused = false;
    bool stepping = false;  ///< Inside step() or update(), where listeners run.

    bool damaged = false;                ///< Its parts may disagree, so nothing may read them. Also once it is gone.
    bool gone = false;                   ///< The game has destroyed or replaced it.
    int edits = 0;                       ///< Under way; see Changing.
    mutable std::atomic<int> holds = 0;  ///< See KeepAlive.
    mutable std::atomic<int> locks = 0;  ///< See ReadOnly.

    void note_damage() {
        damaged = true;
        listeners->abandon_round();
    }
    void destroy_if_unused() noexcept {
        if (gone && edits == 0 && holds == 0) destroy(*this);
    }
};

/// The constructor is given the arguments. The world lies in `memory`, until release().
template <std::derived_from<WorldBase> AnyWorld, class... Arguments>
[[nodiscard]] AnyWorld* create_world(Memory* memory, const Arguments&... arguments) {
    using Allocator = pmr::polymorphic_allocator<AnyWorld>;
    const auto give_back = [memory](AnyWorld* room) { Allocator{memory}.deallocate(room, 1); };
    std::unique_ptr<AnyWorld, decltype(give_back)> room{Allocator{memory}.allocate(1), give_back};
    std::construct_at(room.get(), arguments...)->destroy = [](WorldBase& base) {
        auto* world = static_cast<AnyWorld*>(&base);
        Allocator allocator{base.memory};
        std::destroy_at(world);
        allocator.deallocate(world, 1);
    };
    return room.release();
}

inline void release(WorldBase* world) noexcept {
    if (world == nullptr) return;
    // What the game's callbacks own may remove bodies as it goes, which then does nothing.
    Registry::remove(world->key);
    world->note_damage();
    world->gone = true;
    world->listeners->clear();
    world->destroy_if_unused();
}

/// For a call that only reads, but runs the game's code.
class KeepAlive : Immovable {
public:
    /// Null does nothing.
    explicit KeepAlive(WorldBase* world) : world_(world) {
        if (world_ != nullptr) ++world_->holds;
    }
    ~KeepAlive() {
        if (world_ == nullptr) return;
        --world_->holds;
        world_->destroy_if_unused();
    }

private:
    WorldBase* world_;
};

/// Refuses changes to the world while the game's code runs in the middle of ours.
class ReadOnly : Immovable {
public:
    explicit ReadOnly(const WorldBase& world) : world_(world) { ++world_.locks; }
    ~ReadOnly() { --world_.locks; }

private:
    const WorldBase& world_;
};

}  // namespace rigid::inline v1::detail
