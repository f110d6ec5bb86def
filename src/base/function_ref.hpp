#pragma once

#include <memory>
#include <type_traits>

namespace lastmove {

template <class Signature>
class FunctionRef;

/// A borrowed callable: unlike std::function it never allocates, and must not outlive its target.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable, class = std::enable_if_t<!std::is_same_v<Callable, FunctionRef>>>
    FunctionRef(const Callable& callable)
        : target_(std::addressof(callable)), call_([](const void* target, Arguments... arguments) {
              return static_cast<Return>((*static_cast<const Callable*>(target))(arguments...));
          }) {}

    Return operator()(Arguments... arguments) const { return call_(target_, arguments...); }

private:
    const void* target_;
    Return (*call_)(const void*, Arguments...);
};

}  // namespace lastmove
