#include "cli/options.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <stdexcept>

namespace rigid::cli {

cxxopts::ParseResult parse(cxxopts::Options& options, Arguments arguments) {
    try {
        return options.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const std::exception& error) {  // The base of cxxopts's own errors differs between releases.
        throw std::invalid_argument(error.what());
    }
}

std::optional<int> whole_number(const cxxopts::ParseResult& given, const std::string& option, int least) {
    if (given.count(option) == 0) return std::nullopt;
    const auto& text = given[option].as<std::string>();
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && end == text.data() + text.size() && value >= least) return value;
    throw std::invalid_argument(fmt::format("--{} is \"{}\"; it must be a whole number from {} to {}", option, text,
                                            least, std::numeric_limits<int>::max()));
}

std::vector<std::string> values_of(const cxxopts::ParseResult& given, std::string_view option) {
    std::vector<std::string> values;
    for (const cxxopts::KeyValue& argument : given.arguments()) {
        if (argument.key() == option) values.push_back(argument.value());
    }
    return values;
}

}  // namespace rigid::cli
