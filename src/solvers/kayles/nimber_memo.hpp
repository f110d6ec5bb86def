// A table from one-word vertex sets to their nimbers, at one word an entry. Where nearly every
// position must be visited, the time goes to cache misses, and so follows the size of the table.
#pragma once

#include <algorithm>
#include <utility>

#include "platform/kernel.hpp"
#include "search/table.hpp"

#if defined(__SANITIZE_THREAD__)
#define LASTMOVE_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define LASTMOVE_THREAD_SANITIZER
#endif
#endif
#if defined(__AVX2__) && !defined(LASTMOVE_THREAD_SANITIZER)
#define LASTMOVE_VECTOR_MEMO
#endif

namespace lastmove::kayles {

/// An entry is 0 if free, else
///      63                          7  6  5      0
///     [ the low 57 bits of the hash | 1 | nimber ]
/// The hash is a bijection, and with at least 128 buckets the hashes of one bucket lie within 2^57
/// of each other: so the keys are exact. An entry is read and written whole, and needs no lock.
class NimberMemo final : public TableBase {
public:
    /// Where to look for a set, and the entry that it would have with the nimber 0. Good until the
    /// table grows.
    struct Probe {
        const Word* bucket;
        Word entry;
    };

    NimberMemo(Context& context, std::size_t most_bytes)
        : TableBase(context, std::max(most_bytes, first_buckets * bucket_bytes)) {}

    LASTMOVE_INLINE static Word hash_of(Word set) { return (set ^ set >> 32) * 0x9E3779B97F4A7C15; }

    /// Empties the table if it holds the sets of another graph. Not while threads search.
    void claim(const Key<2>& owner) {
        if (std::exchange(owner_, owner) == owner) return;
        std::fill_n(static_cast<Word*>(memory_), count_ * slots, 0);
    }

    /// Starts to fetch the bucket.
    LASTMOVE_INLINE Probe probe(Word hash) const {
        const Word* const bucket = home(hash);
        __builtin_prefetch(bucket);
        return {bucket, entry_of(hash)};
    }

    /// 1 shifted by the exclusive or of the nimber and `added`, or 0 if the set is not there.
    LASTMOVE_INLINE static Word find(const Probe& probe, unsigned added) {
        const Word wanted = probe.entry | added;
#ifdef LASTMOVE_VECTOR_MEMO
        // The processor reads each aligned word of a vector whole. Any other entry differs above
        // the nimber, and a shift by 64 or more gives 0.
        const auto* const halves = reinterpret_cast<const __m256i*>(probe.bucket);
        const __m256i entry = _mm256_set1_epi64x(static_cast<std::int64_t>(wanted));
        const __m256i one = _mm256_set1_epi64x(1);
        const __m256i four =
            _mm256_sllv_epi64(one, halves[0] ^ entry) | _mm256_sllv_epi64(one, halves[1] ^ entry);
        const __m128i two = _mm256_castsi256_si128(four) | _mm256_extracti128_si256(four, 1);
        return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
#else
        Word bit = 0;
        for (int slot = 0; slot < slots; ++slot) {
            const Word difference = load(probe.bucket[slot]) ^ wanted;
            bit |= static_cast<Word>(difference < 64) << (difference & 63);
        }
        return bit;
#endif
    }

    /// The nimber must be below 64.
    LASTMOVE_INLINE void store(Word hash, int nimber) {
        Word* const bucket = home(hash);
        const int used = __builtin_ctz(free_slots(bucket) | 1U << slots);
        const bool full = used == slots;
        __atomic_store_n(&bucket[full ? hash >> 20 & (slots - 1) : used], entry_of(hash) | nimber,
                         __ATOMIC_RELAXED);
        if (full && can_grow_) count_replacement();
    }

private:
    static constexpr int slots = bucket_bytes / sizeof(Word);
    static constexpr int value_bits = 7;
    static_assert(first_buckets >= 1U << value_bits, "the keys would not be exact");

    LASTMOVE_INLINE static Word entry_of(Word hash) { return hash << value_bits | 64; }

    LASTMOVE_INLINE static Word load(const Word& entry) {
        return __atomic_load_n(&entry, __ATOMIC_RELAXED);
    }

    LASTMOVE_INLINE static unsigned free_slots(const Word* bucket) {
        unsigned matches = 0;
#ifdef LASTMOVE_VECTOR_MEMO
        for (int first = 0; first < slots; first += 4) {
            const __m256i four =
                _mm256_load_si256(reinterpret_cast<const __m256i*>(bucket + first));
            const __m256i same = _mm256_cmpeq_epi64(four, _mm256_setzero_si256());
            matches |= _mm256_movemask_pd(_mm256_castsi256_pd(same)) << first;
        }
#else
        for (int slot = 0; slot < slots; ++slot) {
            matches |= static_cast<unsigned>(load(bucket[slot]) == 0) << slot;
        }
#endif
        return matches;
    }

    LASTMOVE_INLINE Word* home(Word hash) const {
        const auto index = static_cast<std::size_t>(static_cast<__uint128_t>(hash) * count_ >> 64);
        return static_cast<Word*>(memory_) + index * slots;
    }

    void spread(const void* old, std::size_t old_count) override {
        const std::size_t factor = count_ / old_count;
        // A multiple of this lies at or just below the least hash of a bucket.
        const auto step = static_cast<Word>((__uint128_t{1} << 64) / old_count);
        for (std::size_t index = old_count; index-- > 0;) {
            if (leaves_off(index)) return forget();
            Word entries[slots];
            std::copy_n(static_cast<const Word*>(old) + index * slots, slots, entries);
            Word* const first = static_cast<Word*>(memory_) + index * factor * slots;
            std::fill_n(first, factor * slots, 0);
            // A byte for each of the at most 8 new buckets counts its entries. A free slot is
            // copied to the first.
            Word counts = 0;
            for (const Word entry : entries) {
                const Word above =
                    ((entry >> value_bits) - index * step) << value_bits >> value_bits;
                const auto offset = entry == 0 ? 0 : home(index * step + above) - first;
                first[offset + (counts >> offset & 7)] = entry;
                counts += static_cast<Word>(entry != 0) << offset;
            }
        }
    }

    Key<2> owner_{};
};

}  // namespace lastmove::kayles
