// The depth-first search for a value: a test with a null window, which returns the best bound that
// it proves.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solvers/durak/cycles.hpp"
#include "solvers/durak/ordering.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

/// In place of a value: the search has used up its nodes.
inline constexpr int unfinished = 2;
inline constexpr std::uint64_t never = UINT64_MAX;

/// The trainer overloads these two, to vary the order of moves and to learn from each search.
LASTMOVE_INLINE int jitter(Worker& /*worker*/) { return 0; }

template <class Node, class Visit>
LASTMOVE_INLINE int watched(Worker& /*worker*/, const Node& /*node*/, int /*need*/,
                            const Visit& visit) {
    return visit();
}

/// `Runner` is a Worker, or the trainer's stand-in for one.
template <class Deck, class Runner = Worker>
class ValueSearch {
public:
    using Set = typename Deck::Set;
    using Node = LASTMOVE_KERNEL::Node<Set>;

    ValueSearch(const Moves<Deck>& moves, const Weights& weights, Table<2>& table)
        : moves_(moves), weights_(weights), table_(table) {}

    const Moves<Deck>& moves() const { return moves_; }

    Prospects prospects(const Node& node) const { return prospects_of(moves_, weights_, node); }

    Key<2> key(const Node& node) const {
        if (node.stage.stock == 0)
            return moves_.deck().key(node.attacker, node.defender, node.table);
        const auto& tail = moves_.stock().tail(node.stage.stock);
        return moves_.deck().key(node.attacker, node.defender, node.table, tail.cards, tail.order);
    }

    /// What the rules and the table say of a node between rounds.
    Known recall(const Node& node, const Key<2>& key) const {
        return node.known | Known(table_.find(key).value_or(0));
    }

    /// As `DurakSearch::bound`, for the node's attacker, but `unfinished` once the worker has
    /// counted more nodes than `until`. The node must have its odds, and its key if it is kept.
    int search(Runner& worker, const Node& node, int need, std::uint64_t until) const {
        if (!moves_.transfer()) return visit(worker, node, need, nullptr, until);
        Cycles cycles;
        return visit(worker, node, need, &cycles, until);
    }

    /// The table keeps the positions between rounds, and those late in a round that many orders of
    /// play lead to. With transfer these would be on cycles, so only the first.
    LASTMOVE_INLINE bool is_kept(const Node& node) const {
        return node.step == Step::lead ||
               (node.step == Step::add && node.table.count() >= 6 && !moves_.transfer());
    }

    LASTMOVE_INLINE void remember(const Key<2>& key, Known known, std::uint64_t cost) const {
        table_.merge(key, known.bits(), cost,
                     [known](std::uint32_t old) { return old | known.bits(); });
    }

    /// Lists the moves that the rules do not settle, and starts to fetch their entries in the
    /// table. Returns the mover's best among the others, and keys none if that is what he wants.
    LASTMOVE_INLINE int list_open(const Node& node, int wanted, Children<Set>& children) const {
        const Player mover = node.mover();
        int best = -1;
        moves_.expand(
            node, [&](const Node& child) __attribute__((always_inline)) {
                if (!settles(child, child.known, mover, wanted, best)) children.copy_in(child);
            });
        for (int i = 0; best < wanted && i < children.size(); ++i) {
            if (!is_kept(children[i])) continue;
            children[i].key = key(children[i]);
            table_.prefetch(children[i].key);
        }
        return best;
    }

    /// Whether the table settles a move. If so, it counts towards the mover's best.
    LASTMOVE_INLINE bool recalls(const Node& child, Player mover, int wanted, int& best) const {
        return is_kept(child) && settles(child, recall(child, child.key), mover, wanted, best);
    }

private:
    /// A mover whose odds are below this is all but sure to lose, so every move will be searched
    /// and ordering them is not worth its cost.
    static constexpr int hopeless = -800;

    LASTMOVE_INLINE static bool settles(const Node& child, Known known, Player mover, int wanted,
                                        int& best) {
        const int test = child.need_for(mover, wanted);
        if (!known.settles(test)) return false;
        best = std::max(best, child.sign_for(mover) * known.bound(test));
        return true;
    }

