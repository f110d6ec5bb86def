// The full mex of small sets, size by size. A wave goes down from some sets to all their positions
// that the table lacks, the largest first, and then carries the nimbers back up. Unlike a descent
// depth first, it always has many sets of one size at hand, and so never waits for a single entry.
#pragma once

#include <span>

#include "search/worker.hpp"
#include "solvers/kayles/set_block.hpp"
#include "solvers/kayles/set_nimbers.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// Sets are kept without their isolated vertices, each of which adds 1 to the nimber. They are
/// split into components only when first met, since a look-up is cheaper than a split.
template <int Words>
class Wave {
public:
    using Set = Bits<Words>;

    static constexpr int most_vertices = 32;

    /// Finds the nimbers of sets that have no isolated vertex, best the smallest first.
    static void find_all(const Board<Words>& board, const SetNimbers<Words>& known, Worker& worker,
                         std::span<const Set> sets, std::uint8_t* nimbers) {
        // Each wave takes as many sets as would have half filled the last one.
        for (int done = 0, step = 4; done < std::ssize(sets);) {
            const int count = std::min<int>(step, std::ssize(sets) - done);
            const int used = Wave(board, known, worker).run(&sets[done], count, nimbers + done);
            done += count;
            step = std::clamp(count * full / 2 / used, (count + 1) / 2,
                              std::min(2 * count, most_roots));
        }
    }

private:
    /// The nodes of a wave and their entries in the table should stay in the processor's cache.
    static constexpr int full = 1024;
    static constexpr int most_roots = 128;
    static constexpr int most_in_block = 256;
    static constexpr int most_nodes = full + most_in_block + 1;
    static constexpr int most_arcs = 4 * full;
    static constexpr int index_bits = 11;

    /// Of a node. The number 0 stands for none.
    using Id = std::uint16_t;

    /// From a node to an option that the table lacked, with the parity of its isolated vertices.
    struct Arc {
        Id from;
        Id to;
        std::uint8_t parity;
    };

    Wave(const Board<Words>& board, const SetNimbers<Words>& known, Worker& worker)
        : board_(board), known_(known), worker_(worker) {
        // No set of a wave is a single vertex.
        set(0) = Set{}.with(0);
    }

    /// Returns the number of nodes.
    int run(const Set* roots, int count, std::uint8_t* nimbers) {
        Id ids[most_roots];
        for (int i = 0; i < count; ++i) {
            const Word found = known_.find(known_.probe(roots[i]), 0);
            ids[i] = found == 0 ? node_of(roots[i]) : 0;
            if (found != 0) nimbers[i] = __builtin_ctzll(found);
        }
        for (int size = most_vertices; size >= 0; --size) {
            while (waiting_[size] != 0 && nodes_ < full && arc_count_ < most_arcs) {
                size <= 16 ? expand<std::uint16_t>(size) : expand<std::uint32_t>(size);
            }
        }
        if (expanded_count_ + 1 < nodes_) finish_waiting();
        // A node is expanded after all those that lead to it, as they are larger.
        for (int i = arc_count_; i-- > 0;) {
            const Arc arc = arcs_[i];
            seen_[arc.from] |= Word{1} << (nimber(arc.to) ^ arc.parity);
        }
        for (int i = 0; i < expanded_count_; ++i) {
            known_.store(set(expanded_[i]), nimber(expanded_[i]));
        }
        for (int i = 0; i < count; ++i) {
            if (ids[i] != 0) nimbers[i] = nimber(ids[i]);
        }
        return nodes_;
    }

    /// Adds a node unless the set has one. A clash in the index only gives a set two nodes.
    LASTMOVE_INLINE Id node_of(const Set& wanted) {
        Word hash = 0;
        for (int i = 0; i < Words; ++i) hash = (hash + wanted.word(i)) * 0x9E3779B97F4A7C15;
        Id& listed = index_[hash >> (64 - index_bits)];
        Id& last = waiting_[wanted.count()];
        const int fresh = nodes_;
        const int is_new = static_cast<int>(!(set(listed) == wanted));
        set(fresh) = wanted;
        next_[fresh] = last;
        last += (fresh - last) & -is_new;
        listed += (fresh - listed) & -is_new;
        nodes_ = fresh + is_new;
        return listed;
    }

