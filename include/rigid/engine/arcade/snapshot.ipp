// Saving and restoring, and the format of a snapshot's bytes.
#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/arcade/state_visitor.hpp>

namespace rigid::inline v1::detail::arcade_engine {

struct SavedModel final : SavedWorld {
    Model model;

    [[nodiscard]] bool has_body(ListenedBody body) const override { return model.find(body) != no_index; }
};

namespace {

constexpr Envelope::Signature snapshot_signature{'r', 'i', 'g', 'i', 'd', 'A', 'R', 'C'};
constexpr std::uint32_t snapshot_version = 1;

/// Unlike a World's, it keeps the sign of a zero.
struct Writer : ByteWriter {
    static constexpr std::uint32_t version = snapshot_version;

    void operator()(const auto&... values) { write(values...); }
    void field(std::string_view /*name*/, const auto&... values) { write(values...); }
    void map(const TileMap& tiles) { write_grid(*this, tiles.grid()); }
    void list(const auto& items, const auto& transfer) {
        count(items.size());
        for (const auto& item : items) transfer(item);
    }
};

struct Reader : ByteReader {
    std::uint32_t version;

    void operator()(auto&... values) { read(values...); }
    void field(std::string_view /*name*/, auto&... values) { read(values...); }
    void map(TileMap& tiles) {
        if (std::optional<TileGrid> grid = read_grid(*this)) tiles = TileMap{std::move(*grid)};
    }
    void list(auto& items, const auto& transfer) {
        for (std::size_t left = count(4); left > 0 && ok(); --left) transfer(items.emplace_back());
    }
};

template <class Archive, class AnyModel>
void transfer_persistent(Archive& archive, AnyModel& model) {
    visit_settings(archive, model);
    archive.list(model.bodies, [&](auto& body) {
        auto generation = static_cast<std::uint32_t>(body.id);
        archive(generation, body.alive);
        if constexpr (std::is_same_v<Archive, Reader>) {
            archive.require(model.slots() <= max_bodies, "it has too many bodies");
            body.id = id_of(model.slots() - 1, generation);
        }
        if (!body.alive) return;
        visit_persistent(archive, body);
        transfer_fields(archive, body.def, {FieldRole::Label});
    });
    archive.list(model.free_slots, [&](auto& slot) { archive(slot); });
    archive.list(model.layers, [&](auto& layer) {
        archive(layer.id);
        archive.map(layer.map);
    });
}

template <class Archive, class AnyModel>
void transfer_caches(Archive& archive, AnyModel& model) {
    for (auto& body : model.bodies) {
        if (body.alive) visit_caches(archive, body);
    }
    const auto transfer_event = [&]<class Event>(Event& event) {
        if constexpr (std::is_integral_v<Event>) {
            archive(event);
        } else {
            archive(event.a, event.b.kind, event.b.id, event.b.column, event.b.row, event.sensor, event.tile,
                    event.user_data_a, event.user_data_b, event.normal, event.point, event.depth, event.approach_speed,
                    event.step);
        }
    };
    Model::for_each_event_list([&](auto& list) { archive.list(list, transfer_event); }, model);
}

/// Into a new model. Returns what is wrong, if anything is. Without caches it is as if each body had just been placed.
std::string decode(const Envelope& parts, bool with_caches, Model& model) {
    const IeeeScope ieee;
    Reader persistent{ByteReader{parts.persistent}, parts.version}, caches{ByteReader{parts.caches}, parts.version};
    transfer_persistent(persistent, model);
    if (!persistent.require_end()) return persistent.problem();
    if (std::string fault = persistent_fault(model); !fault.empty()) return fault;
    for (BodyRecord& body : model.bodies) {
        if (!body.alive) continue;
        body.previous = body.shape.position;
        body.update();
        body.may_overlap = body.collides;
    }
    if (!with_caches || parts.caches.empty()) return {};
    transfer_caches(caches, model);
    return caches.require_end() ? cached_fault(model) : caches.problem();
}

std::vector<std::byte> encode(const Model& model, bool with_caches) {
    Writer persistent, caches;
    transfer_persistent(persistent, model);
    if (with_caches) transfer_caches(caches, model);
    return Envelope{snapshot_version, persistent.bytes(), caches.bytes()}.seal(snapshot_signature);
}

}  // namespace
}  // namespace rigid::inline v1::detail::arcade_engine

namespace rigid::inline v1::arcade {

using detail::arcade_engine::SavedModel;

std::size_t ArcadeSnapshot::size() const noexcept {
    if (empty()) return 0;
    std::size_t bytes = sizeof(Model);
    Model::for_each_list([&](const auto& list) { bytes += std::span(list).size_bytes(); }, memory_->model);
    return bytes;
}

std::vector<std::byte> ArcadeSnapshot::to_bytes(Caches caches) const {
    const detail::Call call{"ArcadeSnapshot::to_bytes"};
    call.require(!empty(), "the snapshot is empty; PhysicsWorld::save fills it");
    call.one_of("caches", caches, Caches::Drop);
    return detail::arcade_engine::encode(memory_->model, caches == Caches::Keep);
}

Result<ArcadeSnapshot> ArcadeSnapshot::from_bytes(std::span<const std::byte> bytes, Caches caches) {
    namespace engine = detail::arcade_engine;
    detail::Call{"ArcadeSnapshot::from_bytes"}.one_of("caches", caches, Caches::Drop);
    const auto parts = detail::Envelope::open(bytes, engine::snapshot_signature, engine::snapshot_version);
    ArcadeSnapshot snapshot;
    snapshot.memory_ = std::make_shared<SavedModel>();
    const std::string fault =
        parts ? engine::decode(*parts, caches == Caches::Keep, snapshot.memory_->model) : parts.error().what();
    if (!fault.empty()) return Error{ErrorCode::BadData, "ArcadeSnapshot::from_bytes: " + fault};
    return snapshot;
}

void PhysicsWorld::save(ArcadeSnapshot& snapshot) const {
    const WorldCall call{*this, "PhysicsWorld::save"};
    std::shared_ptr<SavedModel>& saved = detail::Access::memory(snapshot);
    const auto own = saved.use_count() == 1 ? saved : std::make_shared<SavedModel>();
    const std::scoped_lock lock{own->mutex()};
    own->model.make_room_for(call.model);
    call.state.listeners->note_save(own);
    own->model = call.model;
    saved = own;
}

void PhysicsWorld::restore(const ArcadeSnapshot& snapshot) {
    const std::shared_ptr<const SavedModel> saved =
        detail::Access::memory(snapshot);  // What a listener owns may own it.
    if (saved && damaged() && !state_->gone && !state_->stepping) {
        state_->space.hash.clear();
        state_->damaged = false;
    }
    const WorldEdit call{*this, "PhysicsWorld::restore"};
    if (call.state.stepping) call.fail(ErrorCode::Reentrant, "a listener cannot restore its own world");
    if (!saved) call.fail(ErrorCode::InvalidArgument, "the snapshot is empty; PhysicsWorld::save fills it");
    call.state.views.begin_call();
    call.state.restore(saved->model);
    call.state.listeners->note_restore(saved);
}

}  // namespace rigid::inline v1::arcade
