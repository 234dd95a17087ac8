// From a scene's content to JSON, less all that has its default.
#include <fmt/format.h>
#include <rigid/detail/bit_cast.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>
#include <map>

#include "io/numbers.hpp"
#include "io/scene_fields.hpp"
#include "io/text.hpp"
#include "io/tree.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

constexpr int block_side = 64;

bool same_value(float a, float b) {
    return rigid::detail::bit_cast<std::uint32_t>(a) == rigid::detail::bit_cast<std::uint32_t>(b);
}
bool same_value(Vec2 a, Vec2 b) { return same_value(a.x, b.x) && same_value(a.y, b.y); }

template <class T>
bool same_value(const T& a, const T& b) {
    return a == b;
}

/// The size and the centre from which box() gives exactly these corners, if there are any.
std::optional<std::pair<Vec2, Vec2>> as_box(const ShapeDef& def) {
    if (def.kind != ShapeKind::Hull || def.points.size() != 4) return std::nullopt;
    const Vec2 size = def.points[2] - def.points[0], middle = 0.5f * (def.points[0] + def.points[2]),
               half = 0.5f * size;
    const std::vector<Vec2> corners{middle - half, middle + Vec2{half.x, -half.y}, middle + half,
                                    middle + Vec2{-half.x, half.y}};
    return corners == def.points && any_extent.holds(size) ? std::optional{std::pair{size, middle}} : std::nullopt;
}

class SceneWriter {
public:
    explicit SceneWriter(const SceneContent& content) : content_(content) {}

    Result<std::string> text() {
        name_bodies();
        tree_.open(NodeKind::Object, {});
        write("version", scene_version);
        write_changed("world", content_.world,
                      SavedWorld{{.gravity = {0, WorldDef{}.gravity.y * content_.world.units_per_meter}}});
        write_changed("tuning", content_.tuning, Tuning{content_.world.units_per_meter});
        tree_.open(NodeKind::List, "bodies");
        for (std::size_t i = 0; i < content_.bodies.size(); ++i) write_body(i);
        tree_.close_or_drop_if_empty();
        tree_.open(NodeKind::List, "joints");
        for (const SavedJoint& joint : content_.joints) write_joint(joint);
        tree_.close_or_drop_if_empty();
        tree_.open(NodeKind::List, "particle_sets");
        for (const SavedSet& saved : content_.particle_sets) write_particles(saved);
        tree_.close_or_drop_if_empty();
        tree_.close();
        return load_.finish(print_json(tree_));
    }

private:
    /// Takes the reason why the text would not load, if there is one.
    void refuse(std::string_view problem) {
        if (problem.empty()) return;
        load_.fail(ErrorCode::LimitExceeded, fmt::format("cannot save the world: {}: {}", subject_, problem));
    }

    // ---- Values ----

    void write(std::string_view key, int value) { tree_.add(NodeKind::Number, key, std::to_string(value)); }
    void write(std::string_view key, std::uint8_t value) { write(key, int{value}); }
    void write(std::string_view key, bool value) { tree_.add(NodeKind::Flag, key, value ? "true" : "false"); }
    void write(std::string_view key, const std::string& value) { tree_.add(NodeKind::Text, key, value); }
    void write(std::string_view key, std::uint64_t value, InHex /*style*/) { write(key, fmt::format("{:#x}", value)); }

    /// Tools that hold numbers in doubles would damage a larger one.
    void write(std::string_view key, std::uint64_t value) {
        value >> 53U == 0 ? tree_.add(NodeKind::Number, key, std::to_string(value)) : write(key, value, InHex{});
    }

    void write(std::string_view key, float value) {
        if (absolute(value) == unlimited) return tree_.add(NodeKind::Text, key, value > 0 ? "unlimited" : "-unlimited");
        tree_.add(NodeKind::Number, key, same_value(value, -0.f) ? "-0.0" : fmt::format("{}", value));
    }

    void write(std::string_view key, Vec2 value) {
        tree_.open(NodeKind::List, key);
        write({}, value.x);
        write({}, value.y);
        tree_.close();
    }

    template <HasNames T>
    void write(std::string_view key, T value) {
        tree_.add(NodeKind::Text, key, names_of(value)[static_cast<std::size_t>(value)]);
    }

    template <Record T>
    void write(std::string_view key, const T& record) {
        tree_.open(NodeKind::Object, key);
        write_fields(record, T{});
        tree_.close();
    }

    template <class T, class... Rule>
    void write_changed(std::string_view key, const T& value, const T& usual, Rule... rule) {
        if constexpr (Record<T>) {
            tree_.open(NodeKind::Object, key);
            write_fields(value, usual);
            tree_.close_or_drop_if_empty();
        } else if (!same_value(value, usual)) {
            write(key, value, rule...);
        }
    }

    template <class T, class... Rule>
    void write_changed(std::string_view key, const std::optional<T>& value, const std::optional<T>& /*usual*/,
                       Rule... rule) {
        if (value) write(key, *value, rule...);
    }

    template <Record T>
    void write_fields(const T& record, const T& usual) {
        fields(record, [&](std::string_view key, auto member, auto... rule) {
            this->write_changed(key, record.*member, usual.*member, rule...);
        });
    }

    template <Record T>
    void write_list(std::string_view key, const std::vector<T>& records) {
        tree_.open(NodeKind::List, key);
        for (const T& record : records) write({}, record);
        tree_.close_or_drop_if_empty();
    }

    /// For where the sign of a zero would not survive loading.
    void write_place(std::string_view key, Vec2 place) { write(key, place + Vec2{}); }

    void write_points(std::string_view key, Points points) {
        tree_.open(NodeKind::List, key);
        for (const Vec2 point : points) write_place({}, point);
        tree_.close();
    }

    // ---- Colliders and tiles ----

    void write_shape(const Shape& shape) {
        const ShapeDef def = def_of(shape);
        Vec2 offset{};
        if (def.kind == ShapeKind::Circle) {
            write("circle", def.radius);
            offset = def.points[0];
        } else if (const auto upright = as_box(def)) {
            write("box", upright->first);
            offset = upright->second;
        } else {
            if (!try_shape(def)) refuse("rounding has ruined a shape that was too small for where it was moved");
            write_points(shape_keys[static_cast<std::size_t>(def.kind)], def.points);
        }
        if (!def.holes.empty()) {
            tree_.open(NodeKind::List, "holes");
            for (const Points hole : def.holes) write_points({}, hole);
            tree_.close();
        }
        if (offset != Vec2{}) write_place("offset", offset);
        if (def.kind != ShapeKind::Circle && def.radius != 0) write("radius", def.radius);
        if (def.ends.before) write_place("before", *def.ends.before);
        if (def.ends.after) write_place("after", *def.ends.after);
    }

    void write_effect(const AreaEffect& effect) {
        std::visit([&](const auto& kind) { this->write(effect_keys[effect.index()], kind); }, effect);
    }

    /// The first is that of the empty kind. All are as long as the number of kinds calls for.
    static std::vector<std::string> symbols_for(std::size_t kinds) {
        std::size_t width = 1;
        for (std::size_t room = tile_symbols.size(); room + 1 < kinds; room *= tile_symbols.size()) ++width;
        std::vector<std::string> symbols(kinds, std::string(width, '.'));
        for (std::size_t id = 1; id < kinds; ++id) {
            for (std::size_t i = width, rest = id - 1; i-- > 0; rest /= tile_symbols.size()) {
                symbols[id][i] = tile_symbols[rest % tile_symbols.size()];
            }
        }
        return symbols;
    }

    void write_kinds(const SavedTiles& tiles, const std::vector<std::string>& symbols) {
        tree_.open(NodeKind::List, "kinds");
        for (std::size_t index = 1; index < symbols.size(); ++index) {
            const auto id = static_cast<TileId>(index);
            tree_.open(NodeKind::Object, {});
            write("symbol", symbols[id]);
            write_fields(tiles.grid.kind(id), TileKind{});
            if (const auto effect = tiles.effects.find(id); effect != tiles.effects.end()) write_effect(effect->second);
            tree_.open(NodeKind::List, "shapes");
            for (const Shape& shape : tiles.grid.kind(id).shapes) {
                tree_.open(NodeKind::Object, {});
                write_shape(shape);
                tree_.close();
            }
            tree_.close_or_drop_if_empty();
            tree_.close();
        }
        tree_.close();
    }

    /// In blocks at fixed places, so that an edit changes one line and empty stretches take none.
    void write_blocks(const TileGrid& grid, const std::vector<std::string>& symbols) {
        std::map<std::pair<int, int>, std::map<int, std::string>> blocks;
        const std::size_t width = symbols[0].size();
        grid.for_each(grid.cells(), [&](int column, int row, TileId id) {
            std::string& line = blocks[{row / block_side, column / block_side}][row];
            const std::size_t at = width * static_cast<std::size_t>(column % block_side);
            line.resize(maximum(line.size(), at + width), '.');
            line.replace(at, width, symbols[id]);
            return true;
        });
        tree_.open(NodeKind::List, "blocks");
        for (auto& [place, lines] : blocks) {
            const int column = place.second * block_side;
            tree_.open(NodeKind::Object, {});
            write("column", column);
            write("row", lines.begin()->first);
            tree_.open(NodeKind::List, "cells");
            for (int row = lines.begin()->first; row <= lines.rbegin()->first; ++row) {
                lines[row].resize(width * static_cast<std::size_t>(minimum(block_side, grid.columns() - column)), '.');
                write({}, lines[row]);
            }
            tree_.close();
            tree_.close();
        }
        tree_.close_or_drop_if_empty();
    }

