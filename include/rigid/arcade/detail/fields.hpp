// The model's fields by name, once, for its bytes, its hash and its differences. Their order is the format's.
#pragma once

#include <rigid/arcade/detail/model.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

template <class Of, class Visit>
void for_each_setting(Of& model, Visit visit) {
    visit("gravity", model.settings.gravity);
    visit("hz", model.settings.hz);
    visit("max_steps", model.settings.max_steps);
    visit("bounds", model.settings.bounds);
    visit("hit_threshold", model.settings.hit_threshold);
    visit("step_count", model.step_count);
    visit("time", model.time);
    visit("layers made", model.layers_made);
}

/// All but user_data, which a hash leaves out.
template <class Of, class Visit>
void for_each_lasting_field(Of& body, Visit visit) {
    visit("position.x", body.form.position.x);
    visit("position.y", body.form.position.y);
    visit("velocity.x", body.velocity.x);
    visit("velocity.y", body.velocity.y);
    visit("type", body.def.type);
    visit("size", body.def.size);
    visit("radius", body.def.radius);
    visit("acceleration", body.def.acceleration);
    visit("drag", body.def.drag);
    visit("max_velocity", body.def.max_velocity);
    visit("bounce", body.def.bounce);
    visit("mass", body.def.mass);
    visit("gravity_scale", body.def.gravity_scale);
    visit("filter", body.def.filter);
    visit("sensor", body.def.sensor);
    visit("one_way", body.def.one_way);
    visit("max_slope", body.def.max_slope);
    visit("ground_snap", body.def.ground_snap);
    visit("bounded", body.def.bounded);
    visit("enabled", body.def.enabled);
    visit("events", body.def.events);
    visit("has a target", body.has_target);
    visit("target.x", body.target.x);
    visit("target.y", body.target.y);
}

template <class Of, class Visit>
void for_each_cached_field(Of& body, Visit visit) {
    visit("footing", body.footing);
    visit("ground kind", body.ground.kind);
    visit("ground id", body.ground.id);
    visit("ground column", body.ground.column);
    visit("ground row", body.ground.row);
    visit("ground normal.x", body.ground_normal.x);
    visit("ground normal.y", body.ground_normal.y);
    visit("anchor.x", body.anchor.x);
    visit("anchor.y", body.anchor.y);
    visit("carried speed", body.drift);
    visit("previous position.x", body.previous.x);
    visit("previous position.y", body.previous.y);
    visit("skin", body.skin);
    visit("down", body.down);
    visit("blocked", body.blocked);
    visit("touching", body.touched);
    visit("crushed", body.crushed);
    visit("unsettled", body.unsettled);
    visit("teleported", body.displaced);
    visit("hurried", body.hurried);
    visit("rest", body.rests_on);
    visit("stirred", body.stirred);
    visit("first prop", body.props[0]);
    visit("second prop", body.props[1]);
}

template <class Of, class Transfer>
void transfer_touch(Of& touch, Transfer transfer) {
    transfer(touch.a, touch.b.kind, touch.b.id, touch.b.column, touch.b.row, touch.sensor, touch.tile,
             touch.user_data_a, touch.user_data_b, touch.normal, touch.point, touch.depth, touch.approach_speed,
             touch.step);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
