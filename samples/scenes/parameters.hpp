#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::scenes {

struct Parameter {
    std::string name{};
    float value = 0, lower = 0, upper = 0;
    bool whole = false;
};

/// A scene's knobs. A scene declares each by reading it while it builds, so after one build all() has what a panel of
/// sliders needs. Set some and build again.
class Parameters {
public:
    [[nodiscard]] float number(std::string_view name, float initial, float lower, float upper);
    [[nodiscard]] int count(std::string_view name, int initial, int lower, int upper);

    [[nodiscard]] std::span<const Parameter> all() const { return parameters_; }
    /// Throws std::invalid_argument unless the name is declared and the value fits it.
    void set(std::string_view name, float value);

private:
    float declare(const Parameter& parameter);

    std::vector<Parameter> parameters_;
};

}  // namespace rigid::scenes
