#include "core/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "base/limits.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

LevelledFormula::LevelledFormula(const Formula& formula) : clauses(formula.clauses) {
    std::unordered_map<int, int> level_of;
    level_of.reserve(formula.prefix.size());
    for (const Quantifier& quantifier : formula.prefix) {
        if (quantifier.variable <= 0) {
            throw InputError(fmt::format("the prefix binds {}, but variables count from 1",
                                         quantifier.variable));
        }
        variable_limit.check(quantifier.variable);
        if (!level_of.emplace(quantifier.variable, 0).second) {
            throw InputError(fmt::format("variable {} is bound twice", quantifier.variable));
        }
    }
    for (std::size_t index = 0; index < clauses.size(); ++index) {
        for (const int literal : clauses[index]) {
            if (literal == 0) {
                throw InputError(
                    fmt::format("clause {} holds 0, but variables count from 1", index + 1));
            }
            variable_limit.check(std::llabs(literal));
            if (level_of.try_emplace(std::abs(literal), 0).second) {
                prefix.push_back({false, std::abs(literal)});
            }
        }
    }
    std::sort(prefix.begin(), prefix.end(),
              [](const Quantifier& a, const Quantifier& b) { return a.variable < b.variable; });
    prefix.insert(prefix.end(), formula.prefix.begin(), formula.prefix.end());
    for (int level = 1; level <= levels(); ++level) level_of[named(level)] = level;
    for (auto& clause : clauses) {
        for (int& literal : clause) literal = literal > 0 ? level_of[literal] : -level_of[-literal];
    }
}

Formula LevelledFormula::named() const {
    Formula formula{prefix, clauses};
    for (auto& clause : formula.clauses) {
        for (int& literal : clause) literal = named(literal);
    }
    return formula;
}

Formula LevelledFormula::by_level() const {
    Formula formula{prefix, clauses};
    for (int level = 1; level <= levels(); ++level) formula.prefix[level - 1].variable = level;
    return formula;
}

}  // namespace lastmove
