#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/fields.hpp>

#include <array>

#if defined(RIGID_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace rigid::inline v1 {
namespace {

#if defined(RIGID_X86) && defined(_MSC_VER)
bool has_avx2() {
    std::array<int, 4> basic{}, extended{};
    __cpuid(basic.data(), 1);
    __cpuidex(extended.data(), 7, 0);
    constexpr int avx_and_xsave = 3 << 27;
    return (basic[2] & avx_and_xsave) == avx_and_xsave && (_xgetbv(0) & 6) == 6 && (extended[1] & 1 << 5) != 0;
}
#elif defined(RIGID_X86)
bool has_avx2() {
    __builtin_cpu_init();  // A world may be made before the runtime's own constructor has run.
    return __builtin_cpu_supports("avx2");
}
#endif

}  // namespace

bool is_supported(Simd simd) noexcept {
#ifdef RIGID_X86
    if (simd == Simd::Avx2) return has_avx2();
#endif
    return simd == Simd::Auto || simd == Simd::Scalar || simd == detail::baseline_simd;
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
    return is_supported(Simd::Avx2) ? Simd::Avx2 : baseline_simd;
}

const detail::Kernels& detail::kernels_for(Simd simd) {
#ifdef RIGID_X86
    if (resolved(simd) == Simd::Avx2) return avx2_kernels;
#endif
    return simd == Simd::Scalar ? scalar_kernels : baseline_kernels;
}

}  // namespace rigid::inline v1
