#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/engine/snapshot/fields.hpp>
#include <rigid/engine/snapshot/persistent.hpp>
#include <rigid/engine/world/edits.hpp>

#include <map>

namespace rigid::inline v1::detail {
namespace {

template <class Pool>
void write_ids(Writer& writer, const Pool& pool) {
    writer.out.count(pool.end());
    for (Index index = 0; index < pool.end(); ++index) writer(pool.generation(index));
    std::vector<Index> free;
    pool.for_each_free([&](Index index) { free.push_back(index); });
    writer.list(free, as_it_is);
}

/// Shapes are numbered as they come, and each is written the first time. Equal ones are one, shared or not.
class ShapeWriter {
public:
    void write(Writer& writer, const Shape& shape) {
        if (shape.pieces().data() == last_pieces_) return writer(last_number_);
        last_pieces_ = shape.pieces().data();
        content_.cut(0);
        write_shape(content_, shape);
        const std::string_view key{reinterpret_cast<const char*>(content_.bytes().data()),
                                   content_.bytes().size()};  // NOLINT(*reinterpret-cast): bytes as chars.
        const auto known = numbers_.find(key);
        last_number_ = known != numbers_.end() ? known->second : count(numbers_);
        writer(last_number_);
        if (known != numbers_.end()) return;
        numbers_.emplace(key, last_number_);
        writer.out.append(content_.bytes());
    }

private:
    ByteWriter content_;
    const Piece* last_pieces_ = nullptr;
    Index last_number_ = 0;
    std::map<std::string, Index, std::less<>> numbers_;
};

void write_bodies(Writer& writer, const State& state) {
    const ObjectStore& objects = state.objects;
    ShapeWriter shapes;
    LastRecord<fields::SavedBody> settings;
    LastFields labels;
    LastRecord<ColliderDef> material;
    std::vector<Index> colliders;
    BodyDef own;
    objects.bodies.for_each([&](Index index) {
        const BodyRecord& body = objects.bodies[index];
        update_motion(state, index, own);
        fields::motion(writer, own);
        fields::SavedBody saved{body.settings(), body.mass_source, body.mass};
        saved.def.awake = own.awake;
        writer.unless_repeated(saved, settings, fields::body_settings);
        own.name = body.name();
        own.user_data = body.def.user_data;
        writer.unless_repeated(own, labels, fields::labels);
        writer(body.has_tiles());
        if (body.has_tiles()) {
            write_grid(writer.out, body.tiles()->grid);
            writer(body.tiles()->y_axis);
            fields::whole(writer, body.tiles()->defaults);
        }

        colliders.clear();
        objects.for_each_collider(index, [&](Index collider) { colliders.push_back(collider); });
        writer.list(colliders, [&](Writer&, Index collider) {
            const ColliderRecord& record = objects.colliders[collider];
            writer(collider);
            writer.unless_repeated(record.def, material, fields::whole);
            if (!body.has_tiles()) shapes.write(writer, *record.shape);
        });
    });
}

void write_joints(Writer& writer, const SharedPool<JointRecord>& joints) {
    LastFields settings, labels;
    for (const Index index : oldest_first(
             joints.end(), [&](Index joint) { return joints.in_use(joint); },
             [&](Index joint) { return joints[joint].previous; })) {
        writer(index);
        fields::joint_ends(writer, joints[index]);
        writer.unless_repeated(joints[index], settings, fields::joint_settings);
        writer.unless_repeated(joints[index].def, labels, fields::labels);
    }
}

void write_areas(Writer& writer, const State& state) {
    std::vector<Area> areas;
    for (const Area& area : state.areas.all()) {
        if (area.find_in(state.objects) != no_index) areas.push_back(area);
    }
    writer.list(areas, [&](Writer&, const Area& area) {
        writer(area.sensor, static_cast<std::uint8_t>(area.effect.index()));
        fields::effect(writer, area.effect);
    });
}

void write_edge_materials(Writer& writer, const SharedPool<ColliderRecord>& colliders) {
    std::vector<Index> owners;
    colliders.for_each([&](Index collider) {
        if (colliders[collider].edge_materials) owners.push_back(collider);
    });
    writer.list(owners, [&](Writer&, Index collider) {
        writer(collider);
        LastRecord<EdgeMaterial> last;
        for (const EdgeMaterial& material : *colliders[collider].edge_materials)
            writer.unless_repeated(material, last, fields::whole);
    });
}

void write_touching(Writer& writer, const State& state) {
    std::vector<std::array<Index, 2>> touching;
    const TouchReader reader{state.objects, state.bodies, state.contacts};
    for (const Pair& pair : state.contacts.pairs) {
        if (pair.reported) touching.push_back(reader.face(pair).collider);
    }
    writer.list(touching, [&](Writer&, const auto& colliders) { writer(colliders[0], colliders[1]); });
}

}  // namespace

void write_touches(Writer& writer, const ObjectStore& objects, const TouchList& list) {
    writer.out.count(list.size());
    for (Index i = 0; i < list.size(); ++i) {
        const WholeTouch touch{list[i], list.parties(objects, i)};
        fields::touch(writer, touch);
    }
}

void write_persistent(Writer& writer, const State& state) {
    fields::settings(writer, state);
    write_ids(writer, state.objects.bodies);
    write_ids(writer, state.objects.colliders);
    write_ids(writer, state.objects.joints);
    write_bodies(writer, state);
    write_joints(writer, state.objects.joints);
    write_areas(writer, state);
    write_edge_materials(writer, state.objects.colliders);
    fields::inputs(writer, state);
    write_touches(writer, state.objects, state.events.parted);
    write_touching(writer, state);
    const bool extended = state.extension && !state.extension->empty();
    writer(extended);
    if (extended) state.extension->write(writer);
}

}  // namespace rigid::inline v1::detail
