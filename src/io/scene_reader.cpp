// From JSON to a scene's content. All that a world would refuse is refused here.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rigid/arcade/tile_map.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>
#include <map>

#include "io/readers.hpp"
#include "io/reshaping.hpp"
#include "io/scene_members.hpp"
#include "io/scene_particles.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io::detail {
namespace {

/// The alternative of this index, with its defaults.
template <class Variant, std::size_t Index = 0>
Variant variant_at(std::size_t index) {
    if constexpr (Index + 1 < std::variant_size_v<Variant>) {
        if (index > Index) return variant_at<Variant, Index + 1>(index);
    }
    return Variant(std::in_place_index<Index>);
}

/// Makes the core's checks of what was read from an object. Returns whether all is well so far.
template <class... Subject>
bool passes(Value object, const Subject&... subject) {
    if (!object.load().failed()) blame(object, problem_in([&](const Call& call) { check(call, subject...); }));
    return !object.load().failed();
}

// ---- Shapes and colliders ----

/// The core's message, less the name of its call.
std::optional<Shape> shape_or_failure(const ShapeDef& def, Value place) {
    const Result<Shape> shape = try_shape(def);
    if (shape) return *shape;
    const std::string_view message = shape.error().what();
    place.fail(message.substr(message.find(':')),
               shape.error().code() == ErrorCode::LimitExceeded ? ErrorCode::LimitExceeded : ErrorCode::BadData);
    return std::nullopt;
}

std::vector<Vec2> read_points(Value list) {
    std::vector<Vec2> points;
    for (const Value point : list.list()) {
        if (!point) point.refuse("a point");
        points.push_back(point.pair({}));
    }
    return points;
}

std::optional<Shape> read_ellipse(Value radii, float rounding) {
    const Vec2 size = radii.pair({1, 1}, {min_ellipse_radius, max_coordinate});
    if (maximum(size.x, size.y) / minimum(size.x, size.y) > max_ellipse_ratio)
        radii.fail(fmt::format(" has one radius more than {} times the other", max_ellipse_ratio));
    if (radii.load().failed()) return std::nullopt;
    ShapeDef def = def_of(ellipse(size.x, size.y));
    def.radius += rounding;
    return shape_or_failure(def, radii);
}

/// Takes the last of the object's keys, and finishes it.
std::optional<Shape> read_shape(Members& members, Value object) {
    const std::optional<std::size_t> index = members.one_of(shape_keys);
    const std::string_view key = index ? shape_keys[*index] : "";
    ShapeDef def{.kind = static_cast<ShapeKind>(index.value_or(0))};
    if (key != "circle") def.radius = members["radius"].number(0, any_size);
    if (key == "chain") {
        read_into(members["before"], def.ends.before);
        read_into(members["after"], def.ends.after);
    }
    if (key == "polygon") {
        for (const Value hole : members["holes"].list()) def.holes.push_back(read_points(hole));
    }
    const Pose move{members["offset"].pair({}), members["angle"].number(0, {-max_magnitude, max_magnitude})};
    members.finish();
    if (!index) object.fail(fmt::format(R"( has no shape; it needs one of "{}")", fmt::join(shape_keys, R"(", ")")));

    const Value outline = object[key];
    std::optional<Shape> shape;
    if (key == "circle") {
        shape = circle(outline.number(1, any_extent));
    } else if (key == "box") {
        const Vec2 size = outline.pair({1, 1}, any_extent);
        shape = box(size.x, size.y).rounded(def.radius);
    } else if (key == "ellipse") {
        shape = read_ellipse(outline, def.radius);
    } else {
        def.points = read_points(outline);
        if (!object.load().failed()) shape = shape_or_failure(def, outline);
    }
    if (object.load().failed()) return std::nullopt;
    if (move == Pose{}) return shape;

    const Transform transform = to_transform(move);
    const ShapeDef moved = with_points(def_of(*shape), [&](Vec2 point) { return transform_point(transform, point); });
    if (try_shape(moved)) return shape->moved(move.position, move.angle);
    object.fail(" is moved beyond 1e+07 units, or so far that rounding ruins it");
    return std::nullopt;
}

std::optional<AreaEffect> read_effect(Members& members, bool sensor, bool of_tiles) {
    const std::optional<std::size_t> index = members.one_of(effect_keys);
    if (!index) return std::nullopt;
    const Value value = members[effect_keys[*index]];
    auto effect = variant_at<AreaEffect>(*index);
    std::visit([&](auto& kind) { read_into(value, kind); }, effect);
    if (!sensor) value.fail(R"( needs "sensor": true beside it)");
    passes(value, effect, of_tiles);
    return effect;
}

void read_collider(Value node, std::vector<SavedCollider>& colliders) {
    Members members{node};
    ColliderDef def;
    members.read_fields(def);
    const std::optional<AreaEffect> effect = read_effect(members, def.sensor, false);
    std::vector<EdgeMaterial> edges;
    read_list(members["edge_materials"], edges);
    const std::optional<Shape> shape = read_shape(members, node);
    if (shape && passes(node, *shape, def) && passes(node, *shape, edges))
        colliders.push_back({*shape, def, effect, std::move(edges)});
}

// ---- Tiles ----

using Legend = std::map<std::string_view, TileId>;

void read_kind(Value node, SavedTiles& tiles, Legend& legend) {
    Members members{node};
    TileKind kind;
    const Value symbol = members.require("symbol");
    members.read_fields(kind);
    const std::optional<AreaEffect> effect = read_effect(members, kind.sensor.value_or(tiles.defaults.sensor), true);
    for (const Value entry : members["shapes"].list()) {
        Members shape_members{entry};
        const std::optional<Shape> shape = read_shape(shape_members, entry);
        if (!shape) return;
        if (rigid::detail::overhangs_too_far(*shape, tiles.grid.tile_size())) {
            entry.fail(fmt::format(" reaches more than {} cells beyond its own", max_tile_overhang),
                       ErrorCode::LimitExceeded);
        }
        kind.shapes.push_back(*shape);
    }
    if (!members.finish()) return;

    const std::string_view text = symbol.text();
    const bool visible = std::all_of(text.begin(), text.end(),
                                     [](char letter) { return letter > ' ' && letter <= '~' && letter != '.'; });
    if (text.empty() || !visible || legend.contains(text) ||
        (!legend.empty() && text.size() != legend.begin()->first.size())) {
        symbol.refuse("ASCII without dots or spaces, unlike the other symbols and as long as they are");
    }
    if (tiles.grid.kind_count() == max_tile_kinds) node.fail(" is one kind too many", ErrorCode::LimitExceeded);
    blame(node, problem_in([&](const Call& call) { check_kind(call, tiles.grid, tiles.grid.kind_count(), kind); }));
    if (node.load().failed()) return;
    const TileId id = legend[text] = tiles.grid.add_kind(kind);
    if (effect) tiles.effects.emplace(id, *effect);
}

void read_row(Value line, TileCell at, const Legend& legend, TileGrid& grid) {
    const std::size_t width = legend.empty() ? 1 : legend.begin()->first.size();
    const std::string_view text = line.text();
    if (!line.take(line.load().cells, text.size() / width)) return;
    for (std::size_t i = 0; i < text.size() && !line.load().failed(); i += width, ++at.column) {
        const std::string_view symbol = text.substr(i, width);
        if (symbol.find_first_not_of(". ") == std::string_view::npos) continue;
        const auto found = legend.find(symbol);
        if (found == legend.end()) {
            line.fail(fmt::format(": column {} has {}, which is the symbol of no kind", at.column, excerpt(symbol)));
        } else if (!grid.has_cell(at.column, at.row)) {
            line.fail(fmt::format(": column {}, row {} is outside the {} columns and {} rows", at.column, at.row,
                                  grid.columns(), grid.rows()));
        } else if (line.take(line.load().expanded_bytes, bytes_to_fill(grid, at.column, at.row, found->second))) {
            grid.set(at.column, at.row, found->second);
        }
    }
}

std::optional<SavedTiles> read_tiles(Value node) {
    const auto cells = [](Value count) { return static_cast<int>(count.integer(0, 0, max_grid_side)); };
    Members members{node};
    const int columns = cells(members.require("columns")), rows = cells(members.require("rows"));
    const Vec2 cell = members.require("tile_size").pair({1, 1}), origin = members["origin"].pair({});
    YAxis y_axis = YAxis::Down;
    read_into(members["y_axis"], y_axis);
    const Value defaults = members["defaults"], kinds = members["kinds"], blocks = members["blocks"];
    if (members.finish())
        blame(node, problem_in([&](const Call& call) { check_grid(call, columns, rows, cell, origin); }));
    if (node.load().failed()) return std::nullopt;

    SavedTiles tiles{
        kinds ? TileGrid{columns, rows, cell, origin} : arcade::TileMap{columns, rows, cell, origin}.grid(), y_axis};
    read_into(defaults, tiles.defaults);
    passes(defaults, tiles.defaults);
    passes(node, tiles.grid, y_axis);
    Legend legend;
    for (int id = 1; id < tiles.grid.kind_count(); ++id)
        legend[tile_symbols.substr(id - 1, 1)] = static_cast<TileId>(id);
    for (const Value kind : kinds.list()) read_kind(kind, tiles, legend);
    for (const Value block : blocks.list()) {
        Members parts{block};
        TileCell at{cells(parts["column"]), cells(parts["row"])};
        for (const Value line : parts.require("cells").list()) {
            read_row(line, at, legend, tiles.grid);
            ++at.row;
        }
        parts.finish();
    }
    return tiles;
}

// ---- Bodies and joints ----

class SceneReader {
public:
    SceneContent read(Value root) {
        Members members{root};
        const Value version_value = members.require("version");
        const auto version = version_value.integer(scene_version, 1, 1'000'000);
        if (version > scene_version)
            version_value.fail(fmt::format(" is {}, and this release of rigid reads up to {}", version, scene_version));
        const Value world = members["world"], tuning = members["tuning"], bodies = members["bodies"],
                    joints = members["joints"], particle_sets = members["particle_sets"];
        members["$schema"];
        members.finish();
        read_into(world, content_.world);
        if (!passes(world, static_cast<const WorldDef&>(content_.world))) return {};
        // Version 1 had the same defaults in any units.
        if (!world["gravity"])
            content_.world.gravity =
                Vec2{0, WorldDef{}.gravity.y * (version == 1 ? 1 : content_.world.units_per_meter)};
        content_.tuning = Tuning{content_.world.units_per_meter};
        read_into(tuning, content_.tuning);
        passes(tuning, content_.tuning);
        for (const Value body : bodies.list()) read_body(body);
        for (const Value joint : joints.list()) read_joint(joint);
        for (const Value set : particle_sets.list()) read_set(set);
        if (version == 1) set_wind_drags(1);
        return std::move(content_);
    }

private:
    void set_wind_drags(float unless_given) {
        const auto set = [&](AreaEffect& effect) {
            if (Wind* wind = std::get_if<Wind>(&effect)) wind->drag = wind->drag.value_or(unless_given);
        };
        for (SavedBody& body : content_.bodies) {
            for (SavedCollider& collider : body.colliders) {
                if (collider.effect) set(*collider.effect);
            }
            if (!body.tiles) continue;
            for (auto& [kind, effect] : body.tiles->effects) set(effect);
        }
    }

