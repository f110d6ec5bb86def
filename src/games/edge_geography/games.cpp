#include "games/edge_geography/edge_geography.hpp"
#include "games/game.hpp"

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
                    .tuned_solver = "edge-geography",
                    .direction = Direction::either,
                    .settings = {tokens_setting(), words},
                    .impartial = true,
                    .multigraph = true,
                    .plays_edges = true,
                    .tokens = 1,
                    .start = edges::start_edge_geography,
                    .split_moves = edges::split_edge_moves});
    list.push_back({.name = "partizan-edge-geography",
                    .summary = "slide your own token along an edge, which is used up for both",
                    .tuned_solver = "edge-geography",
                    .direction = Direction::either,
                    .settings = {tokens_setting(), mover_setting(), distinct},
                    .multigraph = true,
                    .plays_edges = true,
                    .tokens = 2,
                    .start = edges::start_edge_geography,
                    .allows_start = allows_start});
    list.push_back({.name = "trail-trap",
                    .summary = "partizan edge geography in which each player opens on any edge",
                    .tuned_solver = "edge-geography",
                    .multigraph = true,
                    .plays_edges = true,
                    .start = edges::start_edge_geography});
}

}  // namespace lastmove
