// Changes that keep an input well-formed, and so reach the code behind the parser. libFuzzer's own seldom do.
#pragma once

#include <rigid/math/rng.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

namespace fuzz {

inline std::size_t any_below(rigid::Rng& rng, std::size_t end) { return static_cast<std::size_t>(rng.bits() % end); }

/// Gives a number another value, or repeats or drops a line.
inline void mutate_text(std::string& text, rigid::Rng& rng) {
    constexpr std::array numbers{"0",     "-1",   "1",    "2",     "3",       "0.5",     "16",         "-40",
                                 "255",   "1e-3", "1e-4", "1e-6",  "1e-12",   "1e-30",   "1000",       "65536",
                                 "1e6",   "1e7",  "-1e7", "1e15",  "-1e15",   "3e38",    "9999999",    "1048576",
                                 "1e-15", "1e30", "90",   "0.999", "1.00001", "-100000", "4294967295", "3758096385"};
    const std::size_t at = any_below(rng, text.size());
    if (rng.chance(0.75f)) {
        const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
        const std::size_t start = text.find_last_not_of("-.0123456789", digit) + 1;
        const std::size_t end = text.find_first_not_of("-.e0123456789", digit);
        if (digit < text.size()) text.replace(start, end - start, numbers[any_below(rng, numbers.size())]);
        return;
    }
    const std::size_t start = text.rfind('\n', at) + 1;
    const std::string line = text.substr(start, text.find('\n', start) + 1 - start);
    rng.chance(0.5f) ? text.erase(start, line.size())
                     : text.insert(text.rfind('\n', any_below(rng, text.size())) + 1, line);
}

/// Finds four bytes that look like a float, and gives it another value.
inline void mutate_floats(std::string& bytes, rigid::Rng& rng) {
    constexpr std::array values{0.f, 1e-38f, 1e-20f, 1e-12f, 1e-6f, 1e-3f, 1.f, 100.f, 1e4f, 1e7f, 1e15f, 1e30f, 3e38f};
    for (std::size_t at = any_below(rng, bytes.size()); at + 4 <= bytes.size(); ++at) {
        float value = 0;
        std::memcpy(&value, &bytes[at], 4);
        if (!(rigid::absolute(value) > 1e-4f && rigid::absolute(value) < 1e5f) && !(value == 0 && rng.chance(0.1f)))
            continue;
        const float extreme = (rng.chance(0.7f) ? 1.f : -1.f) * values[any_below(rng, values.size())];
        value = rng.chance(0.7f) ? extreme : value * rng.uniform(0.5f, 1.5f);
        std::memcpy(&bytes[at], &value, 4);
        return;
    }
}

}  // namespace fuzz
