// A race is a position in which the two players can no longer hinder each other. Each then makes
// their longest play alone, and in normal play the mover wins exactly if theirs is the longer.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

#include "search/ranking.hpp"

namespace lastmove {

/// Whether a player has no legal move, just one, or several.
enum class Mobility : std::uint8_t { stuck, forced, choice };

namespace race {

/// Each side in turn only has to outdo the other's best play so far, so the longest play is found
/// just for the loser, and often not even that. `mine(target, enough)` and `theirs` answer as
/// `longest_play` does; no play is longer than `my_most` and `their_most`.
template <class Length, class Mine, class Theirs>
LASTMOVE_INLINE bool mover_wins(Length my_most, Length their_most, const Mine& mine,
                                const Theirs& theirs, Length their_moves = 0) {
    while (their_moves < my_most) {
        const Length my_moves = mine(their_moves + 1, their_most + 1);
        if (my_moves <= their_moves) return false;
        if (my_moves > their_most) return true;
        their_moves = theirs(my_moves, my_most);
        if (their_moves < my_moves) return true;
    }
    return false;
}

/// What `longest_play` asks of the game that one player has alone.
///
///   play_forced(node)            its mobility; if there is just one move, it is played
///   for_each_child(node, visit)  the states after its moves
///   exits(node)                  a count of its moves, to order them by
///   confine(worker, node)        drops what is out of reach, and bounds the number of moves left
///   key(node), table()           the keys must differ from those of other searches in the table
///   least_stored                 shorter plays are sought with no bound, table or order
template <class Game>
concept Solitaire = requires(const Game& game, Worker& worker, typename Game::Node& node) {
    { game.play_forced(node) } -> std::same_as<Mobility>;
    { game.exits(node) } -> std::same_as<int>;
    { game.confine(worker, node) } -> std::same_as<int>;
    game.table().find(game.key(node));
};

/// Bounds on the length of the longest play, as an entry of the table:
///     25        13 12         0
///     [   upper   |   lower    ]     an upper bound of `most` says nothing
struct Bounds {
    static constexpr int most = (1 << 13) - 1;

    int lower = 0;
    int upper = most;

    LASTMOVE_INLINE static Bounds of_entry(std::uint32_t entry) {
        return {static_cast<int>(entry & most), static_cast<int>(entry >> 13)};
    }
    LASTMOVE_INLINE std::uint32_t entry() const {
        return std::min(upper, most) << 13 | std::min(lower, most);
    }
};

/// If `target` moves can be made: the length of such a play, which goes on greedily until it is
/// `enough`. If not: a bound on the longest play that is below the target.
template <Solitaire Game>
__attribute__((noinline)) int longest_play(const Game& game, Worker& worker,
                                           typename Game::Node node, int target, int enough);

/// Warnsdorff's rule: the move with the fewest exits goes first, but a dead end last.
template <Solitaire Game>
LASTMOVE_INLINE int warnsdorff_score(const Game& game, const typename Game::Node& next) {
    const int exits = game.exits(next);
    return exits == 0 ? Bounds::most : exits;
}

/// `longest_play`, for a node with several moves.
template <Solitaire Game>
int branch(const Game& game, Worker& worker, typename Game::Node& node, int target, int enough) {
    using Node = typename Game::Node;
    if (target < Game::least_stored) {
        int longest = 0;
        game.for_each_child(node, [&](Node&& next) {
            if (longest >= target) return;
            longest = std::max(
                longest, 1 + longest_play(game, worker, std::move(next), target - 1, enough - 1));
        });
        return longest;
    }
    Bounds bounds{.upper = game.confine(worker, node)};
    if (bounds.upper < target) return bounds.upper;
    const Key<2> key = game.key(node);
    if (const auto entry = game.table().find(key)) {
        const Bounds known = Bounds::of_entry(*entry);
        bounds = {known.lower, known.upper < Bounds::most ? known.upper : bounds.upper};
        if (bounds.lower >= target) return bounds.lower;
        if (bounds.upper < target) return bounds.upper;
    }

    MoveList<Node, 8, true> children;
    Ranking<8, true> order;
    game.for_each_child(node, [&](Node&& next) {
        order.add(warnsdorff_score(game, next), children.size());
        children.add(std::move(next));
    });
    order.sort();

    const std::uint64_t before = worker.nodes();
    int longest = 0;
    for (int place = 0; place < order.size() && longest < target; ++place) {
        Node& next = children[order[place]];
        longest = std::max(longest,
                           1 + longest_play(game, worker, std::move(next), target - 1, enough - 1));
    }
    (longest >= target ? bounds.lower : bounds.upper) = longest;
    game.table().store(key, bounds.entry(), worker.nodes() - before);
    return longest;
}

template <Solitaire Game>
int longest_play(const Game& game, Worker& worker, typename Game::Node node, int target,
                 int enough) {
    using Node = typename Game::Node;
    for (int made = 0;; ++made) {
        if (made >= enough) return made;
        worker.tick();
        const Mobility mobility = game.play_forced(node);
        if (mobility == Mobility::stuck) return made;
        if (mobility == Mobility::forced) continue;
        if (made < target) return made + branch(game, worker, node, target - made, enough - made);
        const Node from = node;
        int least = INT32_MAX;
        game.for_each_child(from, [&](Node&& next) {
            const int score = warnsdorff_score(game, next);
            if (score >= least) return;
            least = score;
            node = std::move(next);
        });
    }
}

/// Whether the mover wins the race between two states of a solitaire game.
template <Solitaire Game>
bool mover_wins(const Game& game, Worker& worker, typename Game::Node mine,
                typename Game::Node theirs) {
    const int my_most = game.confine(worker, mine);
    const int their_most = game.confine(worker, theirs);
    return mover_wins(
        my_most, their_most,
        [&](int target, int enough) { return longest_play(game, worker, mine, target, enough); },
        [&](int target, int enough) { return longest_play(game, worker, theirs, target, enough); });
}

}  // namespace race
}  // namespace lastmove
