// The length of best play: the moves left when the winner hurries and the loser delays.
#pragma once

#include <optional>
#include <vector>

#include "solvers/solver.hpp"

namespace lastmove {

/// It searches the plain rules for a win within so many moves, and asks the game's solver which of
/// the winner's moves are worth trying.
class Lengths {
public:
    Lengths(Solver& solver, Context& context)
        : solver_(solver), context_(context), table_(context.table<2>(0.5)) {}

    /// None unless somebody wins. `winner` is the solver's answer for the state.
    std::optional<std::uint32_t> of(const State& state, Winner winner);

    /// A move of best play, in a state that has this length, which is above 0.
    Move best_move(const State& state, Winner winner, std::uint32_t length);

private:
    struct Node;

    static Node node_of(std::unique_ptr<State> state, Winner winner);
    std::uint32_t bound(const State& state, Winner winner, std::uint32_t most);
    std::optional<std::uint32_t> known_bound(const Node& node, std::uint32_t most) const;
    std::uint32_t search(Worker& worker, const Node& node, std::uint32_t most, bool may_be_lost);

    Solver& solver_;
    Context& context_;
    Table<2>& table_;
};

}  // namespace lastmove
