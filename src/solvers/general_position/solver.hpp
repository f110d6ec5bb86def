#pragma once

#include <optional>

#include "games/placement/placement.hpp"
#include "solvers/general_position/rook.hpp"
#include "solvers/general_position/sum.hpp"
#include "solvers/guide.hpp"
#include "solvers/solver.hpp"

namespace lastmove::general_position {

/// Tries theory, and then searches.
class GeneralPositionSolver final : public Solver {
public:
    GeneralPositionSolver(const PlacementState& root, Context& context);

    PointAnswer verdict_on(const PlacementState& state, Question question);

    Answer solve(const State& state, Question question) override;
    std::uint64_t largest(const State& state) override;

    /// Made on first use.
    Sum& sum();

private:
    std::optional<PointAnswer> by_theory(const PlacementState& state, Question question);

    const PlacementState& root_;
    std::optional<RookBoard> rook_;
    std::optional<Sum> sum_;
};

/// For `TunedSolver::guide`.
std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context);

}  // namespace lastmove::general_position
