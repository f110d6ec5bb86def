// Depth-first proof-number search (Nagai's df-pn) for impartial play. Most wins are long lines that
// leave the opponent few choices, and a depth-first search that starts on another line may never
// come back. This one keeps turning to where a proof looks nearest. The numbers only steer it: a
// position counts as solved just as in any other search.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solvers/edge_geography/impartial_moves.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {

/// Guesses at the work left to prove that the mover wins, and that the mover loses.
struct Work {
    /// Guesses stop here, so that no sum of them is `endless`.
    static constexpr Word most = Word{1} << 36;
    static constexpr Word endless = Word{1} << 62;
    /// A table entry is 0 if the mover loses, 1 if the mover wins, and otherwise
    ///       26    25      13 12       0
    ///     [ busy |  to win  | to lose  ]     each [ shift, 5 bits | 8 bits ], rounded down
    static constexpr std::uint32_t busy = 1U << 26;

    Word to_win;
    Word to_lose;

    LASTMOVE_INLINE static Work solved(bool won) { return Work{endless, 0}.swapped_if(won); }
    LASTMOVE_INLINE static Work of_entry(std::uint32_t entry) {
        return entry <= 1 ? solved(entry != 0) : Work{number(entry >> 13), number(entry)};
    }

    LASTMOVE_INLINE std::uint32_t entry() const {
        if (is_solved()) return to_win == 0 ? 1 : 0;
        return bits(to_win) << 13 | bits(to_lose);
    }
    LASTMOVE_INLINE bool is_solved() const { return to_win == 0 || to_lose == 0; }
    LASTMOVE_INLINE bool looks_lost() const { return to_lose < to_win; }
    LASTMOVE_INLINE Work swapped_if(bool swaps) const {
        return swaps ? Work{to_lose, to_win} : *this;
    }

private:
    LASTMOVE_INLINE static Word number(Word bits) { return (bits & 255) << (bits >> 8 & 31); }
    LASTMOVE_INLINE static std::uint32_t bits(Word number) {
        const int shift = 56 - __builtin_clzll(number | 255);
        return static_cast<std::uint32_t>(shift << 8 | number >> shift);
    }
};

template <int Words>
class ProofNumberSearch {
public:
    using Child = typename ImpartialMoves<Words>::Child;

    ProofNumberSearch(const Arena<Words>& arena, const ImpartialMoves<Words>& moves,
                      Context& context, Table<2>& table)
        : arena_(arena),
          moves_(moves),
          context_(context),
          table_(table),
          nodes_alone_(context.tuning().eager_threads ? 2 : 5000) {}

    /// One of the open children that is lost for the player to move, or null if there is none.
    /// After a short first run, every thread searches them all: they share the work through the
    /// table, where each marks the positions that it is in.
    const Child* lost_child(Worker& worker, std::span<const Child> children) const {
        const int threads = static_cast<int>(context_.threads());
        std::atomic<const Child*> found = nullptr;
        worker.any(threads + 1, [&](Worker& helper, int index) {
            const bool first = index == 0 && threads > 1;
            Run run{helper, first ? helper.nodes() + nodes_alone_ : UINT64_MAX, index > 0, {}};
            for (const Child& child : children) run.leads.push_back(lead_to(child));
            const Work work = follow(run, 0, {Work::endless, Work::endless}, nullptr, false);
            for (std::size_t at = 0; at < children.size(); ++at) {
                if (run.leads[at].work.to_lose == 0) found = &children[at];
            }
            return work.is_solved();
        });
        return found;
    }

private:
    static constexpr int free_visits = 40;

    struct Lead {
        Child child;
        /// For the player to move before the child's forced slides.
        Work work;
        int visits = 0;
    };

    struct Run {
        Worker& worker;
        /// The node count at which it gives up.
        std::uint64_t last_node;
        bool shared;
        /// Those of each position on the way down.
        std::vector<Lead> leads;
    };

    /// A position as its leads show it.
    struct Survey {
        Work work{Work::endless, 0};
        std::size_t best = 0;
        /// The rank of the second best lead.
        Word second = Work::endless;
    };

    LASTMOVE_INLINE Lead lead_to(const Child& child) const {
        const auto choices = static_cast<Word>(arena_.choices(child.zone, child.token).count());
        return {child, Work{1, std::min(choices * choices, Work::most)}.swapped_if(child.swapped)};
    }

