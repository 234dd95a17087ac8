#pragma once

namespace rigid::inline v1::detail {

/// std::bit_cast, which libc++ lacks before 14. Every supported compiler has the builtin.
template <class To, class From>
[[nodiscard]] constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

}  // namespace rigid::inline v1::detail
