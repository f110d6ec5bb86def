#include "games/game.hpp"
#include "rules/edge_geography/edge_geography.hpp"
#include "solvers/edge_geography/solver.hpp"
#include "solvers/geography/witnesses.hpp"

namespace lastmove {

void add_edge_geography_games(std::vector<Game>& list) {
    list.push_back({.name = "edge-geography",
                    .summary = "slide a shared token along an edge, which is used up; word chains",
                    .direction = Direction::either,
                    .keys = {"tokens", "directed", "words"},
                    .impartial = true,
                    .multigraph = true,
                    .tokens = 1,
                    .start = edges::start_edge_geography,
                    .solver = edges::make_solver,
                    .split_moves = edges::split_edge_moves,
                    .all_starts = edges::solve_every_start,
                    .tiny = edges::make_tiny_solver,
                    .step_finder = proof::make_edge_witness_finder});
    list.push_back({.name = "partizan-edge-geography",
                    .summary = "slide your own token along an edge, which is used up for both",
                    .direction = Direction::either,
                    .keys = {"tokens", "directed", "distinct", "mover"},
                    .multigraph = true,
                    .tokens = 2,
                    .start = edges::start_edge_geography,
                    .solver = edges::make_solver,
                    .tiny = edges::make_tiny_solver});
    list.push_back({.name = "trail-trap",
                    .summary = "partizan edge geography in which each player opens on any edge",
                    .multigraph = true,
                    .start = edges::start_edge_geography,
                    .solver = edges::make_solver,
                    .tiny = edges::make_tiny_solver});
}

}  // namespace lastmove
