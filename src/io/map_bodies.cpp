// From objects and entities to bodies, and from a whole map to a world.
#include <array>

#include <rigid/engine/api/room.hpp>
#include "io/map_parts.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

using arcade::Tile;

constexpr std::array<std::string_view, 4> body_type_words{"static", "kinematic", "dynamic", "none"};
constexpr std::size_t no_body = 3;

const MapTile* tile_of(Conversion& conversion, const MapObject& object) {
    return object.tile ? conversion.tile(*object.tile) : nullptr;
}

Verdict judge_object(Conversion& conversion, const MapLayer& layer, const Mark& layer_mark, const MapObject& object) {
    const auto& ask = conversion.def.makes_body;
    if (const std::optional<bool> answer = ask ? ask(layer, object) : std::nullopt) return {Reason::Game, *answer};
    if (layer_mark.parallax) return {Reason::Parallax, false};
    const auto type_in = [&](const Properties& properties) {
        return Settings(conversion, {&properties}).word("body_type", body_type_words);
    };
    if (const auto type = type_in(object.properties)) return {Reason::OwnMark, type != no_body};
    if (object.kind == ObjectKind::Point || object.kind == ObjectKind::Text) return {Reason::LeftToGame, false};
    const Mark own = mark_of(conversion, object.properties, object.class_name, object.tags);
    if (own.by_property) return {Reason::OwnMark, own.collides == true};
    if (const auto type = type_in(layer.properties)) return {Reason::LayerMark, type != no_body};

    // A class of the game's own marks a spawn point or a trigger, and a tile without shapes is a picture.
    const MapTile* tile = tile_of(conversion, object);
    const bool plain = tile == nullptr && object.class_name.empty();
    return judge(layer_mark, own, tile != nullptr && !tile->shapes.empty(),
                 {plain ? Reason::Unmarked : Reason::LeftToGame, plain});
}

BodyDef body_def_of(Conversion& conversion, const MapLayer& layer, const MapObject& object) {
    const Settings settings{conversion, {&object.properties, &layer.properties}};
    BodyDef def{.type = static_cast<BodyType>(settings.word("body_type", body_type_words).value_or(0) % no_body),
                .position = in_world(conversion.def, object.position),
                .angle = conversion.def.y_axis == YAxis::Up ? 0 - object.angle : object.angle,
                .linear_damping = settings.number("linear_damping").value_or(0),
                .angular_damping = settings.number("angular_damping").value_or(0),
                .gravity_scale = settings.number("gravity_scale", any_magnitude).value_or(1),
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

ObjectBody body_of(Conversion& conversion, const MapLayer& layer, const Mark& layer_mark, const MapObject& object) {
    ObjectBody body{body_def_of(conversion, layer, object)};
    const Tile form = form_of(layer_mark, mark_of(conversion, object.properties, object.class_name, object.tags));
    const Vec2 scale{conversion.scale, conversion.def.y_axis == YAxis::Up ? -conversion.scale : conversion.scale};
    const auto add = [&](const MapObject& figure, const Affine& frame, bool one_way) {
        const Settings settings{conversion, {&figure.properties, &object.properties, &layer.properties}};
        ColliderDef def = collider_def_of(conversion.def, settings, one_way || form == Tile::OneWay);
        for (const Shape& shape : conversion.shapes_for(figure, frame, scale)) {
            const auto is_sound = [&](const Call& call) { check(call, shape, def); };
            if (const std::string problem = problem_in(is_sound); !problem.empty()) {
                conversion.pass_over(problem);
                def.density = conversion.def.collider.density;
                conversion.require(is_sound);
            }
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
    if (tile->shapes.empty()) add(outline_of(standard_kind(form), image), frame, false);
    for (const MapObject& figure : tile->shapes) {
        if (conversion.load.failed()) break;
        const Mark part = mark_of(conversion, figure.properties, figure.class_name, {});
        if (part.collides != false) add(figure, frame.after(frame_of(figure)), part.form == Tile::OneWay);
    }
    return body;
}

void convert_objects(Conversion& conversion, const MapLayer& layer, MapParts& parts) {
    const Mark mark = mark_of(conversion, layer);
    for (const MapObject& object : layer.objects) {
        if (conversion.load.failed()) return;
        conversion.focus(layer, object);
        const Verdict verdict = judge_object(conversion, layer, mark, object);
        if (verdict.collides) {
            ObjectBody body = body_of(conversion, layer, mark, object);
            if (body.colliders.empty() && object.kind != ObjectKind::Point) {
                conversion.pass_over("it has no shape of any size");
                continue;
            }
            parts.bodies.emplace_back(&object, std::move(body));
        }
        conversion.record({verdict.reason, verdict.collides, 1});
    }
}

MapParts parts_of(Conversion& conversion, bool with_objects) {
    const std::vector<const MapLevel*> levels = conversion.chosen_levels();
    TileTables tables{TileRules(conversion)};
    MapParts parts;
    for (const MapLevel* level : levels) {
        for (const MapLayer& layer : level->layers) {
            if (conversion.load.failed()) break;
            conversion.focus(layer);
            conversion.report.layers.push_back({&layer});
            if (!layer.cells.empty()) convert_tiles(conversion, tables, *level, layer, parts);
            if (with_objects) convert_objects(conversion, layer, parts);
        }
    }
    return parts;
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

Result<std::vector<LayerTiles>> to_tile_maps(const Map& map, const MapDef& def) {
    detail::Conversion conversion{map, def};
    return conversion.load.finish(detail::parts_of(conversion, false).layers);
}

Result<MapReport> explain(const Map& map, const MapDef& def) {
    detail::Conversion conversion{map, def};
    detail::parts_of(conversion, true);
    return conversion.load.finish(std::move(conversion.report));
}

Result<ObjectBody> to_body(const Map& map, const MapLayer& layer, const MapObject& object, const MapDef& def) {
    detail::Conversion conversion{map, def};
    conversion.focus(layer, object);
    return conversion.load.finish(detail::body_of(conversion, layer, mark_of(conversion, layer), object));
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
    detail::Conversion conversion{map, def};
    const detail::MapParts parts = detail::parts_of(conversion, true);
    check_cost(conversion, parts);
    if (conversion.load.failed()) return conversion.load.error();

    rigid::detail::Additions more{parts.layers.size()};
    for (const LayerTiles& layer : parts.layers) more.pieces += rigid::detail::most_pieces_in(layer.tiles.grid());
    for (const auto& [object, body] : parts.bodies) detail::count(more, body);
    check_room(world, "io::add_map", more);

    AddedMap added{.report = std::move(conversion.report)};
    for (const auto& [layer, tiles, first_cell] : parts.layers) {
        const arcade::TileLayer made = arcade::add_tile_map(world, tiles, def.y_axis, def.collider);
        made.body().set_name(layer->path);
        added.layers.push_back({layer, made, first_cell});
    }
    for (const auto& [object, body] : parts.bodies) added.objects.push_back({object, detail::add_checked(world, body)});
    return added;
}

}  // namespace rigid::inline v1::io
