#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace rigid::inline v1 {

enum class ErrorCode {
    InvalidArgument,
    StaleHandle,  ///< It is null or removed, or its world was moved from.
    WrongWorld,
    Reentrant,  ///< The call is not allowed from this listener, hook or predicate.
    LimitExceeded,
    BadData,  ///< Of files and bytes.
    Damaged,  ///< See World::damaged.
};

/// Thrown on misuse, in release builds too. The message names the call, the field and the value.
/// The world is left exactly as it was.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

using ErrorHandler = void (*)(const Error&);

/// Where the library is built without exceptions, a failure calls this handler and then aborts. The default, null,
/// prints the message. Returns the previous handler.
ErrorHandler set_error_handler(ErrorHandler handler) noexcept;

namespace detail {
/// Every failure passes through here.
[[noreturn]] void raise(const Error& error);
}  // namespace detail

/// Returned where bad data is an ordinary event: files, network bytes, outlines a player drew.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const noexcept { return content_.index() == 0; }

    /// Throws error() if there is no value.
    T& value() & { return checked(*this); }
    [[nodiscard]] const T& value() const& { return checked(*this); }
    T value() && { return std::move(checked(*this)); }

    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

    [[nodiscard]] const Error& error() const {
        const Error* error = std::get_if<1>(&content_);
        if (error == nullptr) detail::raise({ErrorCode::InvalidArgument, "Result::error: it holds a value"});
        return *error;
    }

private:
    template <class Self>
    static auto& checked(Self& self) {
        auto* value = std::get_if<0>(&self.content_);
        if (value == nullptr) detail::raise(self.error());
        return *value;
    }

    std::variant<T, Error> content_;
};

}  // namespace rigid::inline v1
