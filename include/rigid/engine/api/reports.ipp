// The world in numbers and words.
#include <rigid/engine/support/label.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/print.hpp>

#include <fmt/format.h>

namespace rigid::inline v1 {

using detail::label;
using detail::State;

namespace {

/// To four decimals and without a negative zero, so that dumps compare well.
std::string text(float value) {
    std::string digits = fmt::format("{:.4f}", value);
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return digits == "-0" ? "0" : digits;
}

std::string text(Vec2 value) { return fmt::format("({}, {})", text(value.x), text(value.y)); }

std::string shapes_of(Body body) {
    if (const TileBody tiles{body}) {
        const TileGrid grid = tiles.grid();
        return fmt::format("shape=tiles columns={} rows={} kinds={}", grid.columns(), grid.rows(), grid.kind_count());
    }
    const std::vector<Collider> colliders = body.colliders();
    if (colliders.size() != 1) return fmt::format("colliders={}", colliders.size());
    return fmt::format("shape={}", to_string(colliders[0].shape().kind()));
}

std::string state_of(Joint joint) {
    std::string words;
    const auto put = [&](std::string_view name, auto value) {
        words += fmt::format("{}{}={}", words.empty() ? "" : " ", name, text(value));
    };
    std::visit([&]<class Kind>(const Kind& /*settings*/) { Kind::report(joint.as<typename Kind::Handle>(), put); },
               detail::JointCall{joint, "Joint::describe"}.record().settings);
    return words;
}

}  // namespace

std::string Body::describe() const {
    const detail::CompactBodyDef& def = detail::BodyCall{*this, "Body::describe"}.record().def;
    std::string words = fmt::format("body {} {}", label(id(), name()), to_string(def.type));
    if (!def.enabled) words += " disabled";
    if (def.enabled && def.type != BodyType::Static) words += awake() ? " awake" : " asleep";
    words += fmt::format(" position={} angle={}", text(position()), text(angle()));
    if (def.type != BodyType::Static)
        words += fmt::format(" velocity={} spin={}", text(velocity()), text(angular_velocity()));
    if (def.type == BodyType::Dynamic) words += fmt::format(" mass={:.4g}", mass());
    return words + ' ' + shapes_of(*this);
}

std::string Joint::describe() const {
    const JointDef& def = detail::JointCall{*this, "Joint::describe"}.record().def;
    return fmt::format("joint {} {}{} a={} b={} anchor={} {} force={} torque={}", label(id(), def.name),
                       to_string(kind()), def.enabled ? "" : " disabled", label(a().id()), label(b().id()),
                       text(anchor_b()), state_of(*this), text(reaction_force()), text(reaction_torque()));
}

std::string World::dump() const {
    const Stats counts = stats();
    std::string lines = fmt::format("bodies={} sleeping={} joints={} contacts={} step={}\n", counts.bodies,
                                    counts.sleeping_bodies, counts.joints, counts.contacts, state_->step_count);
    for (const Body body : bodies()) lines += body.describe() + '\n';
    for (const Joint joint : joints()) lines += joint.describe() + '\n';
    return lines;
}

Stats World::stats() const {
    const State& state = detail::WorldCall{*this, "World::stats"}.state;
    Stats counts{.bodies = static_cast<int>(state.objects.bodies.size()) - 1,
                 .awake_bodies = static_cast<int>(state.bodies.awake_end - detail::BodyArrays::first),
                 .sleeping_bodies = static_cast<int>(state.bodies.end() - state.bodies.awake_end),
                 .colliders = static_cast<int>(state.objects.colliders.size()),
                 .joints = static_cast<int>(state.objects.joints.size()),
                 .pairs = static_cast<int>(state.contacts.pair_count()),
                 .bands = static_cast<int>(state.broadphase.band_count()),
                 .manifolds = state.narrowphase.manifolds,
                 .swept_bodies = state.def.continuous ? static_cast<int>(state.solver.fast.size()) : 0,
                 .time = state.times,
                 .exact_islands = static_cast<int>(state.solver.exact.solved)};
    for (detail::Table table = 0; table <= detail::parked_table; ++table) {
        const auto size = static_cast<int>(state.contacts.tables[table].size());
        counts.contacts += size;
        counts.colors += table != detail::parked_table && size > 0 ? 1 : 0;
    }
    return counts;
}

}  // namespace rigid::inline v1
