#include "solvers/registry.hpp"

#include <string_view>
#include <utility>

namespace lastmove {

TunedSolver tuned_solver_of(const Game& game) {
    constexpr std::pair<std::string_view, TunedSolver (*)(const Game&)> families[] = {
        {"kayles", tuned_kayles},
        {"general-position", tuned_general_position},
        {"geography", tuned_geography},
        {"edge-geography", tuned_edge_geography},
        {"durak", tuned_durak},
        {"qbf", tuned_qbf},
        {"written", tuned_written},
        {"value", tuned_value},
        {"sum", tuned_sum}};
    for (const auto& [name, tuned] : families) {
        if (name == game.tuned_solver) return tuned(game);
    }
    return {};
}

std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context) {
    const auto make = tuned_solver_of(game_of(position)).solver;
    return make != nullptr ? make(position, root, context) : default_solver(context);
}

}  // namespace lastmove
