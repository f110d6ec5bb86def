// A set of up to 32 points for each of them, and what the leaf search asks of all 32 at once.
#pragma once

#include <cstdint>

#include "platform/kernel.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

using Mask = std::uint32_t;
inline constexpr int lane_count = 32;

struct alignas(64) Lanes {
    Mask of[lane_count];
};

LASTMOVE_INLINE int lowest(Mask set) { return __builtin_ctz(set); }
LASTMOVE_INLINE int count_of(Mask set) { return __builtin_popcount(set); }

#ifdef __AVX512BITALG__

/// Sets each lane of `next` that is in `left` to that of `open`, within `left` and outside `line`.
/// Returns those of them that then have exactly `size` members, which is 0 or 1.
LASTMOVE_INLINE Mask narrow(Lanes& next, const Lanes& open, const Lanes& line, Mask left,
                            unsigned size) {
    __mmask16 matches[2];
    for (int i = 0; i < 2; ++i) {
        const __m512i sets = ~_mm512_load_si512(line.of + 16 * i) &
                             _mm512_load_si512(open.of + 16 * i) &
                             _mm512_set1_epi32(static_cast<int>(left));
        _mm512_store_si512(next.of + 16 * i, sets);
        matches[i] = _mm512_cmpeq_epi32_mask(_mm512_popcnt_epi32(sets),
                                             _mm512_set1_epi32(static_cast<int>(size)));
    }
    return _mm512_kunpackw(matches[1], matches[0]) & left;
}

LASTMOVE_INLINE __m256i count_members(const Lanes& lanes) {
    using Bytes [[gnu::vector_size(64)]] = std::uint8_t;
    const Bytes lowest_bytes{0,  4,  8,  12, 16, 20, 24, 28, 32, 36,  40,  44,  48,  52,  56,  60,
                             64, 68, 72, 76, 80, 84, 88, 92, 96, 100, 104, 108, 112, 116, 120, 124};
    const __m512i counts = _mm512_permutex2var_epi8(
        _mm512_popcnt_epi32(_mm512_load_si512(lanes.of)), __m512i(lowest_bytes),
        _mm512_popcnt_epi32(_mm512_load_si512(lanes.of + 16)));
    return __builtin_shufflevector(counts, counts, 0, 1, 2, 3);
}

LASTMOVE_INLINE __m256i outside(Mask set) { return _mm256_movm_epi8(~set); }

#elif defined(__AVX2__)

LASTMOVE_INLINE __m256i quarter(const Lanes& lanes, int index) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(lanes.of) + index);
}

/// Packs 32 small numbers into a byte each, in order.
LASTMOVE_INLINE __m256i packed_bytes(const __m256i (&parts)[4]) {
    const __m256i mixed = _mm256_packs_epi16(_mm256_packs_epi32(parts[0], parts[1]),
                                             _mm256_packs_epi32(parts[2], parts[3]));
    return _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/// Sets each lane of `next` that is in `left` to that of `open`, within `left` and outside `line`.
/// Returns those of them that then have exactly `size` members, which is 0 or 1.
LASTMOVE_INLINE Mask narrow(Lanes& next, const Lanes& open, const Lanes& line, Mask left,
                            unsigned size) {
    const __m256i within = _mm256_set1_epi32(static_cast<int>(left));
    const __m256i step = _mm256_set1_epi32(static_cast<int>(size));
    __m256i matches[4];
    for (int i = 0; i < 4; ++i) {
        const __m256i sets = _mm256_andnot_si256(quarter(line, i), quarter(open, i) & within);
        _mm256_store_si256(reinterpret_cast<__m256i*>(next.of) + i, sets);
        // Less 0 a set shares no bit with itself only if empty; less 1, also if it has one member.
        const __m256i less = _mm256_sub_epi32(sets, step);
        const __m256i none = _mm256_setzero_si256();
        matches[i] =
            _mm256_andnot_si256(_mm256_cmpeq_epi32(sets, none) & _mm256_sub_epi32(none, step),
                                _mm256_cmpeq_epi32(sets & less, none));
    }
    return static_cast<Mask>(_mm256_movemask_epi8(packed_bytes(matches))) & left;
}

/// Of each lane, in a byte.
LASTMOVE_INLINE __m256i count_members(const Lanes& lanes) {
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i parts[4];
    for (int i = 0; i < 4; ++i) {
        const __m256i sets = quarter(lanes, i);
        const __m256i bytes =
            _mm256_add_epi8(_mm256_shuffle_epi8(counts, sets & nibble),
                            _mm256_shuffle_epi8(counts, _mm256_srli_epi16(sets, 4) & nibble));
        parts[i] = _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)),
                                     _mm256_set1_epi16(1));
    }
    return packed_bytes(parts);
}

