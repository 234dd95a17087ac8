#include "support/call.hpp"

#include <fmt/format.h>

namespace rigid::inline v1::detail {

void Call::fail(ErrorCode code, std::string_view problem) const { raise({code, fmt::format("{}: {}", name, problem)}); }

void Call::complain(std::string_view problem) const {
    if (noted == nullptr) fail(ErrorCode::InvalidArgument, problem);
    if (noted->empty()) *noted = fmt::format("{}: {}", name, problem);
}

void Call::refuse(std::string_view field, float value, std::string_view rule) const {
    complain(fmt::format("{} is {:g}; it must be {}", field, value, rule));
}

void Call::refuse_range(std::string_view field, float value, float lowest, float highest) const {
    refuse(field, value, fmt::format("from {:g} to {:g}", lowest, highest));
}

void Call::refuse_vector(std::string_view field, Vec2 value, float bound) const {
    complain(
        fmt::format("{} is ({:g}, {:g}); both must be finite and within {:g} of zero", field, value.x, value.y, bound));
}

}  // namespace rigid::inline v1::detail
