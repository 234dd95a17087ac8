#include "testbed/model/overlays.hpp"

#include <array>

namespace rigid::testbed {
namespace {

/// Of what would break it.
float share_of_strength(Joint joint) {
    const auto share = [](float load, float limit) { return limit > 0 ? load / limit : 0; };
    const float whole = maximum(share(length(joint.reaction_force()), joint.break_force()),
                                share(absolute(joint.reaction_torque()), joint.break_torque()));
    if (joint.kind() != JointKind::Distance) return whole;
    const auto rod = joint.as<DistanceJoint>();
    return maximum(whole,
                   maximum(share(rod.tension(), rod.break_tension()), share(-rod.tension(), rod.break_compression())));
}

/// A pin that is pulled away from the middle of its body stretches that body.
float signed_load(Joint joint) {
    if (joint.kind() == JointKind::Distance) return joint.as<DistanceJoint>().tension();
    const Vec2 force = joint.reaction_force();
    return dot(force, joint.anchor_b() - joint.b().center_of_mass()) < 0 ? -length(force) : length(force);
}

}  // namespace

float mark_size(const display::Canvas& canvas) {
    return 9 * canvas.weight() * size(*canvas.options.view).x / canvas.pane().x;
}

void draw_outline(display::Canvas& canvas, const Aabb& box, Color color) {
    const std::array<Vec2, 4> corners{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
    for (std::size_t i = 0; i < corners.size(); ++i) canvas.line(corners[i], corners[(i + 1) % 4], color);
}

void draw_selection(display::Canvas& canvas, const Run& run, Selection selection) {
    const float mark = mark_size(canvas);
    if (const arcade::ArcadeBody thing = run.arcade_body(selection.arcade_body)) {
        draw_outline(canvas, expanded(thing.bounds(), mark / 3), highlight);
    } else if (const Joint joint = run.world().joint(selection.joint)) {
        canvas.ring(joint.interpolated_anchor_a(), mark, highlight);
        canvas.ring(joint.interpolated_anchor_b(), mark, highlight);
    } else if (const Body body = run.world().body(selection.body)) {
        // Collider::shape() would gather every tile.
        if (TileBody(body)) return draw_outline(canvas, expanded(body.bounds(), mark / 3), highlight);
        const Pose pose = canvas.options.interpolated ? body.interpolated() : body.pose();
        for (const Collider collider : body.colliders()) canvas.shape(collider.shape(), pose, highlight);
    }
}

void draw_joint_loads(display::Canvas& canvas, const World& world) {
    const std::vector<Joint> joints = world.joints();
    float greatest = 0;
    for (const Joint joint : joints) greatest = maximum(greatest, absolute(signed_load(joint)));
    const float mark = mark_size(canvas);
    canvas.set_style(display::Style::Solid);
    for (const Joint joint : joints) {
        const float load = signed_load(joint);
        if (load == 0) continue;
        Color color = load > 0 ? tension_color : compression_color;
        color.alpha = static_cast<std::uint8_t>(255 * square_root(absolute(load) / greatest));
        const std::array ends{joint.interpolated_anchor_a(), joint.interpolated_anchor_b()};
        if (joint.kind() == JointKind::Distance) {
            canvas.polygon({}, ends, 0.2f * mark, true, color);
        } else {
            canvas.circle({ends[1], {}}, 0.4f * mark, color);
        }
        if (const float share = share_of_strength(joint); share > 0.5f)
            canvas.ring(0.5f * (ends[0] + ends[1]), 1.5f * mark * minimum(share, 1.f), breaking_color);
    }
    canvas.set_style(std::nullopt);
}

void draw_differences(display::Canvas& canvas, const World& world, const World& other) {
    for (const Body body : world.bodies()) {
        const Body twin = other.body(body.id());
        if (twin && twin.pose() == body.pose() && twin.velocity() == body.velocity() &&
            twin.angular_velocity() == body.angular_velocity())
            continue;
        draw_outline(canvas, expanded(body.bounds(), mark_size(canvas) / 3), breaking_color);
        if (twin) canvas.line(body.position(), twin.position(), breaking_color);
    }
}

}  // namespace rigid::testbed
