#include "io/map_conventions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "io/numbers.hpp"
#include "io/properties.hpp"
#include "io/text.hpp"
#include "io/words.hpp"

namespace rigid::inline v1::io::detail {
namespace {

using arcade::Tile;

// Shapes and properties are shared, so a small file could ask for any amount of work.
constexpr std::size_t most_corners = std::size_t{1} << 22U;
constexpr std::uint64_t most_property_bytes = std::uint64_t{1} << 33U;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// "Wall_shadows 2" and "wallShadows2" both give "wall" and "shadows".
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words(1);
    bool after_lower = false;
    for (const char letter : name.substr(0, 200)) {
        const bool upper = letter >= 'A' && letter <= 'Z', lower = letter >= 'a' && letter <= 'z';
        if (!lower && (!upper || after_lower) && !words.back().empty()) words.emplace_back();
        if (upper || lower) words.back() += folded({&letter, 1});
        after_lower = lower;
    }
    return words;
}

std::optional<Tile> role_in_name(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    const auto has = [&](std::initializer_list<std::string_view> wanted) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (is_among(words[i], wanted) || (i > 0 && is_among(words[i - 1] + words[i], wanted))) return true;
        }
        return false;
    };
    const bool solid = has({"collision", "collisions", "collider", "colliders", "solid", "solids"});
    if (solid && has({"no", "non", "not"})) return Tile::Empty;
    if (has({"oneway", "jumpthrough", "semisolid"})) return Tile::OneWay;
    if (has({"slopeleft"})) return Tile::SlopeLeft;
    if (has({"sloperight"})) return Tile::SlopeRight;
    if (solid) return Tile::Solid;
    if (has({"background", "bg", "foreground", "fg", "overlay", "parallax", "sky", "deco", "decor", "decoration",
             "decorations", "shadow", "shadows", "ladder", "ladders", "water", "lava", "nonsolid"})) {
        return Tile::Empty;
    }
    return has({"wall", "walls"}) ? std::optional{Tile::Solid} : std::nullopt;
}

}  // namespace

void check_placing(const Call& call, const MapDef& def) {
    call.within("pixels_per_unit", def.pixels_per_unit, 1e-6f, 1e6f);
    call.one_of("y_axis", def.y_axis, YAxis::Up);
    call.position("origin", def.origin);
}

Conversion::Conversion(const Map& source, const MapDef& settings)
    : map(source), def(settings), scale(1 / settings.pixels_per_unit) {
    const std::string problem = problem_in([&](const Call& call) {
        check_placing(call, def);
        check(call, def.collider);
    });
    if (!problem.empty()) load.fail(ErrorCode::InvalidArgument, "MapDef: " + problem);
}

std::vector<const MapLevel*> Conversion::chosen_levels() {
    const auto is_named = [](const MapLevel& level, const std::string& name) {
        return name == level.name || name == level.world + '/' + level.name;
    };
    for (const std::string& name : def.levels) {
        if (std::any_of(map.levels.begin(), map.levels.end(),
                        [&](const MapLevel& one) { return is_named(one, name); })) {
            continue;
        }
        std::vector<std::string_view> names;
        names.reserve(map.levels.size());
        for (const MapLevel& level : map.levels) names.emplace_back(level.name);
        fail(fmt::format("there is no level {}; the nearest is {}", excerpt(name), excerpt(nearest(name, names))));
    }
    std::vector<const MapLevel*> chosen;
    for (const MapLevel& level : map.levels) {
        const bool with_first = level.world == map.levels[0].world && level.depth == map.levels[0].depth;
        const bool named = std::any_of(def.levels.begin(), def.levels.end(),
                                       [&](const std::string& name) { return is_named(level, name); });
        if (!load.failed() && (def.levels.empty() ? with_first : named)) chosen.push_back(&level);
    }
    return chosen;
}

const MapTile* Conversion::tile(std::uint32_t index) {
    if (index < map.tiles.size()) return &map.tiles[index];
    fail(fmt::format("it has the tile {}, and the map has only {}", index, map.tiles.size()));
    return nullptr;
}

std::vector<Shape> Conversion::accept(const MapObject& figure, Result<std::vector<Shape>> shapes) {
    if (!shapes) fail(shapes.error().what(), shapes.error().code());
    if (load.failed()) return {};
    std::size_t made = 1;
    for (const Shape& shape : *shapes) made += shape.points().size();
    corners_ += maximum(made, figure.points.size());
    if (corners_ > most_corners) {
        fail(fmt::format("the map's shapes have more than {} corners", most_corners), ErrorCode::LimitExceeded);
    }
    return *std::move(shapes);
}

bool Conversion::admit(std::size_t bytes) {
    if (load.failed()) return false;
    property_bytes_ += maximum(bytes, sizeof(Property));
    if (property_bytes_ > most_property_bytes)
        fail("too many things share too many properties", ErrorCode::LimitExceeded);
    return !load.failed();
}

void Conversion::fail(std::string_view problem, ErrorCode code) {
    if (load.failed()) return;
    std::string place = map.files.empty() ? "the map" : path_text(map.files[0]);
    const auto [layer, tile, object] = subject_;
    if (layer != nullptr) place += ": layer " + excerpt(layer->path);
    if (tile != nullptr) place += fmt::format(", tile {} of {}", tile->id, excerpt(tile->tileset));
    if (object != nullptr) place += fmt::format(", object {}", excerpt(object->id.empty() ? object->name : object->id));
    load.fail(code, fmt::format("{}: {}", place, problem));
}

