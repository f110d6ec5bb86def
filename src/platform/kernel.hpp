// A file named *_kernel.cpp is compiled twice: for any processor, with LASTMOVE_KERNEL defined as
// `portable`, and on x86-64 for BMI2, AVX2 and POPCNT, with LASTMOVE_KERNEL as `avx2`. All that it
// defines, in its own headers too, goes in a namespace of that name, and none of it runs at
// start-up. A caller declares the entry point with LASTMOVE_DECLARE_KERNEL and picks with
// LASTMOVE_PICK_KERNEL.
#pragma once

#include "base/bits.hpp"

#ifdef __BMI2__
#include <immintrin.h>
#endif

#define LASTMOVE_DECLARE_KERNEL(...) \
    namespace portable {             \
    __VA_ARGS__;                     \
    }                                \
    namespace avx2 {                 \
    __VA_ARGS__;                     \
    }

#ifdef LASTMOVE_HAS_AVX2_KERNELS
#define LASTMOVE_PICK_KERNEL(fast, function) ((fast) ? avx2::function : portable::function)
#else
#define LASTMOVE_PICK_KERNEL(fast, function) ((void)(fast), portable::function)
#endif

namespace lastmove {

/// Whether this processor runs the `avx2` kernels.
bool has_fast_kernels();

/// The bits of `value` under `mask`, packed to the right.
LASTMOVE_INLINE Word extract_bits(Word value, Word mask) {
#ifdef __BMI2__
    return _pext_u64(value, mask);
#else
    Word packed = 0;
    for (Word rest = value & mask; rest != 0; rest &= rest - 1) {
        packed |= Word{1} << __builtin_popcountll(mask & ((rest & -rest) - 1));
    }
    return packed;
#endif
}

/// The low bits of `value`, spread over the places of `mask`.
LASTMOVE_INLINE Word deposit_bits(Word value, Word mask) {
#ifdef __BMI2__
    return _pdep_u64(value, mask);
#else
    Word spread = 0;
    for (; mask != 0 && value != 0; mask &= mask - 1, value >>= 1) {
        if ((value & 1) != 0) spread |= mask & -mask;
    }
    return spread;
#endif
}

}  // namespace lastmove
