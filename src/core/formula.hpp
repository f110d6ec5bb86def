// A formula in the order of its prefix.
#pragma once

#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

/// A formula with its variables renumbered by level: 1 is the outermost. Free variables come
/// first, in increasing order.
struct LevelledFormula {
    LevelledFormula() = default;
    /// Throws InputError for a variable that is 0, past the limit or bound twice.
    explicit LevelledFormula(const Formula& formula);

    int levels() const { return static_cast<int>(prefix.size()); }
    bool universal(int level) const { return prefix[level - 1].universal; }
    /// A signed level as the signed variable that it was.
    int named(int literal) const {
        return literal > 0 ? prefix[literal - 1].variable : -prefix[-literal - 1].variable;
    }
    /// With the variables under their own numbers again.
    Formula named() const;
    /// With each variable numbered by its level.
    Formula by_level() const;

    /// Per level, the variable's own number.
    std::vector<Quantifier> prefix;
    /// Of signed levels.
    std::vector<std::vector<int>> clauses;
};

}  // namespace lastmove
