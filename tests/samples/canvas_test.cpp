#include "display/canvas.hpp"

#include <rigid/geometry/shape.hpp>

#include <vector>

#include "support/catch.hpp"

namespace {

using namespace rigid;
using namespace rigid::display;

Camera camera_on(const Aabb& area, bool y_down = false) {
    Camera camera(y_down, 1);
    camera.resize({800, 600});
    camera.fit(area);
    return camera;
}

/// The even-odd rule, on the edges that the shader would be given for this pixel.
bool filled(const Canvas& canvas, Vec2 pixel) {
    bool inside = false;
    for (const Patch& patch : canvas.patches()) {
        if (!contains(patch.area, pixel)) continue;
        for (const auto [from, to] : canvas.edges().subspan(patch.first_edge, patch.edge_count)) {
            if ((from.y > pixel.y) == (to.y > pixel.y)) continue;
            if (remap(pixel.y, from.y, to.y, from.x, to.x) > pixel.x) inside = !inside;
        }
    }
    return inside;
}

TEST_CASE("a camera fits an area and puts up at the top") {
    const bool y_down = GENERATE(false, true);
    const Camera camera = camera_on({{10, 0}, {30, 10}}, y_down);
    CHECK(camera.zoom() == Approx(40));
    CHECK(camera.to_screen({10, 5}).x == Approx(0).margin(1e-3));
    CHECK(camera.to_screen({20, 10}).y == Approx(y_down ? 500 : 100));
    CHECK(camera.view() == Aabb{{10, -2.5f}, {30, 12.5f}});
}

TEST_CASE("panning and zooming keep the world under the pointer") {
    Camera camera = camera_on({{10, 0}, {30, 10}}, GENERATE(false, true));
    const Vec2 held = camera.to_world({100, 450});
    camera.pan({50, -20});
    camera.zoom_at({150, 430}, GENERATE(0.3f, 7.f, 1e9f));
    CHECK(distance(camera.to_world({150, 430}), held) < 1e-4f);
}

TEST_CASE("the canvas fills a concave outline where the shape contains the point") {
    std::vector<Vec2> points(GENERATE(10, 200));
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] =
            (i % 2 == 0 ? 5.f : 3.f) * unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(points.size()));
    const Shape star = polygon(points);
    const Camera camera = camera_on(GENERATE(Aabb{{-6, -6}, {6, 6}}, Aabb{{-4.5f, 0}, {-2, 2}}));
    Canvas canvas;
    canvas.begin(camera);
    canvas.polygon({}, star.points(), 0, false, {});

    int inside = 0, wrong = 0;
    for (int i = 0; i < 3000; ++i) {
        const Vec2 pixel{static_cast<float>(i * 37 % 800) + 0.5f, static_cast<float>(i * 53 % 599) + 0.5f};
        const bool expected = star.contains(camera.to_world(pixel));
        inside += expected ? 1 : 0;
        wrong += filled(canvas, pixel) == expected ? 0 : 1;
    }
    CHECK(inside > 300);
    CHECK(wrong == 0);
}

TEST_CASE("a long floor keeps its edge to a pixel at the highest zoom") {
    Canvas canvas;
    canvas.begin(camera_on({{-0.004f, -0.003f}, {0.004f, 0.003f}}));
    const Shape floor = box(2000, 2);
    canvas.polygon({{0, -1}, {}}, floor.points(), 0, true, {});
    CHECK(filled(canvas, {400.5f, 300.5f}));
    CHECK_FALSE(filled(canvas, {400.5f, 299.5f}));
    for (const Edge& edge : canvas.edges()) CHECK(maximum(length(edge.from), length(edge.to)) < 1100);
}

}  // namespace
