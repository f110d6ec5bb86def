// Depth-first proof-number search (Nagai's df-pn), for who wins. In some games most wins are long
// lines that leave the opponent few choices, and a depth-first search that starts on another line
// may never come back. This one keeps turning to where a proof looks nearest. The numbers only
// steer it: a position counts as solved just as in any other search.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "search/outcome.hpp"

namespace lastmove {

/// Guesses at the work left to prove that the mover wins, and that the mover loses.
struct ProofNumbers {
    /// Guesses stop here, so that no sum of them is `endless`.
    static constexpr Word most = Word{1} << 36;
    static constexpr Word endless = Word{1} << 62;
    /// A table entry is 0 if the mover loses, 1 if the mover wins, and otherwise
    ///       26    25      13 12       0
    ///     [ busy |  to win  | to lose  ]     each [ shift, 5 bits | 8 bits ], rounded down
    static constexpr std::uint32_t busy = 1U << 26;

    Word to_win;
    Word to_lose;

    LASTMOVE_INLINE static ProofNumbers solved(bool won) {
        return ProofNumbers{endless, 0}.swapped_if(won);
    }
    LASTMOVE_INLINE static ProofNumbers of_entry(std::uint32_t entry) {
        return entry <= 1 ? solved(entry != 0) : ProofNumbers{number(entry >> 13), number(entry)};
    }

    LASTMOVE_INLINE std::uint32_t entry() const {
        if (is_solved()) return to_win == 0 ? 1 : 0;
        return bits(to_win) << 13 | bits(to_lose);
    }
    LASTMOVE_INLINE bool is_solved() const { return to_win == 0 || to_lose == 0; }
    LASTMOVE_INLINE bool looks_lost() const { return to_lose < to_win; }
    LASTMOVE_INLINE ProofNumbers swapped_if(bool swaps) const {
        return swaps ? ProofNumbers{to_lose, to_win} : *this;
    }

private:
    LASTMOVE_INLINE static Word number(Word bits) { return (bits & 255) << (bits >> 8 & 31); }
    LASTMOVE_INLINE static std::uint32_t bits(Word number) {
        const int shift = 56 - __builtin_clzll(number | 255);
        return static_cast<std::uint32_t>(shift << 8 | number >> shift);
    }
};

/// The game is that of outcome.hpp, and the two searches share its table. It must also have
/// `move_count(option)`, for the first guesses.
template <outcome::Searchable Game>
class ProofNumberSearch {
public:
    using Option = typename Game::Option;

    explicit ProofNumberSearch(const Game& game) : game_(game) {}

    /// The index of an option whose move wins, or -1. After a short first run, every thread
    /// searches them all: they share the work through the table, where each marks the positions
    /// that it is in.
    int find_win(Worker& worker, std::span<const Option> options) const {
        const int threads = static_cast<int>(worker.context().threads());
        const std::uint64_t nodes_alone = worker.context().tuning().eager_threads ? 2 : 5000;
        std::atomic<int> found = -1;
        worker.any(threads + 1, [&](Worker& helper, int index) {
            const bool first = index == 0 && threads > 1;
            const Run run{helper, first ? helper.nodes() + nodes_alone : UINT64_MAX, index > 0};
            Branches branches;
            list(options, branches);
            const ProofNumbers numbers = follow(
                run, branches, {ProofNumbers::endless, ProofNumbers::endless}, nullptr, false);
            for (int at = 0; at < branches.size(); ++at) {
                if (branches[at].numbers.to_lose == 0) found = at;
            }
            return numbers.is_solved();
        });
        return found;
    }

private:
    static constexpr int free_visits = 40;

    /// An option, and how far its search has come.
    struct Branch {
        const Option* option;
        /// For the opponent of the player who chooses it.
        ProofNumbers numbers;
        int visits = 0;
    };
    using Branches = MoveList<Branch, 8, true>;

    struct Run {
        Worker& worker;
        /// The node count at which it gives up.
        std::uint64_t last_node;
        bool shared;
    };

    /// A position as its branches show it.
    struct Survey {
        ProofNumbers numbers{ProofNumbers::endless, 0};
        int best = 0;
        /// The rank of the second best branch.
        Word second = ProofNumbers::endless;
    };

    LASTMOVE_INLINE void list(std::span<const Option> options, Branches& branches) const {
        branches.reserve(static_cast<int>(options.size()));
        for (const Option& option : options) {
            const auto moves = static_cast<Word>(game_.move_count(option));
            const ProofNumbers guess{1, std::min(moves * moves, ProofNumbers::most)};
            branches.add(&option, guess.swapped_if(option.same_mover));
        }
    }

