// Why the layers of a map do or do not collide. docs/levels.md has the rules.
#pragma once

#include <rigid/io/map.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace rigid::inline v1::io {

/// The rule that decided whether a tile or an object collides.
enum class Reason {
    Game,             ///< MapDef::tile_role, rules or makes_body.
    Parallax,         ///< The layer moves by parallax.
    LayerMark,        ///< A property or the name of the layer.
    OwnMark,          ///< Its own property, class or tag.
    Shapes,           ///< The tile has collision shapes.
    Scenery,          ///< A word such as "background" in its own or the layer's name, or an auto layer.
    Unmarked,         ///< It collides because nothing says otherwise.
    MarkedElsewhere,  ///< Nothing marks it, and other layers, tiles or rules say what is solid.
    LeftToGame,       ///< A point, a text, a picture or an object with a class.
};

struct Verdict {
    Reason reason = Reason::Unmarked;
    bool collides = false;
    std::size_t count = 0;  ///< Of cells or objects.

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

struct LayerReport {
    const MapLayer* layer = nullptr;
    std::vector<Verdict> verdicts{};  ///< None for an empty layer.
};

struct MapReport {
    std::vector<LayerReport> layers{};  ///< Of the chosen levels.
    /// A line for each property that physics could not use, and for each level, layer or object that was left out.
    std::vector<std::string> passed_over{};

    /// All of it in plain words, for a log.
    [[nodiscard]] std::string text() const;
};

}  // namespace rigid::inline v1::io
