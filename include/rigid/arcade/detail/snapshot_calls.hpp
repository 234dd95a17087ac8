// Saving, restoring, and a snapshot's bytes.
#pragma once

#include <rigid/arcade/detail/engine.hpp>
#include <rigid/arcade/detail/fields.hpp>
#include <rigid/detail/geometry_bytes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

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

inline void write_caches(ByteWriter& out, const Model& model) {
    for (const BodyRecord& body : model.bodies) {
        if (body.alive) for_each_cached_field(body, [&](const char* /*name*/, const auto& value) { out.write(value); });
    }
    out.write(model.reporting);
    out.count(model.touches.size());
    for (const Touch& touch : model.touches)
        transfer_touch(touch, [&](const auto&... fields) { out.write(fields...); });
}

inline void drop_caches(Model& model) {
    for (BodyRecord& body : model.bodies) {
        if (!body.alive) continue;
        for_each_cached_field(body, [](const char* /*name*/, auto& value) { value = {}; });
        body.previous = body.form.position;
        body.update();
        body.unsettled = body.collides;
    }
    model.reporting = false;
    model.touches.clear();
}

/// Others may have pushed a body a little beyond where it can travel.
[[nodiscard]] inline bool is_in_reach(Point position) { return longer_side(position) <= 1e3 * farthest_travel; }
[[nodiscard]] inline bool is_a_speed(Point velocity) { return longer_side(velocity) <= 1e6 * top_speed; }

inline void read_body(ByteReader& in, Index slot, BodyRecord& body) {
    body.id = id_of(slot, in.next<std::uint32_t>());
    in.read(body.alive);
    if (!body.alive) return;
    for_each_lasting_field(body, [&](const char* /*name*/, auto& value) { in.read(value); });
    in.read(body.def.user_data);
    Audit audit;
    audit.body(body.def)
        .require(is_in_reach(body.form.position) && is_in_reach(body.target), "it is too far out")
        .require(is_a_speed(body.velocity), "it is too fast")
        .require(!body.has_target || body.def.type == BodyType::Kinematic, "it has a target but is not kinematic")
        .require(body.def.type != BodyType::Static || body.velocity == Point{}, "it is static but moves");
    if (!audit.problem().empty()) in.require(false, "body " + std::to_string(slot + 1) + ": " + audit.problem());
}

inline void read_lasting(ByteReader& in, Model& model) {
    for_each_setting(model, [&](const char* /*name*/, auto& value) { in.read(value); });
    const std::string problem = Audit{}.settings(model.settings).problem();
    in.require(problem.empty(), problem);
    in.require(model.time >= 0 && model.layers_made >> 63U == 0, "the time or the count of layers is out of range");

    model.bodies.resize(in.count(5));
    for (Index slot = 0; slot < model.slots() && in.ok(); ++slot) read_body(in, slot, model.bodies[slot]);

    model.free_slots.resize(in.count(4));
    std::vector<bool> seen(model.bodies.size());
    for (Index& slot : model.free_slots) {
        in.read(slot);
        if (!in.require(slot < model.slots() && !model.bodies[slot].alive && !seen[slot], "a free slot is not free"))
            return;
        seen[slot] = true;
    }

    for (std::size_t left = in.count(40); left > 0; --left) {
        const auto id = in.next<std::uint64_t>();
        in.require(id > (model.layers.empty() ? 0 : model.layers.back().id) && id <= model.layers_made,
                   "a layer's id is out of order");
        std::optional<TileGrid> grid = read_grid(in);
        if (!grid) return;
        model.layers.push_back({id, arcade::TileMap{std::move(*grid)}});
    }
    if (in.require_end()) drop_caches(model);
}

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

inline void read_caches(ByteReader& in, Model& model) {
    for (BodyRecord& body : model.bodies) {
        if (!body.alive) continue;
        for_each_cached_field(body, [&](const char* /*name*/, auto& value) { in.read(value); });
        if (!in.require(has_sound_caches(model, body), "a body's caches are out of range")) return;
    }
    in.read(model.reporting);
    model.touches.resize(in.count(60));
    const Touch* last = nullptr;
    for (Touch& touch : model.touches) {
        transfer_touch(touch, [&](auto&... fields) { in.read(fields...); });
        in.require(slot_of(touch.a) < model.slots() && touch.b.kind != Kind::Nothing && is_sound(model, touch.b),
                   "a contact names what never was");
        in.require(last == nullptr || std::is_lt(order_of(*last, touch)), "the contacts are out of order");
        last = &touch;
    }
    in.require_end();
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline std::vector<std::byte> ArcadeSnapshot::to_bytes() const {
    detail::ByteWriter lasting, caches;
    impl::write_lasting(lasting, model_);
    if (has_caches_) impl::write_caches(caches, model_);
    return detail::Envelope{impl::snapshot_version, lasting.bytes, caches.bytes}.seal(impl::snapshot_signature);
}

inline Result<ArcadeSnapshot> ArcadeSnapshot::from_bytes(std::span<const std::byte> bytes) {
    const auto refusal = [](const std::string& why) {
        return Error{ErrorCode::BadData, "ArcadeSnapshot::from_bytes: " + why};
    };
    const Result<detail::Envelope> parts =
        detail::Envelope::open(bytes, impl::snapshot_signature, impl::snapshot_version);
    if (!parts) return refusal(parts.error().what());

    ArcadeSnapshot snapshot;
    detail::ByteReader lasting{parts->lasting}, caches{parts->caches};
    impl::read_lasting(lasting, snapshot.model_);
    if (!lasting.ok()) return refusal(lasting.problem());
    snapshot.has_caches_ = !parts->caches.empty();
    if (snapshot.has_caches_) impl::read_caches(caches, snapshot.model_);
    if (!caches.ok()) return refusal(caches.problem());
    return snapshot;
}

inline void ArcadeSnapshot::drop_caches() {
    impl::drop_caches(model_);
    has_caches_ = false;
}

inline void PhysicsWorld::save(ArcadeSnapshot& snapshot) const {
    snapshot.model_ = impl::Handles::reading(*this, "PhysicsWorld::save").model;
    snapshot.has_caches_ = true;
}

inline void PhysicsWorld::restore(const ArcadeSnapshot& snapshot) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::restore");
    if (engine.stepping)
        impl::fail(ErrorCode::Reentrant, "PhysicsWorld::restore", "a listener cannot restore its own world");
    impl::Model& model = engine.model;
    const bool reporting = model.reporting;
    model = snapshot.model_;
    model.reporting = model.reporting || reporting;

    for (impl::BodyRecord& body : model.bodies) body.pushed_by = 0;  // The serials may be another world's.
    engine.space.tiles_changed();
    engine.space.hash.truncate(model.slots());
    for (impl::Index index = 0; index < model.slots(); ++index) engine.space.refile(index);
    engine.has_targets = true;
    engine.log.clear();
    engine.log.touches.clear();
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
