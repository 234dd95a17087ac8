#include "cli/console.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <iostream>
#include <stdexcept>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rigid::cli {

Console standard_console() {
#ifdef _WIN32
    const bool terminal = _isatty(_fileno(stderr)) != 0;
#else
    const bool terminal = isatty(STDERR_FILENO) != 0;
#endif
    return {&std::cout, &std::cerr, terminal};
}

int run_and_report(std::string_view program, const Console& console, const std::function<int()>& job) {
    try {
        const int status = job();
        if (!console.out->flush()) throw std::runtime_error("cannot write the output");
        return status;
    } catch (const std::invalid_argument& error) {
        *console.errors << fmt::format("{0}: {1}\nSee {0} --help.\n", program, error.what());
        return 2;
    } catch (const std::exception& error) {
        *console.errors << fmt::format("{}: {}\n", program, error.what());
        return 1;
    }
}

Progress::Progress(const Console& console, std::string label, int steps, std::chrono::milliseconds patience)
    : console_(console),
      label_(std::move(label)),
      steps_(steps),
      next_showing_(std::chrono::steady_clock::now() + patience) {}

Progress::~Progress() { *console_.errors << eraser_ << std::flush; }

void Progress::show(int done) {
    if (!console_.terminal) return;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_showing_) return;
    next_showing_ = now + std::chrono::milliseconds(100);
    const std::string line = fmt::format("{}: step {} of {}", label_, done, steps_);
    *console_.errors << '\r' << line << std::flush;
    eraser_ = '\r' + std::string(line.size(), ' ') + '\r';
}

}  // namespace rigid::cli
