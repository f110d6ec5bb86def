// A file named *_kernel.cpp is compiled for each level of `Kernels`, with LASTMOVE_KERNEL defined
// as the level's name. All that it defines, in its own headers too, goes in a namespace of that
// name, and none of it runs at start-up. A caller declares the entry point with
// LASTMOVE_DECLARE_KERNEL and picks with LASTMOVE_PICK_KERNEL. Only the files that
// cmake/Library.cmake lists as wide are compiled for `avx512`, and their entry points are picked
// with LASTMOVE_PICK_WIDE_KERNEL.
#pragma once

#include "base/bits.hpp"
#include "platform/machine.hpp"

#ifdef __BMI2__
#include <immintrin.h>
#endif

#define LASTMOVE_DECLARE_KERNEL(...) \
    namespace portable {             \
    __VA_ARGS__;                     \
    }                                \
    namespace avx2 {                 \
    __VA_ARGS__;                     \
    }                                \
    namespace avx512 {               \
    __VA_ARGS__;                     \
    }

#ifdef LASTMOVE_HAS_X86_KERNELS
#define LASTMOVE_PICK_KERNEL(level, function) \
    ((level) == Kernels::portable ? portable::function : avx2::function)
#define LASTMOVE_PICK_WIDE_KERNEL(level, function) \
    ((level) == Kernels::avx512 ? avx512::function : LASTMOVE_PICK_KERNEL(level, function))
#else
#define LASTMOVE_PICK_KERNEL(level, function) ((void)(level), portable::function)
#define LASTMOVE_PICK_WIDE_KERNEL LASTMOVE_PICK_KERNEL
#endif

namespace lastmove {

// Every processor with AVX-512 has a quick `pext`. A build with one level has what its flags say.
#if defined(__AVX512BITALG__) || !defined(LASTMOVE_HAS_X86_KERNELS)
#define LASTMOVE_PEXT_IS_QUICK true
#else
#define LASTMOVE_PEXT_IS_QUICK __builtin_expect(!pext_is_slow, 1)
#endif

/// The bits of `value` under `mask`, packed to the right.
LASTMOVE_INLINE Word extract_bits(Word value, Word mask) {
#ifdef __BMI2__
    if (LASTMOVE_PEXT_IS_QUICK) return _pext_u64(value, mask);
#endif
    Word packed = 0;
    for (Word rest = value & mask; rest != 0; rest &= rest - 1) {
        packed |= Word{1} << __builtin_popcountll(mask & ((rest & -rest) - 1));
    }
    return packed;
}

/// The low bits of `value`, spread over the places of `mask`.
LASTMOVE_INLINE Word deposit_bits(Word value, Word mask) {
#ifdef __BMI2__
    if (LASTMOVE_PEXT_IS_QUICK) return _pdep_u64(value, mask);
#endif
    Word spread = 0;
    for (; mask != 0 && value != 0; mask &= mask - 1, value >>= 1) {
        if ((value & 1) != 0) spread |= mask & -mask;
    }
    return spread;
}

}  // namespace lastmove
