#include <rigid/engine/joints/drawing.hpp>

namespace rigid::inline v1::detail {
namespace {

class JointPainter {
public:
    JointPainter(DebugDraw& draw, const JointRecord& joint, const DrawnEnd& a, const DrawnEnd& b, float mark)
        : draw_(draw),
          joint_(joint),
          color_(draw.options.palette.joint),
          mark_(mark),
          frame_a_(a.frame),
          frame_b_(b.frame),
          a_(transform_point(a.frame, joint.anchor[0])),
          b_(transform_point(b.frame, joint.anchor[1])),
          center_a_(transform_point(a.frame, a.local_center)),
          center_b_(transform_point(b.frame, b.local_center)) {}

    void paint() const {
        dot_at(a_);
        dot_at(b_);
        switch (joint_.kind) {
            case JointKind::Revolute:
            case JointKind::Weld:
                link(center_a_, a_);
                link(center_b_, b_);
                return arc();
            case JointKind::Prismatic:
            case JointKind::Wheel: return track(rotate(frame_a_.rotation, joint_.axis));
            case JointKind::Distance: return track(normalized(b_ - a_));
            case JointKind::Pulley:
                link(a_, joint_.pulley[0]);
                link(joint_.pulley[0], joint_.pulley[1]);
                return link(joint_.pulley[1], b_);
            case JointKind::Motor:  // Without a spring it has no place to be.
                return link(joint_.linear.spring.hz > 0 ? transform_point(frame_a_, joint_.anchor[0] + joint_.offset)
                                                        : center_b_,
                            b_);
            case JointKind::Mouse:
            case JointKind::Gear: return link(a_, b_);
        }
    }

private:
    [[nodiscard]] bool in_view(Vec2 from, Vec2 to) const {
        return !draw_.options.view || overlaps(*draw_.options.view, merged({from, from}, to));
    }
    void dot_at(Vec2 point) const {
        if (in_view(point, point)) draw_.point(point, color_);
    }
    void link(Vec2 from, Vec2 to) const {
        if (from != to && in_view(from, to)) draw_.line(from, to, color_);
    }

    /// The line of travel, with a tick at each limit.
    void track(Vec2 axis) const {
        link(a_, b_);
        for (const float limit : {joint_.linear.limits.lower, joint_.linear.limits.upper}) {
            if (absolute(limit) > 1e7f) continue;
            const Vec2 stop = a_ + limit * axis, tick = 0.25f * mark_ * perp(axis);
            link(a_, stop);
            link(stop - tick, stop + tick);
        }
    }

    /// The sector in which b's arm can swing. Limits a turn or more apart have none to show.
    void arc() const {
        const Range limits = joint_.angular.limits;
        if (limits.lower < -1e7f || limits.upper > limits.lower + 2 * pi) return;
        const Vec2 arm = center_b_ == b_ ? Vec2{1, 0} : unrotate(frame_b_.rotation, normalized(center_b_ - b_));
        const auto rim = [&](float angle) {
            return a_ + mark_ * rotate(frame_a_.rotation,
                                       rotate(rotation(Heading::of(joint_.reference_angle).angle + angle), arm));
        };
        const int chords = 1 + static_cast<int>(4 * (limits.upper - limits.lower));
        Vec2 from = a_;
        for (int i = 0; i <= chords; ++i) {
            const Vec2 to = rim(lerp(limits.lower, limits.upper, static_cast<float>(i) / static_cast<float>(chords)));
            link(std::exchange(from, to), to);
        }
        link(from, a_);
        if (center_b_ == b_) link(b_, b_ + mark_ * rotate(frame_b_.rotation, arm));
    }

    DebugDraw& draw_;
    const JointRecord& joint_;
    Color color_;
    float mark_;
    Transform frame_a_, frame_b_;
    Vec2 a_, b_, center_a_, center_b_;
};

}  // namespace

void draw_joint(DebugDraw& draw, const JointRecord& joint, const DrawnEnd& a, const DrawnEnd& b, float mark) {
    JointPainter{draw, joint, a, b, mark}.paint();
}

}  // namespace rigid::inline v1::detail
