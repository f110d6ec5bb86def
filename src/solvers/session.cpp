#include "solvers/session.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/families.hpp"
#include "games/prepare.hpp"
#include "games/sides.hpp"
#include "lastmove/error.hpp"
#include "solvers/measure.hpp"
#include "solvers/values/length.hpp"
#include "solvers/values/valuer.hpp"
#include "values/value.hpp"

namespace lastmove {
namespace {

/// In the position, and in the neighbour lists of its rules.
constexpr std::uint64_t bytes_per_edge = 24;

/// A family whose graph alone would not fit in the memory is not begun.
void refuse_large_family(const Position& position, Context& context) {
    if (position.family.empty()) return;
    const FamilySize size = size_of(parse_family(position.family));
    // Past the limits on input, building it is an error.
    if (size.vertices > vertex_limit.most || size.edges > edge_limit.most) return;
    context.need(size.edges * bytes_per_edge);
}

std::optional<Result> solve_family(const Game& game, const Position& position,
                                   const Options& options, const Tuning& tuning) {
    if (tuned_solver_of(game).family_theory == nullptr || !options.theory) return std::nullopt;
    if (!asks_only_for_value(position, options)) return std::nullopt;
    Context context(options, tuning);
    Result result = measured(position, context, [&](Result& filled) {
        auto answer =
            tuned_solver_of(game).family_theory(position, {options.nimber, true}, context);
        if (answer) record(filled, std::move(*answer), options);
    });
    if (result.winner == Winner::unknown && result.limit.empty()) return std::nullopt;
    return result;
}

/// A checkpoint holds the tables of one search for a position, and an outcome class takes two.
Tuning for_question(Tuning tuning, const Options& options) {
    if (options.outcome || options.value) tuning.keeper = nullptr;
    return tuning;
}

/// For a tuned solver that knows who wins in misère play, and no more.
class MisereNimbers final : public Solver {
public:
    MisereNimbers(Solver& tuned, Context& context)
        : Solver(context), tuned_(tuned), plain_(default_solver(context)) {}

