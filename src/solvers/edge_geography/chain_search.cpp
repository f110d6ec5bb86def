#include "solvers/edge_geography/chain_search.hpp"

#include <algorithm>

#include "search/outcome.hpp"
#include "search/race.hpp"
#include "solvers/edge_geography/chain_graph.hpp"
#include "solvers/edge_geography/pruning.hpp"

namespace lastmove::edges {
namespace {

/// A token on its way to a vertex. The chain that it is in counts as used.
struct Walker {
    Vertex target = 0;
    Length slides_left = 0;
};

class ChainSearch {
public:
    ChainSearch(RemainingGraph remaining, Context& context, Table<2>& table)
        : graph_(std::move(remaining)),
          table_(table),
          distinct_(graph_.remaining().rules.distinct),
          races_(context.uses_rule(pruning::races)),
          tight_bounds_(context.uses_rule(pruning::trail_bounds)),
          untouchable_(context.uses_rule(pruning::untouchable_trails)) {}

    EdgeAnswer solve(Worker& worker) const {
        const RemainingGraph& remaining = graph_.remaining();
        const auto exit = winning_exit(worker, ChainSet::full(remaining.pieces.size()),
                                       remaining.mover, {remaining.waiter, 0});
        if (!exit) return {};
        return {.wins = true, .move = slide_of(remaining, *exit)};
    }

private:
    /// The vertices that one attempt at an untouchable trail may visit.
    static constexpr int trail_attempt_steps = 200;

    /// A trail of the mover's in the making, and what the waiter can do meanwhile.
    struct Attempt {
        Walker waiter;
        int steps_left;
    };

    Key<2> key(const ChainSet& chains, Vertex mover, Place other, Length length) const {
        Fingerprint fingerprint = graph_.fingerprint(chains);
        for (const Word word : {graph_.remaining().places[mover], other, length})
            fingerprint.add(word);
        return fingerprint.key();
    }

    Region region(const ChainSet& unused, Vertex start) const {
        return graph_.region(unused, start, tight_bounds_);
    }

    /// Plays the forced slides, all at once while both tokens are deep in their chains.
    bool wins(Worker& worker, const ChainSet& unused, Walker mover, Walker waiter) const {
        const Length deep = std::min(mover.slides_left, waiter.slides_left);
        if (deep > 1) {
            mover.slides_left -= deep - 1;
            waiter.slides_left -= deep - 1;
        }
        bool swapped = false;
        for (; mover.slides_left > 0; swapped = !swapped) {
            --mover.slides_left;
            if (collide(mover, waiter)) return swapped;
            std::swap(mover, waiter);
        }
        return wins_from_vertex(worker, unused, mover.target, waiter) != swapped;
    }

    bool collide(Walker a, Walker b) const {
        return distinct_ && a.slides_left == 0 && b.slides_left == 0 && a.target == b.target;
    }

    bool wins_from_vertex(Worker& worker, const ChainSet& unused, Vertex mover,
                          Walker waiter) const {
        worker.tick();
        // The mover may enter the waiter's chain from its far end. Then all moves are forced until
        // the edges between the tokens are gone, or under the distinct rule all but one.
        const bool head_on = mover == waiter.target && waiter.slides_left > 0;
        if (head_on && waiter.slides_left % 2 == (distinct_ ? 0 : 1)) return true;
        if (graph_.exits(unused, mover).size() <= 1) {
            return winning_exit(worker, unused, mover, waiter).has_value();
        }

        Region own = region(unused, mover);
        if (!graph_.touches(own.chains, waiter.target)) {
            const Region theirs = region(unused, waiter.target);
            if (races_) return wins_race(worker, own, mover, theirs, waiter);
            own.chains |= theirs.chains;
        }
        const Key<2> state =
            key(own.chains, mover, graph_.remaining().places[waiter.target], waiter.slides_left);
        return outcome::memoised(table_, worker, state, [&] {
            return winning_exit(worker, own.chains, mover, waiter).has_value();
        });
    }

    std::optional<Exit> winning_exit(Worker& worker, const ChainSet& unused, Vertex mover,
                                     Walker waiter) const {
        std::vector<Exit> exits = graph_.exits(unused, mover);
        if (exits.size() > 1) {
            // The attempt seldom succeeds unless the waiter is held up until the next choice.
            const bool held_up = waiter.slides_left > graph_.length(exits.front());
            const auto times = graph_.arrivals(unused, waiter.target, waiter.slides_left);
            exits = graph_.outlook(unused, mover, 0, times).exits;
            Attempt attempt{waiter, untouchable_ && held_up ? trail_attempt_steps : 0};
            for (const Exit exit : exits) {
                if (outlasts(worker, attempt, unused, exit, 0, times)) return exit;
            }
        }
        const int found =
            worker.any(static_cast<int>(exits.size()), [&](Worker& helper, int index) {
                const Exit exit = exits[index];
                const Walker moved{exit.to, graph_.length(exit) - 1};
                return !collide(moved, waiter) &&
                       !wins(helper, unused.without(exit.piece), waiter, moved);
            });
        return found < 0 ? std::nullopt : std::optional(exits[found]);
    }

