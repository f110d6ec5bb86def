#include "solvers/solver.hpp"

#include <stdexcept>
#include <unordered_set>

#include "lastmove/error.hpp"

namespace lastmove {
namespace {

std::unique_ptr<State> after_move(const State& state, const Move& move) {
    auto next = state.clone();
    next->play(move);
    return next;
}

}  // namespace

Answer Solver::answer(const State& state, Question question) {
    Answer found = solve(state, question);
    if (!question.move || found.winner == win_for(other(state.to_move()))) {
        found.move.reset();
        return found;
    }
    if (found.move) return found;
    const std::vector<Move> moves = state.moves();
    for (const Move& move : moves) {
        context_.check_limits();
        const Answer later = solve(*after_move(state, move), {});
        if (later.winner != found.winner || later.score != found.score) continue;
        found.move = move;
        return found;
    }
    if (!moves.empty()) throw std::logic_error("no move keeps the value that the solver found");
    return found;
}

void Solver::value_moves(const State& state, bool nimbers, std::vector<MoveValue>& values) {
    for (MoveValue& value : values) {
        context_.check_limits();
        const Answer found = solve(*after_move(state, value.move), {.nimber = nimbers});
        value.winner = found.winner;
        value.score = found.score;
        if (nimbers) value.nimber = found.nimber;
    }
}

std::vector<Move> Solver::best_line(const State& state) {
    std::vector<Move> line;
    std::unordered_set<std::string> drawn;
    const auto now = state.clone();
    while (true) {
        context_.check_limits();
        Answer found = answer(*now, {.move = true});
        if (found.winner == Winner::draw && !drawn.insert(now->key()).second) break;
        if (!found.move) {
            const std::vector<Move> moves = now->moves();
            if (moves.empty()) break;
            found.move = moves.front();
        }
        line.push_back(now->play(*found.move));
    }
    return line;
}

std::uint64_t Solver::largest(const State& /*state*/) {
    throw InputError("only placement games have a largest legal set");
}

}  // namespace lastmove
