// Lists that a node of the search makes for itself.
#pragma once

#include <algorithm>
#include <cstring>
#include <new>
#include <type_traits>
#include <vector>

#include "core/bits.hpp"
#include "search/context.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A list on the stack with room for `Room` items, which are not constructed beforehand.
template <class Item, int Room>
class Buffer {
public:
    static_assert(std::is_trivially_destructible_v<Item>);

    LASTMOVE_INLINE explicit Buffer(Context& /*context*/, std::size_t /*extra_bytes*/ = 0) {}

    LASTMOVE_INLINE int size() const { return size_; }
    LASTMOVE_INLINE Item* data() { return reinterpret_cast<Item*>(bytes_); }
    LASTMOVE_INLINE Item& operator[](int index) { return data()[index]; }
    /// Builds the item in its place: copying one that was just written field by field would stall.
    template <class... Fields>
    LASTMOVE_INLINE Item& add(const Fields&... fields) {
        return *new (data() + size_++) Item{fields...};
    }
    LASTMOVE_INLINE void truncate(int size) { size_ = size; }

private:
    alignas(Item) char bytes_[sizeof(Item) * Room];
    int size_ = 0;
};

/// With a `Room` of 0 the list is on the heap and counts against the memory limit, each item with
/// the `extra_bytes` that it holds elsewhere.
template <class Item>
class Buffer<Item, 0> {
public:
    explicit Buffer(Context& context, std::size_t extra_bytes = 0)
        : context_(context), item_bytes_(sizeof(Item) + extra_bytes) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { context_.refund(room_ * item_bytes_); }

    int size() const { return static_cast<int>(items_.size()); }
    Item* data() { return items_.data(); }
    Item& operator[](int index) { return items_[index]; }
    template <class... Fields>
    LASTMOVE_INLINE Item& add(const Fields&... fields) {
        if (items_.size() == room_) grow();
        return items_.emplace_back(Item{fields...});
    }
    void truncate(int size) { items_.erase(items_.begin() + size, items_.end()); }

private:
    __attribute__((noinline)) void grow() {
        const std::size_t more = std::max<std::size_t>(room_, 128);
        context_.charge(more * item_bytes_);
        room_ += more;
        items_.reserve(room_);
    }

    Context& context_;
    std::size_t item_bytes_;
    std::size_t room_ = 0;
    std::vector<Item> items_;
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

/// An index into a node's options with its place in the order of search, as one number to sort:
///      30                 13 12            0
///     [        score        |     index     ]
struct Ranked {
    static constexpr int index_bits = 13;
    static constexpr int most_score = (1 << (31 - index_bits)) - 1;

    LASTMOVE_INLINE static std::uint32_t of(int score, int index) {
        return std::min(score, most_score) << index_bits | index;
    }
    LASTMOVE_INLINE static int index(std::uint32_t ranked) {
        return static_cast<int>(ranked & ((1U << index_bits) - 1));
    }
    LASTMOVE_INLINE static int score(std::uint32_t ranked) {
        return static_cast<int>(ranked >> index_bits);
    }
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
