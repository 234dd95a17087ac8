#include "support/label.hpp"

#include <fmt/format.h>

namespace rigid::inline v1::detail {

std::string label(std::uint64_t id, std::string_view name) {
    std::string words = fmt::format("{}", static_cast<std::uint32_t>(id));
    if (id >> 33 != 0) words += fmt::format(".{}", id >> 33);
    if (name.empty()) return words;
    words += " \"";
    for (const char letter : name) {
        const bool plain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
        words += plain ? std::string(1, letter) : fmt::format("\\x{:02x}", static_cast<int>(letter));
    }
    return words + '"';
}

}  // namespace rigid::inline v1::detail
