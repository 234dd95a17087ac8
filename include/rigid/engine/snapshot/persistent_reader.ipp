#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/snapshot/fields.hpp>
#include <rigid/engine/snapshot/persistent.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>

namespace rigid::inline v1::detail {
namespace {

template <class Pool>
void read_ids(Reader& reader, Pool& pool) {
    std::vector<std::uint32_t> generations;
    std::vector<Index> free;
    reader.list(generations, as_it_is);
    reader.list(free, as_it_is);
    const auto is_taken = [&](Index index) { return generations[index] % 2 == 1; };
    if (reader.require(
            are_distinct_indices(free, generations.size()) && std::none_of(free.begin(), free.end(), is_taken),
            "the free ids are wrong"))
        pool.reset(generations, free);
}

void check_saved(const Call& call, const fields::SavedBody& body) {
    const BodyDef& def = body.def;
    check(call, def);
    call.require(def.type != BodyType::Static || (def.velocity == Vec2{} && def.angular_velocity == 0),
                 "it is static, but moves");
    call.one_of("mass_source", body.mass_source, MassSource::Hand);
    call.within("mass", body.mass.mass, 1e-20f, unlimited);
    call.within("center", maximum(absolute(body.mass.center.x), absolute(body.mass.center.y)), 0.f, 4 * max_coordinate);
    call.not_negative("inertia", body.mass.inertia, unlimited);
}

class PersistentReader {
public:
    PersistentReader(Reader& reader, State& state) : reader_(reader), state_(state), objects_(state.objects) {}

    PersistentState read() {
        fields::settings(reader_, state_);
        reader_.check("the world", [&](const Call& call) {
            check(call, state_.def);
            check(call, state_.tuning);
        });
        read_ids(reader_, objects_.bodies);
        read_ids(reader_, objects_.colliders);
        read_ids(reader_, objects_.joints);
        read_bodies();
        read_joints();
        read_areas();
        if (reader_.version >= 2) read_edge_materials();
        read_inputs();
        mark_characters();
        persistent_.touches = read_touches(reader_);
        read_touching();
        if (reader_.version >= 2 && reader_.next<bool>() &&
            reader_.require(Extension::read != nullptr,
                            "it has particles, and this program does not use rigid::particles"))
            Extension::read(reader_, state_);
        return std::move(persistent_);
    }

private:
    void read_bodies() {
        fields::SavedBody saved;  // What repeats the last body's stays as it is.
        for (Index index = 0; index < objects_.bodies.end() && reader_.ok(); ++index) {
            if (!objects_.bodies.in_use(index)) continue;
            fields::motion(reader_, saved.def);
            if (reader_.next<bool>()) fields::body_settings(reader_, saved);
            if (reader_.next<bool>()) fields::labels(reader_, saved.def);
            if (!reader_.check("a body", [&](const Call& call) { check_saved(call, saved); })) return;
            BodyRecord& body = objects_.bodies.edit(index);
            body.assign(saved.def);
            body.mass_source = saved.mass_source;
            body.mass = saved.mass;
            if (reader_.next<bool>()) read_tiles(body);
            for (std::size_t left = reader_.in.count(5); left > 0 && reader_.ok(); --left) read_collider(index, body);
            reader_.require(!body.has_tiles() || std::ssize(body.tiles()->colliders) == body.tiles()->grid.kind_count(),
                            "a kind of tile has no collider");
            if (reader_.version == 1) scale_nominal_mass(body);
        }
        reader_.require(persistent_.colliders.size() == objects_.colliders.size(), "a collider has no body");
        reader_.require(objects_.bodies.has(ground_body) && objects_.bodies[ground_body].def.type == BodyType::Static,
                        "the ground is missing");
        grow_to(state_.bodies.slot_of, objects_.bodies.end() + 1);
    }

