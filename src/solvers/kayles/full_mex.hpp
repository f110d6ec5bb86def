// Nimbers from the nimbers of all options. To rule out a high value, a search has to visit nearly
// every position anyway; then it is best to visit each once, with nothing to ask again.
#pragma once

#include "solvers/kayles/move_order.hpp"
#include "solvers/kayles/wave.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// Small sets go in waves. Larger ones go one at a time, which lets threads share them, and are
/// kept in the main table, which knows the automorphisms and is saved in checkpoints.
template <int Words>
class FullMex {
public:
    using Set = Bits<Words>;

    /// The nimbers of this many vertices fit in a mask.
    static constexpr int most_vertices = 60;

    /// `memo` is for sets of one word.
    FullMex(const Board<Words>& board, const SetKeys<Words>& keys, NimberMemo* memo,
            Table<2>& table)
        : board_(board), keys_(keys), known_(keys, memo, table), table_(table) {}

    /// The set must have no isolated vertex.
    int nimber(Worker& worker, const Set& set) const {
        if (set.count() <= Wave<Words>::most_vertices) {
            // A wave would look too, but only after clearing its index.
            if (const Word found = known_.find(known_.probe(set), 0)) return __builtin_ctzll(found);
            std::uint8_t found = 0;
            Wave<Words>::find_all(board_, known_, worker, {&set, 1}, &found);
            return found;
        }
        const Key<2> key = keys_(set);
        if (const KnownNimber known = nimber::find(table_, key); known.exact())
            return static_cast<int>(known.value());
        const std::uint64_t start = worker.nodes();
        worker.tick();
        const Set part = board_.some_component(set);
        const int found =
            part == set ? mex(worker, set) : nimber(worker, part) ^ nimber(worker, set - part);
        table_.store(key, KnownNimber::exactly(found).bits(), worker.nodes() - start);
        return found;
    }

private:
    int mex(Worker& worker, const Set& set) const {
        MoveOrder<Words> order;
        rank_moves(board_, set, set, order);
        const int count = order.size();
        Set cores[most_vertices];
        int small = 0;
        for (int i = 0; i < count; ++i) {
            cores[i] = board_.without_isolated(set - board_.closed(order[i]));
            small += static_cast<int>(order.score(i) <= Wave<Words>::most_vertices);
        }
        std::uint8_t nimbers[most_vertices];
        Wave<Words>::find_all(board_, known_, worker, std::span(cores, small), nimbers);
        worker.each(count - small, [&](Worker& helper, int index) {
            nimbers[small + index] = nimber(helper, cores[small + index]);
        });
        Word seen = 0;
        for (int i = 0; i < count; ++i) {
            const int isolated = order.score(i) - cores[i].count();
            seen |= Word{1} << (nimbers[i] ^ (isolated & 1));
        }
        return __builtin_ctzll(~seen);
    }

    const Board<Words>& board_;
    const SetKeys<Words>& keys_;
    SetNimbers<Words> known_;
    Table<2>& table_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
