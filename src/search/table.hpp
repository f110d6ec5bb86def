// The transposition table that the threads of a search share. It starts small, grows up to its
// share of the memory, and then replaces the entries that were cheapest to find. It may forget an
// entry at any time, but never answers for another key.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/function_ref.hpp"
#include "core/key.hpp"
#include "platform/budget.hpp"

namespace lastmove {

class Context;

/// An entry outside its table. A one-word key has 0 as its second word.
struct SavedEntry {
    Key<2> key;
    /// The value, with the rank of its cost above it.
    std::uint32_t entry;
};

/// The memory and growth of a table, whatever its keys.
class TableBase {
public:
    static constexpr int value_bits = 27;

    TableBase(Context& context, std::size_t most_bytes);
    TableBase(const TableBase&) = delete;
    TableBase& operator=(const TableBase&) = delete;
    virtual ~TableBase();

    /// No other thread may use the table meanwhile.
    void grow_if_crowded();
    void set_shared(bool shared) { shared_ = shared; }
    /// Grows until this many more entries would not crowd the table, if it may.
    void make_room(std::size_t entries);

    /// For checkpoints: visits the entries that were dearest to find, about `most` of them or
    /// fewer. No other thread may use the table meanwhile. A kind of table that is never saved has
    /// none.
    virtual void save(std::size_t /*most*/, FunctionRef<void(const SavedEntry&)> /*visit*/) const {}
    virtual void restore(const SavedEntry& /*saved*/) {}

protected:
    static constexpr std::size_t bucket_bytes = 64;
    /// A table starts with at least this many, if it may have them.
    static constexpr std::size_t first_buckets = 128;

    /// Notes that an entry was replaced, which in time makes the table grow.
    void count_replacement();

    /// Moves the entries of `old_count` buckets at `old` to their places among the present
    /// buckets, which are 2, 4 or 8 times as many and may begin at the same address.
    virtual void spread(const void* old, std::size_t old_count) = 0;

    /// Whether `spread`, which goes from the last bucket down, should leave off at this one, since
    /// the time is up. The table then grows no more. The buckets that it has not reached are free
    /// or hold entries that belong elsewhere.
    bool leaves_off(std::size_t index) { return index % (1 << 16) == (1 << 16) - 1 && is_late(); }
    /// Empties a table whose `spread` has left off.
    void forget();

    void* memory_ = nullptr;
    std::size_t count_ = 0;
    bool shared_ = false;
    bool can_grow_ = true;

private:
    bool is_late();
    bool crowded() const;
    void grow();
    void* reserve(std::size_t least);

    Context& context_;
    std::size_t most_count_;
    /// 0 while the table is small enough to live on the heap.
    std::size_t reserved_bytes_ = 0;
    alignas(64) std::atomic<std::size_t> replacements_{0};
};

/// Maps a key to a value of `value_bits` bits. Get one from `Context::table`.
template <int Words>
class Table final : public TableBase {
public:
    using TableBase::TableBase;

    LASTMOVE_INLINE void prefetch(const Key<Words>& key) const { __builtin_prefetch(&home(key)); }

    LASTMOVE_INLINE std::optional<std::uint32_t> find(const Key<Words>& key) const {
        const Bucket& bucket = home(key);
        const std::uint32_t version = load(bucket.version);
        const int slot = slot_of(bucket, key);
        if (slot == slots) return std::nullopt;
        const std::uint32_t entry = load(bucket.entries[slot]);
        // A bucket that was being written meanwhile may pair one entry's key with another's value.
        if (entry == 0 || load(bucket.version) != (version & ~1U)) return std::nullopt;
        return entry & value_mask;
    }

    /// `cost` is what the value took to find, best in nodes: dearer entries are kept longer.
    LASTMOVE_INLINE void store(const Key<Words>& key, std::uint32_t value, std::uint64_t cost) {
        merge(key, value, cost, [value](std::uint32_t) { return value; });
    }

