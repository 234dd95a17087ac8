// dump() and validate().
#pragma once

#include <rigid/arcade/detail/handles.hpp>
#include <rigid/arcade/detail/soundness.hpp>
#include <rigid/arcade/detail/words.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// What the model leaves out, and what follows from a def. Empty if all is well.
[[nodiscard]] inline std::string_view derived_fault(const Engine& engine, Index index) {
    const BodyRecord& body = engine.model.bodies[index];
    if (slot_of(body.id) != index) return "its id is of another slot";
    BodyRecord fresh = body;
    if (body.alive) fresh.update();
    const auto derived = [](const BodyRecord& of) {
        return std::tie(of.active, of.moves, of.collides, of.form.half, of.form.radius);
    };
    if (derived(fresh) != derived(body) || (body.active && !body.alive)) return "it does not agree with its def";
    if (body.has_target && !engine.has_targets) return "its target would be overlooked";
    if (body.moves && body.turn != Turn::Done) return "it has not finished its turn";

    const SpatialHash& hash = engine.space.hash;
    int filings = 0;
    hash.for_each(body.form.box(), [&](Index found) { filings += found == index ? 1 : 0; });
    if (filings != (body.active ? 1 : 0)) return "the spatial hash must find it once if it is active, and else never";
    if (body.active && !hash.box(index).holds(body.form.box().grown(body.skin)))
        return "it has left its box in the hash";
    return {};
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline std::string PhysicsWorld::dump() const {
    using namespace detail::arcade_engine;
    const Model& model = Call{*this, "PhysicsWorld::dump"}.engine.model;
    std::string lines;
    int count = 0;
    for (const BodyRecord& record : model.bodies) {
        if (!record.alive) continue;
        lines += describe(record) + '\n';
        ++count;
    }
    for (const Layer& layer : model.layers) {
        lines += "layer " + std::to_string(layer.id) + " columns=" + std::to_string(layer.map.columns()) +
                 " rows=" + std::to_string(layer.map.rows()) + " tile_size=" + in_words(layer.map.tile_size()) +
                 " origin=" + in_words(layer.map.origin()) + '\n';
    }
    return "bodies=" + std::to_string(count) + " layers=" + std::to_string(model.layers.size()) +
           " step=" + std::to_string(model.step_count) + '\n' + lines;
}

inline std::vector<std::string> PhysicsWorld::validate() const {
    using namespace detail::arcade_engine;
    const Engine& engine = Call{*this, "PhysicsWorld::validate"}.engine;
    const Model& model = engine.model;
    std::vector<std::string> faults{lasting_fault(model), cached_fault(model)};
    std::erase(faults, "");
    std::size_t reusable = 0;
    for (Index index = 0; index < model.slots(); ++index) {
        const BodyRecord& body = model.bodies[index];
        const std::string_view fault = derived_fault(engine, index);
        if (!fault.empty()) faults.push_back(title_of(body.id) + ": " + std::string(fault));
        reusable += !body.alive && static_cast<std::uint32_t>(body.id) != 0 ? 1 : 0;
    }
    if (reusable > model.free_slots.size()) faults.emplace_back("a slot is neither in use nor free");
    return faults;
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
