// What is left of a formula once some variables are set, without the parts that cannot matter.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/qbf/qbf.hpp"

namespace lastmove::qbf {

/// Its variables are those that still occur, numbered from 1 in the order of the prefix.
struct RemainingFormula {
    explicit RemainingFormula(const QbfState& state);

    int variables() const { return static_cast<int>(levels.size()); }
    /// The first variables, as far as they have one quantifier.
    int outer_block() const;

    /// Per variable, its level in the whole formula.
    std::vector<int> levels;
    std::vector<bool> universal;
    /// Sorted by variable, with no repeat and no tautology.
    std::vector<std::vector<int>> clauses;
};

struct Decision {
    bool is_true = false;
    /// Values for the first variables of the remaining formula. The winner wins by giving these to
    /// its own, whatever the other player does meanwhile.
    std::vector<bool> witness{};
};

/// If a clause has universal literals only, their owner wins by making them false.
std::optional<Decision> refute_by_one_clause(const RemainingFormula& remaining);

}  // namespace lastmove::qbf
