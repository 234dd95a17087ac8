#include "scenes/registry.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "scenes/playable/playable.hpp"
#include "scenes/showcase/showcase.hpp"
#include "scenes/speed/speed.hpp"

namespace rigid::scenes {

std::span<const Scene> showcase_scenes() {
    static const std::array scenes{
        pyramid(),   tower(),        dominoes(),        plinko(),      hills(),         bridge(),       ragdolls(),
        arch(),      card_house(),   mass_ratios(),     friction(),    bounce(),        tethers(),      hinges(),
        sliders(),   suspension(),   cantilevers(),     grabbing(),    top_down(),      gears(),        pulleys(),
        breaking(),  conveyors(),    one_way(),         pool(),        wind(),          planet(),       bullets(),
        sensors(),   queries(),      skittles(),        rope_bridge(), wrecking_ball(), country_road(), blobs(),
        artillery(), drifting(),     surfaces(),        hit_boxes(),   gravity_rooms(), dominance(),    truss_bridge(),
        crane(),     scissor_lift(), tracked_vehicle(), walker(),      water(),         sand(),         goo(),
        jelly()};
    return scenes;
}

std::span<const Scene> playable_scenes() {
    static const std::array scenes{caves(),     dungeon(), arcade_level(), platformer(), acrobat(),
                                   billiards(), pinball(), slicing(),      shattering(), digging()};
    return scenes;
}

std::span<const Scene> benchmark_scenes() { return speed_scenes<World>; }

std::span<const Scene> all_scenes() {
    static const std::vector<Scene> scenes = [] {
        std::vector<Scene> all;
        for (const auto group : {playable_scenes(), showcase_scenes(), benchmark_scenes()})
            all.insert(all.end(), group.begin(), group.end());
        return all;
    }();
    return scenes;
}

const Scene* find_scene(std::string_view name) {
    const std::span<const Scene> scenes = all_scenes();
    const auto found = std::ranges::find(scenes, name, &Scene::name);
    return found != scenes.end() ? &*found : nullptr;
}

}  // namespace rigid::scenes
