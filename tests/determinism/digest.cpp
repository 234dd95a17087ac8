#include "digest.hpp"

#include <rigid/detail/bit_cast.hpp>
#include <rigid/math/rng.hpp>

namespace determinism {

void Digest::add_bytes(std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) add(byte);
}

void Digest::add_one(float number) {
    const auto bits = rigid::detail::bit_cast<std::uint32_t>(number);
    mix(bits == 0x8000'0000U ? 0 : bits);  // As in hash(), the sign of a zero is not promised.
}

void Digest::mix(std::uint64_t bits) { value_ = rigid::Rng{value_ ^ bits}.bits(); }

}  // namespace determinism
