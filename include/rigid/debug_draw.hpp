#pragma once

#include <rigid/geometry/shape.hpp>
#include <rigid/math/aabb.hpp>
#include <rigid/math/transform.hpp>
#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace rigid::inline v1 {

struct Color {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;
    friend constexpr bool operator==(Color, Color) = default;
};

/// Mid-tones, which read on light and dark backgrounds.
struct Palette {
    Color static_body{122, 134, 150};
    Color kinematic_body{86, 140, 230};
    Color awake_body{240, 150, 70};
    Color sleeping_body{130, 170, 160};
    Color sensor{200, 190, 60, 130};
    Color area{80, 160, 230, 120};  ///< A sensor with an effect.
    Color joint{60, 190, 200};
    Color contact{235, 70, 90};
    Color bounds{190, 110, 220};
    Color impulse{250, 220, 90};
    Color band{120, 110, 200, 110};
    Color velocity{90, 200, 110};
    Color text{150, 150, 160};
    Color exact_body{215, 110, 200};
};

/// What World::draw shows.
struct DrawOptions {
    bool shapes = true;
    bool joints = true;
    bool contacts = false;  ///< Points and normals.
    bool bounds = false;    ///< The broadphase's boxes.
    bool centers_of_mass = false;
    bool velocities = false;
    bool names = false;
    bool impulses = false;       ///< At each contact point, as a line that grows with its logarithm.
    bool islands = false;        ///< Gives the bodies of each awake island a colour of their own.
    bool graph_colors = false;   ///< Marks each awake contact with the colour of the batch that solves it.
    bool bands = false;          ///< The broadphase's.
    bool interpolated = false;   ///< Shapes and joints at Body::interpolated(), for games that call update().
    std::optional<Aabb> view{};  ///< Only what reaches into it is drawn.
    Palette palette{};
    bool exact_islands = false;  ///< Marks the awake bodies that the exact solver holds.
};

/// Implement this to show a world in any renderer. Coordinates are in world units.
class DebugDraw {
public:
    DrawOptions options{};

    virtual ~DebugDraw() = default;

    /// A filled disc about the transform's position; its rotation shows the spin.
    virtual void circle(const Transform& transform, float radius, Color color) = 0;
    /// A filled outline in the transform's frame, counter-clockwise, grown by `radius`. Two points make a capsule.
    /// It is convex unless `convex` is false.
    virtual void polygon(const Transform& transform, std::span<const Vec2> points, float radius, bool convex,
                         Color color) = 0;
    /// As a concave polygon(), less its holes, which run clockwise. The default draws its convex pieces by polygon().
    virtual void polygon_with_holes(const Transform& transform, const Shape& shape, Color color);
    /// One colour for each. The default draws each as a circle().
    virtual void particles(std::span<const Vec2> positions, std::span<const Color> colors, float spacing);
    virtual void line(Vec2 from, Vec2 to, Color color) = 0;
    virtual void point(Vec2 at, Color color) = 0;  ///< A dot of a few pixels at any zoom.
    virtual void text(Vec2 at, std::string_view text, Color color) = 0;

    /// Draws any shape with the calls above, for a game that chooses its own colours, or shows a preview.
    void shape(const Shape& shape, Pose pose, Color color);

protected:
    DebugDraw() = default;
    DebugDraw(const DebugDraw&) = default;
    DebugDraw(DebugDraw&&) = default;
    DebugDraw& operator=(const DebugDraw&) = default;
    DebugDraw& operator=(DebugDraw&&) = default;
};

}  // namespace rigid::inline v1
