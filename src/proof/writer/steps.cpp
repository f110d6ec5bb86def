#include "proof/writer/steps.hpp"

#include <stdexcept>

#include "base/text.hpp"
#include "games/proof_steps.hpp"
#include "solvers/registry.hpp"

namespace lastmove::proof {
namespace {

/// Looking up every option pays only while their keys are this short in all.
constexpr std::size_t most_bytes_looked_up = std::size_t{1} << 14;

/// Only a word can hold a line break, and a word may be given as a JSON string.
std::string play_step(const Move& move) {
    return "play " + (move.find('\n') == Move::npos ? move : json_string(move));
}

std::unique_ptr<State> option_of(const State& state, const Move& move) {
    std::unique_ptr<State> option = state.clone();
    option->play(move);
    return option;
}

}  // namespace

StepChooser::StepChooser(Session& session, const StepChecker& checker)
    : session_(session), checker_(checker) {
    if (const auto make = tuned_solver_of(session.game()).step_finder) {
        finder_ = make(session.root(), session.solver(), session.context());
    }
}

std::string StepChooser::next() {
    const Goal& goal = checker_.goal();
    if (checker_.knows(goal.key, goal.claim)) return "seen";
    if (finder_) {
        if (auto step = finder_->find(*goal.state, goal.claim, checker_)) return *std::move(step);
    }
    if (checker_.is_circular()) throw std::logic_error("the solver's winning moves go in a circle");
    const std::vector<Move> moves = goal.state->moves();
    if (moves.empty()) return "end";
    return goal.claim.chooses(*goal.state) ? choice(goal, moves) : "all";
}

std::optional<Move> StepChooser::move_to_known(const Goal& goal,
                                               const std::vector<Move>& moves) const {
    if (moves.size() * goal.key.size() > most_bytes_looked_up) return std::nullopt;
    for (const Move& move : moves) {
        const std::unique_ptr<State> option = option_of(*goal.state, move);
        if (checker_.knows(option->proof_key(), goal.claim.next().less_gain(*goal.state, *option)))
            return move;
    }
    return std::nullopt;
}

std::string StepChooser::choice(const Goal& goal, const std::vector<Move>& moves) {
    const State& state = *goal.state;
    const Nimber target = goal.claim.nimber;
    if (moves.size() == 1 && target == 0) return play_step(moves[0]);
    if (const auto move = move_to_known(goal, moves)) return play_step(*move);
    Solver& solver = session_.solver();
    if (target == 0) return play_step(solver.answer(state, {.move = true}).move.value());
    for (const Move& move : moves) {
        session_.context().check_limits();
        const Answer answer = solver.solve(*option_of(state, move), {.nimber = true});
        if (answer.nimber == target) return play_step(move);
    }
    return with_numbers("nimber", {solver.solve(state, {.nimber = true}).nimber.value()});
}

}  // namespace lastmove::proof
