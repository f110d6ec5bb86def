// Writes the instructions that work out terms. Each is worked out once, outside every loop whose
// pick it does not use.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "base/function_ref.hpp"
#include "solvers/written/program.hpp"

namespace lastmove::written {

class Assembler {
public:
    /// The program's sizes must be set, and its `words` must cover the state and the board's sets.
    Assembler(Terms& terms, Program& program) : terms_(terms), program_(program), scopes_(1) {}

    /// The place that holds a term's value from here to the end of the present scope.
    int value(TermId id);
    /// The place of the index or number of an open pick.
    int pick_index(int level) const;

    void add(Instruction instruction);
    int new_label() { return labels_++; }

    /// Writes `body` so that it runs if the truth holds.
    void when(TermId truth, FunctionRef<void()> body);
    /// Writes `body` so that it runs for each member of the domain.
    void loop(int level, TermId domain, FunctionRef<void()> body);
    /// Returns the label of the routine.
    int routine(FunctionRef<void()> body);

    /// Puts the program together, and turns the labels of its routines into addresses.
    void finish();

private:
    static constexpr int no_level = -1;

    /// A stretch of code that is entered only at its start, so what it has worked out can be used
    /// up to its end. That of a routine binds the level of `state_bit`.
    struct Scope {
        int level = no_level;
        int pick = 0;
        int pick_index = 0;
        std::vector<Instruction> code{};
        std::map<TermId, int> values{};

        bool binds(const Term& term) const {
            return level != no_level && (term.uses >> level & 1) != 0;
        }
    };

    void in_scope(Scope scope, FunctionRef<void()> body);
    std::size_t home_of(const Term& term) const;
    const Scope& binder_of(int level) const;
    int allocate(Sort sort);
    int compute(TermId id);
    int compute_fold(const Term& fold);
    std::optional<Instruction> from_table(const Term& term);
    void copy(Sort sort, int to, int from);
    /// Jumps if the truth comes out as `wanted`. The label must lie beyond the present scope.
    void branch(TermId truth, bool wanted, int label);
    void branch_on_any(const Term& any, bool wanted, int label);

    Terms& terms_;
    Program& program_;
    /// The first is the set-up, and the innermost is last.
    std::vector<Scope> scopes_;
    int labels_ = 0;
    std::size_t instructions_ = 0;
    int depth_ = 0;
};

}  // namespace lastmove::written
