#include <rigid/engine/base/field_checks.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {
namespace {

std::string spelled(const FieldPath& path) {
    std::string name{path.name};
    for (const FieldPath* outer = path.outer; outer != nullptr; outer = outer->outer)
        name = fmt::format("{}.{}", outer->name, name);
    return name;
}

}  // namespace

void refuse_field(const Call& call, const FieldPath& path, float value, FieldRange range) {
    const std::string name = spelled(path);
    if (range.lowest == 0 && range.highest >= max_coordinate) return call.not_negative(name, value, range.highest);
    if (range.lowest > 0 && range.lowest < 1 && !(value > 0 && value <= unlimited)) return call.positive(name, value);
    call.within(name, value, range.lowest, range.highest);
}

void refuse_field(const Call& call, const FieldPath& path, Vec2 value, FieldRange range) {
    const std::string rule = range.lowest == -range.highest
                                 ? fmt::format("finite and within {:g} of zero", range.highest)
                                 : fmt::format("from {:g} to {:g}", range.lowest, range.highest);
    call.complain(fmt::format("{} is ({:g}, {:g}); both must be {}", spelled(path), value.x, value.y, rule));
}

}  // namespace rigid::inline v1::detail
