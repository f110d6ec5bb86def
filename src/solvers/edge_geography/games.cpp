#include "games/game.hpp"
#include "games/step_finder.hpp"
#include "rules/edge_geography/edge_geography.hpp"
#include "solvers/edge_geography/solver.hpp"
#include "solvers/geography/witnesses.hpp"

namespace lastmove {

void add_edge_geography_games(std::vector<Game>& list) {
    const Setting words{.name = "words",
                        .kind = Setting::Kind::text_per_edge,
                        .help = "Word games: the word that plays each edge",
                        .own_key = true};
    const Setting distinct{.name = "distinct",
                           .help = "Edge geography: tokens may not share a vertex",
                           .label = "Tokens may not meet",
                           .own_key = true,
                           .option = "--distinct"};
    const auto allows_start = [](const Position& position, const std::vector<Vertex>& tokens) {
        return tokens[0] != tokens[1] || !position.settings.flag("distinct");
    };
    list.push_back({.name = "edge-geography",
                    .summary = "slide a shared token along an edge, which is used up; word chains",
                    .direction = Direction::either,
                    .settings = {tokens_setting(), words},
                    .impartial = true,
                    .multigraph = true,
                    .plays_edges = true,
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
                    .settings = {tokens_setting(), mover_setting(), distinct},
                    .multigraph = true,
                    .plays_edges = true,
                    .tokens = 2,
                    .start = edges::start_edge_geography,
                    .solver = edges::make_solver,
                    .allows_start = allows_start,
                    .tiny = edges::make_tiny_solver});
    list.push_back({.name = "trail-trap",
                    .summary = "partizan edge geography in which each player opens on any edge",
                    .multigraph = true,
                    .plays_edges = true,
                    .start = edges::start_edge_geography,
                    .solver = edges::make_solver,
                    .tiny = edges::make_tiny_solver});
}

}  // namespace lastmove
