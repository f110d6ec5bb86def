#include <fmt/core.h>

#include <algorithm>

#include "lastmove/error.hpp"
#include "platform/process.hpp"
#include "solvers/qbf/outside.hpp"
#include "solvers/qbf/search.hpp"
#include "solvers/qbf/units_step.hpp"
#include "solvers/registry.hpp"

namespace lastmove {
namespace qbf {
namespace {

/// Past this, clause learning is likely to pay for its start.
constexpr std::uint64_t search_budget = 200'000;

class QbfSolver final : public Solver {
public:
    explicit QbfSolver(Context& context) : Solver(context), table_(context.table<2>(0.5)) {
        // A key is a fingerprint of clauses and their quantifiers, whatever formula they came from.
        context.keep(table_, "qbf matrices 1");
    }

    Answer solve(const State& state, Question /*question*/) override {
        const auto& qbf = static_cast<const QbfState&>(state);
        if (!follows_plan(qbf)) make_plan(qbf);
        Answer answer{.winner = winner_, .method = method_};
        const std::size_t next = qbf.values().size();
        if (next < plan_.size()) answer.move = qbf.spell(plan_[next] != 0);
        return answer;
    }

private:
    static constexpr std::uint8_t either_value = 2;

    bool follows_plan(const QbfState& state) const {
        const auto& values = state.values();
        if (values.size() < plan_start_ || values.size() > plan_.size()) return false;
        const auto agrees = [](auto value, auto planned) { return (value ^ planned) != 1; };
        return std::equal(values.begin(), values.end(), plan_.begin(), agrees);
    }

    void make_plan(const QbfState& state) {
        const RemainingFormula remaining(state);
        const Decision verdict = decide(remaining);
        winner_ = verdict.is_true ? Winner::first : Winner::second;
        plan_ = state.values();
        plan_start_ = plan_.size();
        for (std::size_t variable = 0; variable < remaining.levels.size(); ++variable) {
            plan_.resize(remaining.levels[variable] - 1, either_value);
            if (remaining.universal[variable] == verdict.is_true) continue;
            if (variable >= verdict.witness.size()) return;
            plan_.push_back(verdict.witness[variable] ? 1 : 0);
        }
        plan_.resize(state.formula().levels(), either_value);
    }

    Decision decide(const RemainingFormula& remaining) {
        const bool fits = remaining.variables() <= most_searched_variables;
        if (fits && context().uses_rule(own_search)) {
            if (const auto value = search(remaining, context(), table_, search_budget)) {
                return by("search", {*value});
            }
        }
        if (auto verdict = refute_by_one_clause(remaining)) return by("search", *verdict);
        if (auto verdict = ask_cadical(remaining, context())) return by("cadical", *verdict);
        if (auto verdict = ask_depqbf(remaining, context())) return by("depqbf", *verdict);
        if (fits) return by("search", {*search(remaining, context(), table_, UINT64_MAX)});
        throw SystemError(fmt::format(
            "a quantified formula with over {} variables needs the program depqbf, which {}",
            most_searched_variables, why_missing("depqbf", "depqbf")));
    }

    Decision by(const char* method, Decision verdict) {
        method_ = method;
        return verdict;
    }

    Table<2>& table_;
    /// What the last search found, so that a line of play needs few more: `winner_` wins each state
    /// of at least `plan_start_` values that agrees with the start of this list. A variable that is
    /// the loser's, or no longer occurs, may have either value.
    std::vector<std::uint8_t> plan_;
    std::size_t plan_start_ = SIZE_MAX;
    Winner winner_ = Winner::unknown;
    std::string method_;
};

}  // namespace
}  // namespace qbf

TunedSolver tuned_qbf(const Game& /*game*/) {
    return {
        .solver = [](const Position&, const State&, Context& context) -> std::unique_ptr<Solver> {
            return std::make_unique<qbf::QbfSolver>(context);
        },
        .step_finder = proof::make_units_finder,
    };
}

}  // namespace lastmove
