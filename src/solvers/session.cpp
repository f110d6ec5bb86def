#include "solvers/session.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/families.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "solvers/measure.hpp"
#include "solvers/registry.hpp"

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

}  // namespace

void check_options(const Game& game, bool misere, const Options& options) {
    if (options.nimber && !game.impartial) {
        throw InputError(fmt::format("{} is not impartial, so it has no nimber", game.name));
    }
    if (options.nimber && misere) throw InputError("misere play has no nimbers");
    if (options.largest && !game.placement) {
        throw InputError(
            fmt::format("{} is not a placement game, so it has no largest legal set", game.name));
    }
}

Session::Session(const Position& position, const Options& options, const Tuning& tuning)
    : context_(options, tuning), game_(game_of(position)) {
    const Budget::Scope scope(&context_.budget());
    refuse_large_family(position, context_);
    position_ = prepared(position);
    root_ = start_prepared(game_, position_);
    const Budget::Scope unlimited(nullptr);
    if (tuning.keeper != nullptr) tuning.keeper->begin(position_);
}

Solver& Session::solver() {
    if (solver_) return *solver_;
    const auto make = tuned_solver_of(game_).solver;
    solver_ = make != nullptr ? make(position_, *root_, context_) : default_solver(context_);
    return *solver_;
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
        record(result, solver().answer(state, {wanted.nimber, true}), wanted);
        if (wanted.moves) solver().value_moves(state, wanted.nimber, *result.moves);
        if (wanted.line) result.line = solver().best_line(state);
        if (wanted.largest) result.largest = solver().largest(state);
    });
    if (context_.budget().take_abrupt_stop()) {
        // The solver may have been in the middle of changing what it keeps.
        const Budget::Scope counted(&context_.budget());
        solver_.reset();
        context_.clear();
    }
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
