#include "solvers/general_position/solver.hpp"

#include "solvers/general_position/guide.hpp"
#include "solvers/general_position/recognise.hpp"

namespace lastmove::general_position {

GeneralPositionSolver::GeneralPositionSolver(const PlacementState& root, Context& context)
    : Solver(context), root_(root) {
    if (context.theory()) rook_ = RookBoard::recognise(root.board().graph);
}

Sum& GeneralPositionSolver::sum() {
    if (!sum_) sum_.emplace(root_, context());
    return *sum_;
}

std::optional<PointAnswer> GeneralPositionSolver::by_theory(const PlacementState& state,
                                                            Question question) {
    if (!context().theory()) return std::nullopt;
    if (state.taken().empty()) {
        if (auto verdict = closed_form_for(state.board().graph, state.board().misere)) {
            return verdict;
        }
    }
    if (rook_) return rook_->solve(state, question.move, context());
    return std::nullopt;
}

PointAnswer GeneralPositionSolver::verdict_on(const PlacementState& state, Question question) {
    const std::optional<PointAnswer> verdict = by_theory(state, question);
    if (verdict && (verdict->nimber || !question.nimber)) return *verdict;
    return sum().solve(state, question);
}

Answer GeneralPositionSolver::solve(const State& state, Question question) {
    const auto& position = static_cast<const PlacementState&>(state);
    // On a small graph `answer` is left to find the lowest winning move, which is also the one that
    // the short cut for streams gives.
    if (position.board().graph.size() <= TinyGraph::most_vertices) question.move = false;
    const PointAnswer verdict = verdict_on(position, question);
    Answer answer = answer_for(state.to_move(), verdict.wins);
    if (question.nimber) answer.nimber = verdict.nimber;
    if (verdict.move) answer.move = position.board().spell(*verdict.move);
    answer.method = verdict.method;
    return answer;
}

std::uint64_t GeneralPositionSolver::largest(const State& state) {
    const auto& position = static_cast<const PlacementState&>(state);
    return position.taken().size() + sum().most_moves(position);
}

std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& /*claim*/,
                                         Solver& solver, Context& context) {
    return make_triple_guide(static_cast<const PlacementState&>(root),
                             static_cast<GeneralPositionSolver&>(solver).sum(), context);
}

}  // namespace lastmove::general_position
