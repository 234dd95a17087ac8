#include "scenes/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace rigid::scenes {

float Parameters::number(std::string_view name, float initial, float lower, float upper) {
    return declare({std::string(name), initial, lower, upper, false});
}

int Parameters::count(std::string_view name, int initial, int lower, int upper) {
    return static_cast<int>(declare(
        {std::string(name), static_cast<float>(initial), static_cast<float>(lower), static_cast<float>(upper), true}));
}

void Parameters::set(std::string_view name, float value) {
    const auto found = std::ranges::find(parameters_, name, &Parameter::name);
    if (found == parameters_.end()) {
        std::string names;
        for (const Parameter& parameter : parameters_) names.append(names.empty() ? "" : ", ").append(parameter.name);
        throw std::invalid_argument(
            fmt::format("the scene has no parameter \"{}\"; it has {}", name, names.empty() ? "none" : names));
    }
    const bool fits = value >= found->lower && value <= found->upper && (!found->whole || std::trunc(value) == value);
    if (!fits) {
        throw std::invalid_argument(fmt::format("{} is {}; it must be a {} from {} to {}", name, value,
                                                found->whole ? "whole number" : "number", found->lower, found->upper));
    }
    found->value = value;
}

float Parameters::declare(const Parameter& parameter) {
    const auto found = std::ranges::find(parameters_, parameter.name, &Parameter::name);
    return found != parameters_.end() ? found->value : parameters_.emplace_back(parameter).value;
}

}  // namespace rigid::scenes
