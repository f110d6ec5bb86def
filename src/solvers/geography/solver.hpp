// The solver for vertex geography: a polynomial case where one holds, else the search.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solvers/guide.hpp"
#include "solvers/solver.hpp"
#include "solvers/starts.hpp"

namespace lastmove::geography {

/// For `Game::solver`.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

/// For `Game::all_starts`.
std::optional<std::vector<Answer>> solve_starts(const Position& position, Question question,
                                                Context& context);

/// For `TunedSolver::tiny_starts`.
std::unique_ptr<TinyStarts> make_tiny_starts(const Position& rules, std::size_t bytes);

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::geography
