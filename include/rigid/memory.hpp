// rigid::pmr is std::pmr. Where the standard library lacks that (libc++ before 16, as in Emscripten 3.1), it holds
// stand-ins, so a resource that derives from rigid::pmr::memory_resource compiles everywhere.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && !defined(__cpp_lib_memory_resource)
#include <rigid/detail/pmr_stand_ins.hpp>
#else
#include <memory_resource>
#include <vector>

namespace rigid::inline v1 {
namespace pmr = std::pmr;  // NOLINT(misc-unused-alias-decls)
}
#endif
