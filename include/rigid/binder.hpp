// Keeps a game's own sprites or scene nodes at their bodies' interpolated poses.
#pragma once

#include <rigid/binding.hpp>
#include <rigid/detail/check.hpp>
#include <rigid/detail/on_failure.hpp>
#include <rigid/detail/world_link.hpp>
#include <rigid/world.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Puts a node at a pose.
template <class F, class Node>
concept PoseApplier = std::move_constructible<F> && std::invocable<F&, Node&, const Pose&>;

/// A Node is whatever names one of the game's things: a pointer, an index, an entity. The binder keeps it by value.
///
///     rigid::Binder<Sprite*> binder{world, [](Sprite* sprite, rigid::Pose pose) { sprite->place(pose); }};
///     binder.bind(crate, &sprite);
///     world.update(frame_seconds);
///     binder.sync();
///
/// It follows its world through a move, and either may be destroyed first; bind() and sync() need the world. A binder
/// that goes leaves its bodies in the world. Its callbacks may bind, unbind and change the world, but not sync.
template <std::move_constructible Node, PoseApplier<Node> Apply = std::function<void(Node&, const Pose&)>>
class Binder {
public:
    Binder(World& world, Apply apply) {
        if constexpr (std::assignable_from<Apply&, std::nullptr_t>)
            Check{"Binder"}.require(static_cast<bool>(apply), "apply is empty");
        core_ = std::make_shared<Core>(world, std::move(apply));
    }
    Binder(const Binder&) = delete;
    Binder(Binder&&) noexcept = default;
    Binder& operator=(const Binder&) = delete;
    Binder& operator=(Binder&&) noexcept = default;
    ~Binder() = default;

    /// Puts the node in place at once. A body may have several.
    BindingId bind(Body body, Node node, const BindingDef& def = {}) {
        return core("Binder::bind")->bind(body, std::move(node), def);
    }
    void unbind(BindingId id) { core("Binder::unbind")->unbind(id); }  ///< Does nothing if it is not bound.
    /// `sprite.binding = binder.scoped(binder.bind(body, &sprite, {.owns_body = true}));`
    ScopedBinding scoped(BindingId id) { return detail::BindingAccess::scoped(core("Binder::scoped"), id); }

    [[nodiscard]] bool bound(BindingId id) const noexcept { return core_ && core_->has(id); }
    [[nodiscard]] std::size_t size() const noexcept { return core_ ? core_->by_body.size() : 0; }

    /// sync() unbinds each node whose body has been removed, and hands it to this. An empty one is none.
    void set_lost_handler(std::function<void(Node&)> handler) {
        core("Binder::set_lost_handler")->lost = std::move(handler);
    }

    /// Once a frame, after World::update(). It touches only the nodes whose pose has changed.
    void sync() { core("Binder::sync")->sync({"Binder::sync"}, false); }
    /// Also looks at bodies that no step has reported: for one teleported in a paused world, and after shift_origin()
    /// or restore().
    void sync_all() { core("Binder::sync_all")->sync({"Binder::sync_all"}, true); }

private:
    using Check = detail::Check;

    struct Binding {
        Body body;
        Node node;
        BindingDef def;
        Pose shown;
        bool moving = true;
        std::uint64_t moved_in = 0;  ///< The last step that moved the body. Until the next, alpha moves the node.
        bool dropped = false;        ///< It waits only for its body to be removed, or for its callback to return.
    };

    struct Slot {
        std::uint32_t generation = 0;
        std::optional<Binding> binding;
    };

    struct Core final : detail::BindingOwner {
        Core(World& world, Apply applier)
            : link(world, "Binder"),
              apply(std::move(applier)),
              listening(world.scoped(world.on_moved([this](Body body) { note_move(body); }))) {}

