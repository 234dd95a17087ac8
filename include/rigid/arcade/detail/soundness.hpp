// What holds of every model between steps. Bytes must keep to it, and validate() checks that steps and edits do.
#pragma once

#include <rigid/arcade/detail/checks.hpp>
#include <rigid/arcade/detail/words.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Others may have pushed a body a little beyond where it can travel.
[[nodiscard]] inline bool is_in_reach(Point position) { return longer_side(position) <= 1e3 * farthest_travel; }
[[nodiscard]] inline bool is_a_speed(Point velocity) { return longer_side(velocity) <= 1e6 * top_speed; }

/// What it names may be gone, as it may in a running world: each use looks it up first.
[[nodiscard]] inline bool is_sound(const Model& model, const Ref& ref) {
    return ref.kind <= Kind::Bounds && (ref.kind != Kind::Body || slot_of(ref.id) < model.slots());
}

[[nodiscard]] inline bool has_sound_caches(const Model& model, const BodyRecord& body) {
    const bool stands = body.footing == Footing::Ground;
    const Point normal = body.ground_normal;
    if (stands && (absolute(length(normal) - 1) > 0.01 || absolute(normal.y) < 0.05 || !body.collides)) return false;
    const bool rides = body.ground.kind == Kind::Body;
    if (body.rests_on != 0 && rides && body.ground.id != body.props[0] && body.ground.id != body.props[1]) return false;
    return body.footing <= Footing::Propped && stands == (body.ground.kind != Kind::Nothing) &&
           is_sound(model, body.ground) && body.ground != body.ref() && is_a_speed({body.drift, 0}) &&
           is_in_reach(body.previous) && is_in_reach(body.anchor) && body.skin >= body.thickness() * 0x1p-12 &&
           body.skin <= body.thickness() / 16 && body.down >= -1 && body.down <= 1 &&
           (body.blocked | body.touched | body.rests_on) < 16 &&
           (body.rests_on == 0 || (body.collides && body.footing != Footing::Air));
}

inline void check_record(const Check& check, const BodyRecord& body) {
    check_body(check, body.def);
    check.require(is_in_reach(body.form.position) && is_in_reach(body.target), "it is too far out");
    check.require(is_a_speed(body.velocity), "it is too fast");
    check.require(!body.has_target || body.def.type == BodyType::Kinematic, "it has a target but is not kinematic");
    check.require(body.def.type != BodyType::Static || body.velocity == Point{}, "it is static but moves");
}

/// The first fault in what every release reads; empty if there is none.
[[nodiscard]] inline std::string lasting_fault(const Model& model) {
    std::string fault;
    const Check check{"", &fault};
    check_settings(check, model.settings);
    check.require(model.time >= 0 && model.layers_made >> 63U == 0, "the time or the count of layers is out of range");
    for (const BodyRecord& body : model.bodies) {
        if (!fault.empty()) return fault;
        if (body.alive) check_record(check, body);
        if (!fault.empty()) return title_of(body.id) + ": " + fault;
    }
    std::vector<bool> seen(model.bodies.size());
    for (const Index slot : model.free_slots) {
        if (slot >= model.slots() || model.bodies[slot].alive || seen[slot]) return "a free slot is not free";
        seen[slot] = true;
    }
    for (std::uint64_t last = 0; const Layer& layer : model.layers) {
        check.require(layer.id > last && layer.id <= model.layers_made, "a layer's id is out of order");
        last = layer.id;
    }
    return fault;
}

[[nodiscard]] inline bool is_sound(const Model& model, std::uint64_t body) { return slot_of(body) < model.slots(); }
[[nodiscard]] inline bool is_sound(const Model& model, const Touch& touch) {
    return is_sound(model, touch.a) && touch.b.kind != Kind::Nothing && is_sound(model, touch.b) &&
           is_finite(touch.normal) && is_finite(touch.point) && is_finite(touch.depth) &&
           is_finite(touch.approach_speed);
}

/// Likewise, in the rest.
[[nodiscard]] inline std::string cached_fault(const Model& model) {
    for (const BodyRecord& body : model.bodies) {
        if (body.alive && !has_sound_caches(model, body)) return title_of(body.id) + ": its caches are out of range";
    }
    bool sound = true;
    const auto check_list = [&](const auto& list) {
        for (const auto& item : list) sound = sound && is_sound(model, item);
    };
    Model::for_each_event_list(check_list, model);
    if (!sound) return "an event is not finite, or names what never was";
    const auto out_of_order = [](const Touch& x, const Touch& y) { return !std::is_lt(order_of(x, y)); };
    const auto& touches = model.touches;
    if (std::adjacent_find(touches.begin(), touches.end(), out_of_order) != touches.end())
        return "the contacts are out of order";
    return {};
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
