// Our calls of `new` and `delete` come here, and go on to the real operators once they are counted
// against the current budget. The linker sends them (see cmake/Library.cmake). That of macOS
// cannot, so there the operators are replaced, by ones that use malloc as the system's own do.
#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <new>

#include "platform/budget.hpp"

namespace lastmove::allocation {

using Size = std::size_t;
using Alignment = std::align_val_t;

#ifdef __APPLE__
void* real_new(Size size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void* real_new(Size size, Alignment alignment = {}) {
    void* block = nullptr;
    const Size boundary = std::max(static_cast<Size>(alignment), alignof(std::max_align_t));
    if (posix_memalign(&block, boundary, size) != 0) throw std::bad_alloc();
    return block;
}
void* real_new_array(Size size) { return real_new(size); }
void real_delete(void* block, Alignment /*alignment*/ = {}) noexcept { std::free(block); }
void real_delete_array(void* block) noexcept { std::free(block); }
Size malloc_usable_size(void* block) { return malloc_size(block); }
#define LASTMOVE_WRAPS(symbol)
#else
void* real_new(Size) asm("__real__Znwm");
void* real_new(Size, const std::nothrow_t&) noexcept asm("__real__ZnwmRKSt9nothrow_t");
void* real_new(Size, Alignment) asm("__real__ZnwmSt11align_val_t");
void* real_new_array(Size) asm("__real__Znam");
void real_delete(void*) noexcept asm("__real__ZdlPv");
void real_delete(void*, Alignment) noexcept asm("__real__ZdlPvSt11align_val_t");
void real_delete_array(void*) noexcept asm("__real__ZdaPv");
#define LASTMOVE_WRAPS(symbol) asm("__wrap_" #symbol)
#endif

void* counted_new(Size) LASTMOVE_WRAPS(_Znwm);
void* counted_new(Size, const std::nothrow_t&) noexcept LASTMOVE_WRAPS(_ZnwmRKSt9nothrow_t);
void* counted_new(Size, Alignment) LASTMOVE_WRAPS(_ZnwmSt11align_val_t);
void* counted_new_array(Size) LASTMOVE_WRAPS(_Znam);
void counted_delete(void*) noexcept LASTMOVE_WRAPS(_ZdlPv);
void counted_delete(void*, Size) noexcept LASTMOVE_WRAPS(_ZdlPvm);
void counted_delete(void*, Alignment) noexcept LASTMOVE_WRAPS(_ZdlPvSt11align_val_t);
void counted_delete(void*, Size, Alignment) noexcept LASTMOVE_WRAPS(_ZdlPvmSt11align_val_t);
void counted_delete_array(void*) noexcept LASTMOVE_WRAPS(_ZdaPv);
void counted_delete_array(void*, Size) noexcept LASTMOVE_WRAPS(_ZdaPvm);

namespace {

/// With the heap's own word for the block.
std::ptrdiff_t bytes_of(void* block) {
    return block == nullptr ? 0 : static_cast<std::ptrdiff_t>(malloc_usable_size(block) + 8);
}

/// The limit that refuses a new block, if any does.
std::optional<Stopped::Reason> refusal(void* block, Size size) {
    Meter& meter = thread_meter;
    if (meter.budget == nullptr) return std::nullopt;
    meter.bytes += bytes_of(block);
    meter.steps += 16 + size / 16;
    if (meter.bytes <= Meter::bytes_per_check && meter.steps <= Meter::steps_per_check) {
        return std::nullopt;
    }
    return meter.settle(size);
}

void* uncounted(void* block) {
    Meter& meter = thread_meter;
    if (meter.budget != nullptr) meter.bytes -= bytes_of(block);
    return block;
}

template <class Free>
void* allowed(void* block, Size size, const Free& free) {
    const auto reason = refusal(block, size);
    if (!reason) return block;
    free(block);
    throw Stopped(*reason);
}

}  // namespace

void* counted_new(Size size) {
    return allowed(real_new(size), size, [](void* block) { counted_delete(block); });
}

void* counted_new(Size size, Alignment alignment) {
    return allowed(real_new(size, alignment), size,
                   [=](void* block) { counted_delete(block, alignment); });
}

void* counted_new_array(Size size) {
    return allowed(real_new_array(size), size, [](void* block) { counted_delete_array(block); });
}

void* counted_new(Size size, const std::nothrow_t& tag) noexcept {
    void* const block = real_new(size, tag);
    if (!refusal(block, size)) return block;
    counted_delete(block);
    return nullptr;
}

void counted_delete(void* block) noexcept { real_delete(uncounted(block)); }
void counted_delete(void* block, Size /*size*/) noexcept { counted_delete(block); }
void counted_delete(void* block, Alignment alignment) noexcept {
    real_delete(uncounted(block), alignment);
}
void counted_delete(void* block, Size /*size*/, Alignment alignment) noexcept {
    counted_delete(block, alignment);
}
void counted_delete_array(void* block) noexcept { real_delete_array(uncounted(block)); }
void counted_delete_array(void* block, Size /*size*/) noexcept { counted_delete_array(block); }

}  // namespace lastmove::allocation

#ifdef __APPLE__
using namespace lastmove::allocation;

void* operator new(Size size) { return counted_new(size); }
void* operator new(Size size, const std::nothrow_t& tag) noexcept { return counted_new(size, tag); }
void* operator new(Size size, Alignment alignment) { return counted_new(size, alignment); }
void* operator new[](Size size) { return counted_new_array(size); }
void operator delete(void* block) noexcept { counted_delete(block); }
void operator delete(void* block, Size /*size*/) noexcept { counted_delete(block); }
void operator delete(void* block, Alignment /*alignment*/) noexcept { counted_delete(block); }
void operator delete(void* block, Size /*size*/, Alignment /*alignment*/) noexcept {
    counted_delete(block);
}
void operator delete[](void* block) noexcept { counted_delete_array(block); }
void operator delete[](void* block, Size /*size*/) noexcept { counted_delete_array(block); }
#endif
