// From a solver's Answer to the public Result.
#pragma once

#include "solvers/solver.hpp"

namespace lastmove {

void record(Result& result, Answer answer, const Options& wanted);

/// Runs `work`, which fills in the result, and notes its cost and the limit that stopped it.
Result measured(const Position& position, Context& context, FunctionRef<void(Result&)> work);

/// What `work` returns, or `unknown` if a limit stops it before it has a result of its own.
Result unknown_if_stopped(const Position& position, FunctionRef<Result()> work);

/// Whether an Answer for the start of the position holds all that the options ask for.
bool asks_only_for_value(const Position& position, const Options& options);

/// The member "winner" of an object, and in a game for a score also "score".
std::string outcome_json(Winner winner, std::optional<Score> score);

}  // namespace lastmove
