#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/fields.hpp>

#include <array>

#if defined(RIGID_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace rigid::inline v1 {
namespace {

#ifdef RIGID_X86
// AVX-512 counts only with VBMI2. The processors from before that slow their clocks for it.
Simd widest_x86() {
#ifdef _MSC_VER
    std::array<int, 4> basic{}, extended{};
    __cpuid(basic.data(), 1);
    __cpuidex(extended.data(), 7, 0);
    const auto has = [](auto flags, unsigned wanted) { return (static_cast<unsigned>(flags) & wanted) == wanted; };
    const bool avx2 = has(basic[2], 3u << 27) && has(_xgetbv(0), 0x06) && has(extended[1], 1u << 5);
    const bool avx512 = avx2 && has(_xgetbv(0), 0xe0) && has(extended[1], 0x8003'0000) && has(extended[2], 1u << 6);
#else
    __builtin_cpu_init();  // A world may be made before the runtime's own constructor has run.
    const bool avx2 = __builtin_cpu_supports("avx2");
    const bool avx512 = __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl");
#endif
    if (avx512) return Simd::Avx512;
    return avx2 ? Simd::Avx2 : Simd::Sse2;
}
#endif

}  // namespace

bool is_supported(Simd simd) noexcept {
    const Simd widest = detail::resolved(Simd::Auto);
    return simd == Simd::Auto || simd == Simd::Scalar || simd == detail::baseline_simd || simd == widest ||
           (simd == Simd::Avx2 && widest == Simd::Avx512);
}

std::string_view to_string(Simd simd) noexcept { return name_of(simd); }

std::optional<Simd> simd_from_string(std::string_view name) noexcept {
    constexpr auto names = names_of(Simd{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == name) return static_cast<Simd>(index);
    }
    return std::nullopt;
}

Simd detail::resolved(Simd simd) {
    if (simd != Simd::Auto) return simd;
#ifdef RIGID_X86
    return widest_x86();
#else
    return baseline_simd;
#endif
}

detail::ByWidth<detail::Kernels> detail::kernels_for(Simd simd) {
    const Kernels* baseline = simd == Simd::Scalar ? &scalar_kernels : &baseline_kernels;
#ifdef RIGID_X86
    if (resolved(simd) == Simd::Avx2) return {{&scalar_kernels, baseline, &avx2_kernels, &avx2_kernels}};
    if (resolved(simd) == Simd::Avx512) return {{&scalar_kernels, baseline, &avx2_kernels, &avx512_kernels}};
#endif
    return {{&scalar_kernels, baseline, baseline, baseline}};
}

}  // namespace rigid::inline v1