    /// Stores `value` for a new key, and `combine(old value)` for one that is there.
    template <class Combine>
    LASTMOVE_INLINE void merge(const Key<Words>& key, std::uint32_t value, std::uint64_t cost,
                               Combine combine) {
        Bucket& bucket = home(key);
        std::uint32_t version = load(bucket.version) & ~1U;
        // When another thread is writing here, dropping the entry is cheaper than waiting.
        if (shared_ && !__atomic_compare_exchange_n(&bucket.version, &version, version + 1, false,
                                                    __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
            return;
        }
        std::uint32_t rank = rank_of(cost);
        bool replaced = false;
        int slot = slot_of(bucket, key);
        if (slot == slots || load(bucket.entries[slot]) == 0) {
            slot = cheapest(bucket);
            replaced = load(bucket.entries[slot]) != 0;
            for (int i = 0; i < Words; ++i) publish(bucket.keys[slot][i], key[i]);
        } else {
            const std::uint32_t old = load(bucket.entries[slot]);
            value = combine(old & value_mask);
            rank = std::max(rank, old >> value_bits);
        }
        publish(bucket.entries[slot], rank << value_bits | value);
        publish(bucket.version, version + 2);
        if (replaced && can_grow_) count_replacement();
    }

    void save(std::size_t most, FunctionRef<void(const SavedEntry&)> visit) const override {
        const auto* const buckets = static_cast<const Bucket*>(memory_);
        // Keys are spread evenly, so the first buckets are a fair sample of the ranks.
        const std::size_t sampled = std::min<std::size_t>(count_, 1 << 14);
        std::size_t with_rank[32] = {};
        for (std::size_t i = 0; i < sampled; ++i) {
            for (const std::uint32_t entry : buckets[i].entries) ++with_rank[entry >> value_bits];
        }
        std::uint32_t least = 31;
        std::size_t kept = with_rank[least];
        while (least > 1 &&
               (kept == 0 || (kept + with_rank[least - 1]) * (count_ / sampled) <= most)) {
            kept += with_rank[--least];
        }
        std::size_t left = 2 * most;
        for (std::size_t i = 0; i < count_; ++i) {
            for (int slot = 0; slot < slots; ++slot) {
                if (buckets[i].entries[slot] >> value_bits < least) continue;
                if (left-- == 0) return;
                SavedEntry saved{{}, buckets[i].entries[slot]};
                std::copy_n(buckets[i].keys[slot], Words, saved.key.begin());
                visit(saved);
            }
        }
    }

    void restore(const SavedEntry& saved) override {
        count_work(64);
        Key<Words> key;
        std::copy_n(saved.key.begin(), Words, key.begin());
        store(key, saved.entry & value_mask, std::uint64_t{1} << (saved.entry >> value_bits) >> 1);
    }

private:
    static constexpr int slots = Words == 1 ? 5 : 3;
    static constexpr std::uint32_t value_mask = (1U << value_bits) - 1;

    /// One cache line. An entry is 0 if its slot is free, else
    ///     31      27 26                0
    ///     [  rank   |      value        ]     rank = 1 + log2(cost), at most 31
    /// The version is odd while a thread writes to the bucket.
    struct alignas(bucket_bytes) Bucket {
        Word keys[slots][Words];
        std::uint32_t entries[slots];
        std::uint32_t version;
    };
    static_assert(sizeof(Bucket) == bucket_bytes);

    template <class Field>
    LASTMOVE_INLINE static Field load(const Field& field) {
        return __atomic_load_n(&field, __ATOMIC_ACQUIRE);
    }
    template <class Field>
    LASTMOVE_INLINE static void publish(Field& field, Field value) {
        __atomic_store_n(&field, value, __ATOMIC_RELEASE);
    }

    LASTMOVE_INLINE static std::uint32_t rank_of(std::uint64_t cost) {
        return std::min(31, 64 - __builtin_clzll(cost | 1));
    }

    /// The high bits of the hash pick the bucket, so that when the count is multiplied by k,
    /// bucket i spreads over the buckets from k * i.
    LASTMOVE_INLINE Bucket& home(const Key<Words>& key) const {
        Word hash = key[0];
        if constexpr (Words == 2) hash ^= scramble(key[1]);
        const auto index = static_cast<__uint128_t>(scramble(hash)) * count_ >> 64;
        return static_cast<Bucket*>(memory_)[static_cast<std::size_t>(index)];
    }

    /// The first slot that has the key, or `slots`. Slots fill from the front, so a free slot,
    /// whose key is 0, never hides a real key of 0.
    LASTMOVE_INLINE static int slot_of(const Bucket& bucket, const Key<Words>& key) {
        unsigned matches = 1U << slots;
#pragma GCC unroll 5
        for (int slot = 0; slot < slots; ++slot) {
            Word difference = load(bucket.keys[slot][0]) ^ key[0];
            if constexpr (Words == 2) difference |= load(bucket.keys[slot][1]) ^ key[1];
            matches |= static_cast<unsigned>(difference == 0) << slot;
        }
        return __builtin_ctz(matches);
    }

    LASTMOVE_INLINE static int cheapest(const Bucket& bucket) {
        std::uint64_t least = UINT64_MAX;
#pragma GCC unroll 5
        for (int slot = 0; slot < slots; ++slot) {
            least = std::min(least, std::uint64_t{load(bucket.entries[slot])} << 3 | slot);
        }
        return static_cast<int>(least & 7);
    }

    void spread(const void* old, std::size_t old_count) override {
        const std::size_t factor = count_ / old_count;
        // Keys are whole, so an entry in another's bucket is merely never found.
        for (std::size_t index = old_count; index-- > 0 && !leaves_off(index);) {
            const Bucket source = static_cast<const Bucket*>(old)[index];
            std::fill_n(static_cast<Bucket*>(memory_) + index * factor, factor, Bucket{});
            for (int from = 0; from < slots && source.entries[from] != 0; ++from) {
                Key<Words> key;
                std::copy_n(source.keys[from], Words, key.begin());
                // The version counts the entries so far, in steps that leave it even.
                Bucket& target = home(key);
                const std::uint32_t to = target.version / 2;
                target.version += 2;
                std::copy_n(key.begin(), Words, target.keys[to]);
                target.entries[to] = source.entries[from];
            }
        }
    }
};

}  // namespace lastmove
