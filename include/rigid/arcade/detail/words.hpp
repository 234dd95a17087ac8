// Bodies as text.
#pragma once

#include <rigid/arcade/detail/model.hpp>
#include <rigid/detail/words.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

using detail::in_words;

[[nodiscard]] inline std::string in_words(Point value, int digits = 6) {
    return '(' + in_words(value.x, digits) + ", " + in_words(value.y, digits) + ')';
}

/// The slot, then how often it has been reused if it has: `7`, `7.2`.
[[nodiscard]] inline std::string label_of(std::uint64_t id) {
    const auto generation = static_cast<std::uint32_t>(id);
    return std::to_string(slot_of(id) + 1) + (generation != 0 ? '.' + std::to_string(generation) : "");
}

[[nodiscard]] inline std::string title_of(std::uint64_t id) { return "body " + label_of(id); }

[[nodiscard]] inline std::string describe(const BodyRecord& body) {
    const arcade::ArcadeBodyDef& def = body.def;
    constexpr std::array<const char*, 3> types{" static", " kinematic", " dynamic"};
    std::string words = title_of(body.id) + types[static_cast<std::size_t>(def.type)];
    const std::array<std::pair<bool, const char*>, 5> marks{{{!def.enabled, " disabled"},
                                                             {def.sensor, " sensor"},
                                                             {def.one_way, " one-way"},
                                                             {body.footing == Footing::Ground, " grounded"},
                                                             {body.crushed, " crushed"}}};
    for (const auto& [holds, word] : marks) words += holds ? word : "";
    words += " position=" + in_words(body.form.position, 7);
    if (def.type != BodyType::Static) words += " velocity=" + in_words(body.velocity);
    if (body.dynamic()) words += " mass=" + in_words(def.mass);
    return words + (def.radius > 0 ? " radius=" + in_words(def.radius) : " size=" + in_words(def.size));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
