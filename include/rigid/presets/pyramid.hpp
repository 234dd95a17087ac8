#pragma once

#include <rigid/presets/assembly.hpp>

namespace rigid::inline v1::presets {

inline constexpr int max_pyramid_rows = 1000;

struct PyramidDef {
    Vec2 position{};                 ///< The middle of its underside.
    int rows = 10;                   ///< Also the number of boxes in the lowest.
    std::optional<Vec2> box_size{};  ///< Default: a metre each way.
    float gap = 0;                   ///< Between neighbours in a row; at most half a box.
    ColliderDef material{};
    bool awake = true;
    std::string name{};           ///< "wall" names the boxes "wall.0" and so on.
    std::uint64_t user_data = 0;  ///< Of every box.
    std::optional<Vec2> up{};     ///< Default: against gravity.

    friend bool operator==(const PyramidDef&, const PyramidDef&) = default;
};

/// Its bodies come row by row from the lowest, each toward +x. The top one is last.
class Pyramid : public Assembly {};

Pyramid add_pyramid(World& world, const PyramidDef& def);

}  // namespace rigid::inline v1::presets
