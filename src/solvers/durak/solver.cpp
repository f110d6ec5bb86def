// Whole games. The first move is chosen among the plain rules' own, and the engine does the rest.
#include "solvers/durak/solver.hpp"

#include <algorithm>

#include "games/durak/lemmas.hpp"
#include "solvers/durak/defence.hpp"
#include "solvers/durak/either.hpp"
#include "solvers/durak/engine.hpp"
#include "solvers/durak/guide.hpp"

namespace lastmove::durak {
namespace {

int sign_of(Player player) { return player == Player::first ? 1 : -1; }

Winner winner_of(int value) {
    return value == 0 ? Winner::draw : value > 0 ? Winner::first : Winner::second;
}

int cards_in_play(const DurakState& state) {
    std::size_t count = state.hand(Player::first).size() + state.hand(Player::second).size();
    for (const Attack& attack : state.table()) count += attack.cover == no_card ? 1 : 2;
    return static_cast<int>(count) + state.stock_left();
}

DurakState played(DurakState state, const Move& move) {
    state.play(move);
    return state;
}

class GameSolver final : public Solver {
public:
    GameSolver(const DurakState& root, Context& context, Table<2>* shared = nullptr)
        : Solver(context), root_(root), shared_(shared) {}

    Answer solve(const State& plain, Question question) override {
        const auto& state = static_cast<const DurakState&>(plain);
        if (state.over()) return {.winner = state.result()};
        if (context().theory()) {
            const LemmaOne lemma = apply_lemma_one(state);
            if (lemma.winner != Winner::unknown) {
                return {.winner = lemma.winner,
                        .move = state.board().spell(lemma.lead),
                        .method = "lemma 1"};
            }
        }
        if (&state == &root_ && cards_in_play(state) > 64) {
            if (!large_deal_) large_deal_ = prove_either_way(state, context()).value_or(Answer{});
            if (large_deal_->winner != Winner::unknown) return *large_deal_;
        }
        Answer found = search(state, question.move);
        // Where play can cycle, a move that keeps the win need not bring it nearer.
        const Player mover = state.to_move();
        if (question.move && state.board().deal.transfer && found.winner == win_for(mover)) {
            found.move = quickest(
                state, {.winner = mover, .cards = cards_in_play(state) + state.stock_left()});
        }
        return found;
    }

    /// Once the stock is empty, the winner goes out in as few rounds as he can, and the loser holds
    /// out for as many. Until then that would cost far more than the result, which is only kept.
    std::vector<Move> best_line(const State& plain) override {
        DurakState state = static_cast<const DurakState&>(plain);
        const Winner winner = solve(state, {}).winner;
        if (winner == Winner::draw) return Solver::best_line(state);
        const Deadline soonest{winner == Winner::first ? Player::first : Player::second};
        // Attacking only, the second player wins with cards in hand, and no line is long.
        if (state.board().goal == Goal::attack_only && winner == Winner::second) {
            return Solver::best_line(state);
        }
        std::vector<Move> line;
        while (!state.over() && state.stock_left() > 0) {
            const bool wins = state.to_move() == soonest.winner;
            line.push_back(
                state.play(wins ? *solve(state, {.move = true}).move : ordered_moves(state)[0]));
        }
        while (!state.over()) {
            const bool wins = state.to_move() == soonest.winner;
            line.push_back(state.play(wins ? quickest(state, soonest) : slowest(state, soonest)));
        }
        return line;
    }

