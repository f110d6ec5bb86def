// Finds the proof steps that settle a position of one-token geography at once.
#pragma once

#include "games/geography/token_graph.hpp"
#include "solvers/solver.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {

/// For a claim that is true: the step `acyclic`, `matching` or `kernel`, if one shows it.
std::optional<std::string> witness_step(const TokenGraph& reach, const Claim& claim,
                                        Context& context);

/// For `Game::step_finder` of vertex geography: gives `acyclic` and `matching`.
std::unique_ptr<StepFinder> make_vertex_witness_finder(const State& root, Solver& solver,
                                                       Context& context);

/// For `Game::step_finder` of edge geography: gives `acyclic` and `kernel`.
std::unique_ptr<StepFinder> make_edge_witness_finder(const State& root, Solver& solver,
                                                     Context& context);

}  // namespace lastmove::proof