    static constexpr std::size_t ambiguous = ~std::size_t{0};

    void read_body(Value node) {
        if (!node) return node.refuse("an object");
        if (!node.take(node.load().expanded_bytes, sizeof(SavedBody))) return;
        Members members{node};
        SavedBody body;
        if (const Value tiles = members["tiles"]) {
            body.tiles = read_tiles(tiles);
            body.def.type = BodyType::Static;
            read_into(members["name"], body.def.name);
            read_into(members["position"], body.def.position);
            read_into(members["angle"], body.def.angle);
            read_into(members["enabled"], body.def.enabled);
            read_into(members["user_data"], body.def.user_data);
        } else {
            members.read_fields(body.def);
            read_into(members["mass"], body.mass);
            if (body.mass && node["mass"].require("mass")) passes(node["mass"], *body.mass);
            for (const Value collider : members["colliders"].list()) read_collider(collider, body.colliders);
            read_into(members["character"], body.character);
            if (body.character) check_character(node["character"], body);
        }

        const std::size_t index = content_.bodies.size();
        if (const Value id = members["id"]; id && !ids_.emplace(id_in(id), index).second)
            id.fail(" is that of another body too");
        if (const auto [entry, is_new] = names_.emplace(body.def.name, index); !is_new) entry->second = ambiguous;
        members.finish();
        passes(node, body.def);
        content_.bodies.push_back(std::move(body));
    }