    /// Best first, by the engine's guess.
    std::vector<Move> ordered_moves(const DurakState& state) {
        std::vector<std::pair<int, Move>> scored;
        for (Move& move : state.moves()) {
            context().check_limits();
            const int score = sign_of(state.to_move()) * engine().guess(played(state, move));
            scored.emplace_back(-score, std::move(move));
        }
        std::stable_sort(scored.begin(), scored.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        std::vector<Move> moves;
        moves.reserve(scored.size());
        for (auto& entry : scored) moves.push_back(std::move(entry.second));
        return moves;
    }

    DurakSearch& engine() {
        if (engine_) return *engine_;
        const Kernels level = context().kernels();
        engine_ = context().set_words(cards_in_play(root_)) > 1
                      ? make_wide_engine(root_, context())
                      : LASTMOVE_PICK_KERNEL(level, make_word_engine)(root_, context(), shared_);
        return *engine_;
    }

private:
    /// The index of a move after which `test` holds, or -1.
    int find_move(const DurakState& state, const std::vector<Move>& moves,
                  FunctionRef<bool(Worker&, const DurakState&)> test) {
        int found = -1;
        context().run([&](Worker& worker) {
            found = worker.any(static_cast<int>(moves.size()), [&](Worker& runner, int index) {
                runner.tick();
                return test(runner, played(state, moves[index]));
            });
        });
        return found;
    }

    /// Two tests find a value. The second is cheap, or needless, if the first guessed the side
    /// right.
    Answer search(const DurakState& state, bool with_move) {
        const int sign = sign_of(state.to_move());
        const std::vector<Move> moves = with_move ? state.moves() : std::vector<Move>{};
        Answer found;
        // The mover's bound from a test of whether he gets `need`.
        const auto test = [&](int need) {
            Choice choice;
            context().run([&](Worker& worker) {
                if (with_move) {
                    choice = engine_->choose(
                        worker, state.to_move(), need, static_cast<int>(moves.size()),
                        [&](int index) { return played(state, moves[index]); });
                } else {
                    choice.bound = sign * engine_->bound(worker, state, sign > 0 ? need : 1 - need);
                }
            });
            if (choice.index >= 0) found.move = moves[choice.index];
            return choice.bound;
        };
        const int need = sign * engine().guess(state) > 0 ? 1 : 0;
        int value = test(need);
        if (value == 0) value = test(1 - need);
        found.winner = winner_of(sign * value);
        return found;
    }

    /// The winner's move that meets the earliest deadline.
    Move quickest(const DurakState& state, Deadline deadline) {
        const std::vector<Move> moves = ordered_moves(state);
        engine().prepare_deadlines();
        for (; moves.size() > 1; ++deadline.rounds) {
            const int index = find_move(state, moves, [&](Worker& worker, const auto& child) {
                return engine_->meets(worker, child, deadline);
            });
            if (index >= 0) return moves[index];
        }
        return moves[0];
    }

    /// The loser's move that misses the latest deadline.
    Move slowest(const DurakState& state, Deadline deadline) {
        std::vector<Move> moves = ordered_moves(state);
        engine().prepare_deadlines();
        for (; moves.size() > 1; ++deadline.rounds) {
            const int index = find_move(state, moves, [&](Worker& worker, const auto& child) {
                return !engine_->meets(worker, child, deadline);
            });
            if (index < 0) break;
            std::rotate(moves.begin(), moves.begin() + index, moves.begin() + index + 1);
        }
        return moves[0];
    }

    const DurakState& root_;
    Table<2>* shared_;
    std::unique_ptr<DurakSearch> engine_;
    /// What the either-card search has made of the root, if it was tried.
    std::optional<Answer> large_deal_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Position& /*position*/, const State& root,
                                    Context& context) {
    const auto& state = static_cast<const DurakState&>(root);
    if (state.board().goal == Goal::force_take) return make_defence_solver(state, context);
    return std::make_unique<GameSolver>(state, context);
}

std::unique_ptr<Solver> make_sharing_solver(const DurakState& root, Context& context,
                                            Table<2>& shared) {
    return std::make_unique<GameSolver>(root, context, &shared);
}

Move likely_move(const DurakState& state) {
    Context context({.threads = 1});
    return GameSolver(state, context).ordered_moves(state)[0];
}

std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& /*context*/) {
    const auto& state = static_cast<const DurakState&>(root);
    if (!proof::DurakNode::can_pack(state)) return nullptr;
    return make_durak_guide(state, claim, static_cast<GameSolver&>(solver).engine());
}

}  // namespace lastmove::durak
