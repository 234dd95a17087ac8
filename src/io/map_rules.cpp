#include "io/map_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/properties.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

using arcade::Tile;
using Words = std::initializer_list<std::string_view>;

/// Plurals too.
bool is_among(std::string_view word, Words words) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// "Wall_shadows 2" and "wallShadowsLayer2" both give "wall" and "shadows".
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words(1);
    bool after_lower = false;
    for (const char letter : name.substr(0, 200)) {
        const bool upper = letter >= 'A' && letter <= 'Z';
        const bool lower = (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
        if (!lower && (!upper || after_lower) && !words.back().empty()) words.emplace_back();
        if (upper || lower) words.back() += folded({&letter, 1});
        after_lower = lower;
    }
    std::erase_if(words, [](const std::string& word) { return word.empty() || word == "layer"; });
    return words;
}

/// Adds what a name says, unless a nearer one has spoken.
void read_name(std::string_view name, bool of_layer, Mark& mark) {
    if (name.empty() || mark.collides || mark.scenery) return;
    const std::vector<std::string> words = words_of(name);
    const auto has = [&](Words wanted) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (is_among(words[i], wanted) || (i > 0 && is_among(words[i - 1] + words[i], wanted))) return true;
        }
        return false;
    };
    std::string whole;
    for (const std::string& word : words) whole += word;

    if (has({"oneway", "jumpthrough", "semisolid"})) mark.form = Tile::OneWay;
    if (has({"slopeleft"})) mark.form = Tile::SlopeLeft;
    if (has({"sloperight"})) mark.form = Tile::SlopeRight;
    if (has({"nocollision", "nocollider", "nonsolid", "notsolid"})) {
        mark.collides = false;
    } else if (is_among(whole, {"collision", "collider", "solid", "wall", "oneway", "onewayplatform", "jumpthrough",
                                "semisolid", "slopeleft", "sloperight"})) {
        mark.collides = true;
    } else if (!has({"collision", "collider"})) {
        mark.scenery = has({"back", "backdrop", "background", "bg", "overlay", "parallax", "sky", "deco", "decor",
                            "decoration", "shadow", "ladder", "water", "lava"});
        mark.foreground = !mark.scenery && has({"foreground", "fg"});
        mark.scenery = mark.scenery || mark.foreground;
        if (mark.scenery && !of_layer && words.size() == 1) mark.collides = false;
    }
}

Mark mark_in(Conversion& conversion, const Properties& properties) {
    constexpr std::array<std::string_view, 5> roles{"none", "solid", "one_way", "slope_left", "slope_right"};
    const Settings settings{conversion, {&properties}};
    std::optional<Tile> role;
    for (const std::string_view name : {"collides", "collidable", "solid", "collision"}) {
        if (const std::optional<std::size_t> index = settings.word(name, roles, true)) role = static_cast<Tile>(*index);
    }
    // A class may leave `solid` at false beside either of these.
    const bool sensor = settings.flag("sensor") == true;
    if (role.value_or(Tile::Empty) == Tile::Empty && sensor) role = Tile::Solid;
    if (role.value_or(Tile::Empty) <= Tile::Solid && settings.flag("one_way") == true) role = Tile::OneWay;
    if (!role) return {};
    return {
        .collides = role != Tile::Empty, .form = std::max(*role, Tile::Solid), .by_property = true, .sensor = sensor};
}

}  // namespace

Mark mark_of(Conversion& conversion, const Properties& properties, std::string_view class_name,
             const std::vector<std::string>& tags) {
    Mark mark = mark_in(conversion, properties);
    if (!conversion.admit(32 * (weight_of(tags) + minimum<std::size_t>(class_name.size(), 200)))) return mark;
    read_name(class_name, false, mark);
    for (const std::string& tag : tags) read_name(tag, false, mark);
    return mark;
}

Mark mark_of(Conversion& conversion, const MapLayer& layer) {
    Mark mark = mark_in(conversion, layer.properties);
    if (mark.by_property) return mark;
    if (layer.parallax != Vec2{1, 1}) return {.collides = false, .parallax = true};
    if (layer.kind == LayerKind::AutoTiles) return {.scenery = true};  // It is painted after an IntGrid layer.
    read_name(layer.class_name, true, mark);
    read_name(layer.name, true, mark);
    for (std::size_t i = layer.groups.size(); i-- > 0;) read_name(layer.groups[i], true, mark);
    return mark;
}

Verdict judge(const Mark& layer, const Mark& own, bool has_shapes, Verdict otherwise) {
    if (layer.collides == false) return {layer.parallax ? Reason::Parallax : Reason::LayerMark, false};
    if (own.collides) return {Reason::OwnMark, *own.collides};
    if (has_shapes) return {Reason::Shapes, true};
    if (own.scenery || layer.scenery) return {Reason::Scenery, false};
    return layer.collides ? Verdict{Reason::LayerMark, true} : otherwise;
}

