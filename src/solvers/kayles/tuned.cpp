#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/item_steps.hpp"
#include "solvers/kayles/solver.hpp"
#include "solvers/registry.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove {
namespace kayles {
namespace {

std::unique_ptr<TinySolver> tiny_pair_solver(const Position& rules, Question question,
                                             const Tuning& tuning) {
    const Placement rule =
        static_cast<const PlacementState&>(*game_of(rules).start(rules)).board().rule;
    return LASTMOVE_PICK_KERNEL(tuning.fast_kernels(), tiny_solver)(rule, rules.misere, question);
}

}  // namespace
}  // namespace kayles

TunedSolver tuned_kayles(const Game& game) {
    return {.solver = kayles::make_solver,
            .tiny = kayles::tiny_pair_solver,
            .step_finder = proof::make_item_finder,
            .guide = kayles::make_guide,
            .misere_nimbers = true,
            .takes_from_paths = game.plays_edges             ? 2
                                : game.name == "node-kayles" ? 3
                                                             : 0};
}

}  // namespace lastmove
