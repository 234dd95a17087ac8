#pragma once

#include <optional>
#include <string_view>

namespace rigid::inline v1 {

/// The instruction set that a world's kernels use. All give the same bits; Auto is the fastest that is supported.
/// Neon needs ARM64. Wasm is WebAssembly's 128-bit SIMD, which the CMake option RIGID_WASM_SIMD builds in.
enum class Simd { Auto, Scalar, Sse2, Avx2, Neon, Wasm, Avx512 };

[[nodiscard]] bool is_supported(Simd simd) noexcept;           ///< By this build, on this processor.
[[nodiscard]] std::string_view to_string(Simd simd) noexcept;  ///< Its name in lower case, as "sse2".
[[nodiscard]] std::optional<Simd> simd_from_string(std::string_view name) noexcept;

}  // namespace rigid::inline v1
