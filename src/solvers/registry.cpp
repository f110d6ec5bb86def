#include "solvers/registry.hpp"

#include <string_view>
#include <utility>

namespace lastmove {

TunedSolver tuned_solver_of(const Game& game) {
    constexpr std::pair<std::string_view, TunedSolver (*)(const Game&)> families[] = {
        {"kayles", tuned_kayles},       {"general-position", tuned_general_position},
        {"geography", tuned_geography}, {"edge-geography", tuned_edge_geography},
        {"durak", tuned_durak},         {"qbf", tuned_qbf},
        {"written", tuned_written}};
    for (const auto& [name, tuned] : families) {
        if (name == game.tuned_solver) return tuned(game);
    }
    return {};
}

}  // namespace lastmove
