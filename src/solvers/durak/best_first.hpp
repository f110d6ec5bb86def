// The top of the search for a value. A depth-first search stays with a move until it is proved or
// refuted, and refuting is most of its work. This one keeps a tree of the open nodes, with each
// player's rate at each: the chance that it ends in his favour, over the nodes that this will take.
// It follows the best rates, and turns to another move as soon as that has the better one. Rates
// come from the networks at the leaves, and are backed up after the idea of Expected Work
// Search. Cheap leaves are searched depth first.
//
// Rates only steer. A node gets its value from the values of its moves alone.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "solvers/durak/search.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

/// By player.
using Rates = std::array<float, 2>;

template <class Set>
struct Branch {
    Node<Set> node;
    Rates rates;
    /// The test of the node, and what that gave.
    std::int8_t need;
    std::int8_t value = unfinished;
    /// The mover's best among the moves that are settled.
    std::int8_t best = -1;
    /// Who led the last round, and how often that has changed since the last draw or discard.
    Player leader = node.attacking();
    std::uint8_t swaps = 0;
    /// Which of the root's moves it is.
    int index = 0;
    /// The nodes that it has taken so far.
    std::uint64_t spent = 0;
    /// Those that are not settled, the best last. None until the node is expanded.
    std::vector<Branch> moves{};
};

/// The trainer overloads this, to learn from a branch that is settled or given up.
template <class Set>
LASTMOVE_INLINE void closing(Worker& /*worker*/, const Branch<Set>& /*branch*/) {}

/// One test. `Runner` is as in `ValueSearch`.
template <class Deck, class Runner = Worker>
class BestFirst {
public:
    using Set = typename Deck::Set;
    using Node = LASTMOVE_KERNEL::Node<Set>;
    using Branch = LASTMOVE_KERNEL::Branch<Set>;

    BestFirst(const ValueSearch<Deck, Runner>& values, Context& context)
        : values_(values),
          cheap_(context.uses_rule(rule::cheap_leaves) ? cheap_nodes : 0),
          on_threads_(context.threads() > 1),
          all_room_(room_in(context, values.moves().deck().none())),
          room_(all_room_) {}

    /// As `DurakSearch::bound`, for the node's attacker.
    int bound(Runner& worker, const Node& node, int need) {
        return choose(worker, node.attacking(), need, 1, [&](int) { return node; }).bound;
    }

    /// As `DurakSearch::choose`. `node_after` gives the node that each move leads to.
    template <class NodeAfter>
    Choice choose(Runner& worker, Player mover, int need, int count, const NodeAfter& node_after) {
        Choice choice;
        for (int index = 0; index < count; ++index) {
            Node node = node_after(index);
            const int test = node.need_for(mover, need);
            if (node.known.settles(test)) {
                choice.bound =
                    std::max(choice.bound, node.sign_for(mover) * node.known.bound(test));
                if (choice.bound >= need) return {index, choice.bound};
                continue;
            }
            if (values_.is_kept(node)) node.key = values_.key(node);
            root_.push_back(leaf(node, test, values_.prospects(node)));
            root_.back().index = index;
        }
        // Of equal moves, the first is tried first.
        std::ranges::reverse(root_);
        sort(root_, mover);
        room_ -= std::ssize(root_);
        Rates rates;
        while (!root_.empty() && choice.bound < need) {
            back_up(root_, mover, rates);
            const Choice found = step(worker, root_, mover, need, rates, {});
            choice = {found.index, std::max(choice.bound, found.bound)};
        }
        return choice;
    }

    /// For the trainer, which cuts searches off.
    void give_up(Runner& worker) { release(worker, root_); }

private:
    /// A leaf that should take fewer nodes is searched depth first, for up to three times as many.
    static constexpr float cheap_nodes = 60;
    /// Turning to another move costs time, so the present one keeps its turn down to this share of
    /// the other's rate.
    static constexpr float loyalty = 0.7F;
    /// Threads share the moves of a node whose mover has no better chance than this. A larger one
    /// leads them away from the best-first order, and costs more nodes than they save.
    static constexpr float forlorn = 0.02F;
    /// In a cycle the lead changes hands with no draw or discard. After this many such changes the
    /// depth-first search takes over, which deals with cycles.
    static constexpr int most_swaps = 2;
    static constexpr float least_rate = 1e-30F;
    static constexpr double share_of_memory = 0.35;

