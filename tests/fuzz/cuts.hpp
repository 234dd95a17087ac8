// Booleans and the tracer, against point sampling.
#pragma once

#include <rigid/cutting.hpp>

#include "fuzz/outlines.hpp"

namespace fuzz {

inline std::ptrdiff_t count_holding(const std::vector<rigid::Shape>& shapes, rigid::Vec2 point) {
    return std::count_if(shapes.begin(), shapes.end(),
                         [&](const rigid::Shape& shape) { return shape.contains(point); });
}

/// Each three cells of a small grid make a triangle. They go to the two sides by turns.
struct Booleans {
    static constexpr bool is_text = false;

    [[nodiscard]] static Seeds seeds() {
        Seeds made;
        rigid::Rng rng{2};
        for (std::size_t size = 14; size < 100; size += 12) {
            for (char& byte : made.emplace_back(size, '\0')) byte = static_cast<char>(rng.integer(0, 127));
        }
        return made;
    }

    static bool run(std::string_view input) {
        using namespace rigid;
        if (input.size() < 14) return false;
        const auto byte = [&](std::size_t at) { return static_cast<int>(static_cast<std::uint8_t>(input[at])); };
        const float cell = std::ldexp(1.1f, byte(0) % 17 - 8);
        const Rot turn = rotation(byte(1) % 2 == 0 ? 0 : static_cast<float>(byte(1)));
        const auto placed = [&](Vec2 point) { return rotate(turn, cell * point); };
        const auto corner = [&](std::size_t at) {
            return placed({static_cast<float>(byte(at) % 8), static_cast<float>(byte(at + 1) % 8)});
        };

        std::array<std::vector<Shape>, 2> sides;
        std::vector<Ring> rings;
        for (std::size_t at = 2; at + 6 <= std::min<std::size_t>(input.size(), 200); at += 6) {
            const std::vector<Vec2> corners{corner(at), corner(at + 2), corner(at + 4)};
            if (absolute(cross(corners[1] - corners[0], corners[2] - corners[0])) < 0.5f * cell * cell) continue;
            sides[at / 6 % 2].push_back(hull(corners));
            rings.emplace_back(corners);
        }
        if (sides[0].empty() || sides[1].empty()) return false;

        const auto either = unite(sides[0], sides[1]), both = intersect(sides[0], sides[1]),
                   only = subtract(sides[0], sides[1]);
        Rng rng{1};
        for (int sample = 0; sample < 60; ++sample) {
            const Vec2 point = placed(rng.point_in({{0, 0}, {7, 7}}));
            const auto is_near = [&](const Ring& ring) {
                return ring.distance_to(reference::wide(point)) < 1e-3 * reference::wide(cell);
            };
            if (std::any_of(rings.begin(), rings.end(), is_near)) continue;
            const bool a = count_holding(sides[0], point) > 0, b = count_holding(sides[1], point) > 0;
            expect(count_holding(either, point) == (a || b ? 1 : 0), "a union holds what either side does, once");
            expect(count_holding(both, point) == (a && b ? 1 : 0), "an intersection holds what both sides do, once");
            expect(count_holding(only, point) == (a && !b ? 1 : 0),
                   "a difference holds what only the first side does, once");
        }
        return true;
    }
};

/// A width, a tolerance, and then a bit for each pixel.
struct Tracer {
    static constexpr bool is_text = false;

    [[nodiscard]] static Seeds seeds() { return Booleans::seeds(); }

    static bool run(std::string_view input) {
        using namespace rigid;
        if (input.size() < 8) return false;
        std::vector<std::uint8_t> pixels;
        for (const char byte : input.substr(2, 128)) {
            for (unsigned bit = 0; bit < 8; ++bit)
                pixels.push_back((static_cast<std::uint8_t>(byte) >> bit & 1U) != 0 ? 255 : 0);
        }
        const int width = 1 + static_cast<std::uint8_t>(input[0]) % 40,
                  height = static_cast<int>(pixels.size()) / width;
        const float tolerance = 0.5f * static_cast<float>(static_cast<std::uint8_t>(input[1]) % 5);
        const std::vector<Shape> shapes =
            trace({pixels, width, height}, {.tolerance = tolerance, .y_axis = YAxis::Down});

        const auto solid = [&](int x, int y) {
            const int index = y * width + x;
            return x >= 0 && x < width && y >= 0 && y < height && pixels[static_cast<std::size_t>(index)] != 0;
        };
        const auto reach = static_cast<int>(std::lround(tolerance));
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                bool near_an_edge = false;
                for (int dy = -reach; dy <= reach; ++dy) {
                    for (int dx = -reach; dx <= reach; ++dx)
                        near_an_edge = near_an_edge || solid(x + dx, y + dy) != solid(x, y);
                }
                const auto holding =
                    count_holding(shapes, {static_cast<float>(x) + 0.503f, static_cast<float>(y) + 0.5007f});
                expect(holding <= 1, "traced shapes do not overlap");
                expect(near_an_edge || (holding == 1) == solid(x, y), "the outline keeps within its tolerance");
            }
        }
        return true;
    }
};

}  // namespace fuzz
