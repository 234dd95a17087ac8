// Keeps a game's own sprites or scene nodes at their bodies' interpolated poses.
#pragma once

#include <rigid/world.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rigid::inline v1 {

struct BindingDef {
    Vec2 offset{};  ///< Of the node, in the body's frame.
    float angle_offset = 0;
    /// If not, the node stays at angle_offset and its offset does not turn either, as for a health bar.
    bool rotation = true;
    bool owns_body = false;  ///< Unbinding removes the body from its world.
};

/// Zero is none. One that has been unbound is never given out again.
enum class BindingId : std::uint64_t {};

/// Puts a node at a pose.
template <class F, class Node>
concept PoseApplier = std::move_constructible<F> && std::invocable<F&, Node&, const Pose&>;

namespace detail {

class BindingOwner {
public:
    virtual void unbind(BindingId id) = 0;

    BindingOwner() = default;
    BindingOwner(const BindingOwner&) = delete;
    BindingOwner(BindingOwner&&) = delete;
    BindingOwner& operator=(const BindingOwner&) = delete;
    BindingOwner& operator=(BindingOwner&&) = delete;
    virtual ~BindingOwner() = default;
};

}  // namespace detail

/// Unbinds when it goes out of scope, so a node that holds one takes its body along. It may outlive its binder and its
/// world. One that owns a body must not end inside a hook or a query's predicate. See Binder::scoped.
class [[nodiscard]] ScopedBinding {
public:
    ScopedBinding() = default;
    ScopedBinding(std::weak_ptr<detail::BindingOwner> owner, BindingId id) : owner_(std::move(owner)), id_(id) {}
    ScopedBinding(const ScopedBinding&) = delete;
    ScopedBinding(ScopedBinding&&) noexcept = default;
    ScopedBinding& operator=(const ScopedBinding&) = delete;
    ScopedBinding& operator=(ScopedBinding&& other) noexcept {
        ScopedBinding taken{std::move(other)};
        std::swap(owner_, taken.owner_);
        std::swap(id_, taken.id_);
        return *this;
    }
    ~ScopedBinding() { unbind(); }

    void unbind() {
        if (const auto owner = std::exchange(owner_, {}).lock()) owner->unbind(id_);
    }
    /// Leaves the node bound.
    BindingId release() noexcept {
        owner_.reset();
        return id_;
    }

private:
    std::weak_ptr<detail::BindingOwner> owner_;
    BindingId id_{};
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] inline Pose node_pose(Pose body, const BindingDef& def) {
    if (!def.rotation) return {body.position + def.offset, def.angle_offset};
    const Vec2 position = def.offset == Vec2{} ? body.position : transform_point(to_transform(body), def.offset);
    return {position, body.angle + def.angle_offset};
}

/// A Node is whatever names one of the game's things: a pointer, an index, an entity. The binder keeps it by value.
///
///     rigid::Binder<Sprite*> binder{world, [](Sprite* sprite, rigid::Pose pose) { sprite->place(pose); }};
///     binder.bind(crate, &sprite);
///     world.update(frame_seconds);
///     binder.sync();
///
/// The World object must stay where it is while the binder is in use; either may be destroyed first. A binder that goes
/// leaves its bodies in the world. Its callbacks may bind, unbind and change the world, but not sync.
template <std::move_constructible Node, PoseApplier<Node> Apply = std::function<void(Node&, const Pose&)>>
class Binder {
public:
    Binder(World& world, Apply apply) : core_(std::make_shared<Core>(world, std::move(apply))) {}
    Binder(const Binder&) = delete;
    Binder(Binder&&) noexcept = default;
    Binder& operator=(const Binder&) = delete;
    Binder& operator=(Binder&&) noexcept = default;
    ~Binder() = default;

    /// Puts the node in place at once. A body may have several.
    BindingId bind(Body body, Node node, const BindingDef& def = {}) { return core_->bind(body, std::move(node), def); }
    void unbind(BindingId id) { core_->unbind(id); }  ///< Does nothing if it is not bound.
    /// `sprite.binding = binder.scoped(binder.bind(body, &sprite, {.owns_body = true}));`
    ScopedBinding scoped(BindingId id) { return {core_, id}; }

    [[nodiscard]] bool bound(BindingId id) const { return core_->find(id) != nullptr; }
    [[nodiscard]] std::size_t size() const { return core_->by_body.size(); }

