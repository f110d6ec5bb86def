#include "games/written/settings.hpp"
#include "solvers/registry.hpp"
#include "solvers/written/compiled_solver.hpp"
#include "solvers/written/forbidden_pairs.hpp"

namespace lastmove {
namespace written {
namespace {

std::unique_ptr<Solver> solver_of(const Position& /*position*/, const State& root,
                                  Context& context) {
    const auto& state = static_cast<const WrittenState&>(root);
    std::unique_ptr<Solver> solver = make_pair_solver(state, context);
    if (!solver) solver = make_compiled_solver(state, context);
    return solver ? std::move(solver) : default_solver(context);
}

std::unique_ptr<Valuer> valuer_of(const Position& position, const State& root,
                                  value::Space& space) {
    const auto& state = static_cast<const WrittenState&>(root);
    std::unique_ptr<Valuer> valuer = make_pair_valuer(state, space);
    return valuer ? std::move(valuer) : make_compiled_valuer(position, state, space);
}

std::unique_ptr<TinySolver> tiny_solver_of(const Position& given, Question question,
                                           const Tuning& tuning) {
    const auto rules = std::make_shared<const Rules>(read_rules(game_of(given).rules));
    return make_tiny_solver(rules, starts_in(*rules, given.settings), given.misere,
                            first_side(given), question, tuning);
}

}  // namespace
}  // namespace written

TunedSolver tuned_written(const Game& game) {
    return {.solver = written::solver_of,
            .tiny = game.direction == Direction::directed ? nullptr : written::tiny_solver_of,
            .valuer = written::valuer_of,
            .misere_nimbers = true};
}

}  // namespace lastmove