    // A trail is untouchable if the mover gets to each of its vertices sooner than the waiter can
    // by other chains: the waiter could only use or block it from one of those vertices. If it is
    // also longer than any trail that it leaves the waiter, the mover wins by walking it.
    // `times` are the waiter's arrivals with some of the trail taken out; the rest only delays
    // them.
    bool outlasts(Worker& worker, Attempt& attempt, const ChainSet& before, Exit exit,
                  Length walked, const std::vector<Length>& times) const {
        if (attempt.steps_left-- <= 0) return false;
        worker.tick();
        const Walker waiter = attempt.waiter;
        const ChainSet unused = before.without(exit.piece);
        walked += graph_.length(exit);
        std::vector<Length> later;
        if (times[exit.to] <= walked) {
            later = graph_.arrivals(unused, waiter.target, waiter.slides_left);
            if (later[exit.to] <= walked) return false;
        }
        const std::vector<Length>& rival = later.empty() ? times : later;
        const auto waiter_bound = [&](const ChainSet& chains) {
            return waiter.slides_left + region(chains, waiter.target).longest;
        };
        if (walked > waiter.slides_left && walked > waiter_bound(unused)) return true;
        std::vector<Exit> onward = graph_.exits(unused, exit.to);
        if (onward.size() > 1) {
            // Giving up is always safe: do so if even all the ground ahead would not be enough.
            Outlook outlook = graph_.outlook(unused, exit.to, walked, rival);
            if (walked + outlook.ground <= waiter_bound(outlook.beyond)) return false;
            onward = std::move(outlook.exits);
        }
        return std::any_of(onward.begin(), onward.end(), [&](Exit next) {
            return outlasts(worker, attempt, unused, next, walked, rival);
        });
    }

    /// Tokens that cannot meet each take their longest trail; on equal lengths the mover loses.
    bool wins_race(Worker& worker, const Region& own, Vertex mover, const Region& theirs,
                   Walker waiter) const {
        const Length ahead = waiter.slides_left;
        return race::mover_wins(
            own.longest, ahead + theirs.longest,
            [&](Length target, Length /*enough*/) {
                return trail_of(worker, own.chains, mover, target).value_or(0);
            },
            [&](Length target, Length /*enough*/) {
                return ahead +
                       trail_of(worker, theirs.chains, waiter.target, target - ahead).value_or(0);
            },
            ahead);
    }

    /// The length of some trail that is at least `needed` long and cannot be extended.
    std::optional<Length> trail_of(Worker& worker, const ChainSet& chains, Vertex start,
                                   Length needed) const {
        worker.tick();
        const Key<2> state = key(chains, start, off_board, 0);
        if (const auto known = table_.find(state); known && needed >= decoded(*known)) {
            return std::nullopt;
        }
        const std::vector<Exit> exits = graph_.exits(chains, start);
        if (exits.empty()) return needed == 0 ? std::optional<Length>(0) : std::nullopt;
        std::vector<std::pair<Exit, Region>> ways;
        ways.reserve(exits.size());
        for (const Exit exit : exits) {
            Region ahead = region(chains.without(exit.piece), exit.to);
            ahead.longest += graph_.length(exit);
            if (ahead.longest >= needed) ways.emplace_back(exit, ahead);
        }
        std::stable_sort(ways.begin(), ways.end(), [](const auto& a, const auto& b) {
            return a.second.longest > b.second.longest;
        });
        const std::uint64_t before = worker.nodes();
        for (const auto& [exit, ahead] : ways) {
            const Length length = graph_.length(exit);
            const auto rest =
                trail_of(worker, ahead.chains, exit.to, needed - std::min(needed, length));
            if (rest) return length + *rest;
        }
        table_.store(state, encoded(needed), worker.nodes() - before);
        return std::nullopt;
    }

    /// A length that no trail reaches, rounded up to fit the table: [ shift, 6 bits | 21 bits ]
    static std::uint32_t encoded(Length length) {
        std::uint32_t shift = 0;
        for (; length >> 21 != 0; ++shift) length = (length + 1) / 2;
        return shift << 21 | static_cast<std::uint32_t>(length);
    }
    static Length decoded(std::uint32_t value) {
        return Length{value % (1U << 21)} << (value >> 21);
    }

    ChainGraph graph_;
    Table<2>& table_;
    bool distinct_;
    bool races_;
    bool tight_bounds_;
    bool untouchable_;
};

}  // namespace

EdgeAnswer search_chains(RemainingGraph remaining, Context& context, Table<2>& table) {
    const ChainSearch search(std::move(remaining), context, table);
    EdgeAnswer verdict;
    context.run([&](Worker& worker) { verdict = search.solve(worker); });
    return verdict;
}

}  // namespace lastmove::edges
