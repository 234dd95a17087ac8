// Keeps a game's own sprites or scene nodes at their bodies' interpolated poses.
#pragma once

#include <rigid/binding.hpp>
#include <rigid/world.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace rigid::inline v1 {
namespace detail {

class BindingTable;

/// A node of any type, with its binder's callbacks.
struct BoundNode {
    virtual ~BoundNode() = default;
    virtual void place(const Pose& pose) = 0;
    virtual void lose() = 0;
};

/// The part of Binder that does not depend on its types.
class BinderBase {
public:
    void unbind(BindingId id);  ///< Does nothing if it is not bound.
    /// `sprite.binding = binder.scoped(binder.bind(body, &sprite, {.owns_body = true}));`
    ScopedBinding scoped(BindingId id);

    [[nodiscard]] bool valid() const noexcept;  ///< Its world lives, and it has not been moved from.
    [[nodiscard]] bool bound(BindingId id) const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;

    void sync();      ///< Once a frame, after World::update(). It touches only the nodes whose pose has changed.
    void sync_all();  ///< Places every node, as after the game has moved some itself.

protected:
    BinderBase(World& world, bool has_apply);
    BindingId bind_node(Body body, std::shared_ptr<BoundNode> node, const BindingDef& def);
    /// A share in it, since a callback may destroy the binder. Throws if it has been moved from.
    [[nodiscard]] std::shared_ptr<BindingTable> table(std::string_view call_name) const;

private:
    std::shared_ptr<BindingTable> table_;
};

}  // namespace detail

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
class Binder : public detail::BinderBase {
public:
    Binder(World& world, Apply apply)
        : BinderBase(world, is_set(apply)), callbacks_(std::make_shared<Callbacks>(Callbacks{std::move(apply)})) {}
    Binder(Binder&&) noexcept = default;
    Binder& operator=(Binder&&) noexcept = default;

    /// Puts the node in place at once. A body may have several.
    BindingId bind(Body body, Node node, const BindingDef& def = {}) {
        return bind_node(body, std::make_shared<TypedNode>(std::move(node), callbacks_), def);
    }

    /// sync() unbinds each node whose body has been removed, and hands it to this. An empty one is none.
    void set_lost_handler(std::function<void(Node&)> handler) {
        static_cast<void>(table("Binder::set_lost_handler"));
        callbacks_->lost.swap(handler);
    }

private:
    struct Callbacks {
        Apply apply;
        std::function<void(Node&)> lost{};
    };

    struct TypedNode final : detail::BoundNode {
        std::shared_ptr<Callbacks> callbacks;
        Node node;

        TypedNode(Node own, std::shared_ptr<Callbacks> shared) : callbacks(std::move(shared)), node(std::move(own)) {}
        void place(const Pose& pose) override { std::invoke(callbacks->apply, node, pose); }
        void lose() override {
            if (const auto handler = callbacks->lost) handler(node);  // A copy, as it may replace itself.
        }
    };

    static bool is_set([[maybe_unused]] const Apply& apply) {
        if constexpr (std::assignable_from<Apply&, std::nullptr_t>) return static_cast<bool>(apply);
        return true;
    }

    std::shared_ptr<Callbacks> callbacks_;
};

}  // namespace rigid::inline v1
