#include "reductions/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_set>

#include "base/text.hpp"

namespace lastmove::reducing {
namespace {

using Clause = std::vector<int>;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string variable_range(int first, int last) {
    if (first == last) return fmt::format("x{}", first);
    return fmt::format("x{} {} x{}", first, last == first + 1 ? "and" : "to", last);
}

/// Keeps the first of each literal, in order. Returns whether there was a repeat.
bool drop_repeats(Clause& clause) {
    std::unordered_set<int> seen;
    return std::erase_if(clause, [&](int literal) { return !seen.insert(literal).second; }) > 0;
}

}  // namespace

Shaper::Shaper(LevelledFormula& formula, std::vector<std::string>& notes)
    : formula_(formula), notes_(notes) {
    for (const Quantifier& quantifier : formula.prefix) {
        highest_variable_ = std::max(highest_variable_, quantifier.variable);
    }
}

int Shaper::add_innermost(bool universal) {
    formula_.prefix.push_back({universal, ++highest_variable_});
    return formula_.levels();
}

void Shaper::split_long_clauses() {
    const int first_new = highest_variable_ + 1;
    std::size_t split = 0;
    std::size_t shortened = 0;
    std::vector<Clause> pieces;
    for (Clause& clause : formula_.clauses) {
        if (clause.size() > 3 && drop_repeats(clause)) ++shortened;
        if (clause.size() <= 3) {
            pieces.push_back(std::move(clause));
            continue;
        }
        ++split;
        int carried = clause.front();
        for (std::size_t index = 1; index + 2 < clause.size(); ++index) {
            const int joint = add_innermost(false);
            pieces.push_back({carried, clause[index], joint});
            carried = -joint;
        }
        pieces.push_back({carried, clause[clause.size() - 2], clause.back()});
    }
    formula_.clauses = std::move(pieces);
    if (shortened > 0) {
        notes_.push_back("dropped the repeated literals of " + counted(shortened, "long clause"));
    }
    if (split > 0) {
        notes_.push_back(fmt::format("split {} of over three literals, with the new existential {}",
                                     counted(split, "clause"),
                                     variable_range(first_new, highest_variable_)));
    }
}

void Shaper::replace_empty_clauses() {
    int level = 0;
    std::size_t replaced = 0;
    for (Clause& clause : formula_.clauses) {
        if (!clause.empty()) continue;
        if (replaced++ == 0) level = add_innermost(true);
        clause = {level};
    }
    if (replaced == 0) return;
    notes_.push_back(fmt::format("put the new universal x{} into {}", highest_variable_,
                                 counted(replaced, "empty clause")));
}

void Shaper::alternate(bool ends_universal, int least) {
    const int first_new = highest_variable_ + 1;
    const std::vector<Quantifier> old_prefix = std::move(formula_.prefix);
    formula_.prefix.clear();
    const auto universal_is_due = [&] { return formula_.levels() % 2 == 1; };
    std::vector<int> new_level{0};
    for (const Quantifier& quantifier : old_prefix) {
        if (quantifier.universal != universal_is_due()) add_innermost(universal_is_due());
        formula_.prefix.push_back(quantifier);
        new_level.push_back(formula_.levels());
    }
    while (formula_.levels() < least || universal_is_due() == ends_universal) {
        add_innermost(universal_is_due());
    }
    for (Clause& clause : formula_.clauses) {
        for (int& literal : clause) {
            literal = literal > 0 ? new_level[literal] : -new_level[-literal];
        }
    }
    if (highest_variable_ < first_new) return;
    notes_.push_back(
        fmt::format("added the unused {}, so that {} quantifiers alternate from existential to {}",
                    variable_range(first_new, highest_variable_), with_commas(formula_.levels()),
                    ends_universal ? "universal" : "existential"));
}

void Shaper::ensure_a_variable() {
    if (formula_.levels() > 0) return;
    add_innermost(false);
    notes_.emplace_back("added the unused x1, since there was no variable");
}

void Shaper::ensure_a_clause() {
    if (!formula_.clauses.empty()) return;
    formula_.clauses.push_back({1, -1});
    notes_.push_back(
        fmt::format("added the clause (x{0} -x{0}), since there was none", formula_.named(1)));
}

void Shaper::fill_to_three() {
    std::size_t filled = 0;
    for (Clause& clause : formula_.clauses) {
        if (clause.size() < 3) ++filled;
        clause.resize(3, int{clause.back()});
    }
    if (filled == 0) return;
    notes_.push_back(fmt::format("filled {} to three literals by repeating the last",
                                 counted(filled, "clause")));
}

void Shaper::drop_repeated_literals() {
    std::size_t changed = 0;
    for (Clause& clause : formula_.clauses) changed += drop_repeats(clause) ? 1 : 0;
    if (changed == 0) return;
    notes_.push_back("dropped the repeated literals of " + counted(changed, "clause"));
}

void Shaper::widen_to_two() {
    const int first_new = highest_variable_ + 1;
    std::array<int, 2> spare{};
    std::size_t widened = 0;
    std::vector<Clause> wide;
    for (Clause& clause : formula_.clauses) {
        if (clause.size() >= 2) {
            wide.push_back(std::move(clause));
            continue;
        }
        ++widened;
        if (spare[0] == 0) spare[0] = add_innermost(false);
        if (clause.empty() && spare[1] == 0) spare[1] = add_innermost(false);
        for (const int literal : clause.empty() ? Clause{spare[1], -spare[1]} : clause) {
            wide.push_back({literal, spare[0]});
            wide.push_back({literal, -spare[0]});
        }
    }
    formula_.clauses = std::move(wide);
    if (widened == 0) return;
    notes_.push_back(fmt::format("widened {} of under two literals, with the new existential {}",
                                 counted(widened, "clause"),
                                 variable_range(first_new, highest_variable_)));
}

void Shaper::copy_last_clause_until(std::size_t clauses) {
    if (formula_.clauses.size() >= clauses) return;
    notes_.push_back(fmt::format("repeated the last clause {}, to make {} clauses",
                                 counted(clauses - formula_.clauses.size(), "time"),
                                 with_commas(clauses)));
    formula_.clauses.resize(clauses, Clause(formula_.clauses.back()));
}

void Shaper::ensure_every_literal() {
    std::vector<int> signs_seen(formula_.levels() + 1);
    for (const Clause& clause : formula_.clauses) {
        for (const int literal : clause) signs_seen[std::abs(literal)] |= literal > 0 ? 1 : 2;
    }
    const std::size_t before = formula_.clauses.size();
    for (int level = 1; level <= formula_.levels(); ++level) {
        if (signs_seen[level] != 3) formula_.clauses.push_back({level, level, -level});
    }
    if (formula_.clauses.size() == before) return;
    notes_.push_back(fmt::format("added {} of the form (x x -x), so that every literal occurs",
                                 counted(formula_.clauses.size() - before, "clause")));
}

void Shaper::make_alternating_3cnf(int least) {
    split_long_clauses();
    replace_empty_clauses();
    alternate(true, least);
    ensure_a_clause();
    fill_to_three();
}

std::string literal_text(const LevelledFormula& formula, int literal) {
    return fmt::format("{}x{}", literal < 0 ? "-" : "", formula.named(std::abs(literal)));
}

std::string clause_text(const LevelledFormula& formula, int clause) {
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> literals;
    for (const int literal : formula.clauses[clause - 1]) {
        if (literals.size() == most_shown) {
            literals.emplace_back("...");
            break;
        }
        literals.push_back(literal_text(formula, literal));
    }
    return fmt::format("clause {} ({})", clause, joined(literals, " "));
}

}  // namespace lastmove::reducing
