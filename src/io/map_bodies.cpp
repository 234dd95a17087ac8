// From objects and entities to bodies.
#include <array>

#include "api/room.hpp"
#include "io/map_conventions.hpp"
#include "io/map_shapes.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

using arcade::Tile;

constexpr std::array<std::string_view, 4> body_type_words{"static", "kinematic", "dynamic", "none"};
constexpr std::size_t no_body = 3;

const MapTile* tile_of(Conversion& conversion, const MapObject& object) {
    return object.tile ? conversion.tile(*object.tile) : nullptr;
}

std::optional<Tile> own_role(Conversion& conversion, const MapObject& object) {
    return stated_role(conversion, object.properties, object.class_name, object.tags);
}

bool makes_body(Conversion& conversion, const MapLayer& layer, const MapObject& object) {
    const auto& ask = conversion.def.makes_body;
    if (const std::optional<bool> answer = ask ? ask(layer, object) : std::nullopt) return *answer;
    const Settings own{conversion, {&object.properties}};
    if (const auto type = own.word("body_type", body_type_words)) return *type != no_body;
    if (object.kind == ObjectKind::Point || object.kind == ObjectKind::Text) return false;
    if (const std::optional<Tile> role = own.role()) return *role != Tile::Empty;
    if (const auto type = Settings(conversion, {&layer.properties}).word("body_type", body_type_words))
        return *type != no_body;

    const std::optional<Tile> layer_role = stated_role(conversion, layer);
    if (layer_role == Tile::Empty) return false;
    if (const std::optional<Tile> role = own_role(conversion, object)) return *role != Tile::Empty;
    // A class of the game's own marks a spawn point or a trigger, and a tile without shapes is a picture.
    const MapTile* tile = tile_of(conversion, object);
    return layer_role || (tile != nullptr ? !tile->shapes.empty() : object.class_name.empty());
}

BodyDef body_def_of(Conversion& conversion, const MapLayer& layer, const MapObject& object) {
    const Settings settings{conversion, {&object.properties, &layer.properties}};
    BodyDef def{.type = static_cast<BodyType>(settings.word("body_type", body_type_words).value_or(0) % no_body),
                .position = in_world(conversion.def, object.position),
                .angle = conversion.def.y_axis == YAxis::Up ? 0 - object.angle : object.angle,
                .linear_damping = settings.number("linear_damping").value_or(0),
                .angular_damping = settings.number("angular_damping").value_or(0),
                .gravity_scale = settings.number("gravity_scale").value_or(1),
                .fixed_rotation = settings.flag("fixed_rotation").value_or(false),
                .bullet = settings.flag("bullet").value_or(false),
                .name = object.name,
                .user_data = settings.bits("user_data").value_or(0)};
    conversion.require([&](const Call& call) { call.position("position", def.position); }, ErrorCode::LimitExceeded);
    conversion.require([&](const Call& call) { check(call, def); });
    return def;
}

ColliderDef collider_def_of(const MapDef& map, const Settings& settings, bool one_way) {
    TileKind material;
    settings.complete(material);
    ColliderDef def = map.collider;
    def.density = settings.number("density").value_or(def.density);
    def.friction = material.friction.value_or(def.friction);
    def.restitution = material.restitution.value_or(def.restitution);
    def.rolling_resistance = material.rolling_resistance.value_or(def.rolling_resistance);
    def.surface_speed = material.surface_speed.value_or(def.surface_speed);
    def.filter = material.filter.value_or(def.filter);
    def.sensor = material.sensor.value_or(def.sensor);
    def.user_data = material.user_data.value_or(def.user_data);
    if (one_way) def.one_way = {0, map.y_axis == YAxis::Up ? 1.f : -1.f};
    return def;
}