    static std::ptrdiff_t room_in(Context& context, const Set& cards) {
        const std::size_t tiny = context.tuning().table_bytes;
        const double bytes = tiny > 0 ? tiny : share_of_memory * context.budget().memory();
        const std::size_t each = sizeof(Branch) + 4 * sizeof(Word) * (cards.words() - 1) + 16;
        return static_cast<std::ptrdiff_t>(bytes / each);
    }

    static int side(Player player) { return static_cast<int>(player); }

    /// About e to the score, by a linear step between powers of 2, which every machine rounds
    /// alike.
    static float rate_of(int score) {
        constexpr int bits_per_point = static_cast<int>((1 << 23) * 1.442695 / score_scale);
        return std::bit_cast<float>((127 << 23) +
                                    bits_per_point * std::clamp(score, -60 * score_scale, 0));
    }

    static Branch leaf(const Node& node, int need, Prospects guess) {
        Branch branch{node, {}, static_cast<std::int8_t>(need)};
        branch.node.odds = guess.odds();
        branch.rates[side(node.attacking())] = rate_of(guess.attacker);
        branch.rates[1 - side(node.attacking())] = rate_of(guess.defender);
        return branch;
    }

    static void sort(std::vector<Branch>& moves, Player mover) {
        std::ranges::stable_sort(moves, {},
                                 [mover](const Branch& move) { return move.rates[side(mover)]; });
    }

    /// The rates of a node whose moves are tried in order until one wins.
    static void back_up(const std::vector<Branch>& moves, Player mover, Rates& rates) {
        const int own = side(mover);
        float nodes = 0;
        float wins = 0;
        float loses = 1;
        for (auto move = moves.rbegin(); move != moves.rend() && loses > least_rate; ++move) {
            const float expected = loses / (move->rates[0] + move->rates[1]);
            nodes += expected;
            wins += expected * move->rates[own];
            loses = expected * move->rates[1 - own];
        }
        rates[own] = std::max(wins / nodes, least_rate);
        rates[1 - own] = std::max(loses / nodes, least_rate);
    }

    /// Works on a branch until it has a value, or one of its rates falls below its floor.
    void grow(Runner& worker, Branch& branch, const Rates& floors) {
        worker.tick(0);
        // A thread may have been called off before it could take this out.
        if (branch.value != unfinished) return;
        const Node& node = branch.node;
        const Player mover = node.mover();
        const int wanted = node.need_for(mover, branch.need);
        if (values_.is_kept(node)) {
            // Another line may have led here meanwhile.
            const Known known = values_.recall(node, node.key);
            if (known.settles(branch.need)) {
                branch.value = static_cast<std::int8_t>(known.bound(branch.need));
                return;
            }
        }
        if (branch.moves.empty()) {
            const bool is_full = room_ <= 0;
            if (settles_depth_first(worker, branch, is_full)) return;
            if (is_full) {
                // It has taken twice the nodes that it had, and gives way to the other moves.
                for (float& rate : branch.rates) rate = std::max(rate / 2, least_rate);
                return;
            }
            expand(worker, branch, wanted);
        }
        while (branch.best < wanted && !branch.moves.empty()) {
            back_up(branch.moves, mover, branch.rates);
            if (branch.rates[0] < floors[0] || branch.rates[1] < floors[1]) return;
            const std::uint64_t start = worker.nodes();
            const Choice found = step(worker, branch.moves, mover, wanted, branch.rates, floors);
            branch.best = static_cast<std::int8_t>(std::max<int>(branch.best, found.bound));
            branch.spent += worker.nodes() - start;
        }
        branch.value = static_cast<std::int8_t>(node.sign_for(mover) * branch.best);
        if (values_.is_kept(node)) {
            values_.remember(node.key, Known::tested(branch.value, branch.need), branch.spent);
        }
    }

    bool settles_depth_first(Runner& worker, Branch& branch, bool is_full) const {
        const bool may_cycle = branch.swaps >= most_swaps;
        // As the tree fills, dearer leaves count as cheap, so that it grows ever more slowly.
        const auto crowding = static_cast<float>(
            std::min<std::ptrdiff_t>(all_room_ / std::max<std::ptrdiff_t>(room_, 1), 16));
        const float cheap = cheap_ * crowding * crowding * crowding;
        const bool is_cheap = std::max(branch.rates[0], branch.rates[1]) * cheap >= 1;
        if (!may_cycle && !is_full && !is_cheap) return false;
        const std::uint64_t start = worker.nodes();
        const std::uint64_t turn = static_cast<int>(3 * cheap) + (is_full ? branch.spent + 1 : 0);
        const std::uint64_t until = may_cycle ? never : start + turn;
        branch.value =
            static_cast<std::int8_t>(values_.search(worker, branch.node, branch.need, until));
        branch.spent += worker.nodes() - start;
        return branch.value != unfinished;
    }

