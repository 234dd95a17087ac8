// The arcade's values and those of tile maps as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/arcade.hpp>

#include <iosfwd>
#include <string>

namespace rigid::inline v1 {
namespace arcade {

[[nodiscard]] std::string to_string(Tile tile);  ///< "solid", or "kind 7" for one that a map has added.
[[nodiscard]] std::string to_string(const TileRef& ref);
[[nodiscard]] std::string to_string(const TileHit& hit);
[[nodiscard]] std::string to_string(const Sides& sides);
[[nodiscard]] std::string to_string(const ArcadeBodyDef& def);
[[nodiscard]] std::string to_string(const PhysicsWorldDef& def);

// As `body 7`. Null and stale handles are no error here.
[[nodiscard]] std::string to_string(ArcadeBodyId id);
[[nodiscard]] std::string to_string(ArcadeBody body);
[[nodiscard]] std::string to_string(TileLayerId id);
[[nodiscard]] std::string to_string(const TileLayer& layer);

[[nodiscard]] std::string to_string(const ArcadeItem& item);  ///< The body, the tile or "the bounds".
[[nodiscard]] std::string to_string(const ArcadeGround& ground);
[[nodiscard]] std::string to_string(const ArcadeRayHit& hit);
[[nodiscard]] std::string to_string(const ArcadeContact& contact);
[[nodiscard]] std::string to_string(const ArcadeDifference& difference);

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires requires(const T& value) { arcade::to_string(value); }
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << arcade::to_string(value);
}

}  // namespace arcade

// So that argument-dependent lookup finds them for tiles, which are the core's.
using arcade::to_string, arcade::operator<<;

}  // namespace rigid::inline v1