ObjectBody body_of(Conversion& conversion, const MapLayer& layer, const MapObject& object) {
    ObjectBody body{body_def_of(conversion, layer, object)};
    const std::optional<Tile> own = own_role(conversion, object);
    const Tile role = own ? *own : stated_role(conversion, layer).value_or(Tile::Solid);
    const Vec2 scale{conversion.scale, conversion.def.y_axis == YAxis::Up ? -conversion.scale : conversion.scale};
    const auto add = [&](const MapObject& figure, const Affine& frame, bool one_way) {
        const Settings settings{conversion, {&figure.properties, &object.properties, &layer.properties}};
        const ColliderDef def = collider_def_of(conversion.def, settings, one_way || role == Tile::OneWay);
        for (const Shape& shape : conversion.accept(figure, shapes_of(figure, frame, scale))) {
            conversion.require([&](const Call& call) { check(call, shape, def); });
            body.colliders.push_back({shape, def});
        }
    };

    const MapTile* tile = tile_of(conversion, object);
    if (tile == nullptr) {
        add(object, {}, false);
        return body;
    }
    const Vec2 image = tile->size.x > 0 && tile->size.y > 0 ? tile->size : Vec2{1, 1};
    const Vec2 bottom_left{-object.pivot.x * object.size.x, (1 - object.pivot.y) * object.size.y};
    const Affine frame = tile_frame(*tile, image, object.flips, object.size, bottom_left);
    if (tile->shapes.empty())
        add(outline_of(standard_kind(role == Tile::Empty ? Tile::Solid : role), image), frame, false);
    for (const MapObject& figure : tile->shapes) {
        if (conversion.load.failed()) break;
        const std::optional<Tile> part = stated_role(conversion, figure.properties, figure.class_name, {});
        if (part != Tile::Empty) add(figure, frame.after(frame_of(figure)), part == Tile::OneWay);
    }
    return body;
}

void count(rigid::detail::Additions& more, const ObjectBody& body) {
    ++more.bodies;
    for (const ObjectCollider& collider : body.colliders) more.pieces += collider.shape.pieces().size();
}

Body add_checked(World& world, const ObjectBody& object) {
    const Body body = world.add(object.def);
    for (const ObjectCollider& collider : object.colliders) body.add(collider.shape, collider.def);
    return body;
}

}  // namespace
}  // namespace detail

Result<ObjectBody> to_body(const Map& map, const MapLayer& layer, const MapObject& object, const MapDef& def) {
    detail::Conversion conversion{map, def};
    conversion.focus(layer, object);
    ObjectBody body = detail::body_of(conversion, layer, object);
    return conversion.load.finish(std::move(body));
}

Body add_object(World& world, const ObjectBody& object) {
    const detail::Call call{"io::add_object"};
    rigid::detail::Additions more;
    detail::count(more, object);
    check_room(world, call.name, more);
    check(call, object.def);
    for (const ObjectCollider& collider : object.colliders) check(call, collider.shape, collider.def);
    return detail::add_checked(world, object);
}

Result<AddedMap> add_map(World& world, const Map& map, const MapDef& def) {
    const Result<std::vector<LayerTiles>> layers = to_tile_maps(map, def);
    if (!layers) return layers.error();

    detail::Conversion conversion{map, def};
    std::vector<std::pair<const MapObject*, ObjectBody>> bodies;
    for (const MapLevel* level : conversion.chosen_levels()) {
        for (const MapLayer& layer : level->layers) {
            for (const MapObject& object : layer.objects) {
                conversion.focus(layer, object);
                if (conversion.load.failed() || !detail::makes_body(conversion, layer, object)) continue;
                ObjectBody body = detail::body_of(conversion, layer, object);
                if (!body.colliders.empty() || object.kind == ObjectKind::Point)
                    bodies.emplace_back(&object, std::move(body));
            }
        }
    }
    if (conversion.load.failed()) return conversion.load.error();

    rigid::detail::Additions more{layers->size()};
    for (const LayerTiles& layer : *layers) more.pieces += rigid::detail::most_pieces_in(layer.tiles.grid());
    for (const auto& [object, body] : bodies) detail::count(more, body);
    check_room(world, "io::add_map", more);

    AddedMap added;
    for (const auto& [layer, tiles, first_cell] : *layers) {
        const arcade::TileLayer made = arcade::add_tile_map(world, tiles, def.y_axis, def.collider);
        made.body().set_name(layer->path);
        added.layers.push_back({layer, made, first_cell});
    }
    for (const auto& [object, body] : bodies) added.objects.push_back({object, detail::add_checked(world, body)});
    return added;
}

}  // namespace rigid::inline v1::io
