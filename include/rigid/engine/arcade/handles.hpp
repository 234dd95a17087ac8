// From handles to records and back.
#pragma once

#include <rigid/engine/arcade/engine.hpp>
#include <rigid/engine/base/calls.hpp>

namespace rigid::inline v1::detail::arcade_engine {

[[nodiscard]] inline ArcadeBody body_handle(const Engine& engine, std::uint64_t id) {
    return Access::make<ArcadeBody>(engine, ArcadeBodyId{id});
}
[[nodiscard]] inline TileLayer layer_handle(const WorldBase& world, std::uint64_t id) {
    return Access::make<TileLayer>(world, TileLayerId{id});
}

[[nodiscard]] inline ArcadeItem item_of(const Engine& engine, const Ref& ref) {
    if (ref.kind == Kind::Body) {
        const Index index = engine.model.find(ref.id);
        return {.body = body_handle(engine, ref.id),
                .user_data = index != no_index ? engine.model.bodies[index].def.user_data : 0};
    }
    if (ref.kind != Kind::Tile) return {};
    ArcadeItem made{.layer = layer_handle(engine, ref.id), .column = ref.column, .row = ref.row};
    if (const Layer* layer = engine.model.layer(ref.id)) {
        made.tile = layer->map.at(ref.column, ref.row);
        made.user_data = layer->map.kind(made.tile).user_data.value_or(0);
    }
    return made;
}

[[nodiscard]] inline ArcadeContact contact_of(const Engine& engine, EventKind kind, std::size_t index) {
    const Model& model = engine.model;
    const Touch& touch = kind == EventKind::ContactStay ? model.touch_at(index) : model.log.contacts[kind][index];
    return {.a = body_handle(engine, touch.a),
            .b = touch.b.kind == Kind::Body ? body_handle(engine, touch.b.id) : ArcadeBody{},
            .layer = touch.b.kind == Kind::Tile ? layer_handle(engine, touch.b.id) : TileLayer{},
            .column = touch.b.column,
            .row = touch.b.row,
            .tile = Tile{touch.tile},
            .user_data_a = touch.user_data_a,
            .user_data_b = touch.user_data_b,
            .sensor = touch.sensor,
            .normal = touch.normal,
            .point = touch.point,
            .depth = touch.depth,
            .approach_speed = touch.approach_speed,
            .step = kind == EventKind::ContactStay ? model.step_count : touch.step};
}

struct WorldCall : CallOn<Engine> {
    Model& model = state.model;

    WorldCall(const PhysicsWorld& world, std::string_view call_name) : CallOn(Access::state(world), call_name) {}
};

/// A call on a handle that has been found valid.
struct BodyCall : CallOn<Engine> {
    Index index;
    BodyRecord& body;

    RIGID_INLINE BodyCall(ArcadeBody handle, std::string_view call_name)
        : CallOn(Access::key(handle), call_name), index(state.model.find(raw(handle.id()))), body(record()) {}

private:
    [[nodiscard]] RIGID_INLINE BodyRecord& record() const {
        if (index == no_index) fail(ErrorCode::StaleHandle, "it has been removed from its world");
        return state.model.bodies[index];
    }
};

/// An edit that never allocates, and so can skip Changing's watch for damage. Games make these in every frame.
struct BodyUpdate : BodyCall {
    IeeeScope ieee{};

    RIGID_INLINE BodyUpdate(ArcadeBody handle, std::string_view call_name) : BodyCall(handle, call_name) {
        if (state.locks.load(std::memory_order_relaxed) != 0) refuse_edit(*this);
    }
};

using WorldEdit = Changing<WorldCall>;
using BodyEdit = Changing<BodyCall>;

}  // namespace rigid::inline v1::detail::arcade_engine

// For the definitions of the public calls.
namespace rigid::inline v1::arcade {
using detail::arcade_engine::BodyCall, detail::arcade_engine::BodyEdit, detail::arcade_engine::BodyUpdate;
using detail::arcade_engine::BodyRecord, detail::arcade_engine::Engine, detail::arcade_engine::Model;
using detail::arcade_engine::to_double, detail::arcade_engine::WorldCall, detail::arcade_engine::WorldEdit;
}  // namespace rigid::inline v1::arcade
