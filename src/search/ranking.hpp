// The order in which a node tries its options: the lowest score first, and the lowest index among
// equal scores.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

#include "search/context.hpp"
#include "search/move_list.hpp"

namespace lastmove {

/// A score above an index, as one number to sort. 64 bits hold any two ints. 32 bits sort faster,
/// and hold a score that is not negative, capped at 18 bits, above an index of 13.
template <class Number>
struct Ranked {
    static constexpr bool narrow = sizeof(Number) == 4;
    static constexpr int index_bits = narrow ? 13 : 32;

    LASTMOVE_INLINE static Number of(int score, int index) {
        assert(!narrow || (score >= 0 && index >> 13 == 0));
        return static_cast<Number>(narrow ? std::min(score, (1 << 18) - 1) : score) << index_bits |
               index;
    }
    LASTMOVE_INLINE static int index(Number ranked) {
        return static_cast<int>(ranked & ((Number{1} << index_bits) - 1));
    }
    LASTMOVE_INLINE static int score(Number ranked) {
        return static_cast<int>(ranked >> index_bits);
    }
};

/// Sorts distinct numbers whose highest bit is clear. A short list is sorted by counting, for each
/// number, the smaller ones a vector at a time, which has no branch to mispredict.
template <class Number>
void sort_distinct(Number* numbers, int count) {
    constexpr int most = 64;
    if (count > most) return std::sort(numbers, numbers + count);
    using Signed = std::make_signed_t<Number>;
    using Block [[gnu::vector_size(32)]] = Signed;
    constexpr int lanes = sizeof(Block) / sizeof(Signed);
    Signed copy[most]{};
    Signed places[most];
    std::copy_n(numbers, count, copy);
    for (int first = 0; first < count; first += 2 * lanes) {
        Block blocks[2];
        std::memcpy(blocks, copy + first, sizeof blocks);
        Block smaller[2]{};
        for (int i = 0; i < count; ++i) {
            for (int half = 0; half < 2; ++half) smaller[half] -= blocks[half] > copy[i];
        }
        std::memcpy(places + first, smaller, sizeof smaller);
    }
    for (int i = 0; i < count; ++i) numbers[places[i]] = copy[i];
}

/// Too few 64-bit numbers fit in a vector, so a short list of those is sorted by exchanges, again
/// with no branch that depends on them.
LASTMOVE_INLINE void sort_distinct(std::int64_t* numbers, int count) {
    if (count > 32) return std::sort(numbers, numbers + count);
    for (int sorted = 1; sorted < count; ++sorted) {
        std::int64_t carried = numbers[sorted];
        for (int place = 0; place < sorted; ++place) {
            const std::int64_t other = numbers[place];
            numbers[place] = std::min(other, carried);
            carried = std::max(other, carried);
        }
        numbers[sorted] = carried;
    }
}

/// `Room` and `Grows` are those of a `MoveList`.
template <int Room, bool Grows = Room == 0, class Number = std::int64_t>
class Ranking {
public:
    LASTMOVE_INLINE void add(int score, int index) { list_.add(Ranked<Number>::of(score, index)); }
    LASTMOVE_INLINE void sort() { sort_distinct(list_.begin(), list_.size()); }

    LASTMOVE_INLINE int size() const { return list_.size(); }
    /// The index of the option that stands in a place.
    LASTMOVE_INLINE int operator[](int place) { return Ranked<Number>::index(list_[place]); }
    LASTMOVE_INLINE int score(int place) { return Ranked<Number>::score(list_[place]); }

private:
    MoveList<Number, Room, Grows> list_;
};

/// With 32-bit numbers; see `Ranked`.
template <int Room>
using NarrowRanking = Ranking<Room, Room == 0, std::uint32_t>;

/// The step that every search takes at a node: the index of one of `count` options that passes a
/// test, or -1. `known(index)` gives the result where that takes no search, and is asked about all
/// options first, since one that passes saves searching the others. The rest are then searched in
/// the order of `score(index)`, by `test(worker, index, place)`, on several threads if that pays.
template <class Order = Ranking<32, true>, class Known, class Score, class Test>
LASTMOVE_INLINE int find_option(Worker& worker, int count, const Known& known, const Score& score,
                                const Test& test) {
    Order order;
    for (int index = 0; index < count; ++index) {
        const std::optional<bool> passes = known(index);
        if (!passes) {
            order.add(score(index), index);
        } else if (*passes) {
            return index;
        }
    }
    order.sort();
    const int place = worker.any(
        order.size(), [&](Worker & helper, int at)
                          __attribute__((always_inline)) { return test(helper, order[at], at); });
    return place < 0 ? -1 : order[place];
}

}  // namespace lastmove
