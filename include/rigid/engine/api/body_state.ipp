// Reading a body.
#include <rigid/body.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1 {

using detail::BodyCall;
using detail::Index;

namespace {

const Transform& frame_of(const BodyCall& call) { return call.state.frame(call.index); }

}  // namespace

bool Body::valid() const noexcept { return detail::is_valid(*this); }

World& Body::world() const { return *BodyCall{*this, "Body::world"}.state.owner; }

Collider Body::collider() const {
    const BodyCall call{*this, "Body::collider"};
    if (const detail::TileRecord* tiles = call.record().tiles())
        return tiles->colliders.size() > 1 ? collider_handle(call.state, tiles->colliders[1]) : Collider{};
    const Index piece = call.record().first_piece;
    return piece == detail::no_index ? Collider{}
                                     : collider_handle(call.state, call.state.objects.pieces[piece].collider);
}

std::vector<Collider> Body::colliders() const {
    const BodyCall call{*this, "Body::colliders"};
    std::vector<Collider> all;
    call.state.objects.for_each_collider(call.index,
                                         [&](Index collider) { all.push_back(collider_handle(call.state, collider)); });
    return all;
}

std::vector<Joint> Body::joints() const {
    const BodyCall call{*this, "Body::joints"};
    std::vector<Joint> all;
    call.state.objects.for_each_joint(call.index, [&](Index joint) { all.push_back(joint_handle(call.state, joint)); });
    return all;
}

Vec2 Body::position() const { return frame_of({*this, "Body::position"}).position; }
Transform Body::transform() const { return frame_of({*this, "Body::transform"}); }

float Body::angle() const {
    const BodyCall call{*this, "Body::angle"};
    return pose_of(call.state, call.index).angle;
}

Pose Body::pose() const {
    const BodyCall call{*this, "Body::pose"};
    return pose_of(call.state, call.index);
}

Pose Body::interpolated() const {
    const BodyCall call{*this, "Body::interpolated"};
    return interpolated_pose(call.state, call.index);
}

Vec2 Body::center_of_mass() const {
    const BodyCall call{*this, "Body::center_of_mass"};
    return center_of(call.state, call.index);
}

Vec2 Body::world_point(Vec2 local) const {
    const BodyCall call{*this, "Body::world_point"};
    call.finite("the point", local);
    return transform_point(frame_of(call), local);
}

Vec2 Body::local_point(Vec2 world) const {
    const BodyCall call{*this, "Body::local_point"};
    call.finite("the point", world);
    return untransform_point(frame_of(call), world);
}

Vec2 Body::world_vector(Vec2 local) const {
    const BodyCall call{*this, "Body::world_vector"};
    call.finite("the vector", local);
    return rotate(frame_of(call).rotation, local);
}

Vec2 Body::local_vector(Vec2 world) const {
    const BodyCall call{*this, "Body::local_vector"};
    call.finite("the vector", world);
    return unrotate(frame_of(call).rotation, world);
}

Vec2 Body::velocity() const {
    const BodyCall call{*this, "Body::velocity"};
    return velocity_of(call.state, call.index).linear;
}

Vec2 Body::velocity_at(Vec2 world_point) const {
    const BodyCall call{*this, "Body::velocity_at"};
    call.finite("the point", world_point);
    return detail::velocity_at(velocity_of(call.state, call.index), world_point - center_of(call.state, call.index));
}

float Body::angular_velocity() const {
    const BodyCall call{*this, "Body::angular_velocity"};
    return velocity_of(call.state, call.index).angular;
}

float Body::mass() const { return effective_mass(BodyCall{*this, "Body::mass"}.record()).mass; }
float Body::inertia() const { return effective_mass(BodyCall{*this, "Body::inertia"}.record()).inertia; }
MassData Body::mass_data() const { return effective_mass(BodyCall{*this, "Body::mass_data"}.record()); }

Aabb Body::bounds() const {
    const BodyCall call{*this, "Body::bounds"};
    const detail::ObjectStore& objects = call.state.objects;
    if (call.record().first_piece == detail::no_index) return {frame_of(call).position, frame_of(call).position};
    Aabb box = detail::empty_box;
    objects.for_each_piece_of_body(call.index, [&](Index piece) {
        box = merged(box, rigid::bounds(objects.pieces[piece].piece(), frame_of(call)));
    });
    return box;
}

bool Body::contains(Vec2 world_point) const {
    const BodyCall call{*this, "Body::contains"};
    call.finite("the point", world_point);
    const Vec2 local = untransform_point(frame_of(call), world_point);
    if (call.record().has_tiles()) return call.record().tiles()->contains(0, local);
    bool inside = false;
    call.state.objects.for_each_collider(call.index, [&](Index collider) {
        inside = inside || call.state.objects.colliders[collider].shape->contains(local);
    });
    return inside;
}

std::optional<MassData> Body::hand_set_mass() const {
    const BodyCall call{*this, "Body::hand_set_mass"};
    return call.record().mass_source == detail::MassSource::Hand ? std::optional{call.record().mass} : std::nullopt;
}

bool Body::awake() const {
    const BodyCall call{*this, "Body::awake"};
    return call.state.bodies.is_awake(call.state.bodies.slot_of[call.index]);
}

std::optional<MoveTarget> Body::move_target() const {
    const BodyCall call{*this, "Body::move_target"};
    const Index target = call.state.bodies.links[call.state.bodies.slot_of[call.index]].target;
    if (target == detail::no_index) return std::nullopt;
    const detail::PendingMove& move = call.state.targets[target];
    return MoveTarget{move.pose, move.one_step ? 1 : maximum(call.state.clock.steps_left, 1)};
}

}  // namespace rigid::inline v1