    /// In version 1 it was 1 in any units.
    void scale_nominal_mass(BodyRecord& body) const {
        if (body.mass_source != MassSource::Nominal) return;
        body.mass.mass *= nominal_mass(state_.def);
        body.mass.inertia *= nominal_mass(state_.def);
    }

    void read_tiles(BodyRecord& body) {
        const std::optional<TileGrid> grid = read_grid(reader_.in);
        if (!grid) return;
        const auto tiles = body.edit_extras().tiles =
            std::make_shared<TileRecord>(TileRecord{*grid, reader_.next<YAxis>()});
        fields::whole(reader_, tiles->defaults);
        reader_.check("a body of tiles", [&](const Call& call) {
            call.require(body.def.type == BodyType::Static, "it is not static");
            check(call, *grid, tiles->y_axis);
            check(call, tiles->defaults);
        });
        grid->for_each(grid->cells(), [&](int, int, TileId id) {
            const std::size_t pieces = grid->geometry(id).pieces.size();
            return pieces <= 1 || add_pieces(pieces);
        });
    }

    /// A few bytes can name a shape of thousands of pieces again and again.
    bool add_pieces(std::size_t pieces) {
        return reader_.require((pieces_ += pieces) <= max_pieces, "there are too many convex pieces");
    }

    void read_collider(Index body_index, const BodyRecord& body) {
        const auto index = reader_.next<Index>();
        if (!reader_.require(objects_.colliders.has(index) && objects_.colliders[index].body == no_index,
                             "a collider's id is wrong"))
            return;
        ColliderRecord& collider = objects_.colliders.edit(persistent_.colliders.emplace_back(index));
        collider.body = body_index;
        reader_.unless_repeated(collider.def, last_material_, fields::whole);
        if (body.has_tiles()) {
            collider.tile = static_cast<TileId>(body.tiles()->colliders.size());
            collider.shape = bare_tile_shape();
            body.extras->tiles->colliders.push_back(index);
            reader_.check("a collider", [&](const Call& call) { check(call, collider.def); });
            return;
        }

        const auto number = reader_.next<Index>();
        if (number == shapes_.size()) shapes_.push_back(read_shape(reader_.in));
        if (!reader_.require(number < shapes_.size(), "a collider's shape is missing")) return;
        collider.shape = shapes_[number];
        add_pieces(collider.shape->pieces().size());
        reader_.check("a collider", [&](const Call& call) { check(call, *collider.shape, collider.def); });
    }

    void read_joints() {
        LastFields settings, labels;
        for (Index left = objects_.joints.size(); left > 0; --left) {
            const auto index = reader_.next<Index>();
            if (!reader_.require(objects_.joints.has(index) && objects_.joints[index].body[0] == no_index,
                                 "a joint's id is wrong"))
                return;
            JointRecord joint;
            fields::joint_ends(reader_, joint);
            reader_.unless_repeated(joint, settings, fields::joint_settings);
            reader_.unless_repeated(joint.def, labels, fields::labels);
            const auto checks = [&](const Call& call) {
                const auto [a, b] = joint.body;
                call.require(objects_.bodies.has(a) && objects_.bodies.has(b) && a != b, "its bodies are wrong");
                for (const Vec2 anchor : joint.anchor) call.finite("anchor", anchor);
                check_reference_angle(call, "reference_angle", joint.reference_angle);
                if (traits_of(joint.kind()).anchors == Anchors::Target) call.position("target", joint.anchor[0]);
                check_settings(call, joint.settings);
                check(call, joint.def);
            };
            if (!reader_.check("a joint", checks)) return;
            joint.name.set(joint.def.name);
            objects_.joints.edit(index) = std::move(joint);
            objects_.link_joint(index);
        }
    }