    LASTMOVE_INLINE int visit(Runner& worker, const Node& node, int need, Cycles* cycles,
                              std::uint64_t until) const {
        if (!is_kept(node)) return explore(worker, node, need, cycles, until);
        const Known known = recall(node, node.key);
        if (known.settles(need)) return known.bound(need);
        if (cycles != nullptr) return explore_once(worker, node, need, *cycles, until);
        const std::uint64_t start = worker.nodes();
        const int value = explore(worker, node, need, nullptr, until);
        if (value == unfinished) return value;
        remember(node.key, Known::tested(value, need), worker.nodes() - start);
        return value;
    }

    int explore_once(Runner& worker, const Node& node, int need, Cycles& cycles,
                     std::uint64_t until) const {
        if (cycles.assume({node.key, need})) return 0;
        const std::uint64_t start = worker.nodes();
        const Cycles::Visit entry = cycles.enter({node.key, need});
        const int value = explore(worker, node, need, &cycles, until);
        // The whole search ends here, and its open cycles with it.
        if (value == unfinished) return value;
        const std::uint64_t cost = worker.nodes() - start;
        if (value != 0) remember(node.key, Known::exactly(value), cost);
        // The hero is the attacker in a test for a win, and the defender in one for a draw.
        cycles.leave(entry, value == (need == 1 ? 1 : -1), [&](const Cycles::Test& test) {
            remember(test.key, Known::tested(0, test.need), cost);
        });
        return value;
    }

    int explore(Runner& worker, const Node& node, int need, Cycles* cycles,
                std::uint64_t until) const {
        worker.tick();
        if (worker.nodes() > until) return unfinished;
        // Below, values and `wanted` are the mover's.
        const Player mover = node.mover();
        const int sign = node.sign_for(mover);
        const int wanted = node.need_for(mover, need);

        // 1. The moves that the rules settle.
        Children<Set> children;
        int best = list_open(node, wanted, children);
        if (best >= wanted) return sign * best;

        // 2. The others are put in order, while their entries in the table are fetched.
        const bool ordered = children.size() > 1 && sign * node.odds > hopeless;
        Ranking<move_room<Set>> choices;
        for (int i = 0; i < children.size(); ++i) {
            Node& child = children[i];
            if (ordered) {
                const Prospects guess = prospects(child);
                child.odds = guess.odds();
                choices.add(-guess.of(child.attacking() == mover) - jitter(worker), i);
            } else {
                child.odds = child.sign_for(node.attacking()) * node.odds;
                choices.add(0, i);
            }
        }

        // 3. A win that is already proved is the cheapest of all.
        for (int i = 0; ordered && i < children.size(); ++i) {
            if (recalls(children[i], mover, wanted, best) && best >= wanted) return sign * best;
        }

        // 4. The search itself.
        if (ordered) choices.sort();
        const auto ends = [&](Runner & runner, int index) __attribute__((always_inline)) {
            Node& child = children[choices[index]];
            const int test = child.need_for(mover, wanted);
            const int value = watched(
                runner, child, test, [&]() __attribute__((always_inline)) {
                    return visit(runner, child, test, cycles, until);
                });
            child.value = static_cast<std::int16_t>(
                value == unfinished ? value : child.sign_for(mover) * value);
            return child.value >= wanted;
        };
        // Only this thread knows the open cycles, and `until` is counted in its nodes.
        const int found = cycles == nullptr && until == never
                              ? worker.any(choices.size(), ends)
                              : first_of(worker, choices.size(), ends);
        if (found >= 0) best = children[choices[found]].value;
        for (int i = 0; found < 0 && i < children.size(); ++i) {
            best = std::max<int>(best, children[i].value);
        }
        return best == unfinished ? best : sign * best;
    }

    /// `Worker::any` on this thread alone.
    template <class Test>
    LASTMOVE_INLINE static int first_of(Runner& worker, int count, const Test& test) {
        for (int index = 0; index < count; ++index) {
            if (test(worker, index)) return index;
        }
        return -1;
    }

    const Moves<Deck>& moves_;
    const Weights& weights_;
    Table<2>& table_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL
