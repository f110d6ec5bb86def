#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/limits.hpp"
#include "formats/formulas/formulas.hpp"
#include "formats/graphs/writable.hpp"
#include "formats/text/fields.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// The highest variable. Throws InputError unless the position is a valid formula at its start.
int writable_variables(const Position& position, std::string_view format) {
    if (position.game.empty() || game_of(position).board != Board::formula)
        cannot_hold(format, "anything but a formula");
    if (!position.after.empty()) cannot_hold(format, "moves that are already played");
    std::int64_t highest = 0;
    const auto see = [&](std::int64_t variable) {
        if (variable <= 0) throw InputError("variables are counted from 1");
        highest = std::max(highest, variable);
    };
    for (const Quantifier& quantifier : position.formula.prefix) see(quantifier.variable);
    for (const auto& clause : position.formula.clauses) {
        for (const std::int64_t literal : clause) see(std::abs(literal));
    }
    variable_limit.check(highest);
    std::vector<bool> bound(highest + 1);
    for (const auto& [universal, variable] : position.formula.prefix) {
        if (bound[variable]) throw InputError(fmt::format("variable {} is bound twice", variable));
        bound[variable] = true;
    }
    return static_cast<int>(highest);
}

struct Block {
    bool universal;
    std::vector<int> variables;
};

std::vector<Block> blocks_of(const Formula& formula) {
    std::vector<Block> blocks;
    for (const auto& [universal, variable] : formula.prefix) {
        if (blocks.empty() || blocks.back().universal != universal)
            blocks.push_back({universal, {}});
        blocks.back().variables.push_back(variable);
    }
    return blocks;
}

void append_row(std::string& out, std::string_view start, const std::vector<int>& numbers) {
    out += start;
    for (const int number : numbers) {
        append_number(out, number);
        out += ' ';
    }
    out += "0\n";
}

void append_call(std::string& out, std::string_view name, const std::vector<int>& numbers) {
    out.append(name).append("(");
    for (const int& number : numbers) {
        if (&number != numbers.data()) out += ", ";
        append_number(out, number);
    }
    out += ")\n";
}

std::string dimacs_text(const Formula& formula, int variables, const std::vector<Block>& blocks) {
    std::string out = fmt::format("p cnf {} {}\n", variables, formula.clauses.size());
    for (const Block& block : blocks)
        append_row(out, block.universal ? "a " : "e ", block.variables);
    for (const auto& clause : formula.clauses) append_row(out, "", clause);
    return out;
}

}  // namespace

std::string write_cnf(const Position& position) {
    const int variables = writable_variables(position, "cnf");
    for (const Quantifier& quantifier : position.formula.prefix) {
        if (quantifier.universal) throw InputError("the format cnf has no 'for all'; qdimacs has");
    }
    return dimacs_text(position.formula, variables, {});
}

std::string write_qdimacs(const Position& position) {
    const int variables = writable_variables(position, "qdimacs");
    return dimacs_text(position.formula, variables, blocks_of(position.formula));
}

std::string write_qcir(const Position& position) {
    const int variables = writable_variables(position, "qcir");
    const Formula& formula = position.formula;
    std::vector<bool> is_free(variables + 1);
    for (const auto& clause : formula.clauses) {
        for (const int literal : clause) is_free[std::abs(literal)] = true;
    }
    for (const Quantifier& quantifier : formula.prefix) is_free[quantifier.variable] = false;
    std::vector<int> free;
    for (int variable = 1; variable <= variables; ++variable) {
        if (is_free[variable]) free.push_back(variable);
    }

    const int output = variables + static_cast<int>(formula.clauses.size()) + 1;
    std::string out = fmt::format("#QCIR-G14 {}\n", output);
    if (!free.empty()) append_call(out, "free", free);
    for (const Block& block : blocks_of(formula)) {
        append_call(out, block.universal ? "forall" : "exists", block.variables);
    }
    append_call(out, "output", {output});
    std::vector<int> gates;
    for (const auto& clause : formula.clauses) {
        gates.push_back(variables + static_cast<int>(gates.size()) + 1);
        append_call(out, std::to_string(gates.back()) + " = or", clause);
    }
    append_call(out, std::to_string(output) + " = and", gates);
    return out;
}

}  // namespace lastmove::io
