#pragma once

#include <rigid/detail/bit_cast.hpp>
#include <rigid/detail/immovable.hpp>

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace rigid::inline v1::detail {

/// Sets plain IEEE arithmetic for a scope: round to nearest, denormals kept, no traps. A game linked with -ffast-math
/// flushes denormals for the whole process, which WebAssembly cannot do, so the same bits need them kept everywhere.
class IeeeScope : Immovable {
public:
    IeeeScope() {
        if (differs()) write((saved_ & ~control_bits) | ieee_bits);
    }
    ~IeeeScope() {
        if (differs()) write(saved_);
    }

private:
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
    using Mode = std::uint32_t;
    static constexpr Mode control_bits = 0xffc0, ieee_bits = 0x1f80;
    static Mode read() { return _mm_getcsr(); }
    static void write(Mode mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
    using Mode = std::uint64_t;
    static constexpr Mode control_bits = 0x1c09f00, ieee_bits = 0;
    static Mode read() {
        Mode mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
    using Mode = std::uint32_t;
    static constexpr Mode control_bits = 0, ieee_bits = 0;
    static Mode read() { return 0; }
    static void write(Mode /*mode*/) {}
#endif

    [[nodiscard]] bool differs() const { return (saved_ & control_bits) != ieee_bits; }

    Mode saved_ = read();
};

/// As == on numbers, even where denormals are flushed. Reading the mode takes longer than the smallest calls do.
[[nodiscard]] inline bool are_equal(float a, float b) {
    const auto x = detail::bit_cast<std::uint32_t>(a), y = detail::bit_cast<std::uint32_t>(b);
    return x == y || (x | y) << 1U == 0;
}

}  // namespace rigid::inline v1::detail
