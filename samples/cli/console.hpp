#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

namespace rigid::cli {

using Arguments = std::span<const char* const>;  ///< As main gets them, the program's name first.

struct Console {
    std::ostream* out = nullptr;
    std::ostream* errors = nullptr;
    bool terminal = false;  ///< Whether `errors` is one.
};

[[nodiscard]] Console standard_console();

/// Returns the job's exit status, or reports what it threw: 2 for std::invalid_argument, which stands for a wrong
/// command line, and 1 for anything else.
[[nodiscard]] int run_and_report(std::string_view program, const Console& console, const std::function<int()>& job);

/// A line that counts steps on a terminal, once a run turns out to be long. It is erased at the end.
class Progress {
public:
    Progress(const Console& console, std::string label, int steps,
             std::chrono::milliseconds patience = std::chrono::milliseconds(500));
    Progress(const Progress&) = delete;
    Progress(Progress&&) = delete;
    Progress& operator=(const Progress&) = delete;
    Progress& operator=(Progress&&) = delete;
    ~Progress();

    void show(int done);

private:
    Console console_;
    std::string label_;
    int steps_;
    std::chrono::steady_clock::time_point next_showing_;
    std::string eraser_;
};

}  // namespace rigid::cli
