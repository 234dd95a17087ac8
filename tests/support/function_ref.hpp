#pragma once

namespace testing {

template <class Signature>
class FunctionRef;

/// A parameter that takes any lambda, as std::function would. It compiles two functions for each instead of fifteen,
/// which counts in tables of hundreds of calls. It owns nothing, so do not store it.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Function>
    FunctionRef(const Function& function) : function_(&function), call_(call<Function>) {}

    Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    template <class Function>
    static Result call(const void* function, Arguments... arguments) {
        return static_cast<Result>((*static_cast<const Function*>(function))(arguments...));
    }

    const void* function_;
    Result (*call_)(const void*, Arguments...);
};

}  // namespace testing
