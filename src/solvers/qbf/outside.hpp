// The solvers of larger formulas. Each throws Stopped at a limit.
#pragma once

#include <optional>

#include "search/context.hpp"
#include "solvers/qbf/remaining_formula.hpp"

namespace lastmove::qbf {

/// Always answers if in each clause the universal literals, if any, come after the existential
/// ones. Otherwise only if it soon finds values that win whatever the universal player does.
std::optional<Decision> ask_cadical(const RemainingFormula& remaining, Context& context);

/// None if the program is not installed. Throws SystemError if it fails.
std::optional<Decision> ask_depqbf(const RemainingFormula& remaining, Context& context);

}  // namespace lastmove::qbf