    /// sync() unbinds each node whose body has been removed, and hands it to this.
    void on_lost(std::function<void(Node&)> listener) { core_->lost = std::move(listener); }

    /// Once a frame, after World::update(). It touches only the nodes whose pose has changed.
    void sync() { core_->sync(false); }
    /// Also looks at bodies that no step has reported: for one teleported in a paused world, and after shift_origin().
    void sync_all() { core_->sync(true); }

private:
    struct Binding {
        Body body;
        Node node;
        BindingDef def;
        Pose shown;
        bool moving = true;
        std::uint64_t moved_in = 0;  ///< The last step that moved the body. Until the next, alpha moves the node.
    };

    struct Slot {
        std::uint32_t generation = 0;
        std::optional<Binding> binding;
    };

    struct Core final : detail::BindingOwner {
        Core(World& bound_world, Apply applier)
            : world(bound_world),
              apply(std::move(applier)),
              listening(world.scoped(world.on_moved([this](Body body) { note_move(body); }))) {}

        BindingId bind(Body body, Node node, const BindingDef& def) {
            if (!body.valid()) refuse(ErrorCode::StaleHandle, "the body is null or has been removed");
            if (world.body(body.id()) != body) refuse(ErrorCode::WrongWorld, "the body belongs to another world");
            if (!is_finite(def.offset) || !is_finite(def.angle_offset))
                refuse(ErrorCode::InvalidArgument, "offset and angle_offset must be finite");
            const Pose pose = node_pose(body.interpolated(), def);
            std::invoke(apply, node, pose);

            if (spare.empty()) {
                slots.emplace_back();
                spare.push_back(static_cast<std::uint32_t>(slots.size() - 1));
            }
            const std::uint32_t index = spare.back();
            spare.pop_back();
            slots[index].binding.emplace(Binding{body, std::move(node), def, pose, true, world.step_count()});
            by_body.emplace(body, index);
            return BindingId{std::uint64_t{++slots[index].generation} << 32U | index};
        }

        void unbind(BindingId id) override {
            const Binding* binding = find(id);
            if (binding == nullptr) return;
            if (binding->def.owns_body && listening.connected()) world.remove(binding->body);
            take(static_cast<std::uint32_t>(id));
        }

        [[nodiscard]] const Binding* find(BindingId id) const {
            const auto index = static_cast<std::uint32_t>(id);
            if (index >= slots.size() || slots[index].generation != static_cast<std::uint64_t>(id) >> 32U)
                return nullptr;
            return slots[index].binding ? &*slots[index].binding : nullptr;
        }

        void sync(bool all) {
            const std::uint64_t step = world.step_count();
            // By index, as the game's code may add slots.
            for (std::uint32_t index = 0; index < slots.size(); ++index) {
                std::optional<Binding>& binding = slots[index].binding;
                if (!binding) continue;
                if (!binding->body.valid()) {
                    Binding gone = take(index);
                    if (lost) lost(gone.node);
                } else if (all || binding->moving) {
                    binding->moving = binding->moved_in == step;
                    const Pose pose = node_pose(binding->body.interpolated(), binding->def);
                    if (std::exchange(binding->shown, pose) != pose) std::invoke(apply, binding->node, pose);
                }
            }
        }

        void note_move(Body body) {
            for (auto [entry, end] = by_body.equal_range(body); entry != end; ++entry) {
                Binding& binding = *slots[entry->second].binding;
                binding.moving = true;
                binding.moved_in = world.step_count();
            }
        }

        /// The node's destructor runs once the books are in order, so it may unbind others.
        Binding take(std::uint32_t index) {
            Binding binding = std::move(*slots[index].binding);
            slots[index].binding.reset();
            spare.push_back(index);
            auto entry = by_body.equal_range(binding.body).first;
            while (entry->second != index) ++entry;
            by_body.erase(entry);
            return binding;
        }

        [[noreturn]] static void refuse(ErrorCode code, const std::string& problem) {
            detail::raise({code, "Binder::bind: " + problem});
        }

        World& world;
        Apply apply;
        std::function<void(Node&)> lost;
        std::deque<Slot> slots;  ///< A binding stays where it is while others come and go.
        std::vector<std::uint32_t> spare;
        std::unordered_multimap<Body, std::uint32_t> by_body;
        Connection listening;
    };

    std::shared_ptr<Core> core_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
