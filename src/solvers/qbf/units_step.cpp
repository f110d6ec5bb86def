#include "solvers/qbf/units_step.hpp"

#include <algorithm>
#include <cstdlib>

#include "games/qbf/units.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {
namespace {

/// Of clauses that end with a conflict and the literals that they force, those that it rests on.
Numbers needed_for_conflict(const LevelledFormula& formula, const Numbers& clauses,
                            const std::vector<int>& forced) {
    std::vector<bool> needed(formula.levels() + 1);
    needed[Assignment::conflict] = true;
    Numbers kept;
    for (std::size_t at = clauses.size(); at-- > 0;) {
        if (!needed[std::abs(forced[at])]) continue;
        for (const int literal : formula.clauses[clauses[at]]) needed[std::abs(literal)] = true;
        kept.push_back(clauses[at]);
    }
    std::reverse(kept.begin(), kept.end());
    return kept;
}

std::optional<std::string> units_step(const QbfState& state, Context& context) {
    const LevelledFormula& formula = state.formula();
    Assignment assignment(state);
    Numbers clauses;
    std::vector<int> forced;
    for (bool changed = true; changed;) {
        context.check_limits();
        changed = false;
        for (std::uint32_t index = 0; index < formula.clauses.size(); ++index) {
            const std::optional<int> literal = assignment.forced_by(formula.clauses[index]);
            if (!literal) continue;
            clauses.push_back(index);
            forced.push_back(*literal);
            if (*literal == Assignment::conflict) {
                return with_numbers("units", needed_for_conflict(formula, clauses, forced));
            }
            assignment.set(*literal);
            changed = true;
        }
    }
    if (!assignment.satisfies_all()) return std::nullopt;
    return with_numbers("units", clauses);
}

class UnitsFinder final : public StepFinder {
public:
    explicit UnitsFinder(Context& context) : context_(context) {}

    std::optional<std::string> find(const State& state, const Claim& /*claim*/,
                                    const ProvedClaims& /*proved*/) override {
        const auto& formula = static_cast<const QbfState&>(state);
        return formula.over() ? std::nullopt : units_step(formula, context_);
    }

private:
    Context& context_;
};

}  // namespace

std::unique_ptr<StepFinder> make_units_finder(const State& /*root*/, Solver& /*solver*/,
                                              Context& context) {
    return std::make_unique<UnitsFinder>(context);
}

}  // namespace lastmove::proof
