#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail {

/// A record's name as the game is shown it. It stays put when the record's page is copied.
class SharedName {
public:
    void set(std::string_view name) {
        if (name != view()) text_ = name.empty() ? nullptr : std::make_shared<const std::string>(name);
    }
    [[nodiscard]] std::string_view view() const { return text_ ? std::string_view{*text_} : ""; }

private:
    std::shared_ptr<const std::string> text_;
};

}  // namespace rigid::inline v1::detail