/// All ones in the byte of each lane that is not in the set.
LASTMOVE_INLINE __m256i outside(Mask set) {
    constexpr std::int64_t ones = 0x0101010101010101;
    const __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(set)),
                                               _mm256_setr_epi64x(0, ones, 2 * ones, 3 * ones));
    const __m256i bits = _mm256_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201));
    return _mm256_cmpeq_epi8(spread & bits, _mm256_setzero_si256());
}

#endif
#ifdef __AVX2__

/// The number of members in each lane.
class Sizes {
public:
    LASTMOVE_INLINE Sizes(const Lanes& lanes, Mask /*used*/) : sizes_(count_members(lanes)) {}

    LASTMOVE_INLINE Mask at_least(int size, Mask among) const {
        const __m256i below = _mm256_set1_epi8(static_cast<char>(size - 1));
        return static_cast<Mask>(_mm256_movemask_epi8(_mm256_cmpgt_epi8(sizes_, below))) & among;
    }

    /// The lanes of the least size. There must be one.
    LASTMOVE_INLINE Mask smallest(Mask among) const {
        const __m256i sizes = sizes_ | outside(among);
        __m128i least =
            _mm_min_epu8(_mm256_castsi256_si128(sizes), _mm256_extracti128_si256(sizes, 1));
        least = _mm_minpos_epu16(_mm_min_epu8(least, _mm_srli_epi16(least, 8)));
        return _mm256_movemask_epi8(_mm256_cmpeq_epi8(sizes, _mm256_broadcastb_epi8(least)));
    }

    LASTMOVE_INLINE unsigned sum_of_squares(Mask among) const {
        const __m256i sizes = _mm256_andnot_si256(outside(among), sizes_);
        const __m256i sums =
            _mm256_madd_epi16(_mm256_maddubs_epi16(sizes, sizes), _mm256_set1_epi16(1));
        __m128i sum =
            _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        sum = _mm_add_epi32(sum, _mm_srli_si128(sum, 8));
        return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128(sum, 4)));
    }

private:
    __m256i sizes_;
};

#else  // The same, a lane at a time.

LASTMOVE_INLINE Mask narrow(Lanes& next, const Lanes& open, const Lanes& line, Mask left,
                            unsigned size) {
    Mask matches = 0;
    for (Mask rest = left; rest != 0; rest &= rest - 1) {
        const int lane = lowest(rest);
        const Mask set = next.of[lane] = open.of[lane] & left & ~line.of[lane];
        matches |= static_cast<Mask>((set & (set - 1)) == 0 && (set != 0) == (size != 0)) << lane;
    }
    return matches;
}

class Sizes {
public:
    LASTMOVE_INLINE Sizes(const Lanes& lanes, Mask used) {
        for (; used != 0; used &= used - 1) sizes_[lowest(used)] = count_of(lanes.of[lowest(used)]);
    }

    LASTMOVE_INLINE Mask at_least(int size, Mask among) const {
        Mask found = 0;
        for (; among != 0; among &= among - 1) {
            found |= static_cast<Mask>(sizes_[lowest(among)] >= size) << lowest(among);
        }
        return found;
    }

    LASTMOVE_INLINE Mask smallest(Mask among) const {
        std::uint8_t least = UINT8_MAX;
        for (Mask rest = among; rest != 0; rest &= rest - 1)
            least = std::min(least, sizes_[lowest(rest)]);
        return among & ~at_least(least + 1, among);
    }

    LASTMOVE_INLINE unsigned sum_of_squares(Mask among) const {
        unsigned sum = 0;
        for (; among != 0; among &= among - 1) sum += sizes_[lowest(among)] * sizes_[lowest(among)];
        return sum;
    }

private:
    std::uint8_t sizes_[lane_count] = {};
};

#endif

}  // namespace lastmove::general_position::LASTMOVE_KERNEL
