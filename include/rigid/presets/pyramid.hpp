#pragma once

#include <rigid/presets/assembly.hpp>
#include <rigid/presets/detail/frame.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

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

}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Its bodies come row by row from the lowest, each toward +x. The top one is last.
class Pyramid : public Assembly {
    friend Pyramid add_pyramid(World& world, const PyramidDef& def);

    void add_boxes(World& world, const PyramidDef& def, Vec2 size, const detail::preset::Frame& frame) {
        const Shape shape = box(size.x, size.y);
        for (int row = 0; row < def.rows; ++row) {
            const int count = def.rows - row;
            for (int i = 0; i < count; ++i) {
                const Vec2 place{static_cast<float>(2 * i + 1 - count) * (size.x + def.gap) / 2,
                                 (static_cast<float>(row) + 0.5f) * size.y};
                add_body(world,
                         {.position = frame.point(place),
                          .angle = frame.angle,
                          .awake = def.awake,
                          .name = detail::preset::numbered_name(def.name, bodies().size()),
                          .user_data = def.user_data},
                         shape, def.material);
            }
        }
    }
};

inline Pyramid add_pyramid(World& world, const PyramidDef& def) {
    const detail::preset::DefCheck check{{"add_pyramid"}};
    const float meter = world.units_per_meter();
    const Vec2 asked = def.box_size.value_or(Vec2{meter, meter});
    const float width = check.size("box_size.x", asked.x, meter), height = check.size("box_size.y", asked.y, meter);
    check.place("position", def.position);
    check.count("rows", def.rows, 1, max_pyramid_rows);
    check.within("rows * box_size", static_cast<float>(def.rows) * maximum(width, height), 0,
                 detail::preset::DefCheck::farthest / 2);
    check.within("gap", def.gap, 0, width / 2);
    check.material("material", def.material, maximum(width, height));
    const auto frame = detail::preset::Frame::of(def.position, detail::preset::up_in(check, world, def.up));

    Pyramid made;
    made.build(world, static_cast<std::size_t>(def.rows * (def.rows + 1) / 2),
               [&] { made.add_boxes(world, def, {width, height}, frame); });
    return made;
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
