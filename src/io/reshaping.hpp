#pragma once

#include <rigid/geometry/shape_def.hpp>

namespace rigid::inline v1::io::detail {

/// With change(point) in place of each point, those of its ends too.
template <class Change>
[[nodiscard]] ShapeDef with_points(ShapeDef def, const Change& change) {
    for (Vec2& point : def.points) point = change(point);
    for (std::vector<Vec2>& hole : def.holes) {
        for (Vec2& point : hole) point = change(point);
    }
    for (std::optional<Vec2>* end : {&def.ends.before, &def.ends.after}) {
        if (*end) *end = change(**end);
    }
    return def;
}

}  // namespace rigid::inline v1::io::detail
