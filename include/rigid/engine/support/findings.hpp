#pragma once

#include <rigid/engine/support/array.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::detail {

/// The invariants that World::validate found broken.
class Findings {
public:
    /// Names what the next rules are about.
    void about(std::string_view kind, Index index = no_index) {
        kind_ = kind;
        index_ = index;
    }

    /// Returns `holds`, so that a check can stop before it follows a bad index.
    bool expect(bool holds, std::string_view rule) {
        if (!holds) note(rule);
        return holds;
    }

    [[nodiscard]] bool empty() const { return broken_.empty(); }
    [[nodiscard]] std::vector<std::string> take() { return std::move(broken_); }

private:
    static constexpr std::size_t most = 32;

    RIGID_COLD void note(std::string_view rule) {
        if (broken_.size() == most) return;
        std::string& line = broken_.emplace_back(kind_);
        if (index_ != no_index) line.append(" ").append(std::to_string(index_));
        line.append(" must ").append(rule);
    }

    std::vector<std::string> broken_;
    std::string_view kind_;
    Index index_ = no_index;
};

}  // namespace rigid::inline v1::detail
