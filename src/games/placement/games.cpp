#include "games/game.hpp"
#include "games/placement/placement.hpp"

namespace lastmove {
namespace {

template <Placement Rule>
Game pair_game(const char* name, const char* summary) {
    Game game{.name = name,
              .summary = summary,
              .tuned_solver = "kayles",
              .impartial = true,
              .placement = true,
              .plays_edges = Rule == Placement::arc_kayles,
              .start = start_placement<Rule>,
              .deciding_vertices = taken_vertices};
    if (Rule != Placement::arc_kayles) game.settings = {chosen_setting()};
    return game;
}

Game general_position_game(const char* name, const char* summary, std::optional<bool> misere) {
    return {.name = name,
            .summary = summary,
            .variant_of = misere ? "general-position" : "",
            .tuned_solver = "general-position",
            .settings = {chosen_setting()},
            .misere = misere,
            .impartial = true,
            .placement = true,
            .start = start_placement<Placement::general_position>,
            .deciding_vertices = taken_vertices};
}

}  // namespace

void add_placement_games(std::vector<Game>& list) {
    list.push_back(pair_game<Placement::node_kayles>(
        "node-kayles", "take vertices in turn, no two of them adjacent"));
    list.push_back(pair_game<Placement::clique_forming>(
        "clique-forming", "take vertices in turn, all of them adjacent"));
    list.push_back(pair_game<Placement::arc_kayles>(
        "arc-kayles", "take edges in turn, no two with a common end; on a grid, Cram"));
    list.push_back(general_position_game(
        "general-position", "take vertices, none on a shortest path between two others",
        std::nullopt));
    list.push_back(
        general_position_game("gp-achievement", "general position in normal play", false));
    list.push_back(general_position_game("gp-avoidance", "general position in misere play", true));
}

}  // namespace lastmove