    void write_tiles(const SavedTiles& tiles) {
        const std::vector<std::string> symbols = symbols_for(static_cast<std::size_t>(tiles.grid.kind_count()));
        tree_.open(NodeKind::Object, "tiles");
        write("columns", tiles.grid.columns());
        write("rows", tiles.grid.rows());
        write("tile_size", tiles.grid.tile_size());
        write_changed("origin", tiles.grid.origin(), Vec2{});
        write_changed("y_axis", tiles.y_axis, YAxis::Down);
        write_changed("defaults", tiles.defaults, ColliderDef{});
        write_kinds(tiles, symbols);
        write_blocks(tiles.grid, symbols);
        tree_.close();
    }

    // ---- Bodies and joints ----

    /// Joints and drains name their bodies. One whose name does not tell it from the others gets an id.
    void name_bodies() {
        std::map<std::string, int> uses{{json_string(""), 2}};
        for (const SavedBody& body : content_.bodies) ++uses[json_string(body.def.name)];
        const auto refer_to = [&](std::optional<std::size_t> body) {
            if (body && uses[json_string(content_.bodies[*body].def.name)] > 1) ids_[*body] = 0;
        };
        for (const SavedJoint& joint : content_.joints) {
            refer_to(joint.a);
            refer_to(joint.b);
        }
        for (const SavedSet& saved : content_.particle_sets) {
            for (const SavedDrain& drain : saved.drains) refer_to(drain.body);
        }
        int next = 0;
        for (auto& entry : ids_) entry.second = ++next;
    }

    void write_body(std::size_t index) {
        const auto& [def, mass, colliders, tiles, character] = content_.bodies[index];
        subject_ = fmt::format("body {} {}", index, excerpt(def.name));
        refuse(problem_in([&](const Call& call) { check(call, content_.bodies[index].def); }));
        tree_.open(NodeKind::Object, {});
        if (ids_.contains(index)) write("id", ids_[index]);
        if (tiles) {
            write_fields(BodyDef{.position = def.position + Vec2{},
                                 .angle = def.angle + 0.f,
                                 .enabled = def.enabled,
                                 .name = def.name,
                                 .user_data = def.user_data},
                         BodyDef{});
            write_tiles(*tiles);
        } else {
            write_fields(def, BodyDef{});
            if (mass) write("mass", *mass);
            if (character) write("character", *character);
        }
        tree_.open(NodeKind::List, "colliders");
        for (const SavedCollider& collider : colliders) {
            tree_.open(NodeKind::Object, {});
            write_shape(collider.shape);
            write_fields(collider.def, ColliderDef{});
            if (collider.effect) write_effect(*collider.effect);
            write_list("edge_materials", collider.edge_materials);
            tree_.close();
        }
        tree_.close_or_drop_if_empty();
        tree_.close();
    }

    void write_reference(std::string_view key, std::optional<std::size_t> body) {
        if (body) ids_.contains(*body) ? write(key, ids_[*body]) : write(key, content_.bodies[*body].def.name);
    }

    void write_joint(const SavedJoint& joint) {
        subject_ = "the joint " + excerpt(joint.common.name);
        refuse(problem_in([&](const Call& call) { check(call, joint); }));
        tree_.open(NodeKind::Object, {});
        write("kind", joint.kind());
        write_fields(joint.common, JointDef{});
        write_reference("a", joint.a);
        write_reference("b", joint.b);
        write_place(joint.key_of_anchor_a(), joint.anchor_a);
        write_place("anchor_b", joint.anchor_b);
        if (joint.has_angle() && (joint.reference_angle != 0 || content_.default_reference_angle(joint) != 0)) {
            tree_.add(NodeKind::Number, "reference_angle", fmt::format("{}", joint.reference_angle + 0.0));
        }
        std::visit([&]<class Def>(const Def& def) { this->write_fields(def, Def{}); }, joint.settings);
        tree_.close();
    }

    void write_particles(const SavedSet& saved) {
        tree_.open(NodeKind::Object, {});
        write_fields(saved.set.def, ParticlesDef{});
        write_list("materials", saved.set.materials);
        write_list("emitters", saved.set.emitters);
        tree_.open(NodeKind::List, "drains");
        for (const SavedDrain& drain : saved.drains) {
            tree_.open(NodeKind::Object, {});
            write_reference("body", drain.body);
            write_changed("collider", static_cast<int>(drain.collider), 0);
            tree_.close();
        }
        tree_.close_or_drop_if_empty();
        write_list("particles", saved.set.particles);
        write_list("springs", saved.set.springs);
        tree_.close();
    }

    const SceneContent& content_;
    Tree tree_;
    Load load_{Limits{}};
    std::string subject_;
    std::map<std::size_t, int> ids_;
};

}  // namespace
}  // namespace detail

Result<std::string> scene_text(const World& world) {
    return detail::SceneWriter(detail::SceneContent::of(world)).text();
}

}  // namespace rigid::inline v1::io