Settings::Settings(Conversion& conversion, std::initializer_list<const Properties*> sources) : conversion_(conversion) {
    for (const Properties* source : sources) {
        if (!conversion.admit(weight_of(*source))) return;
        for (const Property& property : source->all) {
            const auto* text = std::get_if<std::string>(&property.value);
            const bool unset = property.value.index() == 0 || (text != nullptr && text->empty());
            if (!unset) properties_.emplace_back(folded(property.name), &property);
        }
    }
}

const Property* Settings::find(std::string_view name) const {
    const std::string wanted = folded(name);
    for (const auto& [known, property] : properties_) {
        if (known == wanted) return property;
    }
    return nullptr;
}

void Settings::refuse(const Property& property, std::string_view rule) const {
    std::string value = "of the type " + excerpt(property.type);
    if (const std::optional<double> number = number_of(property)) value = fmt::format("{}", *number);
    if (const auto* text = std::get_if<std::string>(&property.value)) value = excerpt(*text);
    conversion_.fail(fmt::format("the property {} is {}; it must be {}", excerpt(property.name), value, rule));
}

std::optional<bool> Settings::flag(std::string_view name) const {
    const Property* property = find(name);
    if (property == nullptr) return std::nullopt;
    const std::optional<bool> flag = flag_of(*property);
    if (!flag) refuse(*property, "true or false");
    return flag;
}

std::optional<float> Settings::number(std::string_view name, Interval range) const {
    const Property* property = find(name);
    if (property == nullptr) return std::nullopt;
    const std::optional<double> number = number_of(*property);
    if (number && absolute(*number) <= double{unlimited} && range.holds(static_cast<float>(*number)))
        return static_cast<float>(*number);
    refuse(*property, range.wording());
    return std::nullopt;
}

std::optional<std::uint64_t> Settings::bits(std::string_view name) const {
    const Property* property = find(name);
    if (property == nullptr) return std::nullopt;
    if (const std::optional<std::int64_t> whole = integer_of(*property)) return static_cast<std::uint64_t>(*whole);
    const auto* text = std::get_if<std::string>(&property->value);
    const std::optional<std::uint64_t> bits = text != nullptr ? parse_bits(*text) : std::nullopt;
    if (!bits) refuse(*property, "a whole number, or text such as 0xff");
    return bits;
}

std::optional<std::size_t> Settings::word(std::string_view name, std::span<const std::string_view> words) const {
    const Property* property = find(name);
    if (property == nullptr) return std::nullopt;
    const auto* text = std::get_if<std::string>(&property->value);
    for (std::size_t i = 0; i < words.size() && text != nullptr; ++i) {
        if (folded(words[i]) == folded(*text)) return i;
    }
    refuse(*property, fmt::format("one of {}", fmt::join(words, ", ")));
    return std::nullopt;
}

std::optional<Tile> Settings::role() const {
    constexpr std::array<std::string_view, 5> roles{"none", "solid", "one_way", "slope_left", "slope_right"};
    std::optional<Tile> role;
    for (const std::string_view name : {"collides", "collidable", "solid", "collision"}) {
        const Property* property = find(name);
        if (property == nullptr) continue;
        const std::optional<bool> on = flag_of(*property);
        role = static_cast<Tile>(on ? static_cast<std::size_t>(*on) : word(name, roles).value_or(0));
    }
    // A class may leave `solid` at false beside either of these.
    if (role.value_or(Tile::Empty) == Tile::Empty && flag("sensor") == true) role = Tile::Solid;
    if (role.value_or(Tile::Empty) <= Tile::Solid && flag("one_way") == true) role = Tile::OneWay;
    return role;
}

void Settings::complete(TileKind& kind) const {
    const auto fill = [](auto& field, auto value) {
        if (!field) field = value;
    };
    fill(kind.friction, number("friction"));
    fill(kind.restitution, number("restitution"));
    fill(kind.rolling_resistance, number("rolling_resistance"));
    fill(kind.sensor, flag("sensor"));
    fill(kind.user_data, bits("user_data"));
    if (const std::optional<float> speed = number("surface_speed")) {
        // In a map it is rightward along the top, which with y down is the face that looks toward -y.
        fill(kind.surface_speed, conversion_.def.y_axis == YAxis::Down ? 0 - *speed : *speed);
    }

    const std::optional<std::uint64_t> category = bits("collision_category"), mask = bits("collision_mask");
    const std::optional<float> group = number("collision_group", any_coordinate);
    const Filter plain = conversion_.def.collider.filter;
    if (category || mask || group) {
        fill(kind.filter, Filter{category.value_or(plain.category), mask.value_or(plain.mask),
                                 group ? static_cast<std::int32_t>(*group) : plain.group});
    }
}

TileKind standard_kind(Tile tile) { return arcade::TileMap{0, 0, {1, 1}}.kind(tile); }

std::optional<Tile> stated_role(Conversion& conversion, const Properties& properties, std::string_view class_name,
                                const std::vector<std::string>& tags) {
    std::optional<Tile> role = Settings(conversion, {&properties}).role();
    if (!role) role = role_in_name(class_name);
    for (std::size_t i = 0; i < tags.size() && !role && conversion.admit(tags[i].size()); ++i)
        role = role_in_name(tags[i]);
    return role;
}

std::optional<Tile> stated_role(Conversion& conversion, const MapLayer& layer) {
    if (const std::optional<Tile> role = Settings(conversion, {&layer.properties}).role()) return role;
    // Painted after an IntGrid layer, which has the collision.
    if (layer.kind == LayerKind::AutoTiles) return Tile::Empty;
    std::optional<Tile> role = role_in_name(layer.class_name);
    if (!role) role = role_in_name(layer.name);
    for (std::size_t i = layer.groups.size(); i-- > 0 && !role;) role = role_in_name(layer.groups[i]);
    return role;
}

}  // namespace rigid::inline v1::io::detail
