#include "io/map_conversion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/numbers.hpp"
#include "io/properties.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io::detail {
namespace {

// Shapes and properties are shared, so a small file could ask for any amount of work.
constexpr std::uint64_t most_corners = std::uint64_t{1} << 22U;
constexpr std::uint64_t most_corner_pairs = std::uint64_t{1} << 28U;
constexpr std::uint64_t most_property_bytes = std::uint64_t{1} << 32U;
constexpr std::size_t most_notes = 1000;

}  // namespace

void check_placing(const Call& call, const MapDef& def) {
    call.within("pixels_per_unit", def.pixels_per_unit, 1e-6f, 1e6f);
    call.one_of("y_axis", def.y_axis, YAxis::Up);
    call.position("origin", def.origin);
}

Conversion::Conversion(const Map& source, const MapDef& settings)
    : map(source), def(settings), scale(1 / settings.pixels_per_unit), report{.passed_over = source.passed_over} {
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
        if (def.levels.empty() && !with_first)
            pass_over(
                fmt::format("level {} is in another world or at another depth than the first", excerpt(level.name)));
    }
    return chosen;
}

const MapTile* Conversion::tile(std::uint32_t index) {
    if (index < map.tiles.size()) return &map.tiles[index];
    fail(fmt::format("it has the tile {}, and the map has only {}", index, map.tiles.size()));
    return nullptr;
}

std::vector<Shape> Conversion::shapes_for(const MapObject& figure, const Affine& frame, Vec2 stretch) {
    if (load.failed()) return {};
    Result<std::vector<Shape>> shapes = shapes_of(figure, frame, stretch);
    if (!shapes) fail(shapes.error().what(), shapes.error().code());
    if (load.failed()) return {};
    std::uint64_t made = 1;
    for (const Shape& shape : *shapes) made += shape.points().size();
    corners_ += maximum<std::uint64_t>(made, figure.points.size());
    // Cutting a polygon into convex pieces takes quadratic time.
    if (figure.kind == ObjectKind::Polygon) corner_pairs_ += made * made;
    if (corners_ > most_corners)
        fail(fmt::format("the map's shapes have more than {} corners", most_corners), ErrorCode::LimitExceeded);
    if (corner_pairs_ > most_corner_pairs)
        fail("the map has too many polygons with very many corners; simplify or split them", ErrorCode::LimitExceeded);
    return *std::move(shapes);
}

bool Conversion::admit(std::size_t bytes) {
    if (load.failed()) return false;
    property_bytes_ += maximum(bytes, sizeof(Property));
    if (property_bytes_ > most_property_bytes)
        fail("it has too many properties or kinds of tile to look through", ErrorCode::LimitExceeded);
    return !load.failed();
}

std::string Conversion::Subject::prefix() const {
    if (layer == nullptr) return {};
    std::string text = "layer " + excerpt(layer->path);
    if (tile != nullptr) text += fmt::format(", tile {} of {}", tile->id, excerpt(tile->tileset));
    if (object != nullptr) text += ", object " + excerpt(object->id.empty() ? object->name : object->id);
    return text + ": ";
}

void Conversion::fail(std::string_view problem, ErrorCode code) {
    if (load.failed()) return;
    load.fail(code, fmt::format("{}: {}{}", map.files.empty() ? "the map" : path_text(map.files[0]), subject_.prefix(),
                                problem));
}

void Conversion::pass_over(std::string_view what) {
    std::vector<std::string>& notes = report.passed_over;
    const std::size_t own = notes.size() - map.passed_over.size();
    if (own <= most_notes) notes.push_back(own < most_notes ? subject_.prefix().append(what) : "and more");
}

void Conversion::pass_over(const Property& property, const Properties& owner, std::string_view rule) {
    if (passed_over_.size() > most_notes || !passed_over_.insert(&property).second) return;
    std::string value = "of the type " + excerpt(property.type);
    if (const std::optional<double> number = number_of(&property)) value = fmt::format("{}", *number);
    if (const std::optional<std::string_view> text = text_of(&property)) value = excerpt(*text);
    const Subject before = subject_;
    if (&owner == &subject_.layer->properties) focus(*subject_.layer);
    pass_over(fmt::format("the property {} is {}; physics needs {}", excerpt(property.name), value, rule));
    subject_ = before;
}

void Conversion::record(Verdict verdict) {
    std::vector<Verdict>& verdicts = report.layers.back().verdicts;
    const auto same = std::find_if(verdicts.begin(), verdicts.end(), [&](const Verdict& other) {
        return other.reason == verdict.reason && other.collides == verdict.collides;
    });
    if (same == verdicts.end()) return verdicts.push_back(verdict);
    same->count += verdict.count;
}

Settings::Settings(Conversion& conversion, std::initializer_list<const Properties*> sources) : conversion_(conversion) {
    for (const Properties* source : sources) {
        if (!conversion.admit(weight_of(*source))) return;
        for (const Property& property : source->all) {
            const auto* text = std::get_if<std::string>(&property.value);
            const bool unset = property.value.index() == 0 || (text != nullptr && text->empty());
            if (!unset) entries_.push_back({folded(property.name), &property, source});
        }
    }
}

template <class Read, class Rule>
std::invoke_result_t<Read, const Property&> Settings::first(std::string_view name, const Read& read,
                                                            const Rule& rule) const {
    const std::string wanted = entries_.empty() ? "" : folded(name);
    for (const Entry& entry : entries_) {
        if (entry.name != wanted) continue;
        if (const auto answer = read(*entry.property)) return answer;
        if (conversion_.admit(16 * sizeof(Property))) conversion_.pass_over(*entry.property, *entry.owner, rule());
    }
    return std::nullopt;
}

std::optional<bool> Settings::flag(std::string_view name) const {
    return first(name, [](const Property& property) { return flag_of(&property); }, [] { return "true or false"; });
}

std::optional<float> Settings::number(std::string_view name, Interval range) const {
    const auto read = [&](const Property& property) {
        const std::optional<double> number = number_of(&property);
        const bool holds = number && absolute(*number) <= double{unlimited} && range.holds(static_cast<float>(*number));
        return holds ? std::optional{static_cast<float>(*number)} : std::nullopt;
    };
    return first(name, read, [&] { return range.wording(); });
}

std::optional<std::uint64_t> Settings::bits(std::string_view name) const {
    const auto read = [](const Property& property) {
        const std::optional<std::int64_t> whole = integer_of(&property);
        return whole ? static_cast<std::uint64_t>(*whole) : parse_bits(text_of(&property).value_or(""));
    };
    return first(name, read, [] { return "a whole number, or text such as 0xff"; });
}

std::optional<std::size_t> Settings::word(std::string_view name, std::span<const std::string_view> words,
                                          bool or_flag) const {
    const auto read = [&](const Property& property) -> std::optional<std::size_t> {
        const std::string text = folded(text_of(&property).value_or(""));
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (folded(words[i]) == text) return i;
        }
        if (const std::optional<bool> on = flag_of(&property); on && or_flag && !property.label) return *on ? 1 : 0;
        return std::nullopt;
    };
    return first(name, read,
                 [&] { return fmt::format("{}one of {}", or_flag ? "true, false or " : "", fmt::join(words, ", ")); });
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
    if (const std::optional<float> speed = number("surface_speed", any_magnitude)) {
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

TileKind standard_kind(arcade::Tile tile) { return arcade::TileMap{0, 0, {1, 1}}.kind(tile); }

}  // namespace rigid::inline v1::io::detail
