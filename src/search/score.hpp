// The search for the score of best play. It asks whether the mover can get at least so many points,
// which leaves out most moves, and closes in on the score by a few such questions.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

#include "search/ranking.hpp"

namespace lastmove::score {

using Points = std::int64_t;

/// What is known of the points that are still to come, as the mover of a state counts them.
struct Bounds {
    static constexpr Points endless = INT64_MAX / 4;

    Points lower = -endless;
    Points upper = endless;

    /// The bound that tells whether the score is at least `need`, if one does.
    LASTMOVE_INLINE std::optional<Points> answer(Points need) const {
        if (lower >= need) return lower;
        return upper < need ? std::optional(upper) : std::nullopt;
    }
    LASTMOVE_INLINE Bounds joined(Bounds other) const {
        return {std::max(lower, other.lower), std::min(upper, other.upper)};
    }

    /// An entry of the table holds two small bounds, or one large one. Each is offset, and the
    /// furthest value in its direction says nothing. What does not fit is weakened.
    ///      26 25           13 12             0
    ///     [ 0 |    upper     |     lower      ]
    ///     [ 1 | is upper, is lower | 24 bits  ]
    LASTMOVE_INLINE static Bounds of_entry(std::uint32_t entry) {
        if (entry >> 26 == 0) {
            const Points lower = entry & 8191;
            const Points upper = entry >> 13;
            return {lower == 0 ? -endless : lower - small, upper == 8191 ? endless : upper - small};
        }
        const Points value = (entry & (2 * large - 1)) - large;
        return {(entry >> 24 & 1) != 0 ? value : -endless,
                (entry >> 25 & 1) != 0 ? value : endless};
    }

    /// If the two do not both fit, the one that is named is kept.
    LASTMOVE_INLINE std::uint32_t entry(bool keeps_lower) const {
        const Points kept = keeps_lower ? lower : upper;
        if (std::abs(kept) >= small - 1 && std::abs(kept) < large) {
            return 1U << 26 | (upper == kept ? 1U << 25 : 0) | (lower == kept ? 1U << 24 : 0) |
                   static_cast<std::uint32_t>(kept + large);
        }
        return static_cast<std::uint32_t>(std::clamp<Points>(upper + small, 0, 8191) << 13 |
                                          std::clamp<Points>(lower + small, 0, 8191));
    }

private:
    static constexpr Points small = 1 << 12;
    static constexpr Points large = 1 << 23;
};

/// What the search asks of a game. `Option`, `Options`, `score`, `table` and the optional `learn`
/// are as in outcome.hpp, and an option also has `gain`: the points of its move for whoever made
/// it.
///
///   list(worker, node, options)  counts the node and lists its options; with none, play is over
///   bounds(option)               what is known of it without the table
template <class Game>
concept Searchable = requires(const Game& game, Worker& worker, const typename Game::Option& option,
                              typename Game::Options& options) {
    game.list(worker, option, options);
    { game.bounds(option) } -> std::same_as<Bounds>;
    { game.score(option) } -> std::convertible_to<int>;
    game.table().find(option.key);
    option.gain;
    option.same_mover;
};

template <Searchable Game>
LASTMOVE_INLINE std::optional<Points> known_answer(const Game& game,
                                                   const typename Game::Option& node, Points need) {
    if (const std::optional<Points> plain = game.bounds(node).answer(need)) return plain;
    const std::optional<std::uint32_t> entry = game.table().find(node.key);
    return entry ? Bounds::of_entry(*entry).answer(need) : std::nullopt;
}

/// If the mover can get `need`: a lower bound on the score that is no less. If not: an upper bound
/// that is less. The table is known not to have the answer.
template <Searchable Game>
__attribute__((noinline)) Points search(const Game& game, Worker& worker,
                                        const typename Game::Option& node, Points need);

struct Choice {
    /// As from `search`.
    Points bound;
    /// The option that gets what is needed, or -1.
    int index;
};

/// For a list that is not empty.
template <Searchable Game>
LASTMOVE_INLINE Choice choose(const Game& game, Worker& worker, typename Game::Options& options,
                              Points need) {
    MoveList<Points, 32, true> bounds;
    for (int index = 0; index < options.size(); ++index) bounds.extend();
    const auto needed = [&](const auto& option) {
        return option.same_mover ? need - option.gain : option.gain - need + 1;
    };
    const auto is_enough = [&](int index, Points bound) {
        return (bounds[index] =
                    options[index].gain + (options[index].same_mover ? bound : -bound)) >= need;
    };
    const auto known = [&](int index) -> std::optional<bool> {
        const std::optional<Points> bound =
            known_answer(game, options[index], needed(options[index]));
        return bound ? std::optional(is_enough(index, *bound)) : std::nullopt;
    };
    const int found = find_option(
        worker, options.size(), known, [&](int index) { return game.score(options[index]); },
        [&](Worker& helper, int index, int place) {
            if (const std::optional<bool> again = place > 0 ? known(index) : std::nullopt)
                return *again;
            const auto& option = options[index];
            const bool enough = is_enough(index, search(game, helper, option, needed(option)));
            if constexpr (requires { game.learn(helper, option, enough); })
                game.learn(helper, option, enough);
            return enough;
        });
    return {found >= 0 ? bounds[found] : *std::max_element(bounds.begin(), bounds.end()), found};
}

template <Searchable Game>
Points search(const Game& game, Worker& worker, const typename Game::Option& node, Points need) {
    const std::uint64_t before = worker.nodes();
    typename Game::Options options;
    game.list(worker, node, options);
    if (options.size() == 0) return 0;
    const Points bound = choose(game, worker, options, need).bound;
    const bool is_lower = bound >= need;
    const Bounds news = is_lower ? Bounds{.lower = bound} : Bounds{.upper = bound};
    game.table().merge(
        node.key, news.entry(is_lower), worker.nodes() - before,
        [&](std::uint32_t old) { return news.joined(Bounds::of_entry(old)).entry(is_lower); });
    return bound;
}

/// The score of a node with these options, and one that attains it.
template <Searchable Game>
Choice best_of(const Game& game, Worker& worker, typename Game::Options& options) {
    if (options.size() == 0) return {0, -1};
    Bounds known;
    int best = -1;
    Points need = 0;
    // A question next to the last bound is the cheapest. Scores that lie far apart need strides.
    for (int asked = 0; known.lower < known.upper; ++asked) {
        const auto [bound, index] = choose(game, worker, options, need);
        (index >= 0 ? known.lower : known.upper) = bound;
        if (index >= 0) best = index;
        const Points stride = std::min(Points{1} << std::clamp(asked - 16, 0, 40),
                                       (known.upper - known.lower + 1) / 2);
        need = index >= 0 ? known.lower + stride : known.upper - stride + 1;
    }
    return {known.lower, best};
}

}  // namespace lastmove::score