    /// Takes news from the table, and gives the lead's rank: the least is followed.
    LASTMOVE_INLINE Word review(Lead& lead, bool gives_way) const {
        const auto entry = lead.work.is_solved() ? std::nullopt : table_.find(lead.child.key);
        if (!entry) return lead.work.to_lose;
        const Work news = Work::of_entry(*entry).swapped_if(lead.child.swapped);
        if (lead.visits == 0 || news.is_solved() || news.to_lose > lead.work.to_lose)
            lead.work = news;
        const bool taken = gives_way && (*entry & Work::busy) != 0;
        return lead.work.to_lose * (taken && !news.is_solved() ? 4 : 1);
    }

    /// Threads keep away from each other only where the position looks lost, since there every lead
    /// must be followed. Elsewhere one lead will do, and they stay together on the best.
    LASTMOVE_INLINE Survey survey(Run& run, std::size_t first, bool looks_lost) const {
        Survey found;
        Word least = Work::endless;
        for (std::size_t at = first; at < run.leads.size(); ++at) {
            const Word rank = review(run.leads[at], run.shared && looks_lost);
            if (rank == 0) return {Work::solved(true)};
            const Work theirs = run.leads[at].work;
            found.work.to_win = std::min(found.work.to_win, theirs.to_lose);
            found.work.to_lose += theirs.to_win;
            found.second = std::min(found.second, std::max(rank, least));
            if (rank < least) found.best = at;
            least = std::min(least, rank);
        }
        found.work.to_lose = std::min(found.work.to_lose, Work::most);
        return found;
    }

    /// Follows the leads from `first` on, until their position is solved or one of its numbers
    /// reaches its limit.
    Work follow(Run& run, std::size_t first, Work limit, const Child* position,
                bool looks_lost) const {
        std::uint64_t theory_due = position != nullptr ? arena_.theory_due(run.worker) : UINT64_MAX;
        for (;;) {
            const auto [work, best, second] = survey(run, first, looks_lost);
            looks_lost = work.looks_lost();
            if (work.is_solved() || work.to_win >= limit.to_win || work.to_lose >= limit.to_lose ||
                run.worker.nodes() > run.last_node) {
                return work;
            }
            if (run.worker.nodes() >= theory_due) {
                theory_due = UINT64_MAX;
                const auto verdict = arena_.closed_form(position->zone, position->token, no_vertex);
                if (verdict) return Work::solved(verdict->wins);
            }
            // Staying with a lead until it is well behind the next saves going back and forth.
            const Word stay = std::min(limit.to_win, std::min(second, Work::most) * 2 + 1);
            const Work before = run.leads[best].work;
            const Work inner{limit.to_lose - work.to_lose + before.to_win,
                             std::max(stay, before.to_lose + 1)};
            Work after = visit(run, best, inner);
            // Each visit raises one of a lead's numbers. In the end `to_lose` may no longer fall,
            // so the loop ends whatever the table forgets.
            if (++run.leads[best].visits > free_visits && !after.is_solved()) {
                after.to_lose = std::max(after.to_lose, before.to_lose);
            }
            run.leads[best].work = after;
        }
    }

    Work visit(Run& run, std::size_t index, Work limit) const {
        // A copy, as the list may move when it grows.
        const Lead lead = run.leads[index];
        run.worker.tick();
        const std::uint64_t before = run.worker.nodes();
        const Child& position = lead.child;
        const bool swapped = position.swapped;
        const Work guess = lead.work.swapped_if(swapped);
        if (run.shared) keep(position, guess.entry() | Work::busy, 1);
        const auto choices = arena_.choices(position.zone, position.token);
        std::optional<Charge> charge;
        if constexpr (Words == any_width) {
            charge.emplace(context_,
                           choices.count() * (sizeof(Lead) + sizeof(Word) * choices.words()));
        }
        const std::size_t first = run.leads.size();
        const auto add = [&](const Child& child) { run.leads.push_back(lead_to(child)); };
        const Work work =
            moves_.wins_at_once(position.zone, position.token, choices, add)
                ? Work::solved(true)
                : follow(run, first, limit.swapped_if(swapped), &position, guess.looks_lost());
        run.leads.erase(run.leads.begin() + static_cast<std::ptrdiff_t>(first), run.leads.end());
        keep(position, work.entry(), run.worker.nodes() - before);
        return work.swapped_if(swapped);
    }

    /// Another thread may have solved the position meanwhile.
    LASTMOVE_INLINE void keep(const Child& position, std::uint32_t entry, Word cost) const {
        table_.merge(position.key, entry, cost,
                     [entry](std::uint32_t old) { return old <= 1 ? old : entry; });
    }

    const Arena<Words>& arena_;
    const ImpartialMoves<Words>& moves_;
    Context& context_;
    Table<2>& table_;
    std::uint64_t nodes_alone_;
};

}  // namespace lastmove::edges::LASTMOVE_KERNEL
