// The solver of the whole family: it shrinks what is left of the board, and hands it to a
// polynomial case or to the search that fits.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solvers/guide.hpp"
#include "solvers/solver.hpp"

namespace lastmove::edges {

std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

/// For the impartial game, if one polynomial case covers every start.
std::optional<std::vector<Answer>> solve_every_start(const Position& position, Question question,
                                                     Context& context);

/// For the games that start with no token on the board.
std::unique_ptr<TinySolver> make_tiny_solver(const Position& rules, Question question,
                                             const Tuning& tuning);

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::edges
