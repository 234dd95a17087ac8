#include <rigid/error.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace rigid::inline v1 {
namespace {

// A global, since a failure need not belong to any world.
std::atomic<ErrorHandler> error_handler{nullptr};  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

ErrorHandler set_error_handler(ErrorHandler handler) noexcept { return error_handler.exchange(handler); }

void detail::raise(const Error& error) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(error);
#else
    if (const ErrorHandler handler = error_handler.load()) {
        handler(error);
    } else {
        std::fprintf(stderr, "rigid: %s\n", error.what());
    }
    std::abort();
#endif
}

}  // namespace rigid::inline v1
