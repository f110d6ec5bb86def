// The depth-first search for who wins.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "search/patience.hpp"
#include "search/ranking.hpp"

namespace lastmove::outcome {

/// What the search asks of a game. An `Option` is the state that a move leads to, with its `key`
/// and with `same_mover`: whether the player who made the move is to move again, as after a forced
/// reply. `Options` is a `MoveList` of them.
///
///   list(worker, node, options)  counts the node. Returns whether its mover wins if that needs no
///                                further search; otherwise lists its open options, and prefetches
///                                their keys
///   score(option)                the lowest is searched first
///   table()                      holds 0 for a state that its mover loses, 1 for one that is won,
///                                and above that the guesses of `proof_numbers.hpp`
///
/// A game may also have these:
///
///   decide(worker, option)       whether its mover wins, if known, by a rule that is too dear to
///                                apply while listing; if not, it may set the option's key
///   closed_form(node)            the same for a node, asked once its search has cost more than
///                                `closed_form_cost()` nodes
///   learn(worker, option, won)   told how a search of the move turned out
///   won_with(worker, node, option)  told which of a node's options won
template <class Game>
concept Searchable = requires(const Game& game, Worker& worker, const typename Game::Option& option,
                              typename Game::Options& options) {
    { game.list(worker, option, options) } -> std::same_as<std::optional<bool>>;
    { game.score(option) } -> std::convertible_to<int>;
    game.table().find(option.key);
    option.same_mover;
};

/// Whether the mover wins, if the table knows.
template <class Table, class Key>
LASTMOVE_INLINE std::optional<bool> find(const Table& table, const Key& key) {
    const std::optional<std::uint32_t> entry = table.find(key);
    if (!entry || *entry > 1) return std::nullopt;
    return *entry != 0;
}

/// Calls `search`, which tells whether the mover wins, and stores that with its cost.
template <class Table, class Key, class Search>
LASTMOVE_INLINE bool stored(Table& table, Worker& worker, const Key& key, const Search& search) {
    const std::uint64_t before = worker.nodes();
    const bool won = search();
    table.store(key, won ? 1 : 0, worker.nodes() - before);
    return won;
}

/// The same, unless the table already knows.
template <class Table, class Key, class Search>
LASTMOVE_INLINE bool memoised(Table& table, Worker& worker, const Key& key, const Search& search) {
    if (const std::optional<bool> known = find(table, key)) return *known;
    return stored(table, worker, key, search);
}

/// Whether the player to move wins, with no look at the node's own key.
template <Searchable Game>
__attribute__((noinline)) bool expand(const Game& game, Worker& worker,
                                      const typename Game::Option& node);

/// Whether the move to an option wins. `looked_up` says that the table is known not to have it.
template <Searchable Game>
LASTMOVE_INLINE bool move_wins(const Game& game, Worker& worker,
                               const typename Game::Option& option, bool looked_up = false) {
    if (const auto known = looked_up ? std::nullopt : find(game.table(), option.key)) {
        return *known == option.same_mover;
    }
    const auto search = [&] { return expand(game, worker, option); };
    const bool won = stored(game.table(), worker, option.key, search) == option.same_mover;
    if constexpr (requires { game.learn(worker, option, won); }) game.learn(worker, option, won);
    return won;
}

/// The index of an option whose move wins, or -1. The search also ends, with any index, when
/// `ends(worker)` says so before an option.
template <Searchable Game, class Ends>
LASTMOVE_INLINE int find_win(const Game& game, Worker& worker, typename Game::Options& options,
                             const Ends& ends) {
    const auto known = [&](int index) __attribute__((always_inline))->std::optional<bool> {
        auto& option = options[index];
        std::optional<bool> wins;
        if constexpr (requires { game.decide(worker, option); }) wins = game.decide(worker, option);
        if (!wins) wins = find(game.table(), option.key);
        if (!wins) return std::nullopt;
        return *wins == option.same_mover;
    };
    return find_option(
        worker, options.size(), known, [&](int index) { return game.score(options[index]); },
        [&](Worker & helper, int index, int place) __attribute__((always_inline)) {
            return ends(helper) || move_wins(game, helper, options[index], place == 0);
        });
}

template <Searchable Game>
LASTMOVE_INLINE int find_win(const Game& game, Worker& worker, typename Game::Options& options) {
    return find_win(game, worker, options, [](Worker&) { return false; });
}

template <Searchable Game>
bool expand(const Game& game, Worker& worker, const typename Game::Option& node) {
    typename Game::Options options;
    if (const std::optional<bool> won = game.list(worker, node, options)) return *won;
    if constexpr (requires { game.closed_form(node); }) {
        Patience patience(worker, game.closed_form_cost());
        std::optional<bool> won;
        const int found = find_win(game, worker, options, [&](Worker& helper) {
            return patience.runs_out(helper) && (won = game.closed_form(node)).has_value();
        });
        return won.value_or(found >= 0);
    } else {
        const int found = find_win(game, worker, options);
        if constexpr (requires { game.won_with(worker, node, node); }) {
            if (found >= 0) game.won_with(worker, node, options[found]);
        }
        return found >= 0;
    }
}

}  // namespace lastmove::outcome