    Answer solve(const State& state, Question question) override {
        Answer answer = tuned_.solve(state, {.move = question.move});
        const bool wins = answer.winner == win_for(state.to_move());
        if (question.nimber) answer.nimber = wins ? plain_->solve(state, question).nimber : 0;
        return answer;
    }

private:
    Solver& tuned_;
    std::unique_ptr<Solver> plain_;
};

std::unique_ptr<State> played(const State& state, const Move& move) {
    std::unique_ptr<State> next = state.clone();
    next->play(move);
    return next;
}

}  // namespace

void check_options(const Game& game, bool misere, const Options& options) {
    if (options.nimber && !game.impartial) {
        throw InputError(fmt::format("{} is not impartial, so it has no nimber", game.name));
    }
    if (options.value) require_values(game, misere);
    if (options.outcome) require_outcomes(game);
    if (options.length && game.for_score) {
        throw InputError(game.name + " is played for a score, so it has no winner to hurry");
    }
    if (options.largest && !game.placement) {
        throw InputError(
            fmt::format("{} is not a placement game, so it has no largest legal set", game.name));
    }
}

Session::Session(const Position& position, const Options& options, const Tuning& tuning)
    : context_(options, for_question(tuning, options)), game_(game_of(position)) {
    const Budget::Scope scope(&context_.budget());
    refuse_large_family(position, context_);
    position_ = prepared(position);
    root_ = start_prepared(game_, position_);
    const Budget::Scope unlimited(nullptr);
    if (Keeper* const keeper = context_.tuning().keeper) keeper->begin(position_);
}

Session::~Session() = default;

Solver& Session::solver() {
    if (solver_) return *solver_;
    solver_ = tuned_solver_of(game_).solves_by_values()
                  ? solver_by_values(position_, valuer(), context_)
                  : make_solver(position_, *root_, context_);
    return *solver_;
}

Solver& Session::solver_for(const Options& wanted) {
    if (!wanted.nimber || !position_.misere) return solver();
    const TunedSolver tuned = tuned_solver_of(game_);
    if (tuned.solver == nullptr || tuned.misere_nimbers) return solver();
    if (!misere_nimbers_) misere_nimbers_ = std::make_unique<MisereNimbers>(solver(), context_);
    return *misere_nimbers_;
}

Valuer& Session::valuer() {
    if (!space_) space_ = std::make_unique<value::Space>(context_);
    if (!valuer_) valuer_ = make_valuer(position_, *root_, *space_);
    return *valuer_;
}

void Session::forget() {
    const Budget::Scope counted(&context_.budget());
    lengths_.reset();
    misere_nimbers_.reset();
    solver_.reset();
    valuer_.reset();
    space_.reset();
    context_.clear();
}

void Session::add_lengths(const State& state, const Options& wanted, Result& result) {
    if (!lengths_) lengths_ = std::make_unique<Lengths>(solver(), context_);
    const std::optional<std::uint32_t> length = lengths_->of(state, result.winner);
    if (length > 0U && result.move)
        result.move = lengths_->best_move(state, result.winner, *length);
    result.length = length;
    for (MoveValue& each : result.moves ? std::span(*result.moves) : std::span<MoveValue>())
        each.length = lengths_->of(*played(state, each.move), each.winner);
    if (!wanted.line || !length) return;
    std::vector<Move> line;
    for (const auto now = state.clone(); line.size() < *length;)
        line.push_back(now->play(lengths_->best_move(*now, result.winner, *length - line.size())));
    result.line = std::move(line);
}

/// A solver answers only for the states that follow its root, so this takes one of its own.
bool Session::other_wins_first(const State& state) {
    const std::unique_ptr<State> passed = with_mover(state, other(state.to_move()));
    if (tuned_solver_of(game_).solves_by_values())
        return solver().solve(*passed, {}).winner == win_for(passed->to_move());
    forget();
    const Winner winner = make_solver(position_, *passed, context_)->solve(*passed, {}).winner;
    context_.clear();
    if (winner == Winner::draw) throw InputError("a game that can be drawn has no outcome class");
    return winner == win_for(passed->to_move());
}

void Session::add_values(const State& state, const Options& wanted, Result& result) {
    if (result.winner == Winner::draw)
        throw InputError("a game that can be drawn has no outcome class");
    const bool wins = result.winner == win_for(state.to_move());
    // The value has the outcome too. Where the mover loses, asking the other costs far less, and
    // often shows that the value is 0.
    if (game_.impartial) {
        result.outcome = wins ? Outcome::next : Outcome::previous;
    } else if (!wanted.value || !wins) {
        const bool other_wins = other_wins_first(state);
        result.outcome = state.to_move() == result.left ? values::outcome_from(wins, other_wins)
                                                        : values::outcome_from(other_wins, wins);
    }
    if (!wanted.value) return;
    const auto value_of = [&](const State& of) {
        return std::make_shared<const Value>(
            game_.impartial ? Value::of_nimber(solver().solve(of, {.nimber = true}).nimber.value())
                            : values::exported(valuer().value(of)));
    };
    const bool is_zero = result.outcome == Outcome::previous && context_.theory();
    result.value = is_zero ? std::make_shared<const Value>() : value_of(state);
    result.outcome = result.value->outcome();
    for (MoveValue& each : result.moves ? std::span(*result.moves) : std::span<MoveValue>())
        each.value = value_of(*played(state, each.move));
}

Result Session::solve(const State& state, const Options& wanted) {
    context_.restart();
    return answer(state, wanted);
}

Result Session::answer(const State& state, const Options& wanted) {
    check_options(game_, position_.misere, wanted);
    Result answered = measured(position_, context_, [&](Result& result) {
        if (!position_.after.empty() || &state != root_.get()) result.to_move = state.to_move();
        if (wanted.moves) {
            // A limit must not leave part of the list in the result.
            std::vector<MoveValue> values;
            for (Move& move : state.moves()) values.push_back({std::move(move)});
            result.moves = std::move(values);
        }
        record(result, solver_for(wanted).answer(state, {wanted.nimber, true}), wanted);
        if (wanted.moves) solver_for(wanted).value_moves(state, wanted.nimber, *result.moves);
        if (wanted.length) add_lengths(state, wanted, result);
        if (wanted.line && !result.line) result.line = solver().best_line(state);
        if (wanted.largest) result.largest = solver().largest(state);
        if (wanted.outcome || wanted.value) add_values(state, wanted, result);
    });
    // The solver may have been in the middle of changing what it keeps.
    if (context_.budget().take_abrupt_stop()) forget();
    return answered;
}

Result solve(const Position& position, const Options& options, const Tuning& tuning) {
    const Game& game = game_of(position);
    check_options(game, game.misere.value_or(position.misere), options);
    if (!position.family.empty()) {
        auto result = solve_family(game, with_checked_keys(position), options, tuning);
        if (result) return *std::move(result);
    }
    try {
        return unknown_if_stopped(
            position, [&] { return Session(position, options, tuning).solve_root(options); });
    } catch (const InputError& error) {
        // A fault that has its place in the rules must still say which position of many met it.
        if (error.file().empty() || position.name.empty()) throw;
        throw InputError(error.cause() + "\n  in " + printable(position.name), error.file(),
                         error.line());
    }
}

Result solve(const Position& position, const Options& options) {
    return solve(position, options, Tuning{});
}

}  // namespace lastmove
