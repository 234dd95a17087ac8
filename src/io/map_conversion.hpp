// A map on its way into physics: its errors, its report, its limits, and the properties that physics reads.
#pragma once

#include <rigid/io/map_physics.hpp>

#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/core_checks.hpp"
#include "io/load.hpp"
#include "io/map_shapes.hpp"
#include "io/numbers.hpp"

namespace rigid::inline v1::io::detail {

/// Of those fields that say where a pixel goes.
void check_placing(const Call& call, const MapDef& def);
/// to_world(), without its checks.
[[nodiscard]] inline Vec2 in_world(const MapDef& def, Vec2 pixel) {
    return def.origin + (1 / def.pixels_per_unit) * Vec2{pixel.x, def.y_axis == YAxis::Up ? -pixel.y : pixel.y};
}

/// Like a Load, it keeps the first error and goes on.
class Conversion {
public:
    Conversion(const Map& source, const MapDef& settings);

    const Map& map;
    const MapDef& def;
    const float scale;  ///< World units for a pixel.
    Load load{Limits{}};
    MapReport report;

    [[nodiscard]] std::vector<const MapLevel*> chosen_levels();
    /// Null, after failing, if the map has no such tile.
    [[nodiscard]] const MapTile* tile(std::uint32_t index);
    /// As shapes_of(), unless that fails or the map's shapes have become too much.
    [[nodiscard]] std::vector<Shape> shapes_for(const MapObject& figure, const Affine& frame, Vec2 stretch);
    /// Counts one more look through so many bytes of properties or tags. False, after failing, if that makes too many.
    [[nodiscard]] bool admit(std::size_t bytes);

    /// Makes the core's checks(call). Returns whether all is well so far.
    template <class Checks>
    bool require(const Checks& checks, ErrorCode code = ErrorCode::BadData) {
        if (const std::string problem = load.failed() ? "" : problem_in(checks); !problem.empty()) fail(problem, code);
        return !load.failed();
    }

    // What errors and notes are about from now on.
    void focus(const MapLayer& layer, const MapTile* tile = nullptr) { subject_ = {&layer, tile, nullptr}; }
    void focus(const MapLayer& layer, const MapObject& object) { subject_ = {&layer, nullptr, &object}; }
    void focus_on_map() { subject_ = {}; }
    void fail(std::string_view problem, ErrorCode code = ErrorCode::BadData);

    void pass_over(std::string_view what);
    /// Once for each property. `rule` says what it would have to be.
    void pass_over(const Property& property, const Properties& owner, std::string_view rule);
    /// Adds to the report of the layer that was begun last.
    void record(Verdict verdict);

private:
    struct Subject {
        const MapLayer* layer = nullptr;
        const MapTile* tile = nullptr;
        const MapObject* object = nullptr;

        [[nodiscard]] std::string prefix() const;
    };

    Subject subject_;
    std::set<const Property*> passed_over_;
    std::uint64_t corners_ = 0, corner_pairs_ = 0, property_bytes_ = 0;
};

/// The properties of a thing and of what holds it, the nearest first. Case and separators in their names do not count.
/// One that does not hold what is asked for is the game's own, and is passed over.
class Settings {
public:
    Settings(Conversion& conversion, std::initializer_list<const Properties*> sources);

    [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
    [[nodiscard]] std::optional<float> number(std::string_view name, Interval range = {0, max_magnitude}) const;
    [[nodiscard]] std::optional<std::uint64_t> bits(std::string_view name) const;
    /// The index of the word that it is. With `or_flag`, false and true stand for the first two.
    [[nodiscard]] std::optional<std::size_t> word(std::string_view name, std::span<const std::string_view> words,
                                                  bool or_flag = false) const;

    /// Fills in the material that the kind leaves unset.
    void complete(TileKind& kind) const;

private:
    struct Entry {
        std::string name;
        const Property* property;
        const Properties* owner;
    };

    /// The first answer of read(property). `rule` gives the words for what it accepts.
    template <class Read, class Rule>
    std::invoke_result_t<Read, const Property&> first(std::string_view name, const Read& read, const Rule& rule) const;

    Conversion& conversion_;
    std::vector<Entry> entries_;
};

inline constexpr std::size_t standard_kinds = 5;
[[nodiscard]] TileKind standard_kind(arcade::Tile tile);

}  // namespace rigid::inline v1::io::detail
