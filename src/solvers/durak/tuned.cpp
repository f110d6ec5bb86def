#include "solvers/durak/either.hpp"
#include "solvers/durak/solver.hpp"
#include "solvers/registry.hpp"

namespace lastmove {

TunedSolver tuned_durak(const Game& game) {
    TunedSolver tuned{.solver = durak::make_solver, .guide = durak::make_guide};
    tuned.guess = [](const State& state) {
        const auto& cards = static_cast<const durak::DurakState&>(state);
        return cards.stock_left() > 0 ? std::optional(durak::likely_move(cards)) : std::nullopt;
    };
    if (game.name != "durak") return tuned;
    tuned.proves_win = [](const Position& position, Player winner, Context& context) {
        return durak::proves_win(position.deal, winner, context);
    };
    return tuned;
}

}  // namespace lastmove
