// A proof for people: a strategy on the plain rules, as a tree of moves that is small enough to
// read.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/solve.hpp"

namespace lastmove::proof {

/// A move, and what follows it.
struct StrategyMove {
    enum class Role : std::uint8_t {
        /// The strategy makes it.
        chosen,
        /// It is one of all the moves that have to be answered.
        answered,
        /// It shows that an option has a lesser nimber than the state.
        offered
    };

    Move move{};
    Player mover = Player::first;
    Role role = Role::chosen;
    /// Of the state after it, in a strategy for a nimber.
    std::optional<Nimber> nimber{};
    /// If the game is then over: "first wins", "second wins", "draw" or "score N".
    std::string ending{};
    /// Not 0 if another line refers to the state after it, or if it refers to another line.
    int label = 0;
    int goes_on_at = 0;
    bool by_symmetry = false;
    std::vector<StrategyMove> next{};
};

/// A draw and a score take one of these for each player. `start` has no move of its own.
struct StrategyTree {
    std::string claim;
    StrategyMove start;
};

struct Strategy {
    Result result;
    /// None at a limit.
    std::vector<StrategyTree> trees;
};

inline constexpr std::size_t most_strategy_moves = 1000;

/// Solves as `solve` does. Throws a LimitError if the strategy has more than `most_strategy_moves`.
Strategy find_strategy(const Position& position, const Options& options);

/// What is said of the state after a move, such as "nimber 2, as at (3)"; or "".
std::string remark_on(const StrategyMove& move);

std::string strategy_text(const Strategy& strategy);

}  // namespace lastmove::proof