    void read_areas() {
        static const std::array<AreaEffect, std::variant_size_v<AreaEffect>> kinds{Wind{}, RadialGravity{}, Water{},
                                                                                   DirectionalGravity{}, Damping{}};
        for (std::size_t left = reader_.in.count(9); left > 0; --left) {
            Area area{reader_.next<ColliderId>()};
            const auto kind = reader_.next<std::uint8_t>();
            if (!reader_.require(area.find_in(objects_) != no_index && kind < kinds.size(), "an area effect is wrong"))
                return;
            area.effect = kinds[kind];
            if (reader_.version == 1 && std::holds_alternative<Wind>(area.effect)) {
                area.effect = Wind{reader_.next<Vec2>(), reader_.next<float>()};
            } else {
                fields::effect(reader_, area.effect);
            }
            const bool of_tiles = objects_.colliders[area.find_in(objects_)].tile != 0;
            reader_.check("an area effect", [&](const Call& call) { check(call, area.effect, of_tiles); });
            state_.areas.set(area.sensor, area.effect);
        }
    }

    void read_edge_materials() {
        for (std::size_t left = reader_.in.count(5); left > 0 && reader_.ok(); --left) {
            const auto index = reader_.next<Index>();
            if (!reader_.require(objects_.colliders.has(index) && has_edges(*objects_.colliders[index].shape),
                                 "edge materials have no edges"))
                return;
            ColliderRecord& collider = objects_.colliders.edit(index);
            std::vector<EdgeMaterial> materials(collider.shape->pieces().size());
            LastRecord<EdgeMaterial> last;
            for (EdgeMaterial& material : materials) reader_.unless_repeated(material, last, fields::whole);
            reader_.check("a collider", [&](const Call& call) { check(call, *collider.shape, materials); });
            collider.edge_materials = std::make_shared<const std::vector<EdgeMaterial>>(std::move(materials));
        }
    }

    void mark_characters() {
        Index least = 0;
        for (const CharacterState& character : state_.characters.all) {
            const auto body = static_cast<Index>(character.body);
            if (!reader_.require(body >= std::exchange(least, body + 1), "the characters are out of order") ||
                !reader_.check("a character",
                               [&](const Call& call) { check(call, state_.objects, state_.def, character); }))
                return;
            objects_.colliders.edit(static_cast<Index>(character.collider)).character = true;
        }
    }

    void read_inputs() {
        fields::inputs(reader_, state_);
        for_each_input_list(state_, [&](std::string_view name, const auto& list, const FieldOptions&) {
            for (const auto& input : list) reader_.check(name, [&](const Call& call) { check_fields(call, input); });
        });
    }

    void read_touching() {
        for (std::size_t left = reader_.in.count(8); left > 0; --left) {
            TouchRecord touch;
            reader_(touch.collider[0], touch.collider[1]);
            if (!reader_.require(objects_.colliders.has(touch.collider[0]) && objects_.colliders.has(touch.collider[1]),
                                 "a touch's colliders are wrong"))
                return;
            touch.sensor = objects_.colliders[touch.collider[0]].def.sensor;
            persistent_.touches.emplace_back(touch, Parties::of(objects_, touch));
        }
    }

    Reader& reader_;
    State& state_;
    ObjectStore& objects_;
    PersistentState persistent_;
    std::vector<std::optional<Shape>> shapes_;
    LastRecord<ColliderDef> last_material_;
    std::size_t pieces_ = 0;
};

}  // namespace

std::vector<WholeTouch> read_touches(Reader& reader) {
    std::vector<WholeTouch> touches;
    reader.list(touches, fields::touch);
    for (auto& [touch, parties] : touches)
        touch.collider = {static_cast<Index>(parties.collider[0]), static_cast<Index>(parties.collider[1])};
    return touches;
}

void (*Extension::read)(Reader&, State&) = nullptr;
void (*Extension::add)(State&, const SavedParticles&, std::span<const ColliderId>) = nullptr;

PersistentState read_persistent(Reader& reader, State& state) { return PersistentReader{reader, state}.read(); }

}  // namespace rigid::inline v1::detail