    void check_character(Value node, const SavedBody& body) const {
        if (node.load().failed()) return;
        blame(node, problem_in([&](const Call& call) {
                  const float meter = content_.world.units_per_meter;
                  call.require(body.def.type == BodyType::Kinematic && !body.colliders.empty(),
                               "its body must be kinematic, and have a collider");
                  check_fields(call, *body.character);
                  check_character_size(call, body.character->size, meter);
                  (void)with_defaults(call, body.character->settings, body.character->size, meter);
              }));
    }

    static std::int64_t id_in(Value id) { return id.integer(0, 0, std::int64_t{1} << 53U); }

    std::optional<std::size_t> body_for(Value reference) const {
        if (!reference) return std::nullopt;
        if (!reference.is(NodeKind::Text)) {
            if (const auto found = ids_.find(id_in(reference)); found != ids_.end()) return found->second;
            reference.refuse("the id or the name of a body");
            return std::nullopt;
        }
        const auto found = names_.find(reference.text());
        if (found != names_.end() && found->second != ambiguous) return found->second;
        std::vector<std::string_view> names;
        names.reserve(names_.size());
        for (const auto& entry : names_) names.emplace_back(entry.first);
        reference.refuse(found != names_.end()
                             ? R"(an "id", as several bodies have that name)"
                             : "the name of a body; the nearest is " + excerpt(nearest(reference.text(), names)));
        return std::nullopt;
    }