    /// Looks up the options of a block of waiting nodes.
    template <class Lane>
    __attribute__((noinline)) void expand(int size) {
        using Block = SetBlock<Lane>;
        const Id* const ids = expanded_ + expanded_count_;
        Set sets[Block::lanes];
        int count = 0;
        for (Id& id = waiting_[size]; id != 0 && count < Block::lanes; id = next_[id]) {
            sets[count++] = set(id);
            expanded_[expanded_count_++] = id;
        }
        worker_.tick(count);
        const Block block(board_, sets, count, size);

        struct Option {
            typename SetNimbers<Words>::Probe probe;
            Set set;
            std::uint32_t parity;
            std::uint32_t owner;
        };
        Option options[most_in_block];
        Option* end = options;
        const SetNimbers<Words> known = known_;
        const auto list = [&](int lane, Word places, unsigned parity) {
            const Set option = members_at(places, sets[lane]);
            *end++ = {known.probe(option), option, parity, ids[lane]};
        };
        const unsigned connected = block.connected() & ((1U << count) - 1);
        for (unsigned rest = connected; rest != 0; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            for (int move = 0; move < size; ++move)
                list(lane, block.core(lane, move), block.parity(lane, move));
        }
        // A set that falls apart has two options here, a component and the rest, which are added.
        const unsigned sums = connected ^ ((1U << count) - 1);
        for (unsigned rest = sums; rest != 0; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            list(lane, block.component(lane), 0);
            list(lane, block.component(lane) ^ ((Word{1} << size) - 1), 0);
        }

        const Option* missing[most_in_block];
        int missed = 0;
        const Option* option = options;
        const auto look_up = [&](unsigned lanes, int each, bool sum) {
            for (; lanes != 0; lanes &= lanes - 1) {
                Word seen = 0;
                for (int i = 0; i < each; ++i, ++option) {
                    const Word found = known.find(option->probe, option->parity);
                    seen |= found;
                    missing[missed] = option;
                    missed += static_cast<int>(found == 0);
                }
                seen_[ids[__builtin_ctz(lanes)]] = seen;
                is_sum_[ids[__builtin_ctz(lanes)]] = sum;
            }
        };
        look_up(connected, size, false);
        look_up(sums, 2, true);
        Arc* arc = arcs_ + arc_count_;
        for (const Option* const lacked : std::span(missing, missed)) {
            *arc++ = {Id(lacked->owner), node_of(lacked->set), std::uint8_t(lacked->parity)};
        }
        arc_count_ += missed;
    }

    /// The wave is full, so the nodes that still wait get waves of their own.
    __attribute__((noinline)) void finish_waiting() {
        Id ids[most_nodes];
        Set sets[most_nodes];
        std::uint8_t nimbers[most_nodes];
        int count = 0;
        for (const Id first : waiting_) {
            for (Id id = first; id != 0; id = next_[id]) {
                ids[count] = id;
                sets[count++] = set(id);
            }
        }
        find_all(board_, known_, worker_, std::span(sets, count), nimbers);
        for (int i = 0; i < count; ++i) {
            is_sum_[ids[i]] = false;
            seen_[ids[i]] = (Word{1} << nimbers[i]) - 1;
        }
    }

    /// Of a node that has seen all its options.
    LASTMOVE_INLINE int nimber(Id id) const {
        const Word seen = seen_[id];
        const int sum = __builtin_ctzll(seen | Word{1} << 63) ^ (63 - __builtin_clzll(seen | 1));
        const int mex = __builtin_ctzll(~seen);
        return mex ^ ((mex ^ sum) & -static_cast<int>(is_sum_[id]));
    }

    LASTMOVE_INLINE Set& set(int id) { return reinterpret_cast<Set*>(sets_)[id]; }

    const Board<Words>& board_;
    const SetNimbers<Words>& known_;
    Worker& worker_;

    /// By node, and not cleared beforehand: its set, the nimbers of its options so far, and the
    /// next node of its size that waits.
    int nodes_ = 1;
    alignas(Set) std::byte sets_[most_nodes * sizeof(Set)];
    Word seen_[most_nodes];
    bool is_sum_[most_nodes];
    Id next_[most_nodes];

    Id index_[1 << index_bits]{};
    Id waiting_[most_vertices + 1]{};
    int expanded_count_ = 0;
    Id expanded_[most_nodes];
    int arc_count_ = 0;
    Arc arcs_[most_arcs + most_in_block];
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
