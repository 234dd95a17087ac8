// What a careless game passes. The tests named *bad_values_test.cpp are also compiled with -ffast-math, where the
// compiler must not see that a value is NaN or infinite.
#pragma once

#include <rigid/rigid.hpp>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace testing {

inline float float_from_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    const std::uint32_t read = hidden;
    float value = 0;
    std::memcpy(&value, &read, sizeof value);
    return value;
}

inline float not_a_number() { return float_from_bits(0x7fc0'0000); }
inline float infinite() { return float_from_bits(0x7f80'0000); }

/// Each list has those above it too.
inline std::vector<float> not_finite(std::vector<float> more = {}) {
    more.insert(more.end(), {not_a_number(), float_from_bits(0xffc0'0001), infinite(), float_from_bits(0xff80'0000)});
    return more;
}
inline std::vector<float> bad_numbers(std::vector<float> more = {}) {
    more.insert(more.end(), {1e31f, -1e31f});
    return not_finite(std::move(more));
}
inline std::vector<float> bad_coordinates() { return bad_numbers({3e7f, -3e7f}); }
inline std::vector<float> bad_amounts() { return bad_numbers({-1, -1e-20f}); }  ///< Of what may be zero.
inline std::vector<float> bad_sizes() { return bad_numbers({-1, -1e-20f, 0}); }
inline std::vector<float> bad_bounds() { return not_finite({-1}); }  ///< Of what may be `unlimited`.

/// Nothing if it throws none.
template <class Call>
std::optional<rigid::Error> error_from(const Call& call) {
    try {
        call();
    } catch (const rigid::Error& error) {
        return error;
    }
    return std::nullopt;
}

template <class Call>
bool refuses(rigid::ErrorCode code, const Call& call) {
    const std::optional<rigid::Error> error = error_from(call);
    return error && error->code() == code;
}

}  // namespace testing
