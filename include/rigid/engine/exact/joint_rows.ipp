// The coordinates of joint_kinds.hpp and hinge_kernel.hpp, with the curvature of each.
#include <rigid/engine/exact/rows.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

struct Coordinate {
    Jacobian jacobian{};
    double position = 0;
    double curvature = 0;  ///< What its mean rate over the substep has beyond J v.
    double unit = 1;
};

class JointWriter {
public:
    JointWriter(const RowWriter& writer, IslandJoint& joint)
        : writer_(writer),
          problem_(writer.island.problem),
          joint_(joint),
          settings_(*joint.settings),
          a_(writer.island.bodies[joint.a]),
          b_(writer.island.bodies[joint.b]),
          h_(wide(writer.scene.h)),
          positions_(writer.pass == Pass::Positions) {
        joint.arm_a = joint.start_arm_a.times(a_.turn);
        joint.arm_b = joint.start_arm_b.times(b_.turn);
        joint.span = joint.offset + (joint.arm_b - joint.arm_a) + (Vector::of(b_.moved) - Vector::of(a_.moved));
    }

    void write() {
        switch (joint_.type) {
            case JointType::Hinge: return hinge();
            case JointType::Slider: return slider();
            case JointType::Distance: return add_axis(distance(), settings_.linear, joint_.linear);
            case JointType::Pulley: return add_axis(pulley(), settings_.linear, joint_.linear);
            case JointType::Gear: return add_axis(gear(), settings_.linear, joint_.linear);
            case JointType::Motor: return motor();
        }
    }

private:
    // ---- The types ----

    void hinge() {
        const Vector bend = arcs();
        add_rigid({along(joint_, {1, 0}, joint_.arm_a, joint_.arm_b), joint_.span.x, bend.x}, 0, joint_.point[0]);
        add_rigid({along(joint_, {0, 1}, joint_.arm_a, joint_.arm_b), joint_.span.y, bend.y}, 0, joint_.point[1]);
        add_axis(angle(), settings_.angular, joint_.angular);
    }

    void slider() {
        const Vector axis = from_a(settings_.axis);
        add_rigid(in_frame_of_a(axis.perp()), 0, joint_.point[0]);
        add_axis(angle(), settings_.angular, joint_.angular);
        add_axis(in_frame_of_a(axis), settings_.linear, joint_.linear);
    }

    [[nodiscard]] Coordinate distance() const {
        const Line rod = line(joint_.span, span_velocity(), arcs());
        return {along(joint_, rod.direction, joint_.arm_a, joint_.arm_b), rod.length, rod.curvature};
    }

    [[nodiscard]] Coordinate pulley() const {
        const auto rope = [&](const IslandBody& body, Vector arm, const Indices& slots, const Vectors& wheel) {
            const Vector center = Vector::of(writer_.scene.bodies.center[slots[joint_.lane]].position);
            return line(center - joint_(wheel) + arm + Vector::of(body.moved), tip_velocity(body, arm),
                        arm.times(body.arc));
        };
        const Line a = rope(a_, joint_.arm_a, settings_.slot_a, settings_.pulley_a);
        const Line b = rope(b_, joint_.arm_b, settings_.slot_b, settings_.pulley_b);
        const double ratio = joint_(settings_.ratio);
        Jacobian row = along(joint_, b.direction * ratio, joint_.arm_a, joint_.arm_b);
        row.on_a = {a.direction.x, a.direction.y, joint_.arm_a.cross(a.direction)};
        return {row, a.length + ratio * b.length, a.curvature + ratio * b.curvature};
    }

    [[nodiscard]] Coordinate gear() const {
        const double ratio = joint_(settings_.ratio), apart = joint_.span.dot(joint_.span);
        const double slop = wide(writer_.scene.tuning.slop);
        const Vector axis = from_a(settings_.axis);
        const bool rack = axis.dot(axis) > 0;
        const Vector orbit = joint_.span.perp() * (apart > 16 * slop * slop ? -(1 + ratio) / apart : 0);
        Jacobian row = rack ? along(joint_, axis, joint_.arm_a + joint_.span, joint_.arm_b)
                            : along(joint_, orbit, joint_.arm_a, joint_.arm_b);
        row.on_a[2] -= rack ? ratio : -ratio;
        row.on_b[2] += rack ? ratio : 1;
        return {row, joint_(settings_.slip) + inner(row.on_a, a_.moved) + inner(row.on_b, b_.moved), 0,
                rack ? 1 : 1 / writer_.island.reach};
    }

