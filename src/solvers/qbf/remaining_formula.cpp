#include "solvers/qbf/remaining_formula.hpp"

#include <algorithm>
#include <cstdlib>

namespace lastmove::qbf {

RemainingFormula::RemainingFormula(const QbfState& state) {
    const LevelledFormula& formula = state.formula();
    std::vector<int> number(formula.levels() + 1);
    for (std::vector<int> clause : formula.clauses) {
        if (std::any_of(clause.begin(), clause.end(), [&](int l) { return state.holds(l); })) {
            continue;
        }
        std::erase_if(clause, [&](int literal) { return state.holds(-literal); });
        std::sort(clause.begin(), clause.end(), [](int a, int b) {
            return std::pair(std::abs(a), a) < std::pair(std::abs(b), b);
        });
        clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
        const auto opposite = [](int a, int b) { return a == -b; };
        if (std::adjacent_find(clause.begin(), clause.end(), opposite) != clause.end()) continue;
        for (const int literal : clause) number[std::abs(literal)] = 1;
        clauses.push_back(std::move(clause));
    }
    for (int level = 1; level <= formula.levels(); ++level) {
        if (number[level] == 0) continue;
        levels.push_back(level);
        universal.push_back(formula.universal(level));
        number[level] = variables();
    }
    for (auto& clause : clauses) {
        for (int& literal : clause) literal = literal > 0 ? number[literal] : -number[-literal];
    }
}

int RemainingFormula::outer_block() const {
    int size = 0;
    while (size < variables() && universal[size] == universal[0]) ++size;
    return size;
}

std::optional<Decision> refute_by_one_clause(const RemainingFormula& remaining) {
    const auto universal = [&](int literal) { return remaining.universal[std::abs(literal) - 1]; };
    for (const auto& clause : remaining.clauses) {
        if (!std::all_of(clause.begin(), clause.end(), universal)) continue;
        Decision verdict{false, std::vector<bool>(remaining.variables())};
        for (const int literal : clause) verdict.witness[std::abs(literal) - 1] = literal < 0;
        return verdict;
    }
    return std::nullopt;
}

}  // namespace lastmove::qbf