    /// Takes news from the table, and gives the branch's rank: the least is followed.
    LASTMOVE_INLINE Word review(Branch& branch, bool gives_way) const {
        ProofNumbers& own = branch.numbers;
        const auto entry = own.is_solved() ? std::nullopt : game_.table().find(branch.option->key);
        if (!entry) return own.to_lose;
        const ProofNumbers news =
            ProofNumbers::of_entry(*entry).swapped_if(branch.option->same_mover);
        if (branch.visits == 0 || news.is_solved() || news.to_lose > own.to_lose) own = news;
        const bool taken = gives_way && (*entry & ProofNumbers::busy) != 0;
        return own.to_lose * (taken && !news.is_solved() ? 4 : 1);
    }

    /// Threads keep away from each other only where the position looks lost, since there every
    /// branch must be followed. Elsewhere one will do, and they stay together on the best.
    LASTMOVE_INLINE Survey survey(const Run& run, Branches& branches, bool looks_lost) const {
        Survey found;
        Word least = ProofNumbers::endless;
        for (int at = 0; at < branches.size(); ++at) {
            const Word rank = review(branches[at], run.shared && looks_lost);
            if (rank == 0) return {ProofNumbers::solved(true)};
            const ProofNumbers theirs = branches[at].numbers;
            found.numbers.to_win = std::min(found.numbers.to_win, theirs.to_lose);
            found.numbers.to_lose += theirs.to_win;
            found.second = std::min(found.second, std::max(rank, least));
            if (rank < least) found.best = at;
            least = std::min(least, rank);
        }
        found.numbers.to_lose = std::min(found.numbers.to_lose, ProofNumbers::most);
        return found;
    }

    /// Follows the branches until their position is solved or one of its numbers reaches its limit.
    ProofNumbers follow(const Run& run, Branches& branches, ProofNumbers limit, const Option* node,
                        bool looks_lost) const {
        constexpr bool has_theory = requires { game_.closed_form(*node); };
        std::uint64_t cost = Patience::endless;
        if constexpr (has_theory) cost = node != nullptr ? game_.closed_form_cost() : cost;
        Patience patience(run.worker, cost);
        for (;;) {
            const auto [numbers, best, second] = survey(run, branches, looks_lost);
            looks_lost = numbers.looks_lost();
            if (numbers.is_solved() || numbers.to_win >= limit.to_win ||
                numbers.to_lose >= limit.to_lose || run.worker.nodes() > run.last_node) {
                return numbers;
            }
            if constexpr (has_theory) {
                const auto won =
                    patience.runs_out(run.worker) ? game_.closed_form(*node) : std::nullopt;
                if (won) return ProofNumbers::solved(*won);
            }
            // Staying with a branch until it is well behind the next saves going back and forth.
            const Word stay = std::min(limit.to_win, std::min(second, ProofNumbers::most) * 2 + 1);
            Branch& branch = branches[best];
            const ProofNumbers before = branch.numbers;
            const ProofNumbers inner{limit.to_lose - numbers.to_lose + before.to_win,
                                     std::max(stay, before.to_lose + 1)};
            branch.numbers = visit(run, branch, inner);
            // Each visit raises one of a branch's numbers. In the end `to_lose` may no longer
            // fall, so the loop ends whatever the table forgets.
            if (++branch.visits > free_visits && !branch.numbers.is_solved()) {
                branch.numbers.to_lose = std::max(branch.numbers.to_lose, before.to_lose);
            }
        }
    }

    ProofNumbers visit(const Run& run, const Branch& branch, ProofNumbers limit) const {
        const Option& node = *branch.option;
        const bool swapped = node.same_mover;
        const ProofNumbers guess = branch.numbers.swapped_if(swapped);
        if (run.shared) keep(node, guess.entry() | ProofNumbers::busy, 1);
        typename Game::Options options;
        const std::optional<bool> won = game_.list(run.worker, node, options);
        const std::uint64_t before = run.worker.nodes();
        ProofNumbers numbers = ProofNumbers::solved(won.value_or(false));
        if (!won) {
            Branches branches;
            list({options.begin(), options.end()}, branches);
            numbers = follow(run, branches, limit.swapped_if(swapped), &node, guess.looks_lost());
        }
        keep(node, numbers.entry(), run.worker.nodes() - before);
        return numbers.swapped_if(swapped);
    }

    /// Another thread may have solved the position meanwhile.
    LASTMOVE_INLINE void keep(const Option& node, std::uint32_t entry, Word cost) const {
        game_.table().merge(node.key, entry, cost,
                            [entry](std::uint32_t old) { return old <= 1 ? old : entry; });
    }

    const Game& game_;
};

}  // namespace lastmove
