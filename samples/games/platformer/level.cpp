#include "games/platformer/level.hpp"

#include <cmath>
#include <stdexcept>

namespace games::platformer {

using namespace rigid;

namespace {

/// A platform moves as its route does, from the first point to the last.
Platform platform_of(const io::Map& map, const io::MapDef& def, const io::AddedObject& added) {
    const io::Properties& properties = added.object->properties;
    const io::MapObject* route = io::find_object(map, properties.text("route").value_or(""));
    const auto period = static_cast<float>(properties.number("period").value_or(8));
    if (route == nullptr || route->points.empty() || !(period >= 1) || added.body.type() != BodyType::Kinematic) {
        throw std::runtime_error("platform " + added.object->id +
                                 " needs a kinematic body_type, a polyline as its route, and a period of 1 or more");
    }
    const std::vector<Vec2> points = io::world_points(def, *route);
    const Vec2 from = added.body.position();
    return {added.body, from, from + points.back() - points.front(), period};
}

void add_sensor(std::vector<Body>& list, Body body, Role role) {
    for (const Collider collider : body.colliders()) collider.set_user_data(role);
    list.push_back(body);
}

}  // namespace

Vec2 Platform::position_at(double time) const {
    const auto phase = static_cast<float>(std::fmod(time / period, 1));
    return lerp(from, to, smoothstep(0.1f, 0.9f, 1 - absolute(2 * phase - 1)));
}

Level add_level(World& world, const io::Map& map) {
    // The classes of the other tiles, and the properties of the objects, are words that rigid::io knows.
    const io::MapDef def{.pixels_per_unit = pixels_per_meter,
                         .rules = {{.class_name = "spikes", .role = TileKind{.sensor = true, .user_data = Spikes}}}};
    const std::vector<const io::MapObject*> starts = io::objects_of_class(map, "Start");
    if (starts.size() != 1) throw std::runtime_error("the map needs one object of the class Start");
    for (const io::MapLayer& layer : map.levels.front().layers) {
        if (!layer.cells.empty() && layer.tile_size != Vec2{pixels_per_meter, pixels_per_meter})
            throw std::runtime_error("the map needs tiles of 32 by 32 pixels");
    }

    Level level{.size = io::to_world(def, map.levels.front().size), .start = io::to_world(def, starts[0]->position)};
    for (const io::AddedObject& added : io::add_map(world, map, def).value().objects) {
        const std::string& kind = added.object->class_name;
        if (kind == "Platform") level.platforms.push_back(platform_of(map, def, added));
        if (kind == "Crate") level.crates.push_back(added.body);
        if (kind == "Coin") add_sensor(level.coins, added.body, Coin);
        if (kind == "Checkpoint") add_sensor(level.flags, added.body, Checkpoint);
        if (kind == "Goal") add_sensor(level.flags, added.body, Goal);
    }
    for (const float x : {0.0f, level.size.x})
        world.add({.type = BodyType::Static}, segment({x, -level.size.y}, {x, 2 * level.size.y}));
    return level;
}

}  // namespace games::platformer
