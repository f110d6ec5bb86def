#include "platform/stack.hpp"

#include <exception>
#include <new>
#include <utility>

#include "platform/system.hpp"

namespace lastmove {
namespace {

constexpr std::size_t least_stack = std::size_t{1} << 20;

std::uintptr_t find_stack_floor() {
    void* const lowest = os::stack_bottom();
    if (lowest == nullptr) return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    return reinterpret_cast<std::uintptr_t>(lowest) + least_stack / 2;
}

}  // namespace

std::uintptr_t stack_floor() {
    thread_local const std::uintptr_t floor = find_stack_floor();
    return floor;
}

bool fits_some_stack(std::size_t stack_bytes, const std::function<void()>& work) {
    std::exception_ptr error;
    bool fits = false;
    const auto attempt = [&] {
        try {
            work();
        } catch (const StackExhausted&) {
            return;
        } catch (...) {
            error = std::current_exception();
        }
        fits = true;
    };
    attempt();
    if (!fits) {
        const StackThread roomy(stack_bytes, attempt);
    }
    if (error) std::rethrow_exception(error);
    return fits;
}

StackThread::StackThread(std::size_t stack_bytes, std::function<void()> body)
    : body_(std::move(body)) {
    const auto enter = [](void* self) -> void* {
        static_cast<StackThread*>(self)->body_();
        return nullptr;
    };
    for (; stack_bytes >= least_stack; stack_bytes /= 2) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, stack_bytes / least_stack * least_stack);
        const int failure = pthread_create(&thread_, &attributes, enter, this);
        pthread_attr_destroy(&attributes);
        if (failure == 0) return;
    }
    throw std::bad_alloc();
}

StackThread::~StackThread() { pthread_join(thread_, nullptr); }

}  // namespace lastmove