    void motor() {
        if (positions_) return;
        if (const double most = joint_(settings_.angular.max_force) * h_; most > 0) {
            const Coordinate turn = angle();
            Row& row = add_pull(turn, settings_.angular, turn.position - joint_(settings_.angular.target),
                                joint_(settings_.angular.speed), joint_.angular.motor);
            bound(row, most);
        } else {
            joint_.angular.motor = 0;
        }

        // Along the principal axes of the point's response, its two rows are independent.
        const Jacobian x = in_frame_of_a({1, 0}).jacobian, y = in_frame_of_a({0, 1}).jacobian;
        const Vector skew{0.5 * (problem_.response(x, x) - problem_.response(y, y)), problem_.response(x, y)};
        const Vector axis =
            direction_of(skew.x >= 0 ? Vector{skew.x + skew.length(), skew.y} : Vector{skew.y, skew.length() - skew.x});
        const Vector old{joint_.point[0], joint_.point[1]}, velocity = from_a(settings_.velocity);
        const auto add_along = [&](Vector direction) {
            const Coordinate slide = in_frame_of_a(direction);
            Row& row = add_pull(slide, settings_.linear, slide.position, direction.dot(velocity), joint_.point[0]);
            row.share = direction;
            row.impulse = direction.dot(old);
            const double error = inner(row.on_a, a_.velocity) + inner(row.on_b, b_.velocity) + row.bias + row.give();
            return absolute(row.impulse - error / (row.response + row.softness));
        };
        // The force is limited to a disc. The bounds are a box within it, toward the impulse that it wants.
        const Vector wanted{add_along(axis), add_along(axis.perp())};
        const double most = joint_(settings_.linear.max_force) * h_, size = wanted.length();
        const double scale = size > most ? most / size : 1, spare = 0.7 * maximum(most - size, 0.0);
        bound(problem_.rows[problem_.rows.size() - 2], scale * wanted.x + spare);
        bound(problem_.rows.back(), scale * wanted.y + spare);
    }

    // ---- Coordinates ----

    struct Line {
        Vector direction;
        double length, curvature;
    };

    static Vector direction_of(Vector vector) {
        const double length = vector.length();
        return length > 1e-60 ? vector * (1 / length) : Vector{0, 1};
    }

    /// To keep its length L while its end moves d across it, a line must shorten by L - √(L² - d²).
    [[nodiscard]] Line line(Vector span, Vector velocity, Vector bend) const {
        const double length = span.length();
        const Vector direction = length > 1e-15 ? span * (1 / length) : Vector{0, 1};
        const double across = minimum(absolute(direction.cross(velocity)) * h_, 0.7 * length);
        return {direction, length, direction.dot(bend) + (length - std::sqrt(length * length - across * across)) / h_};
    }

    [[nodiscard]] Coordinate angle() const {
        return {turning(joint_), joint_.start_angle + (b_.moved[2] - a_.moved[2]), 0, 1 / writer_.island.reach};
    }

    /// The span along a direction that turns with a.
    [[nodiscard]] Coordinate in_frame_of_a(Vector direction) const {
        const Vector bend = direction.times(a_.arc), sweep = direction.perp() * a_.velocity[2] + bend;
        return {along(joint_, direction, joint_.arm_a + joint_.span, joint_.arm_b), direction.dot(joint_.span),
                direction.dot(arcs()) + bend.dot(joint_.span) + h_ * sweep.dot(span_velocity())};
    }

    [[nodiscard]] Vector from_a(const Vectors& local) const {
        const Rot start = writer_.scene.bodies.frame[settings_.slot_a[joint_.lane]].rotation;
        return joint_(local).times({wide(start.cos), wide(start.sin)}).times(a_.turn);
    }
    static Vector tip_velocity(const IslandBody& body, Vector arm) {
        return Vector::of(body.velocity) + arm.perp() * body.velocity[2] + arm.times(body.arc);
    }
    [[nodiscard]] Vector span_velocity() const {
        return tip_velocity(b_, joint_.arm_b) - tip_velocity(a_, joint_.arm_a);
    }
    [[nodiscard]] Vector arcs() const { return joint_.arm_b.times(b_.arc) - joint_.arm_a.times(a_.arc); }

