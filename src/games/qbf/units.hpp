// The step for formulas: unit propagation, with the clauses named in order.
#pragma once

#include <optional>
#include <vector>

#include "games/proof_steps.hpp"
#include "games/qbf/qbf.hpp"

namespace lastmove::proof {

/// The values that are set, in or out of the order of the prefix. Literals are signed levels.
class Assignment {
public:
    using Clause = std::vector<int>;
    /// What a clause forces if the second player can make it false.
    static constexpr int conflict = 0;

    explicit Assignment(const QbfState& state);

    bool satisfies(const Clause& clause) const;
    bool satisfies_all() const;
    /// The unset literal that the first player must make true for this clause, or `conflict`.
    std::optional<int> forced_by(const Clause& clause) const;
    void set(int literal);

private:
    /// 1 if the literal is true, -1 if it is false, and 0 if it is unset.
    int value(int literal) const { return literal > 0 ? values_[literal] : -values_[-literal]; }

    const LevelledFormula& formula_;
    std::vector<int> values_;
};

/// Each of these clauses in turn must force a literal. The second player wins if the last is a
/// conflict, and the first if all clauses then hold. Throws otherwise.
Winner winner_by_units(const QbfState& state, const Numbers& clauses);

}  // namespace lastmove::proof
