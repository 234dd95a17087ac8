#pragma once

#include <rigid/collider.hpp>
#include <rigid/detail/check.hpp>

#include <string>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

/// Checks a def. Its bounds lie within the engine's own, which must accept the sums and products that follow from it.
struct DefCheck : Check {
    static constexpr float farthest = max_coordinate / 2;
    static constexpr float largest = 1e12f;

    void place(std::string_view field, Vec2 value) const { finite(field, value, farthest); }

    /// Returns it.
    [[nodiscard]] float size(std::string_view field, float value, float meter) const {
        within(field, value, 1e-3f * meter, minimum(1e3f * meter, farthest / 4));
        return value;
    }

    /// For parts about this large. Joints are tuned from the masses, so there must be some.
    void material(const std::string& field, const ColliderDef& def, float part_size) const {
        const float area = part_size * part_size;
        within(field + ".density", def.density, 1 / largest / area, largest / maximum(area, 1));
        not_negative(field + ".friction", def.friction, largest);
        not_negative(field + ".restitution", def.restitution, largest);
        not_negative(field + ".rolling_resistance", def.rolling_resistance, largest);
        finite(field + ".surface_speed", def.surface_speed, largest);
        finite(field + ".one_way", def.one_way, largest);
        require(!def.sensor, field + ".sensor is true; a sensor would have no mass");
    }

    /// For parts that overlap.
    void keeps_apart(const std::string& field, const ColliderDef& def) const {
        if (def.filter.group <= 0) return;
        refuse(field + ".filter.group", std::to_string(def.filter.group),
               "it must be negative, or 0 for a fresh group");
    }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset
