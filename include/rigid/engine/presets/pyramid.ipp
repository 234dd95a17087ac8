#include <rigid/engine/presets/builder.hpp>
#include <rigid/presets/pyramid.hpp>

namespace rigid::inline v1::presets {

Pyramid add_pyramid(World& world, const PyramidDef& def) {
    using namespace detail::preset;
    Pyramid pyramid;
    Builder builder{"add_pyramid", world, def, pyramid};
    const Vec2 asked = def.box_size.value_or(Vec2{builder.meter, builder.meter});
    const float width = builder.size("box_size.x", asked.x), height = builder.size("box_size.y", asked.y);
    builder.check("position", def.position, place_range);
    builder.within("rows", def.rows, 1, max_pyramid_rows);
    builder.check("rows * box_size", static_cast<float>(def.rows) * maximum(width, height), {0, farthest / 2});
    builder.check("gap", def.gap, {0, width / 2});
    builder.check_material("material", def.material, maximum(width, height), false);
    const Frame frame{def.position, builder.up(def.up)};

    const Shape shape = box(width, height);
    builder.build(static_cast<std::size_t>(def.rows * (def.rows + 1) / 2), [&] {
        for (int row = 0; row < def.rows; ++row) {
            const int count = def.rows - row;
            for (int i = 0; i < count; ++i) {
                const Vec2 place{static_cast<float>(2 * i + 1 - count) * (width + def.gap) / 2,
                                 (static_cast<float>(row) + 0.5f) * height};
                builder.add_body({}, {.position = frame.point(place), .angle = frame.angle, .awake = def.awake}, shape,
                                 def.material);
            }
        }
    });
    return pyramid;
}

}  // namespace rigid::inline v1::presets