    void expand(Runner& worker, Branch& branch, int wanted) {
        worker.tick();
        ++branch.spent;
        const Node& node = branch.node;
        const Player mover = node.mover();
        Children<Set> children;
        int best = values_.list_open(node, wanted, children);
        Ranking<move_room<Set>> order;
        MoveList<Prospects, move_room<Set>> guesses;
        for (int i = 0; i < children.size() && best < wanted; ++i) {
            guesses.add(values_.prospects(children[i]));
        }
        for (int i = 0; i < children.size() && best < wanted; ++i) {
            if (values_.recalls(children[i], mover, wanted, best)) continue;
            int& score =
                children[i].attacking() == mover ? guesses[i].attacker : guesses[i].defender;
            score += jitter(worker);
            order.add(-score, i);
        }
        branch.best = static_cast<std::int8_t>(best);
        if (best >= wanted) return;
        order.sort();
        branch.moves.reserve(order.size());
        const Moves<Deck>& moves = values_.moves();
        for (int place = order.size(); place-- > 0;) {
            const Node& child = children[order[place]];
            Branch& move = branch.moves.emplace_back(
                leaf(child, child.need_for(mover, wanted), guesses[order[place]]));
            if (!moves.transfer()) continue;
            if (child.step != Step::lead) move.leader = branch.leader;
            if (moves.cards_to_go(child) < moves.cards_to_go(node)) continue;
            move.swaps = branch.swaps + (move.leader != branch.leader ? 1 : 0);
        }
        room_.fetch_sub(order.size(), std::memory_order_relaxed);
    }

    /// Works on the best of the moves, or on all of them if threads share them, and takes out those
    /// that get a value. It returns the best of these. `rates` and `floors` are their parent's.
    Choice step(Runner& worker, std::vector<Branch>& moves, Player mover, int wanted,
                const Rates& rates, const Rates& floors) {
        const int own = side(mover);
        const int count = static_cast<int>(moves.size());
        // A move's rate may fall in the same ratio as its parent's, and a little in any case.
        const auto floors_of = [&](const Branch& move) {
            Rates below;
            for (int i = 0; i < 2; ++i) below[i] = move.rates[i] * (floors[i] / rates[i]);
            if (count > 1) below[own] = std::max(below[own], loyalty * moves[count - 2].rates[own]);
            for (int i = 0; i < 2; ++i) below[i] = std::min(below[i], 0.95F * move.rates[i]);
            return below;
        };
        Choice found;
        const auto is_taken_out = [&](Branch& move) {
            if (move.value == unfinished) return false;
            const int bound = move.node.sign_for(mover) * move.value;
            if (bound > found.bound) found = {bound >= wanted ? move.index : -1, bound};
            close(worker, move);
            return true;
        };
        const float both = rates[0] + rates[1];
        if (on_threads_ && count > 2 && rates[own] < forlorn * both && both * 50 * cheap_ < 1) {
            worker.any(count, [&](Runner& runner, int place) {
                Branch& move = moves[count - 1 - place];
                Rates below{};
                below[1 - own] =
                    move.rates[1 - own] * std::min(floors[1 - own] / rates[1 - own], 0.95F);
                grow(runner, move, below);
                return move.value == unfinished || move.node.sign_for(mover) * move.value >= wanted;
            });
            std::erase_if(moves, is_taken_out);
            sort(moves, mover);
            return found;
        }
        grow(worker, moves.back(), floors_of(moves.back()));
        if (is_taken_out(moves.back())) {
            moves.pop_back();
            return found;
        }
        for (int i = count - 1; i > 0 && moves[i].rates[own] < moves[i - 1].rates[own]; --i) {
            std::swap(moves[i], moves[i - 1]);
        }
        return found;
    }

    void close(Runner& worker, Branch& branch) {
        closing(worker, branch);
        release(worker, branch.moves);
        room_.fetch_add(1, std::memory_order_relaxed);
    }

    void release(Runner& worker, std::vector<Branch>& moves) {
        for (Branch& move : moves) close(worker, move);
        moves.clear();
    }

    const ValueSearch<Deck, Runner>& values_;
    float cheap_;
    bool on_threads_;
    std::ptrdiff_t all_room_;
    /// How many more branches fit. With none, leaves are searched depth first, in longer turns.
    std::atomic<std::ptrdiff_t> room_;
    std::vector<Branch> root_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL
