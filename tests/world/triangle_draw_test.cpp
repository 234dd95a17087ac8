#include <rigid/interop.hpp>
#include <rigid/triangle_draw.hpp>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("the triangles of a shape cover its area, and all face the same way") {
    const std::vector<Vec2> hole{{-0.5f, -0.5f}, {0.5f, -0.5f}, {0, 0.5f}};
    for (const Shape& shape : {circle(2), capsule({-1, 0}, {1, 1}, 0.5f), box(2, 1), box(2, 1).rounded(0.4f),
                               polygon({{-2, -1}, {2, -1}, {2, 2}, {0, 0}, {-2, 2}}),
                               polygon(box(4, 4).points(), std::vector<std::vector<Vec2>>{hole})}) {
        TriangleDraw drawing;
        drawing.pixel_size = 0.002f;
        drawing.shape(shape, {{3, 4}, 0.7f}, {1, 2, 3});
        float area = 0;
        for (std::size_t i = 0; i < drawing.triangles.size(); i += 3) {
            const Vec2 corner = drawing.triangles[i].position;
            area += absolute(
                        cross(drawing.triangles[i + 1].position - corner, drawing.triangles[i + 2].position - corner)) /
                    2;
            CHECK(cross(drawing.triangles[i + 1].position - corner, drawing.triangles[i + 2].position - corner) >
                  -1e-5f);
        }
        CHECK(area == Approx(shape.mass(1).mass).epsilon(0.002));
        CHECK(drawing.lines.size() >= 8);
    }
}

TEST_CASE("vectors of other libraries go in and out, one or many") {
    struct Pixel {
        int x, y;
    };
    static_assert(std::is_aggregate_v<Vec2> && to_vec2(Pixel{1, 2}) == Vec2{1, 2});
    const std::array<Pixel, 3> corners{{{0, 0}, {4, 0}, {0, 3}}};
    const Shape triangle = hull(to_vec2(corners));
    CHECK(triangle.mass(1).mass == 6);
    CHECK(to<Pixel>(triangle.points()).size() == 3);
    CHECK(to<Pixel>(Transform{{5, 0}, {0, 1}} * Vec2{2, 0}).y == 2);
}