TileRules::TileRules(Conversion& conversion) : conversion_(conversion), marks_(conversion.map.tiles.size()) {
    const std::vector<TileRule>& rules = conversion.def.rules;
    const bool by_rule = std::any_of(rules.begin(), rules.end(),
                                     [](const TileRule& rule) { return rule.role == TileRole{Tile::Solid}; });
    std::vector<const MapLayer*> seen(marks_.size());
    for (const MapLevel& level : conversion.map.levels) {
        Rank& rank = highest_.try_emplace(level.file, by_rule ? Rank::Marked : Rank::Foreground).first->second;
        for (const MapLayer& layer : level.layers) {
            if (rank != Rank::Marked && (!layer.cells.empty() || !layer.objects.empty()))
                rank = std::max(rank, rank_claimed(layer, seen));
        }
    }
}

const Mark& TileRules::mark(std::uint32_t tile) {
    const MapTile& own = conversion_.map.tiles[tile];
    std::optional<Mark>& known = marks_[tile];
    return known ? *known : known.emplace(mark_of(conversion_, own.properties, own.class_name, own.tags));
}

Verdict TileRules::verdict(const MapLevel& level, const MapLayer& layer, const Mark& layer_mark, std::uint32_t tile) {
    return verdict(highest_[level.file], layer, layer_mark, tile);
}

TileRules::Rank TileRules::rank_of(const MapLayer& layer, const Mark& mark) {
    if (mark.foreground) return Rank::Foreground;
    return layer.kind == LayerKind::IntGrid ? Rank::IntGrid : Rank::Tiles;
}

Verdict TileRules::verdict(Rank highest, const MapLayer& layer, Mark layer_mark, std::uint32_t tile) {
    const bool solid = rank_of(layer, layer_mark) >= highest;
    if (layer_mark.foreground && solid) layer_mark.scenery = false;
    return judge(layer_mark, mark(tile), !conversion_.map.tiles[tile].shapes.empty(),
                 {solid ? Reason::Unmarked : Reason::MarkedElsewhere, solid});
}

TileRules::Rank TileRules::rank_claimed(const MapLayer& layer, std::vector<const MapLayer*>& seen) {
    conversion_.focus(layer);
    const Mark layer_mark = mark_of(conversion_, layer);
    // One-way platforms, slopes and sensors are marked also in a map whose ground is not.
    const auto is_ground = [&](const Mark& own) {
        return form_of(layer_mark, own) == Tile::Solid && !layer_mark.sensor && !own.sensor;
    };
    if (layer_mark.collides == true && is_ground({}))
        return layer.kind == LayerKind::IntGrid ? Rank::Marked : Rank::IntGrid;
    Rank rank = Rank::Foreground;
    for (const MapCell& cell : layer.cells) {
        const MapTile* tile = conversion_.tile(cell.tile);
        if (tile == nullptr || std::exchange(seen[cell.tile], &layer) == &layer) continue;
        conversion_.focus(layer, tile);
        const Verdict found = verdict(Rank::Foreground, layer, layer_mark, cell.tile);
        if (found.collides && is_ground(mark(cell.tile)))
            rank = std::max(rank, found.reason == Reason::Unmarked ? rank_of(layer, layer_mark) : Rank::IntGrid);
    }
    return rank;
}

}  // namespace detail

std::string MapReport::text() const {
    constexpr std::array reasons{"the game says so",
                                 "the layer moves by parallax",
                                 "the layer is marked so",
                                 "marked so by its own property, class or tag",
                                 "the tile has collision shapes",
                                 "taken for scenery, by a name or as an auto layer",
                                 "nothing says otherwise",
                                 "unmarked, and other layers, tiles or rules say what is solid",
                                 "points, texts, pictures and objects with a class are left to the game"};
    std::string text;
    for (const auto& [layer, verdicts] : layers) {
        text += fmt::format("layer {}{}\n", detail::excerpt(layer->path),
                            layer->cells.empty() && layer->objects.empty() ? " is empty" : "");
        for (const auto& [reason, collides, count] : verdicts) {
            text += fmt::format("  {} {}{} with{} collision: {}\n", count,
                                layer->kind == LayerKind::Objects ? "object" : "cell", count == 1 ? "" : "s",
                                collides ? "" : "out", reasons.at(static_cast<std::size_t>(reason)));
        }
    }
    for (const std::string& line : passed_over) text += "passed over: " + line + '\n';
    return text;
}

}  // namespace rigid::inline v1::io
