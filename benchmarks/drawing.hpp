#pragma once

#include <string>

namespace rigid::bench {

/// Times World::draw on 20,000 moving bodies, all in view, for a renderer that only queues them.
[[nodiscard]] std::string drawing_report(int repeats);

}  // namespace rigid::bench
