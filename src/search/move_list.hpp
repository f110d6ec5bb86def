// The list that a node of a search makes for itself.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>

#include "base/bits.hpp"

namespace lastmove {

/// It has room for `Room` items on the stack, which are not cleared beforehand. One that `Grows`
/// moves to the heap when that is full. One that does not is quicker, and its user must know that
/// the room is enough.
template <class Item, int Room, bool Grows = Room == 0>
class MoveList {
public:
    // With `= default`, `MoveList{}` would clear the whole of the room.
    LASTMOVE_INLINE MoveList() {
        if constexpr (Grows) items_ = local(), capacity_ = Room;
    }
    MoveList(const MoveList&) = delete;
    MoveList& operator=(const MoveList&) = delete;
    LASTMOVE_INLINE ~MoveList() { release(); }

    LASTMOVE_INLINE int size() const { return size_; }
    LASTMOVE_INLINE Item* begin() { return Grows ? items_ : local(); }
    LASTMOVE_INLINE Item* end() { return begin() + size_; }
    LASTMOVE_INLINE Item& operator[](int index) {
        assert(0 <= index && index < size_);
        return begin()[index];
    }

    /// Builds the item in its place: copying one that was just written field by field would stall.
    template <class... Fields>
    LASTMOVE_INLINE Item& add(Fields&&... fields) {
        Item& item = *new (next_place()) Item{std::forward<Fields>(fields)...};
        ++size_;
        return item;
    }

    /// Adds an item whose members are left for the caller to set.
    LASTMOVE_INLINE Item& extend() {
        Item& item = *new (next_place()) Item;
        ++size_;
        return item;
    }

    LASTMOVE_INLINE void truncate(int size) {
        assert(0 <= size && size <= size_);
        std::destroy(begin() + size, end());
        size_ = size;
    }

    LASTMOVE_INLINE void reserve(int count) requires Grows {
        if (__builtin_expect(count > capacity_, 0)) grow(count);
    }

private:
    LASTMOVE_INLINE Item* local() { return reinterpret_cast<Item*>(room_); }

    LASTMOVE_INLINE Item* next_place() {
        if constexpr (Grows) {
            if (__builtin_expect(size_ == capacity_, 0)) grow(size_ == 0 ? 128 : 2 * size_);
        }
        assert(Grows || size_ < Room);
        return end();
    }

    __attribute__((noinline)) void grow(int capacity) {
        std::allocator<Item> heap;
        const auto free = [&](Item* items) { heap.deallocate(items, capacity); };
        std::unique_ptr<Item, decltype(free)> larger(heap.allocate(capacity), free);
        std::uninitialized_move_n(begin(), size_, larger.get());
        release();
        items_ = larger.release();
        capacity_ = capacity;
    }

    LASTMOVE_INLINE void release() {
        std::destroy_n(begin(), size_);
        if (Grows && capacity_ > Room) std::allocator<Item>().deallocate(items_, capacity_);
    }

    int size_ = 0;
    /// These two are set only in a list that grows.
    int capacity_;
    Item* items_;
    alignas(Item) std::byte room_[std::max<std::size_t>(1, Room * sizeof(Item))];
};

}  // namespace lastmove
