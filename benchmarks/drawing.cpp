#include "drawing.hpp"

#include <fmt/format.h>

#include <rigid/rigid.hpp>

#include <vector>

#include "timing.hpp"

namespace rigid::bench {
namespace {

class Queue final : public DebugDraw {
public:
    struct Item {
        Transform transform;
        float radius = 0;
        Color color;
    };
    std::vector<Item> items;
    std::vector<Vec2> corners;

    void circle(const Transform& transform, float radius, Color color) override {
        items.push_back({transform, radius, color});
    }
    void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool /*convex*/,
                 Color color) override {
        items.push_back({transform, radius, color});
        corners.insert(corners.end(), points.begin(), points.end());
    }
    void line(Vec2 from, Vec2 to, Color /*color*/) override { corners.insert(corners.end(), {from, to}); }
    void point(Vec2 at, Color /*color*/) override { corners.push_back(at); }
    void text(Vec2 at, std::string_view /*text*/, Color /*color*/) override { corners.push_back(at); }
};

}  // namespace

std::string drawing_report(int repeats) {
    World world{{.gravity = {}}};
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 200; ++column) {
            const Vec2 position{2.f * static_cast<float>(column), 2.f * static_cast<float>(row)};
            world.add({.position = position, .velocity = {1, 0}, .angular_velocity = 1},
                      column % 2 == 0 ? box(1, 1) : circle(0.5f));
        }
    }
    Queue queue;
    queue.options.interpolated = true;
    queue.options.view = Aabb{{-100, -100}, {1000, 1000}};

    // A step before each frame leaves the caches as a game would.
    std::vector<double> times;
    for (int frame = 0; frame < 30 * repeats; ++frame) {
        world.update(frame == 0 ? 1.5f / 60 : 1.f / 60);
        queue.items.clear();
        queue.corners.clear();
        times.push_back(milliseconds([&] { world.draw(queue); }));
    }
    return fmt::format("World::draw of {} interpolated bodies: {:.3f} ms (median).\n", queue.items.size(),
                       median(times));
}

}  // namespace rigid::bench
