#include <rigid/binder.hpp>
#include <rigid/engine/toolkit/toolkit_call.hpp>

#include <bit>

namespace rigid::inline v1::detail {

/// The game's code runs in a node's calls and in its destructor, and may bind and unbind. So the table is in order
/// before either, and no reference to a slot is used after them. To a ScopedBinding, a binding is a listener.
class BindingTable final : public Subscriptions {
public:
    WorldKey world{};

    std::size_t size() const { return slots_.size() - free_.size(); }

    bool has(ListenerId id) const noexcept override {
        const auto index = static_cast<std::uint32_t>(id);
        return index < slots_.size() && slots_[index].generation == static_cast<std::uint64_t>(id) >> 32U &&
               slots_[index].node && !slots_[index].dropped;
    }

    BindingId bind(Body body, std::shared_ptr<BoundNode> node, const BindingDef& def) {
        const ToolkitCall call{"Binder::bind", world};
        call.check_body("the body", body);
        call.require(!def.owns_body || body != call.world().ground(),
                     "owns_body is true; the ground cannot be removed");
        call.position("offset", def.offset);
        call.check("angle_offset", def.angle_offset, angle_range);
        const Pose pose = body.interpolated();
        node->place(node_pose(pose, def));

        if (free_.empty()) {
            free_.reserve(std::bit_ceil(slots_.size() + 1));  // So that unbinding never allocates.
            slots_.emplace_back();
            free_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        slots_[index] = {std::move(node), body, def, pose, slots_[index].generation + 1};
        return BindingId{std::uint64_t{slots_[index].generation} << 32U | index};
    }

    void unbind(std::uint32_t index) {
        if (World* owner = find_world(world); owner != nullptr && slots_[index].def.owns_body)
            owner->remove(slots_[index].body);
        take(index);
    }

    /// If the body cannot be removed now, that is left to the next sync.
    void remove(ListenerId id) noexcept override {
        if (!has(id)) return;
        const auto index = static_cast<std::uint32_t>(id);
        slots_[index].dropped = true;
        const WorldBase* state = Registry::find(world);
        if (state == nullptr || state->locks == 0 || !slots_[index].def.owns_body)
            ExceptionGuard{}.run([&] { unbind(index); });
    }

    void sync(std::string_view call_name, bool all) {
        const ToolkitCall call{call_name, world};
        if (std::exchange(syncing_, true)) call.fail(ErrorCode::Reentrant, "a binder's callback cannot sync it");
        ExceptionGuard guard;
        guard.run([&] {
            for (std::uint32_t index = 0; index < slots_.size() && Registry::find(world) != nullptr; ++index) {
                if (slots_[index].node) sync_slot(index, all);
            }
        });
        syncing_ = false;
        guard.rethrow();
    }

private:
    struct Slot {
        std::shared_ptr<BoundNode> node{};  ///< Null if the slot is free.
        Body body{};
        BindingDef def{};
        Pose shown{};  ///< Of the body.
        std::uint32_t generation = 0;
        bool dropped = false;  ///< It waits only for its body to be removed.
    };

    static Pose node_pose(Pose body, const BindingDef& def) {
        if (!def.rotation) return {body.position + def.offset, def.angle_offset};
        const Vec2 position = def.offset == Vec2{} ? body.position : transform_point(to_transform(body), def.offset);
        return {position, body.angle + def.angle_offset};
    }

    void sync_slot(std::uint32_t index, bool all) {
        Slot& slot = slots_[index];
        if (slot.dropped) return unbind(index);
        if (!slot.body) return take(index)->lose();
        const Pose before = std::exchange(slot.shown, slot.body.interpolated());
        if (!all && slot.shown == before) return;
        const Pose pose = node_pose(slot.shown, slot.def);
        if (!all && !slot.def.rotation && pose == node_pose(before, slot.def)) return;
        const std::shared_ptr<BoundNode> node = slot.node;  // It must outlast the call, even if that unbinds it.
        node->place(pose);
    }

    std::shared_ptr<BoundNode> take(std::uint32_t index) {
        free_.push_back(index);
        return std::move(slots_[index].node);
    }

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    bool syncing_ = false;
};

BinderBase::BinderBase(World& world, bool has_apply) : table_(std::make_shared<BindingTable>()) {
    Call{"Binder"}.require(has_apply, "apply is empty");
    table_->world = key_of(world, "Binder");
}

std::shared_ptr<BindingTable> BinderBase::table(std::string_view call_name) const {
    if (!table_) Call{call_name}.fail(ErrorCode::StaleHandle, "the binder has been moved from");
    return table_;
}

BindingId BinderBase::bind_node(Body body, std::shared_ptr<BoundNode> node, const BindingDef& def) {
    return table("Binder::bind")->bind(body, std::move(node), def);
}

void BinderBase::unbind(BindingId id) {
    if (const auto shared = table("Binder::unbind"); bound(id)) shared->unbind(static_cast<std::uint32_t>(id));
}

ScopedBinding BinderBase::scoped(BindingId id) {
    return ScopedBinding{Subscriptions::connect(table("Binder::scoped"), static_cast<ListenerId>(id))};
}

bool BinderBase::valid() const noexcept { return table_ && Registry::find(table_->world) != nullptr; }
bool BinderBase::bound(BindingId id) const noexcept { return table_ && table_->has(static_cast<ListenerId>(id)); }
std::size_t BinderBase::size() const noexcept { return table_ ? table_->size() : 0; }
void BinderBase::sync() { table("Binder::sync")->sync("Binder::sync", false); }
void BinderBase::sync_all() { table("Binder::sync_all")->sync("Binder::sync_all", true); }

}  // namespace rigid::inline v1::detail
