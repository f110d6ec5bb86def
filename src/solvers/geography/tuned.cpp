#include "solvers/geography/solver.hpp"
#include "solvers/geography/witnesses.hpp"
#include "solvers/registry.hpp"
#include "solvers/step_finder.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove {

TunedSolver tuned_geography(const Game& game) {
    return {.solver = geography::make_solver,
            .all_starts = game.impartial ? geography::solve_starts : nullptr,
            .tiny_starts = geography::make_tiny_starts,
            .step_finder = proof::make_vertex_witness_finder,
            .guide = geography::make_guide,
            .valuer = vertex_walk_valuer};
}

}  // namespace lastmove