    // ---- Rows ----

    Row& add(const Coordinate& coordinate, Role role, double& home) {
        Row& row = writer_.add(coordinate.jacobian, coordinate.unit, &home);
        row.role = role;
        if (writer_.pass == Pass::Curved) row.bias = coordinate.curvature;
        return row;
    }

    void add_rigid(const Coordinate& coordinate, double at, double& home) {
        Row& row = add(coordinate, Role::Rigid, home);
        if (positions_) row.bias = coordinate.position - at;
        ++rigid_rows_;
    }

    /// `sign` is 1 for a lower limit. It may be reached within the substep.
    void add_limit(const Coordinate& coordinate, double limit, double sign, double& home) {
        if (absolute(limit) > 0.5 * wide(far_limit)) return;
        Row& row = add(coordinate, Role::Rigid, home);
        const double room = sign * (coordinate.position - limit);
        row.bias += sign * (positions_ ? room : maximum(room, 0.0) / h_);
        (sign > 0 ? row.lower : row.upper) = 0;
        row.impulse = clamp(row.impulse, row.lower, row.upper);
    }

    static void bound(Row& row, double most) {
        row.lower = -most;
        row.upper = most;
        row.impulse = clamp(row.impulse, -most, most);
    }

    /// Of a coordinate, while the joint's rigid rows hold. Those come first, and there are at most two.
    [[nodiscard]] double held_response(const Row& row) const {
        double response = row.response;
        if (rigid_rows_ == 0) return response;
        const Row& first = problem_.rows[joint_.first_row];
        const double inverse = first.response > 0 ? 1 / first.response : 0, shared = problem_.response(first, row);
        response -= shared * shared * inverse;
        if (rigid_rows_ > 1) {
            const Row& second = problem_.rows[joint_.first_row + 1];
            const double coupling = problem_.response(first, second);
            const double own = second.response - coupling * coupling * inverse;
            const double left = problem_.response(second, row) - coupling * shared * inverse;
            if (own > 1e-9 * second.response) response -= left * left / own;
        }
        return maximum(response, 1e-6 * row.response);
    }

    /// A spring where the settings have one. Otherwise it holds the speed.
    Row& add_pull(const Coordinate& coordinate, const AxisSettingLanes& axis, double stretch, double speed,
                  double& home) {
        Row& row = add(coordinate, Role::Drive, home);
        row.bias -= speed;
        // λ = -m (a C / h + b Cdot), as in MotorLimitSpring.
        const double phase = minimum(joint_(axis.hz) * wide(2 * pi) * h_, 1e6);
        const double drag = phase * (minimum(phase, 1.0) * phase + 2 * joint_(axis.damping_ratio));
        if (drag <= 0) return row;
        row.bias += phase * phase * stretch / (h_ * drag);
        row.softness = maximum(row.softness, held_response(row) / drag);
        return row;
    }

    void add_axis(const Coordinate& coordinate, const AxisSettingLanes& axis, AxisImpulse& impulses) {
        const double lower = joint_(axis.lower), upper = joint_(axis.upper), most = joint_(axis.max_force) * h_;
        if (lower >= upper) add_rigid(coordinate, lower, impulses.limit);
        if (lower < upper) {
            add_limit(coordinate, lower, 1, impulses.limit);
            add_limit(coordinate, upper, -1, impulses.limit);
        }
        // Against limits that meet, a spring or a motor would only load the joint.
        if (positions_ || lower >= upper) return;
        if (joint_(axis.hz) > 0)
            add_pull(coordinate, axis, coordinate.position - joint_(axis.target), 0, impulses.spring);
        if (most > 0) {
            Row& row = add(coordinate, Role::Drive, impulses.motor);
            row.bias -= joint_(axis.speed);
            bound(row, most);
        }
    }

    const RowWriter& writer_;
    Problem& problem_;
    IslandJoint& joint_;
    const JointBlock& settings_;
    const IslandBody &a_, &b_;
    double h_;
    bool positions_;
    Index rigid_rows_ = 0;
};

}  // namespace

void RowWriter::add_joint(IslandJoint& joint) const { JointWriter{*this, joint}.write(); }

}  // namespace rigid::inline v1::detail::exact