        BindingId bind(Body body, Node node, const BindingDef& def) {
            const Check check{"Binder::bind"};
            const World& world = link.world(check);
            if (!body.valid()) check.fail(ErrorCode::StaleHandle, "the body is null or has been removed");
            if (body != world.ground() && body != world.body(body.id()))
                check.fail(ErrorCode::WrongWorld, "the body belongs to another world");
            check.position("offset", def.offset);
            check.angle("angle_offset", def.angle_offset);
            const std::uint64_t step = world.step_count();
            const Pose pose = pose_of(body, def);
            std::invoke(apply, node, pose);

            if (spare.empty()) {
                spare.reserve(std::bit_ceil(slots.size() + 1));  // So that unbinding never allocates.
                slots.emplace_back();
                spare.push_back(static_cast<std::uint32_t>(slots.size() - 1));
            }
            const std::uint32_t index = spare.back();
            const auto entry = by_body.emplace(body, index);
            detail::on_failure(
                [&] { slots[index].binding.emplace(Binding{body, std::move(node), def, pose, true, step}); },
                [&] { by_body.erase(entry); });
            spare.pop_back();
            return BindingId{std::uint64_t{++slots[index].generation} << 32U | index};
        }

        [[nodiscard]] bool has(BindingId id) const noexcept override {
            const auto index = static_cast<std::uint32_t>(id);
            return index < slots.size() && slots[index].generation == static_cast<std::uint64_t>(id) >> 32U &&
                   slots[index].binding && !slots[index].binding->dropped;
        }

        void unbind(BindingId id) {
            if (has(id)) unbind_at(static_cast<std::uint32_t>(id));
        }

        void drop(BindingId id) noexcept override {
            if (detail::succeeds([&] { unbind(id); })) return;
            if (has(id)) slots[static_cast<std::uint32_t>(id)].binding->dropped = true;
        }

        void unbind_at(std::uint32_t index) {
            Binding& binding = *slots[index].binding;
            if (World* world = link.find(); world != nullptr && binding.def.owns_body) world->remove(binding.body);
            binding.dropped = true;
            if (&binding != applying) take(index);
        }

        void sync(const Check& check, bool all) {
            const std::uint64_t step = link.world(check).step_count();
            if (std::exchange(syncing, true)) check.fail(ErrorCode::Reentrant, "a binder's callback cannot sync it");
            const auto sync_each = [&] {
                // By index, as the game's code may add slots, or even end the world.
                for (std::uint32_t index = 0; index < slots.size() && link.find() != nullptr; ++index) {
                    if (slots[index].binding) sync_at(index, step, all);
                }
            };
            detail::on_failure(sync_each, [&] {
                syncing = false;
                applying = nullptr;
            });
            syncing = false;
        }

        void sync_at(std::uint32_t index, std::uint64_t step, bool all) {
            Binding& binding = *slots[index].binding;
            if (binding.dropped) return unbind_at(index);
            if (!binding.body.valid()) {
                const auto handler = lost;  // It may replace itself.
                Binding gone = take(index);
                if (handler) handler(gone.node);
            } else if (all || binding.moving) {
                const Pose pose = pose_of(binding.body, binding.def);
                binding.moving = binding.moved_in == step;
                if (std::exchange(binding.shown, pose) == pose) return;
                applying = &binding;
                std::invoke(apply, binding.node, pose);
                applying = nullptr;
                if (binding.dropped) unbind_at(index);
            }
        }

        void note_move(Body body) {
            for (auto [entry, end] = by_body.equal_range(body); entry != end; ++entry) {
                Binding& binding = *slots[entry->second].binding;
                binding.moving = true;
                binding.moved_in = link.find()->step_count();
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

        detail::WorldLink link;
        Apply apply;
        std::function<void(Node&)> lost;
        std::deque<Slot> slots;  ///< A binding stays where it is while others come and go.
        std::vector<std::uint32_t> spare;
        std::unordered_multimap<Body, std::uint32_t> by_body;
        bool syncing = false;
        const Binding* applying = nullptr;  ///< Its node must outlast the call, even if that unbinds it.
        Connection listening;
    };

    [[nodiscard]] static Pose pose_of(Body body, const BindingDef& def) {
        const Pose pose = body.interpolated();
        if (!def.rotation) return {pose.position + def.offset, def.angle_offset};
        const Vec2 position = def.offset == Vec2{} ? pose.position : transform_point(to_transform(pose), def.offset);
        return {position, pose.angle + def.angle_offset};
    }

    /// A share in it, since a callback may destroy the binder.
    [[nodiscard]] std::shared_ptr<Core> core(std::string_view call) const {
        if (!core_) Check{call}.fail(ErrorCode::StaleHandle, "the binder has been moved from");
        return core_;
    }

    std::shared_ptr<Core> core_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
