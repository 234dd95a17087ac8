// What holds of every world between steps. A game's values and bytes must keep to it, and validate() checks that steps
// and edits do.
#pragma once

#include <rigid/arcade/fields.hpp>
#include <rigid/engine/arcade/engine.hpp>
#include <rigid/engine/base/field_checks.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rigid::inline v1::detail::arcade_engine {

/// The slot, then how often it has been reused if it has: `7`, `7.2`.
[[nodiscard]] inline std::string label_of(std::uint64_t id) {
    const auto generation = static_cast<std::uint32_t>(id);
    return generation != 0 ? fmt::format("{}.{}", slot_of(id) + 1, generation) : fmt::to_string(slot_of(id) + 1);
}

inline void check_def(const Call& call, const ArcadeBodyDef& def) {
    constexpr FieldRange extent{arcade::smallest_size, max_coordinate};
    check_fields(call, def);
    call.require(def.radius == 0 || def.size == Vec2{}, "it has both a size and a radius; give one of them");
    call.require(def.radius != 0 || def.size != Vec2{}, "size and radius are both zero; give one of them");
    def.radius == 0 ? check_value(call, {"size"}, def.size, extent) : check_value(call, {"radius"}, def.radius, extent);
}

inline void check_def(const Call& call, const PhysicsWorldDef& def) {
    check_fields(call, def);
    if (!def.bounds) return;
    call.box("bounds", *def.bounds);
    for (const Vec2 corner : {def.bounds->min, def.bounds->max}) call.position("bounds", corner);
    check_value(call, {"the size of bounds"}, size(*def.bounds), {arcade::smallest_size, 2 * max_coordinate});
}

/// Others may have pushed a body a little beyond where it can travel.
[[nodiscard]] inline bool is_in_reach(DVec2 position) { return longer_side(position) <= 1e3 * max_travel; }
[[nodiscard]] inline bool is_valid_speed(DVec2 velocity) { return longer_side(velocity) <= 1e6 * max_speed; }

/// What it names may be gone, as it may in a running world: each use looks it up first.
[[nodiscard]] inline bool is_in_range(const Model& model, const Ref& ref) {
    return ref.kind <= Kind::Bounds && (ref.kind != Kind::Body || slot_of(ref.id) < model.slots());
}

[[nodiscard]] inline bool has_valid_caches(const Model& model, const BodyRecord& body) {
    const bool stands = body.ground_state == GroundState::Ground;
    const DVec2 normal = body.ground_normal;
    if (stands && (absolute(length(normal) - 1) > 0.01 || absolute(normal.y) < 0.05 || !body.collides)) return false;
    const bool rides = body.ground.kind == Kind::Body;
    if (body.rests_on != 0 && rides && body.ground.id != body.supports[0] && body.ground.id != body.supports[1])
        return false;
    return body.ground_state <= GroundState::Supported && stands == (body.ground.kind != Kind::Nothing) &&
           is_in_range(model, body.ground) && body.ground != body.ref() && is_valid_speed({body.platform_speed, 0}) &&
           is_in_reach(body.previous) && is_in_reach(body.anchor) && body.skin >= body.thickness() * 0x1p-12 &&
           body.skin <= body.thickness() / 16 && body.down >= -1 && body.down <= 1 &&
           (body.blocked | body.touched | body.rests_on) < 16 &&
           (body.rests_on == 0 || (body.collides && body.ground_state != GroundState::Air));
}

inline void check_record(const Call& call, const BodyRecord& body) {
    check_def(call, body.def);
    call.require(is_in_reach(body.shape.position) && is_in_reach(body.target), "it is too far out");
    call.require(is_valid_speed(body.velocity), "it is too fast");
    call.require(!body.has_target || body.def.type == BodyType::Kinematic, "it has a target but is not kinematic");
    call.require(body.def.type != BodyType::Static || body.velocity == DVec2{}, "it is static but moves");
}

/// The first fault in what every release reads; empty if there is none.
[[nodiscard]] inline std::string persistent_fault(const Model& model) {
    std::string fault;
    const Call call{"world", &fault};
    check_def(call, model.settings);
    call.require(model.time >= 0 && model.layers_made >> 63U == 0, "the time or the count of layers is out of range");
    for (std::uint64_t last = 0; const Layer& layer : model.layers)
        call.require(layer.id > std::exchange(last, layer.id) && last <= model.layers_made,
                     "a layer's id is out of order");
    if (!fault.empty()) return fault;

    std::vector<bool> is_free(model.slots());
    for (const Index slot : model.free_slots) {
        if (slot >= model.slots() || model.bodies[slot].alive || is_free[slot]) return "a free slot is not free";
        is_free[slot] = true;
    }
    for (Index slot = 0; slot < model.slots(); ++slot) {
        const BodyRecord& body = model.bodies[slot];
        if (slot_of(body.id) != slot) return "a body has the id of another slot";
        const bool retired = static_cast<std::uint32_t>(body.id) == 0;
        if (!body.alive && !is_free[slot] && !retired) return "a slot is neither in use nor free";
        if (body.alive) check_record({"", &fault}, body);
        if (!fault.empty()) return "body " + label_of(body.id) + fault;
    }
    return {};
}

[[nodiscard]] inline bool is_in_range(const Model& model, std::uint64_t body) { return slot_of(body) < model.slots(); }
[[nodiscard]] inline bool is_in_range(const Model& model, const Touch& touch) {
    return is_in_range(model, touch.a) && touch.b.kind != Kind::Nothing && is_in_range(model, touch.b) &&
           is_finite(touch.normal) && is_finite(touch.point) && is_finite(touch.depth) &&
           is_finite(touch.approach_speed);
}

/// Likewise, in the rest.
[[nodiscard]] inline std::string cached_fault(const Model& model) {
    for (const BodyRecord& body : model.bodies) {
        if (body.alive && !has_valid_caches(model, body))
            return "body " + label_of(body.id) + ": its caches are out of range";
    }
    bool sound = true;
    const auto check_list = [&](const auto& list) {
        for (const auto& item : list) sound = sound && is_in_range(model, item);
    };
    Model::for_each_event_list(check_list, model);
    if (!sound) return "an event is not finite, or names what never was";
    const auto out_of_order = [](const Touch& x, const Touch& y) { return !std::is_lt(order_of(x, y)); };
    const auto& touches = model.touches;
    if (std::adjacent_find(touches.begin(), touches.end(), out_of_order) != touches.end())
        return "the contacts are out of order";
    return {};
}

/// What a restore derives from the model. Empty if all is well.
[[nodiscard]] inline std::string_view derived_fault(const Engine& engine, Index index) {
    const BodyRecord& body = engine.model.bodies[index];
    BodyRecord fresh = body;
    if (body.alive) fresh.update();
    const auto derived = [](const BodyRecord& of) {
        return std::tie(of.active, of.moves, of.collides, of.shape.half, of.shape.radius, of.min_up);
    };
    if (derived(fresh) != derived(body) || (body.active && !body.alive)) return "it does not agree with its def";
    if (body.has_target && !engine.has_targets) return "its target would be overlooked";
    if (body.moves && body.turn != Turn::Done) return "it has not finished its turn";

    const SpatialHash& hash = engine.space.hash;
    int times_found = 0;
    hash.for_each(body.shape.box(), [&](Index found) { times_found += found == index ? 1 : 0; });
    if (times_found != (body.active ? 1 : 0))
        return "the spatial hash must find it once if it is active, and else never";
    if (body.active && !hash.box(index).holds(body.shape.box().grown(body.skin)))
        return "it has left its box in the hash";
    return {};
}

}  // namespace rigid::inline v1::detail::arcade_engine
