#pragma once

#include <rigid/math/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace determinism {

/// A number that depends on all that was added, and on its order.
class Digest {
public:
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }
    void add_bytes(std::span<const std::byte> bytes);
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add_one(T whole) {
        mix(static_cast<std::uint64_t>(whole));
    }
    void add_one(float number);
    void add_one(rigid::Vec2 vector) { add(vector.x, vector.y); }
    void mix(std::uint64_t bits);

    std::uint64_t value_ = 0;
};

}  // namespace determinism
