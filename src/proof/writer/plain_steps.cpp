#include "proof/writer/plain_steps.hpp"

#include "base/text.hpp"
#include "solvers/registry.hpp"

namespace lastmove::proof {
namespace {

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

PlainSteps::PlainSteps(Session& session, const ProvedClaims& proved)
    : session_(session),
      proved_(proved),
      most_looked_up_((1 << 14) / (session.root().proof_key().size() + 1)) {
    if (const auto make = tuned_solver_of(session.game()).step_finder) {
        finder_ = make(session.root(), session.solver(), session.context());
    }
}

std::string PlainSteps::step(const PlainNode& node, const Claim& claim) {
    if (finder_) {
        if (auto step = finder_->find(node.state(), claim, proved_)) return *std::move(step);
    }
    if (node.names().empty()) return "end";
    return claim.chooses(node.to_move()) ? choice(node, claim) : "all";
}

std::optional<Move> PlainSteps::move_to_known(const PlainNode& node, const Claim& claim) const {
    if (node.names().size() > most_looked_up_) return std::nullopt;
    for (const Move& move : node.names()) {
        const std::unique_ptr<State> option = option_of(node.state(), move);
        if (proved_.knows(option->proof_key(), claim.next().less_gain(node.state(), *option))) {
            return move;
        }
    }
    return std::nullopt;
}

std::string PlainSteps::choice(const PlainNode& node, const Claim& claim) {
    const State& state = node.state();
    const Nimber target = claim.nimber;
    if (node.names().size() == 1 && target == 0) return play_step(node.names()[0]);
    if (const auto move = move_to_known(node, claim)) return play_step(*move);
    Solver& solver = session_.solver();
    if (target == 0) return play_step(solver.answer(state, {.move = true}).move.value());
    for (const Move& move : node.names()) {
        session_.context().check_limits();
        const Answer answer = solver.solve(*option_of(state, move), {.nimber = true});
        if (answer.nimber == target) return play_step(move);
    }
    return with_numbers("nimber", {solver.solve(state, {.nimber = true}).nimber.value()});
}

}  // namespace lastmove::proof
