#include <fmt/core.h>

#include <cstdlib>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/dimacs_syntax.hpp"
#include "formats/formulas/formulas.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class QdimacsParser final : public Parser {
public:
    explicit QdimacsParser(Reading& reading) : reading_(reading), lines_(reading) {}

    std::optional<Position> next() override {
        const auto header = lines_.header("p cnf VARIABLES CLAUSES");
        if (!header) return std::nullopt;
        if (header->kind != "cnf") {
            throw InputError("a formula starts with 'p cnf', not with " +
                             in_quotes("p " + header->kind));
        }
        variables_ = reading_.options.ignore_counts ? UINT64_MAX : header->first;
        if (!reading_.options.ignore_counts) {
            variable_limit.check(header->first);
            clause_limit.check(header->second);
        }
        bound_.clear();
        Position position = blank_position(default_game(Board::formula));
        read_body(position.formula);
        reading_.check_count(header->second, position.formula.clauses.size(), "clauses");
        return position;
    }

private:
    static constexpr Limit clause_limit{edge_limit.most, "clauses"};

    void read_body(Formula& formula) {
        std::vector<int> clause;
        std::size_t clause_line = 0;
        std::string_view field;
        std::string_view rest;
        while (lines_.next(field, rest)) {
            if (field == "%") {
                // SATLIB's files go on with a stray 0.
                while (lines_.next(field, rest)) {
                }
                break;
            }
            if (field == "a" || field == "e" || field == "A" || field == "E") {
                if (!formula.clauses.empty() || !clause.empty()) {
                    throw InputError("quantifiers come before the clauses");
                }
                read_block(formula, field == "a" || field == "A", rest);
                continue;
            }
            for (; !field.empty(); field = take_dimacs_field(rest)) {
                if (const int value = literal(field); value != 0) {
                    clause.push_back(value);
                    clause_line = reading_.lines.number();
                } else {
                    formula.clauses.push_back(clause);
                    clause.clear();
                    clause_limit.check(formula.clauses.size());
                }
            }
        }
        if (!clause.empty())
            throw InputError("the last clause does not end with 0", {}, clause_line);
    }

    void read_block(Formula& formula, bool universal, std::string_view rest) {
        for (;;) {
            const std::string_view field = take_dimacs_field(rest);
            if (field.empty()) throw InputError("the quantifier line does not end with 0");
            const int variable = literal(field);
            if (variable == 0) break;
            if (variable < 0)
                throw InputError("a quantifier takes variables, not " + in_quotes(field));
            if (bound_.size() <= static_cast<std::size_t>(variable)) bound_.resize(2 * variable);
            if (bound_[variable])
                throw InputError(fmt::format("variable {} is bound twice", variable));
            bound_[variable] = true;
            formula.prefix.push_back({universal, variable});
        }
        if (!take_dimacs_field(rest).empty())
            throw InputError("the quantifier line goes on after its 0");
    }

    int literal(std::string_view field) const {
        const bool negative = field[0] == '-';
        const auto variable = parse_natural(field.substr(negative || field[0] == '+' ? 1 : 0));
        // The 000 of "1,000" must not end a clause.
        if (!variable || (*variable == 0 && field != "0")) {
            throw InputError("expected a signed variable or 0, but found " + in_quotes(field));
        }
        if (*variable > variables_) {
            throw InputError(fmt::format("{} is out of range: the 'p' line declares {} variables{}",
                                         in_quotes(field), variables_, ignore_counts_hint));
        }
        variable_limit.check(*variable);
        return negative ? -static_cast<int>(*variable) : static_cast<int>(*variable);
    }

    Reading& reading_;
    DimacsLines lines_;
    std::uint64_t variables_ = 0;
    std::vector<bool> bound_;
};

}  // namespace

std::unique_ptr<Parser> open_qdimacs(Reading& reading) {
    return std::make_unique<QdimacsParser>(reading);
}

}  // namespace lastmove::io
