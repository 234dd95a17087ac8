// The header-only modules' try and catch, which also compile without exceptions.
#pragma once

namespace rigid::inline v1::detail {

/// If `run` throws, calls `undo` and lets the exception go on.
template <class Run, class Undo>
void on_failure(Run run, [[maybe_unused]] Undo undo) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        run();
    } catch (...) {
        undo();
        throw;
    }
#else
    run();
#endif
}

/// For destructors, which have nobody to throw to.
template <class Run>
[[nodiscard]] bool succeeds(Run run) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        run();
    } catch (...) {
        return false;
    }
#else
    run();
#endif
    return true;
}

}  // namespace rigid::inline v1::detail
