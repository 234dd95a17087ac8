// What names and properties in a map mean for physics, as docs/levels.md lists them.
#pragma once

#include <rigid/io/map_physics.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/core_checks.hpp"
#include "io/interval.hpp"
#include "io/load.hpp"

namespace rigid::inline v1::io::detail {

/// Of those fields that say where a pixel goes.
void check_placing(const Call& call, const MapDef& def);
/// to_world(), without its checks.
[[nodiscard]] inline Vec2 in_world(const MapDef& def, Vec2 pixel) {
    return def.origin + (1 / def.pixels_per_unit) * Vec2{pixel.x, def.y_axis == YAxis::Up ? -pixel.y : pixel.y};
}

/// A map on its way into physics. Like a Load, it keeps the first error and goes on.
class Conversion {
public:
    Conversion(const Map& source, const MapDef& settings);

    const Map& map;
    const MapDef& def;
    const float scale;  ///< World units for a pixel.
    Load load{Limits{}};

    [[nodiscard]] std::vector<const MapLevel*> chosen_levels();
    /// Null, after failing, if the map has no such tile.
    [[nodiscard]] const MapTile* tile(std::uint32_t index);
    /// The shapes of a figure, unless they have failed or there are too many by now.
    [[nodiscard]] std::vector<Shape> accept(const MapObject& figure, Result<std::vector<Shape>> shapes);

    /// Counts one more look through so many bytes of properties or tags. False, after failing, if that makes too many.
    [[nodiscard]] bool admit(std::size_t bytes);

    /// Makes the core's checks(call). Returns whether all is well so far.
    template <class Checks>
    bool require(const Checks& checks, ErrorCode code = ErrorCode::BadData) {
        if (const std::string problem = load.failed() ? "" : problem_in(checks); !problem.empty()) fail(problem, code);
        return !load.failed();
    }

    // What errors are about from now on.
    void focus(const MapLayer& layer, const MapTile* tile = nullptr) { subject_ = {&layer, tile, nullptr}; }
    void focus(const MapLayer& layer, const MapObject& object) { subject_ = {&layer, nullptr, &object}; }
    void fail(std::string_view problem, ErrorCode code = ErrorCode::BadData);

private:
    struct Subject {
        const MapLayer* layer = nullptr;
        const MapTile* tile = nullptr;
        const MapObject* object = nullptr;
    };

    Subject subject_;
    std::size_t corners_ = 0;
    std::uint64_t property_bytes_ = 0;
};

/// The properties of a thing and of what holds it, the nearest first. Case and separators in their names do not count.
class Settings {
public:
    Settings(Conversion& conversion, std::initializer_list<const Properties*> sources);

    [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
    [[nodiscard]] std::optional<float> number(std::string_view name, Interval range = any_float) const;
    [[nodiscard]] std::optional<std::uint64_t> bits(std::string_view name) const;
    /// The index of the word that it is.
    [[nodiscard]] std::optional<std::size_t> word(std::string_view name, std::span<const std::string_view> words) const;

    /// What `collision` and its synonyms, `one_way` and `sensor` say.
    [[nodiscard]] std::optional<arcade::Tile> role() const;
    /// Fills in the material that the kind leaves unset.
    void complete(TileKind& kind) const;

private:
    [[nodiscard]] const Property* find(std::string_view name) const;
    void refuse(const Property& property, std::string_view rule) const;

    Conversion& conversion_;
    std::vector<std::pair<std::string, const Property*>> properties_;
};

inline constexpr std::size_t standard_kinds = 5;
[[nodiscard]] TileKind standard_kind(arcade::Tile tile);

/// What its properties, or else its class or its tags, say that a tile or an object is.
[[nodiscard]] std::optional<arcade::Tile> stated_role(Conversion& conversion, const Properties& properties,
                                                      std::string_view class_name,
                                                      const std::vector<std::string>& tags);
/// Likewise by a layer's properties, class and names. Empty marks one of scenery.
[[nodiscard]] std::optional<arcade::Tile> stated_role(Conversion& conversion, const MapLayer& layer);

}  // namespace rigid::inline v1::io::detail
