#include <rigid/engine/support/call.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {

void Call::fail(ErrorCode code, std::string_view problem) const {
    refused = true;
    raise({code, fmt::format("{}: {}", name, problem)});
}

void Call::complain(std::string_view problem) const {
    if (noted == nullptr) fail(ErrorCode::InvalidArgument, problem);
    if (noted->empty()) *noted = fmt::format("{}: {}", name, problem);
}

void Call::refuse(std::string_view field, float value, std::string_view rule) const {
    // With all its digits where {:g} would round it into the range, as it does 1.0000001.
    const std::string shown = absolute(value) < 1e6f ? fmt::to_string(value) : fmt::format("{:g}", value);
    complain(fmt::format("{} is {}; it must be {}", field, shown, rule));
}

void Call::refuse_range(std::string_view field, float value, float lowest, float highest) const {
    refuse(field, value, fmt::format("from {:g} to {:g}", lowest, highest));
}

void Call::refuse_vector(std::string_view field, Vec2 value, float bound) const {
    complain(
        fmt::format("{} is ({:g}, {:g}); both must be finite and within {:g} of zero", field, value.x, value.y, bound));
}

void Call::box(std::string_view field, const Aabb& area) const {
    if (is_finite(area.min) && is_finite(area.max) && area.min.x <= area.max.x && area.min.y <= area.max.y) return;
    complain(fmt::format("{} is ({:g}, {:g}) to ({:g}, {:g}); it must be finite, and its min must not exceed its max",
                         field, area.min.x, area.min.y, area.max.x, area.max.y));
}

void Call::refuse_count(std::string_view things, std::uint64_t total, std::size_t most) const {
    fail(ErrorCode::LimitExceeded, fmt::format("that would make {} {}; the most is {}", total, things, most));
}

}  // namespace rigid::inline v1::detail
