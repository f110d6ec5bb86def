#include "solvers/edge_geography/solver.hpp"
#include "solvers/geography/witnesses.hpp"
#include "solvers/registry.hpp"
#include "solvers/step_finder.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove {

TunedSolver tuned_edge_geography(const Game& game) {
    return {.solver = edges::make_solver,
            .all_starts = game.impartial ? edges::solve_every_start : nullptr,
            .tiny = edges::make_tiny_solver,
            .step_finder = game.impartial ? proof::make_edge_witness_finder : nullptr,
            .guide = edges::make_guide,
            .valuer = edge_walk_valuer};
}

}  // namespace lastmove
