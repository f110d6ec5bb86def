// The search for formulas whose variables fit in a word.
#pragma once

#include <cstdint>
#include <optional>

#include "search/context.hpp"
#include "solvers/qbf/remaining_formula.hpp"

namespace lastmove::qbf {

inline constexpr int most_searched_variables = 64;

/// The pruning rules, for `Tuning::disabled_rules`.
enum Rule : std::uint32_t {
    universal_reduction = 1,
    unit_clauses = 2,
    pure_literals = 4,
    all_rules = 7,
    /// Not a pruning rule: without it every formula goes to CaDiCaL or DepQBF.
    own_search = 8,
};

/// Whether the remaining formula is true; none if that takes over `budget` nodes.
std::optional<bool> search(const RemainingFormula& remaining, Context& context, Table<2>& table,
                           std::uint64_t budget);

}  // namespace lastmove::qbf
