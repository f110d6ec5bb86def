// The translation of Plaisted and Greenbaum, "A structure-preserving clause form translation": a
// gate, or its negation, gets a new innermost existential variable that implies it.
//
// With negations pushed inwards in this way, the formula is monotone in each quantifier gate. So
// that gate's quantifier can move out to the prefix, behind those of the gates around it, if its
// variables are fresh. A gate is therefore translated once for each sign and each scope.
#include "formats/formulas/circuit.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <unordered_map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class Translator {
public:
    explicit Translator(const Circuit& circuit) : circuit_(circuit) {
        formula_.prefix = circuit.prefix;
        for (const Circuit::Node& node : circuit.nodes) {
            variables_ = std::max(variables_, node.number);
            work_limit_.most += 8 * (node.inputs.size() + 1);
        }
    }

    Formula translate() {
        require(circuit_.output, 0, 0);
        for (; !tasks_.empty(); tasks_.pop_front()) expand(tasks_.front());
        for (const int variable : gate_variables_) formula_.prefix.push_back({false, variable});
        return std::move(formula_);
    }

private:
    using Kind = Circuit::Kind;

    struct Scope {
        std::uint32_t outer = 0;
        std::uint32_t depth = 0;
        std::unordered_map<int, int> variables{};
    };

    /// To add the clauses by which `guard` implies the signed gate; with no guard, it must hold.
    struct Task {
        int gate;
        std::uint32_t scope;
        int guard;
    };

    const Circuit::Node& node(int signed_index) const {
        return circuit_.nodes[std::abs(signed_index)];
    }

    static std::uint64_t key(int gate, std::uint32_t scope, bool guarded) {
        return (2 * std::uint64_t{scope} + (guarded ? 1 : 0)) << 32 |
               static_cast<std::uint32_t>(gate);
    }

    int fresh_variable() {
        variable_limit.check(++variables_);
        return variables_;
    }

    int variable(int index, std::uint32_t scope) const {
        for (; scope != 0; scope = scopes_[scope].outer) {
            const auto& bound = scopes_[scope].variables;
            if (const auto found = bound.find(index); found != bound.end()) return found->second;
        }
        if (node(index).number != 0) return node(index).number;
        throw InputError(in_quotes(circuit_.names[index]) +
                             " is neither a gate nor a variable that is quantified here",
                         {}, node(index).line);
    }

    /// A literal that implies the signed node.
    int literal(int input, std::uint32_t scope) {
        if (node(input).kind == Kind::variable) {
            return input > 0 ? variable(input, scope) : -variable(-input, scope);
        }
        int& guard = translated_[key(input, scope, true)];
        if (guard == 0) {
            guard = gate_variables_.emplace_back(fresh_variable());
            tasks_.push_back({input, scope, guard});
        }
        return guard;
    }

    void add_clause(const std::vector<int>& inputs, std::uint32_t scope, int guard) {
        std::vector<int> clause;
        if (guard != 0) clause.push_back(-guard);
        for (const int input : inputs) clause.push_back(literal(input, scope));
        formula_.clauses.push_back(std::move(clause));
    }

    void require(int input, std::uint32_t scope, int guard) {
        if (guard != 0 || node(input).kind == Kind::variable) {
            add_clause({input}, scope, guard);
        } else if (translated_.emplace(key(input, scope, false), 0).second) {
            tasks_.push_back({input, scope, 0});
        }
    }

    void expand(Task task) {
        const auto [gate, scope, guard] = task;
        const Kind kind = node(gate).kind;
        const int sign = gate > 0 ? 1 : -1;
        std::vector<int> in = node(gate).inputs;
        work_ += in.size() + 1;
        work_limit_.check(work_);
        if (kind == Kind::differ) {
            add_clause({in[0], sign * in[1]}, scope, guard);
            add_clause({-in[0], -sign * in[1]}, scope, guard);
        } else if (kind == Kind::choose) {
            add_clause({-in[0], sign * in[1]}, scope, guard);
            add_clause({in[0], sign * in[2]}, scope, guard);
        } else if (kind == Kind::exists || kind == Kind::forall) {
            Scope inner{scope, scopes_[scope].depth + 1};
            nesting_limit.check(inner.depth);
            for (std::size_t at = 0; at + 1 < in.size(); ++at) {
                inner.variables[in[at]] = fresh_variable();
                formula_.prefix.push_back({(kind == Kind::forall) == (sign > 0), variables_});
            }
            scopes_.push_back(std::move(inner));
            require(sign * in.back(), static_cast<std::uint32_t>(scopes_.size() - 1), guard);
        } else {
            for (int& input : in) input *= sign;
            if ((kind == Kind::any_of) == (sign > 0)) return add_clause(in, scope, guard);
            for (const int input : in) require(input, scope, guard);
        }
    }

    const Circuit& circuit_;
    Formula formula_;
    int variables_ = 0;
    std::vector<int> gate_variables_;
    std::vector<Scope> scopes_{Scope{}};
    std::deque<Task> tasks_;
    std::unordered_map<std::uint64_t, int> translated_;
    /// Shared quantifier gates can multiply without bound; nothing else comes near this.
    Limit work_limit_{500'000, "gate inputs after moving the quantifier gates to the prefix"};
    std::uint64_t work_ = 0;
};

}  // namespace

Formula to_formula(const Circuit& circuit) { return Translator(circuit).translate(); }

}  // namespace lastmove::io
