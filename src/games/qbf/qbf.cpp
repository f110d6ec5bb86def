#include "games/qbf/qbf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

QbfState::QbfState(LevelledFormula formula)
    : formula_(std::make_shared<const LevelledFormula>(std::move(formula))) {}

bool QbfState::holds(int literal) const {
    const int level = std::abs(literal);
    return level < next_level() && (values_[level - 1] != 0) == (literal > 0);
}

Move QbfState::spell(bool value) const {
    return std::to_string(formula_->named(value ? next_level() : -next_level()));
}

Formula QbfState::rest() const {
    Formula rest;
    rest.prefix.assign(formula_->prefix.begin() + next_level() - 1, formula_->prefix.end());
    for (const auto& clause : formula_->clauses) {
        if (std::any_of(clause.begin(), clause.end(), [&](int l) { return holds(l); })) continue;
        auto& left = rest.clauses.emplace_back();
        for (const int literal : clause) {
            if (!holds(-literal)) left.push_back(formula_->named(literal));
        }
    }
    return rest;
}

std::unique_ptr<State> QbfState::clone() const { return std::make_unique<QbfState>(*this); }

Player QbfState::to_move() const {
    return !over() && formula_->universal(next_level()) ? Player::second : Player::first;
}

std::vector<Move> QbfState::moves() const {
    if (over()) return {};
    return {spell(true), spell(false)};
}

Move QbfState::play(std::string_view move) {
    if (over()) throw InputError("every variable is set, so the game is over");
    std::string_view digits = trimmed(move);
    const bool value = !digits.starts_with('-');
    if (!value || digits.starts_with('+')) digits.remove_prefix(1);
    if (digits.starts_with('x')) digits.remove_prefix(1);
    const auto next = static_cast<std::uint64_t>(formula_->named(next_level()));
    if (parse_natural(digits) != next) {
        throw InputError(
            fmt::format("variable {0} is next in the prefix, so the moves are {0} and -{0}", next));
    }
    Move spelt = spell(value);
    set(value);
    return spelt;
}

Winner QbfState::result() const {
    for (const auto& clause : formula_->clauses) {
        if (std::none_of(clause.begin(), clause.end(), [&](int l) { return holds(l); })) {
            return Winner::second;
        }
    }
    return Winner::first;
}

std::string QbfState::key() const { return {values_.begin(), values_.end()}; }

View QbfState::view() const {
    MarkedSet set{"true"};
    for (int level = 1; level < next_level(); ++level) {
        set.members.push_back(Element::literal(formula_->named(holds(level) ? level : -level)));
    }
    return {{std::move(set)}};
}

Touch QbfState::touch(std::string_view move) const {
    const int level = move == spell(true) ? next_level() : -next_level();
    return {{Element::literal(formula_->named(level))}};
}

std::unique_ptr<State> start_qbf(const Position& position) {
    return std::make_unique<QbfState>(LevelledFormula(position.formula));
}

}  // namespace lastmove
