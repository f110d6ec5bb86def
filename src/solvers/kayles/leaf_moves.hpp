// The moves of a position in half a word, each with the number of vertices that it leaves. Most
// nodes need only their first few moves, so these are picked one by one and never sorted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "platform/kernel.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

inline constexpr int most_in_wide_leaf = 32;

/// A move's rank is its index, plus 32 for each vertex that it leaves.
class LeafMoves {
public:
    /// By move, the low and the high half of the vertices that it spares.
    using Spared = std::uint16_t[2][most_in_wide_leaf];

    LASTMOVE_INLINE LeafMoves(const Spared& spared, std::uint32_t set) {
        for (int index = 0; index < vectors; ++index) {
            Lanes counts{};
            for (int half = 0; half < 2; ++half) {
                Lanes left;
                std::memcpy(&left, &spared[half][lanes * index], sizeof left);
                counts += count_bytes(left & static_cast<std::uint16_t>(set >> 16 * half));
            }
            counts = unless_outside(set, index, (counts >> 8) + (counts & 255), Lanes{});
            Lanes moves;
            std::memcpy(&moves, &indices[lanes * index], sizeof moves);
            ranks_[index] = counts * 32 + moves;
            counts_ += counts;
        }
    }

    /// Ranks some moves as if they left more vertices.
    LASTMOVE_INLINE void put_off(std::uint32_t moves, std::uint16_t vertices) {
        const auto delay = static_cast<std::uint16_t>(32 * vertices);
        for (int index = 0; index < vectors; ++index)
            ranks_[index] = unless_outside(moves, index, ranks_[index] + delay, ranks_[index]);
    }

    /// Of some of the moves, the first of those that leave the fewest.
    LASTMOVE_INLINE int best(std::uint32_t moves) const {
        return least([&](int index) {
                   return unless_outside(moves, index, ranks_[index], ~Lanes{});
               }) %
               32;
    }

    LASTMOVE_INLINE int most_left() const {
        return (least([&](int index) { return ~ranks_[index]; }) ^ 0xFFFF) / 32;
    }

    /// The total over all moves.
    LASTMOVE_INLINE int all_left() const {
        using Two [[gnu::vector_size(16)]] = Word;
        const auto sums = Two(folded(counts_, [](auto one, auto other) { return one + other; }));
        return static_cast<int>((sums[0] + sums[1]) * 0x0001000100010001 >> 48);
    }

private:
#if defined(__AVX512BITALG__)
    static constexpr int lanes = 32;
#elif defined(__AVX2__)
    static constexpr int lanes = 16;
#else
    static constexpr int lanes = 8;
#endif
    static constexpr int vectors = most_in_wide_leaf / lanes;
    using Lanes [[gnu::vector_size(2 * lanes)]] = std::uint16_t;
    using Eight [[gnu::vector_size(16)]] = std::uint16_t;

    static constexpr std::uint16_t indices[]{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                             11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                             22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

    /// In each byte, the number of its bits. Only the total of a lane is used.
    LASTMOVE_INLINE static Lanes count_bytes(Lanes bits) {
#if defined(__AVX512BITALG__)
        return Lanes(_mm512_popcnt_epi8(__m512i(bits)));
#elif defined(__AVX2__)
        const __m256i ones = _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        return Lanes(_mm256_shuffle_epi8(ones, __m256i(bits & 0x0F0F))) +
               Lanes(_mm256_shuffle_epi8(ones, __m256i(bits >> 4 & 0x0F0F)));
#else
        bits -= bits >> 1 & 0x5555;
        bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
        return (bits + (bits >> 4)) & 0x0F0F;
#endif
    }

    /// For one vector of moves, `inside` in the lanes of the set, and `outside` in the others.
    LASTMOVE_INLINE static Lanes unless_outside(std::uint32_t set, [[maybe_unused]] int index,
                                                Lanes inside, Lanes outside) {
#ifdef __AVX512BITALG__
        return Lanes(_mm512_mask_blend_epi16(set, __m512i(outside), __m512i(inside)));
#else
        static constexpr std::uint16_t each[]{1,   2,   4,    8,    16,   32,   64,    128,
                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        Lanes bits;
        std::memcpy(&bits, each, sizeof bits);
        const auto absent = Lanes((bits & static_cast<std::uint16_t>(set >> lanes * index)) == 0);
        return (inside & ~absent) | (outside & absent);
#endif
    }

    template <class Join>
    LASTMOVE_INLINE static Eight folded(Lanes whole, const Join& join) {
        Eight parts[lanes / 8];
        std::memcpy(parts, &whole, sizeof parts);
        for (int count = lanes / 16; count > 0; count /= 2) {
            for (int i = 0; i < count; ++i) parts[i] = join(parts[i], parts[i + count]);
        }
        return parts[0];
    }

    template <class Vector>
    LASTMOVE_INLINE static int least(const Vector& vector) {
        const auto lesser = [](auto one, auto other) { return one < other ? one : other; };
        Lanes all = vector(0);
        for (int index = 1; index < vectors; ++index) all = lesser(all, vector(index));
        const Eight eight = folded(all, lesser);
#ifdef __AVX2__
        return _mm_cvtsi128_si32(_mm_minpos_epu16(__m128i(eight))) & 0xFFFF;
#else
        int found = eight[0];
        for (int lane = 1; lane < 8; ++lane) found = std::min<int>(found, eight[lane]);
        return found;
#endif
    }

    Lanes ranks_[vectors];
    Lanes counts_{};
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
