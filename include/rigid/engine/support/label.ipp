#include <rigid/engine/support/label.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {

std::string label(std::uint64_t id, std::string_view name) {
    std::string words = fmt::format("{}", static_cast<std::uint32_t>(id));
    if (id >> 33 != 0) words += fmt::format(".{}", id >> 33);
    return name.empty() ? words : fmt::format("{} {:?}", words, name);
}

}  // namespace rigid::inline v1::detail
