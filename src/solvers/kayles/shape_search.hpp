// The search by shapes in normal play, for sparse graphs. The options of a position are all looked
// up before any is searched.
#pragma once

#include <utility>

#include "solvers/kayles/option_list.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A `Game` is a `KeyedBoard`, or something with the same members.
class ShapeSearch {
public:
    ShapeSearch(std::size_t moves, Tables& tables, Context& context)
        : context_(context),
          table_(tables.values()),
          recent_(context, std::min<int>(moves / 3 + 2, 14)),
          uses_replies_(context.uses_rule(rule::replies)) {}

    /// One of `moves` that takes the set to this nimber, or -1.
    template <class Game>
    int move_to(Worker& worker, const Game& keyed, const Bits<Game::words>& set,
                const typename Game::Moves& moves, Nimber value) {
        Node<Game> node(*this, worker, keyed);
        node.options().expand(set, moves, value);
        return node.find_option(value);
    }

private:
    template <class Game>
    class Node;

    /// Knowledge that settles `asked`. If a search finds moves to that value, it marks them in
    /// `replies`, which may be null.
    template <class Game>
    LASTMOVE_INLINE KnownNimber learn(Worker& worker, const Game& keyed,
                                      const Part<Game::words>& part, Nimber asked,
                                      std::uint8_t* replies) {
        // A sibling may have met this shape since it was looked up.
        const KnownNimber known = part.known.joined(nimber::find(table_, part.key));
        if (known.settles(asked)) return known;
        if constexpr (Game::words != 1) {
            if (keyed.narrows_at(part.size))
                return search_narrow(worker, keyed, part, known, asked);
        }
        return search(worker, keyed, part.set, part.key, known, asked, replies);
    }

    template <int Words>
    __attribute__((noinline)) KnownNimber search_narrow(Worker& worker,
                                                        const KeyedBoard<Words>& keyed,
                                                        const Part<Words>& part, KnownNimber known,
                                                        Nimber asked) {
        const KeyedBoard<1> narrow(++boards_, keyed, part.set);
        return search(worker, narrow, Bits<1>::full(part.size), part.key, known, asked, nullptr);
    }

    template <class Game>
    KnownNimber search(Worker& worker, const Game& keyed, const Bits<Game::words>& set,
                       const Key<2>& key, KnownNimber known, Nimber asked, std::uint8_t* replies) {
        const std::uint64_t start = worker.nodes();
        Node<Game> node(*this, worker, keyed);
        OptionList<Game>& options = node.options();
        const bool whole = options.expand(set, keyed.moves_in(set), asked);
        if (whole && options.size() == 0) {
            known = KnownNimber::exactly(__builtin_ctzll(~options.seen()));
        } else {
            known = nimber::settle(known.without(options.seen()), asked,
                                   [&](Nimber value) { return node.find_option(value) >= 0; });
        }
        nimber::note(table_, key, known, worker.nodes() - start);
        if (known.exact()) options.remember(set, known.value());
        if (Game::words == 1 && replies != nullptr && asked < KnownNimber::listed) {
            for (int move = 0; move < Game::most_moves; ++move)
                replies[move] |= options.nimbers()[move] == static_cast<std::uint8_t>(asked);
        }
        return known;
    }

    Context& context_;
    Table<2>& table_;
    RecentNimbers recent_;
    bool uses_replies_;
    std::atomic<std::uint64_t> boards_{1};
};

/// Searches the options of one connected position.
template <class Game>
class ShapeSearch::Node {
public:
    LASTMOVE_INLINE Node(ShapeSearch& search, Worker& worker, const Game& keyed)
        : search_(search),
          worker_(worker),
          keyed_(keyed),
          options_(keyed, search.table_, search.recent_.of(worker), search.context_) {
        worker.tick();
    }

    LASTMOVE_INLINE OptionList<Game>& options() { return options_; }

    /// A move to this nimber, or -1.
    LASTMOVE_INLINE int find_option(Nimber value) {
        return options_.has_seen(value) ? options_.move_with(value) : search_options(value);
    }

private:
    static constexpr int words = Game::words;
    using Option = typename OptionList<Game>::Option;

    __attribute__((noinline)) int search_options(Nimber value) {
        if (std::exchange(stale_, false)) options_.look_up();
        if (options_.has_seen(value)) return options_.move_with(value);
        NarrowRanking<words == 1 ? Game::most_moves : 0> order;
        for (int i = 0; i < options_.size(); ++i) {
            const Option& option = options_[i];
            if (option.end == option.first) {
                if (option.sum == value) return option.move;
                continue;
            }
            const Part<words>& largest = options_.parts()[option.end - 1];
            const Nimber needed = value ^ option.sum;
            const bool alone = option.end == option.first + 1;
            if (alone && (needed > largest.size || largest.known.settles(needed))) continue;
            order.add(score(largest), i);
        }
        if (order.size() == 0) return -1;
        stale_ = true;
        order.sort();
        std::uint8_t replies[Game::most_moves]{};
        const bool uses_replies = words == 1 && search_.uses_replies_;
        const int found = worker_.any(order.size(), [&](Worker& helper, int index) {
            const Option& option = options_[order[index]];
            // Two threads must not search the same option side by side.
            if (index > 0 && order.score(index) == order.score(index - 1) &&
                alike(option, options_[order[index - 1]])) {
                return false;
            }
            return leads_to(helper, option, value,
                            uses_replies && &helper == &worker_ ? replies : nullptr);
        });
        if (found < 0) return -1;
        const int move = options_[order[found]].move;
        if (value < options_.most_seen) options_.see(move, value);
        return move;
    }

    /// Two moves leave the same position in either order. So if a reply took another option to this
    /// value, then the reply played first has an option of this value, and cannot have it itself.
    LASTMOVE_INLINE bool leads_to(Worker& worker, const Option& option, Nimber value,
                                  std::uint8_t* replies) {
        const Part<words>* part = options_.parts() + option.first;
        const Part<words>* const last = options_.parts() + option.end - 1;
        Nimber needed = value ^ option.sum;
        if (replies != nullptr && replies[option.move] != 0) {
            if (part == last)
                nimber::note(search_.table_, last->key, last->known.without(Word{1} << needed), 1);
            return false;
        }
        for (;; ++part) {
            const KnownNimber known =
                search_.learn(worker, keyed_, *part, part == last ? needed : nimber::whole_value,
                              part == last ? replies : nullptr);
            if (part == last) return known.is(needed);
            needed ^= known.value();
        }
    }

    /// Parts that were searched before are cheaper than they look. Ties go by key, so
    /// that the order does not depend on labels and equal shapes come together.
    LASTMOVE_INLINE static int score(const Part<words>& part) {
        const int ruled_out = __builtin_popcount(part.known.bits() & 255);
        const int cost = Game::effort(part) + 16 * (8 - ruled_out);
        return words == any_width ? cost / 4 : 32 * cost + static_cast<int>(part.key[0] % 32);
    }

    LASTMOVE_INLINE bool alike(const Option& one, const Option& other) {
        const auto same_shape = [](const auto& a, const auto& b) { return a.key == b.key; };
        const Part<words>* const parts = options_.parts();
        return one.sum == other.sum &&
               std::equal(parts + one.first, parts + one.end, parts + other.first,
                          parts + other.end, same_shape);
    }

    ShapeSearch& search_;
    Worker& worker_;
    const Game& keyed_;
    /// Whether the table may have learnt something since the last look.
    bool stale_ = false;
    OptionList<Game> options_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
