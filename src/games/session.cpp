#include "games/session.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/families.hpp"
#include "games/measure.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

/// In the position, and in the neighbour lists of its rules.
constexpr std::uint64_t bytes_per_edge = 24;

/// `unknown`, if the family's graph alone would not fit in the memory.
std::optional<Result> too_large_to_build(const Position& position, const Options& options) {
    const FamilySize size = size_of(parse_family(position.family));
    // Past the limits on input, building it is an error.
    if (size.vertices > vertex_limit.most || size.edges > edge_limit.most) return std::nullopt;
    Context context(options);
    Result result =
        measured(position, context, [&](Result&) { context.charge(size.edges * bytes_per_edge); });
    return result.limit.empty() ? std::nullopt : std::optional(std::move(result));
}

std::optional<Result> solve_family(const Game& game, const Position& position,
                                   const Options& options, const Tuning& tuning) {
    if (game.family_theory == nullptr || !options.theory) return std::nullopt;
    if (!asks_only_for_value(position, options)) return std::nullopt;
    Context context(options, tuning);
    Result result = measured(position, context, [&](Result& filled) {
        auto answer = game.family_theory(position, {options.nimber, true}, context);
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

Session::Session(Position position, const Options& options, const Tuning& tuning)
    : position_(prepared(std::move(position))),
      game_(game_named(position_.game)),
      root_(start_prepared(game_, position_)),
      context_(options, tuning) {
    // The graph is already there, so the search only makes room for it if it can.
    context_.try_charge(position_.graph.edges.size() * bytes_per_edge);
    if (tuning.keeper != nullptr) tuning.keeper->begin(position_);
}

Solver& Session::solver() {
    if (!solver_) solver_ = game_.solver(position_, *root_, context_);
    return *solver_;
}

Result Session::solve(const State& state, const Options& wanted) {
    check_options(game_, position_.misere, wanted);
    context_.restart();
    return measured(position_, context_, [&](Result& result) {
        if (!position_.after.empty() || &state != root_.get()) result.to_move = state.to_move();
        if (wanted.moves) {
            auto& values = result.moves.emplace();
            for (Move& move : state.moves()) values.push_back({std::move(move)});
        }
        record(result, solver().answer(state, {wanted.nimber, true}), wanted);
        if (wanted.moves) solver().value_moves(state, wanted.nimber, *result.moves);
        if (wanted.line) result.line = solver().best_line(state);
        if (wanted.largest) result.largest = solver().largest(state);
    });
}

Result solve(const Position& position, const Options& options, const Tuning& tuning) {
    Position checked = with_checked_keys(position);
    const Game& game = game_named(checked.game);
    check_options(game, checked.misere, options);
    if (!checked.family.empty()) {
        if (auto result = solve_family(game, checked, options, tuning)) return *std::move(result);
        if (auto result = too_large_to_build(checked, options)) return *std::move(result);
    }
    Session session(std::move(checked), options, tuning);
    return session.solve(session.root(), options);
}

Result solve(const Position& position, const Options& options) {
    return solve(position, options, Tuning{});
}

}  // namespace lastmove
