#include <rigid/engine/joints/drawing.hpp>

namespace rigid::inline v1::detail {
namespace {

/// What a kind of joint draws itself with.
class JointPainter {
public:
    JointPainter(DebugDraw& draw, const JointRecord& joint, const DrawnEnd& end_a, const DrawnEnd& end_b, float mark)
        : a(transform_point(end_a.frame, joint.anchor[0])),
          b(transform_point(end_b.frame, joint.anchor[1])),
          center_a(transform_point(end_a.frame, end_a.local_center)),
          center_b(transform_point(end_b.frame, end_b.local_center)),
          draw_(draw),
          joint_(joint),
          color_(draw.options.palette.joint),
          mark_(mark),
          frame_a_(end_a.frame),
          frame_b_(end_b.frame) {}

    Vec2 a, b;  ///< The anchors, in the world.
    Vec2 center_a, center_b;

    [[nodiscard]] Vec2 from_a(Vec2 direction) const { return rotate(frame_a_.rotation, direction); }

    void dot_at(Vec2 point) const {
        if (in_view(point, point)) draw_.point(point, color_);
    }
    void link(Vec2 from, Vec2 to) const {
        if (from != to && in_view(from, to)) draw_.line(from, to, color_);
    }

    /// The line of travel, with a tick at each limit.
    void track(Vec2 axis, Range limits) const {
        link(a, b);
        for (const float limit : {limits.lower, limits.upper}) {
            if (absolute(limit) > 1e7f) continue;
            const Vec2 stop = a + limit * axis, tick = 0.25f * mark_ * perp(axis);
            link(a, stop);
            link(stop - tick, stop + tick);
        }
    }

    void hinge(Range limits) const {
        link(center_a, a);
        link(center_b, b);
        arc(limits);
    }

private:
    [[nodiscard]] bool in_view(Vec2 from, Vec2 to) const {
        return !draw_.options.view || overlaps(*draw_.options.view, merged({from, from}, to));
    }

    /// The sector in which b's arm can swing. Limits a turn or more apart have none to show.
    void arc(Range limits) const {
        if (limits.lower < -1e7f || limits.upper > limits.lower + 2 * pi) return;
        const Vec2 arm = center_b == b ? Vec2{1, 0} : unrotate(frame_b_.rotation, normalized(center_b - b));
        const auto rim = [&](float angle) {
            return a + mark_ * rotate(frame_a_.rotation,
                                      rotate(rotation(Heading::of(joint_.reference_angle).angle + angle), arm));
        };
        const int chords = 1 + static_cast<int>(4 * (limits.upper - limits.lower));
        Vec2 from = a;
        for (int i = 0; i <= chords; ++i) {
            const Vec2 to = rim(lerp(limits.lower, limits.upper, static_cast<float>(i) / static_cast<float>(chords)));
            link(std::exchange(from, to), to);
        }
        link(from, a);
        if (center_b == b) link(b, b + mark_ * rotate(frame_b_.rotation, arm));
    }

    DebugDraw& draw_;
    const JointRecord& joint_;
    Color color_;
    float mark_;
    Transform frame_a_, frame_b_;
};

}  // namespace

void draw_joint(DebugDraw& draw, const JointRecord& joint, const DrawnEnd& a, const DrawnEnd& b, float mark) {
    const JointPainter painter{draw, joint, a, b, mark};
    painter.dot_at(painter.a);
    painter.dot_at(painter.b);
    std::visit([&](const auto& kind) { kind.draw(painter); }, joint.settings);
}

}  // namespace rigid::inline v1::detail