    void read_joint(Value node) {
        Members members{node};
        JointKind kind{};
        read_into(members.require("kind"), kind);
        if (!node["kind"]) return members.fail_for_missing();
        SavedJoint joint{rigid::detail::default_settings(kind)};
        members.read_fields(joint.common);
        std::visit([&](auto& def) { members.read_fields(def); }, joint.settings);
        if (joint.anchors() != Anchors::Target) joint.a = body_for(members["a"]);
        joint.b = body_for(members["b"]);
        read_frames(members, joint);
        if (!members.finish()) return;

        if (joint.a == joint.b)
            node.fail(R"( needs two bodies: "a" and "b" must differ, and one that is left out is the ground)");
        if (!passes(node, joint)) return;
        complete_settings(joint.settings, {transform_point(to_transform(content_.pose_of(joint.a)), joint.anchor_a),
                                           transform_point(to_transform(content_.pose_of(joint.b)), joint.anchor_b)});
        if (passes(node, joint)) content_.joints.push_back(std::move(joint));
    }

    /// What is left out is as the World's own call would make it.
    void read_frames(Members& members, SavedJoint& joint) const {
        const Transform a = to_transform(content_.pose_of(joint.a)), b = to_transform(content_.pose_of(joint.b));
        const bool two_anchors = joint.anchors() == Anchors::Separate;
        const Value shared = two_anchors ? Value{} : members["anchor"];
        const Value own_a = members[joint.key_of_anchor_a()], own_b = members["anchor_b"];
        joint.anchor_b = own_b.pair(shared ? untransform_point(b, shared.pair({})) : Vec2{});
        joint.anchor_a =
            own_a.pair(two_anchors ? Vec2{} : untransform_point(a, shared.pair(transform_point(b, joint.anchor_b))));
        if (joint.has_angle())
            joint.reference_angle = members["reference_angle"].wide_number(content_.default_reference_angle(joint));
    }

    void read_set(Value node) {
        Members members{node};
        SavedSet saved{read_particles(members, node, content_.world.units_per_meter)};
        for (const Value drain : members["drains"].list()) {
            Members parts{drain};
            const std::optional<std::size_t> index = body_for(parts.require("body"));
            const Value number = parts["collider"];
            if (!parts.finish() || !index) return;
            const SavedBody& body = content_.bodies[*index];
            const std::int64_t colliders = body.tiles ? body.tiles->grid.kind_count() - 1 : std::ssize(body.colliders);
            if (colliders == 0) return drain.fail(" names a body without colliders");
            saved.drains.push_back({*index, static_cast<std::size_t>(number.integer(0, 0, colliders - 1))});
        }
        if (members.finish()) content_.particle_sets.push_back(std::move(saved));
    }

    SceneContent content_;
    std::map<std::int64_t, std::size_t> ids_;
    std::map<std::string, std::size_t, std::less<>> names_;
};

}  // namespace

SceneFile read_scene(Value root) { return SceneReader{}.read(root).share(); }

}  // namespace rigid::inline v1::io::detail
