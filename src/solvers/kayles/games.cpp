#include "games/game.hpp"
#include "games/step_finder.hpp"
#include "rules/placement.hpp"
#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/item_steps.hpp"
#include "solvers/kayles/solver.hpp"

namespace lastmove::kayles {
namespace {

template <Placement Rule>
std::unique_ptr<TinySolver> tiny_pair_solver(const Position& rules, Question question,
                                             const Tuning& tuning) {
    const bool fast = !tuning.portable && has_fast_kernels();
    return LASTMOVE_PICK_KERNEL(fast, tiny_solver)(Rule, rules.misere, question);
}

template <Placement Rule>
Game pair_game(const char* name, const char* summary) {
    Game game{.name = name,
              .summary = summary,
              .impartial = true,
              .placement = true,
              .plays_edges = Rule == Placement::arc_kayles,
              .start = start_placement<Rule>,
              .solver = make_solver,
              .tiny = tiny_pair_solver<Rule>,
              .step_finder = proof::make_item_finder,
              .deciding_vertices = taken_vertices};
    if (Rule != Placement::arc_kayles) game.settings = {chosen_setting()};
    return game;
}

}  // namespace
}  // namespace lastmove::kayles

namespace lastmove {

void add_kayles_games(std::vector<Game>& list) {
    list.push_back(kayles::pair_game<Placement::node_kayles>(
        "node-kayles", "take vertices in turn, no two of them adjacent"));
    list.push_back(kayles::pair_game<Placement::clique_forming>(
        "clique-forming", "take vertices in turn, all of them adjacent"));
    list.push_back(kayles::pair_game<Placement::arc_kayles>(
        "arc-kayles", "take edges in turn, no two with a common end; on a grid, Cram"));
}

}  // namespace lastmove
