// Searches recurse as deep as a game is long, so they watch their stack and can move to a large
// one.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace lastmove {

/// Thrown by `Worker::tick` in place of an overflow.
struct StackExhausted {};

/// The lowest address that this thread's frames may reach, with a margin for calls that don't tick.
std::uintptr_t stack_floor();

/// Runs `work`, and if that exhausts the caller's stack runs it again on one of this size. Returns
/// whether it has got through.
bool fits_some_stack(std::size_t stack_bytes, const std::function<void()>& work);

/// A thread with a stack of a chosen size, joined on destruction. The body must not throw.
class StackThread {
public:
    /// What a thread has on Linux. On macOS a `std::thread` has only 512 KB.
    static constexpr std::size_t usual_bytes = std::size_t{8} << 20;

    /// Takes a smaller stack if the system refuses this one; throws std::bad_alloc if it gives
    /// none.
    StackThread(std::size_t stack_bytes, std::function<void()> body);
    StackThread(const StackThread&) = delete;
    StackThread& operator=(const StackThread&) = delete;
    ~StackThread();

private:
    std::function<void()> body_;
    pthread_t thread_{};
};

}  // namespace lastmove
