// What a game asks of a map: where its objects are, in it and in a world.
#include "io/map_conversion.hpp"

namespace rigid::inline v1::io {
namespace {

template <class Test>
std::vector<const MapObject*> objects_where(const Map& map, const Test& test) {
    std::vector<const MapObject*> found;
    for (const MapLevel& level : map.levels) {
        for (const MapLayer& layer : level.layers) {
            for (const MapObject& object : layer.objects) {
                if (test(object)) found.push_back(&object);
            }
        }
    }
    return found;
}

Vec2 checked_in_world(const detail::Call& call, const MapDef& def, Vec2 pixel) {
    detail::check_placing(call, def);
    call.finite("the pixel", pixel);
    return detail::in_world(def, pixel);
}

}  // namespace

const MapObject* find_object(const Map& map, std::string_view id) {
    const auto found = objects_where(map, [&](const MapObject& object) { return !id.empty() && object.id == id; });
    return found.empty() ? nullptr : found[0];
}

std::vector<const MapObject*> objects_of_class(const Map& map, std::string_view class_name) {
    return objects_where(map, [&](const MapObject& object) { return object.class_name == class_name; });
}

Vec2 to_world(const MapDef& def, Vec2 pixel) { return checked_in_world({"io::to_world"}, def, pixel); }

std::vector<Vec2> world_points(const MapDef& def, const MapObject& object) {
    const detail::Call call{"io::world_points"};
    call.finite("angle", object.angle);
    const detail::Affine frame = detail::frame_of(object);
    std::vector<Vec2> points = object.points;
    for (Vec2& point : points) point = checked_in_world(call, def, frame.point(point));
    return points;
}

}  // namespace rigid::inline v1::io
