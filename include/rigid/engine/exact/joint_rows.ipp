// The rows of a joint, from the coordinates of its kind and their Layout.
#include <rigid/engine/exact/precise.hpp>
#include <rigid/engine/exact/rows.hpp>
#include <rigid/engine/joints/rows.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

using simd::Precise;

/// As portable::Coordinate.
struct Coordinate {
    Jacobian jacobian{};
    double position = 0, curvature = 0, speed = 0, unit = 1;
};

portable::WideVec<Precise> as_real(Vector vector) { return {vector.x, vector.y}; }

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

    template <class Rows>
    void write(Rows rows) {
        const auto all = coordinates(rows, frame());
        const auto at = [&](std::size_t i) { return coordinate_of(all[i]); };
        if constexpr (Rows::layout == Layout::Point) {
            add_rigid(at(0), 0, joint_.point[0]);
            add_rigid(at(1), 0, joint_.point[1]);
            add_axis(at(2), settings_.angular, joint_.angular);
        } else if constexpr (Rows::layout == Layout::Slide) {
            add_rigid(at(0), 0, joint_.point[0]);
            add_axis(at(1), settings_.angular, joint_.angular);
            add_axis(at(2), settings_.linear, joint_.linear);
        } else if constexpr (Rows::layout == Layout::Line) {
            add_axis(at(0), settings_.linear, joint_.linear);
        } else {
            drive(at(0), at(1), at(2));
        }
    }

private:
    [[nodiscard]] RIGID_INLINE portable::JointEnd<Precise> end_of(const IslandBody& body, Vector arm,
                                                                  const Indices& slots) const {
        const Vector center = Vector::of(writer_.scene.bodies.center[slots[joint_.lane]].position);
        return {as_real(arm),
                as_real(center),
                as_real(Vector::of(body.moved)),
                body.moved[2],
                as_real(Vector::of(body.velocity)),
                body.velocity[2],
                as_real(body.arc)};
    }

    [[nodiscard]] RIGID_INLINE portable::JointFrame<Precise> frame() const {
        const Rot start = writer_.scene.bodies.frame[settings_.slot_a[joint_.lane]].rotation;
        return {{joint_.lane},
                settings_,
                end_of(a_, joint_.arm_a, settings_.slot_a),
                end_of(b_, joint_.arm_b, settings_.slot_b),
                as_real(joint_.span),
                as_real(joint_(settings_.static_turn_a).times({wide(start.cos), wide(start.sin)})),
                as_real(a_.turn),
                joint_.start_angle + (b_.moved[2] - a_.moved[2]),
                h_,
                1 / h_,
                writer_.scene.tuning.slop,
                unbounded,
                1 / writer_.island.reach};
    }

    [[nodiscard]] RIGID_INLINE Coordinate coordinate_of(const portable::Coordinate<Precise>& real) const {
        return {{joint_.a,
                 joint_.b,
                 joint_.block,
                 {-real.linear_a.x.value, -real.linear_a.y.value, -real.arm_a.value},
                 {real.linear_b.x.value, real.linear_b.y.value, real.arm_b.value}},
                real.position.value,
                real.curvature.value,
                real.speed.value,
                real.unit.value};
    }

    // ---- Layout::Drive ----

    void drive(const Coordinate& x, const Coordinate& y, const Coordinate& turn) {
        if (positions_) return;
        if (const double most = joint_(settings_.angular.max_force) * h_; most > 0) {
            Row& row = add_pull(turn, settings_.angular, turn.position - joint_(settings_.angular.target),
                                joint_(settings_.angular.speed), joint_.angular.motor);
            bound(row, most);
        } else {
            joint_.angular.motor = 0;
        }

        // Along the principal axes of the point's response, its two rows are independent.
        const Vector skew{0.5 * (problem_.response(x.jacobian, x.jacobian) - problem_.response(y.jacobian, y.jacobian)),
                          problem_.response(x.jacobian, y.jacobian)};
        const Vector axis =
            direction_of(skew.x >= 0 ? Vector{skew.x + skew.length(), skew.y} : Vector{skew.y, skew.length() - skew.x});
        const Vector old{joint_.point[0], joint_.point[1]};
        const auto add_along = [&](Vector direction) {
            const Coordinate slide = combined(x, y, direction);
            Row& row = add_pull(slide, settings_.linear, slide.position, slide.speed, joint_.point[0]);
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

    static Coordinate combined(const Coordinate& x, const Coordinate& y, Vector share) {
        Coordinate sum{{x.jacobian.a, x.jacobian.b, x.jacobian.block, {}, {}},
                       share.dot({x.position, y.position}),
                       share.dot({x.curvature, y.curvature}),
                       share.dot({x.speed, y.speed})};
        for (std::size_t k = 0; k < 3; ++k) {
            sum.jacobian.on_a[k] = share.dot({x.jacobian.on_a[k], y.jacobian.on_a[k]});
            sum.jacobian.on_b[k] = share.dot({x.jacobian.on_b[k], y.jacobian.on_b[k]});
        }
        return sum;
    }

    static Vector direction_of(Vector vector) {
        const double length = vector.length();
        return length > 1e-60 ? vector * (1 / length) : Vector{0, 1};
    }

    // ---- Rows ----

    Row& add(const Coordinate& coordinate, Role role, double& home) {
        Row& row = writer_.add(coordinate.jacobian, coordinate.unit, &home);
        row.role = role;
        if (writer_.pass == Pass::Curved) row.bias = coordinate.curvature;
        if (role == Role::Rigid && !positions_) {  // Only a Line is ever reeled, and its limits are all that it holds.
            row.curvature = coordinate.curvature;
            row.speed = joint_(settings_.reel.speed);
            row.bias -= row.speed;
        }
        return row;
    }

    void add_rigid(const Coordinate& coordinate, double at, double& home) {
        Row& row = add(coordinate, Role::Rigid, home);
        if (positions_) row.bias = coordinate.position - (at + joint_.lag);
        ++rigid_rows_;
    }

    /// `sign` is 1 for a lower limit. It may be reached within the substep.
    void add_limit(const Coordinate& coordinate, double limit, double sign, double& home) {
        if (absolute(limit) > 0.5 * wide(far_limit)) return;
        Row& row = add(coordinate, Role::Rigid, home);
        const double room = sign * (coordinate.position - (limit + joint_.lag));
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
        const auto spring = portable::SpringTerms<Precise>::of({joint_.lane}, axis, h_);
        const double drag = spring.drag.value;
        if (drag <= 0) return row;
        row.bias += spring.stiffness.value * stretch / (h_ * drag);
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

void RowWriter::add_joint(IslandJoint& joint) const {
    visit_rows(joint.type, [&](auto rows) { JointWriter{*this, joint}.write(rows); });
}

}  // namespace rigid::inline v1::detail::exact
