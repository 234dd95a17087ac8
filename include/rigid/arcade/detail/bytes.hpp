// The format of a snapshot. The readers leave what is wrong in `in`.
#pragma once

#include <rigid/arcade/detail/fields.hpp>
#include <rigid/arcade/detail/soundness.hpp>
#include <rigid/detail/geometry_bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

inline constexpr Envelope::Signature snapshot_signature{'r', 'i', 'g', 'i', 'd', 'A', 'R', 'C'};
inline constexpr std::uint32_t snapshot_version = 1;

inline void write_lasting(ByteWriter& out, const Model& model) {
    const auto write = [&](const char* /*name*/, const auto& value) { out.write(value); };
    for_each_setting(model, write);
    out.count(model.bodies.size());
    for (const BodyRecord& body : model.bodies) {
        out.write(static_cast<std::uint32_t>(body.id), body.alive);
        if (!body.alive) continue;
        for_each_lasting_field(body, write);
        out.write(body.def.user_data);
    }
    out.count(model.free_slots.size());
    for (const Index slot : model.free_slots) out.write(slot);
    out.count(model.layers.size());
    for (const Layer& layer : model.layers) {
        out.write(layer.id);
        write_grid(out, layer.map.grid());
    }
}

inline void write_item(ByteWriter& out, std::uint64_t id) { out.write(id); }
inline void write_item(ByteWriter& out, const Touch& touch) {
    transfer_touch(touch, [&](const auto&... fields) { out.write(fields...); });
}

inline void write_caches(ByteWriter& out, const Model& model) {
    for (const BodyRecord& body : model.bodies) {
        if (body.alive) for_each_cached_field(body, [&](const char* /*name*/, const auto& value) { out.write(value); });
    }
    const auto write_list = [&](const auto& list) {
        out.count(list.size());
        for (const auto& item : list) write_item(out, item);
    };
    Model::for_each_event_list(write_list, model);
}

inline void read_body(ByteReader& in, Index slot, BodyRecord& body) {
    body.id = id_of(slot, in.next<std::uint32_t>());
    in.read(body.alive);
    if (!body.alive) return;
    for_each_lasting_field(body, [&](const char* /*name*/, auto& value) { in.read(value); });
    in.read(body.def.user_data);
}

/// Into a new model, which it leaves as if each body had just been placed.
inline void read_lasting(ByteReader& in, Model& model) {
    for_each_setting(model, [&](const char* /*name*/, auto& value) { in.read(value); });
    const std::size_t slots = in.count(5);
    if (!in.require(slots <= max_bodies, "it has too many bodies")) return;
    model.bodies.resize(slots);
    for (Index slot = 0; slot < model.slots() && in.ok(); ++slot) read_body(in, slot, model.bodies[slot]);

    model.free_slots.resize(in.count(4));
    for (Index& slot : model.free_slots) in.read(slot);

    for (std::size_t left = in.count(40); left > 0; --left) {
        const auto id = in.next<std::uint64_t>();
        std::optional<TileGrid> grid = read_grid(in);
        if (!grid) return;
        model.layers.push_back({id, arcade::TileMap{std::move(*grid)}});
    }
    if (!in.require_end()) return;
    if (const std::string fault = lasting_fault(model); !in.require(fault.empty(), fault)) return;

    for (BodyRecord& body : model.bodies) {
        if (!body.alive) continue;
        body.previous = body.form.position;
        body.update();
        body.unsettled = body.collides;
    }
}

inline void read_list(ByteReader& in, pmr::vector<std::uint64_t>& ids) {
    ids.resize(in.count(8));
    for (std::uint64_t& id : ids) in.read(id);
}

inline void read_list(ByteReader& in, pmr::vector<Touch>& touches) {
    touches.resize(in.count(60));
    for (Touch& touch : touches) transfer_touch(touch, [&](auto&... fields) { in.read(fields...); });
}

inline void read_caches(ByteReader& in, Model& model) {
    for (BodyRecord& body : model.bodies) {
        if (body.alive) for_each_cached_field(body, [&](const char* /*name*/, auto& value) { in.read(value); });
    }
    Model::for_each_event_list([&](auto& list) { read_list(in, list); }, model);
    if (!in.require_end()) return;
    const std::string fault = cached_fault(model);
    in.require(fault.empty(), fault);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
