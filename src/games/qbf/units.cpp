#include "games/qbf/units.hpp"

#include <algorithm>
#include <cstdlib>

namespace lastmove::proof {

Assignment::Assignment(const QbfState& state)
    : formula_(state.formula()), values_(formula_.levels() + 1) {
    for (int level = 1; level < state.next_level(); ++level) {
        set(state.holds(level) ? level : -level);
    }
}

void Assignment::set(int literal) { values_[std::abs(literal)] = literal > 0 ? 1 : -1; }

bool Assignment::satisfies(const Clause& clause) const {
    return std::any_of(clause.begin(), clause.end(), [&](int each) { return value(each) > 0; });
}

bool Assignment::satisfies_all() const {
    return std::all_of(formula_.clauses.begin(), formula_.clauses.end(),
                       [&](const Clause& clause) { return satisfies(clause); });
}

// Once the first player has made his one literal false, the second can do so with the universal
// ones that come later, unless two of them are opposite.
std::optional<int> Assignment::forced_by(const Clause& clause) const {
    if (satisfies(clause)) return std::nullopt;
    int forced = conflict;
    Clause universal;
    for (const int literal : clause) {
        if (value(literal) < 0 || literal == forced) continue;
        if (formula_.universal(std::abs(literal))) {
            universal.push_back(literal);
        } else if (forced == conflict) {
            forced = literal;
        } else {
            return std::nullopt;
        }
    }
    std::sort(universal.begin(), universal.end());
    for (const int literal : universal) {
        if (std::abs(literal) < std::abs(forced)) return std::nullopt;
        if (std::binary_search(universal.begin(), universal.end(), -literal)) return std::nullopt;
    }
    return forced;
}

Winner winner_by_units(const QbfState& state, const Numbers& clauses) {
    Assignment assignment(state);
    for (std::size_t at = 0; at < clauses.size(); ++at) {
        require(clauses[at] < state.formula().clauses.size(), "there is no such clause");
        const std::optional<int> forced =
            assignment.forced_by(state.formula().clauses[clauses[at]]);
        require(forced.has_value(), "a clause forces nothing");
        if (*forced == Assignment::conflict) {
            require(at + 1 == clauses.size(), "a clause follows the conflict");
            return Winner::second;
        }
        assignment.set(*forced);
    }
    require(assignment.satisfies_all(), "there is no conflict, and not all clauses hold");
    return Winner::first;
}

}  // namespace lastmove::proof

namespace lastmove {

// What is left of a clause that does not hold yet depends only on how many variables are set.
std::string QbfState::proof_key() const {
    const auto& clauses = formula_->clauses;
    const auto is_true = [&](int literal) { return holds(literal); };
    std::string bytes(clauses.size() / 8 + 1, 0);
    for (std::size_t index = 0; index < clauses.size(); ++index) {
        if (std::none_of(clauses[index].begin(), clauses[index].end(), is_true)) continue;
        bytes[index / 8] = static_cast<char>(bytes[index / 8] | 1 << index % 8);
    }
    return bytes + std::to_string(next_level());
}

proof::Inference QbfState::check_step(std::string_view name, std::string_view witness) const {
    if (name != "units") return State::check_step(name, witness);
    return {.winner = proof::winner_by_units(*this, proof::read_numbers(witness))};
}

}  // namespace lastmove
