// What the fuzz targets share. A target is a class with seeds(), is_text and run(input), which throws or crashes at a
// fault and otherwise returns whether the library accepted the input.
#pragma once

#include <cstddef>
#include <fstream>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

using Seeds = std::vector<std::string>;

inline void expect(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("expected that " + std::string(promise));
}

inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// By its path under tests/.
inline std::string fixture(const std::string& path) {
    std::ifstream file(RIGID_TESTS_DIR "/" + path, std::ios::binary);
    expect(file.is_open(), "there is a fixture " + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace fuzz
