#include "solvers/durak/either.hpp"
#include "solvers/durak/solver.hpp"
#include "solvers/registry.hpp"

namespace lastmove {

TunedSolver tuned_durak(const Game& game) {
    if (game.name != "durak") return {.solver = durak::make_solver, .guide = durak::make_guide};
    return {.solver = durak::make_solver,
            .guide = durak::make_guide,
            .proves_win = [](const Position& position, Player winner, Context& context) {
                return durak::proves_win(position.deal, winner, context);
            }};
}

}  // namespace lastmove
