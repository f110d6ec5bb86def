// Brings a formula to the shape that a construction needs. Every step keeps the truth value, and
// notes what it has added. New variables take the numbers after the highest in use.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "games/qbf/qbf.hpp"

namespace lastmove::reducing {

class Shaper {
public:
    Shaper(LevelledFormula& formula, std::vector<std::string>& notes);

    const LevelledFormula& formula() const { return formula_; }

    /// (a b rest) becomes (a b z)(-z rest), for a new innermost existential z, until no clause has
    /// over three literals.
    void split_long_clauses();
    /// () becomes (u), for one new innermost universal u.
    void replace_empty_clauses();
    /// Inserts the fewest unused variables that make the prefix alternate from an existential one,
    /// end as asked, and have at least `least` variables.
    void alternate(bool ends_universal, int least = 1);
    void ensure_a_variable();
    /// Adds (x -x) to a formula with no clause. It needs a variable.
    void ensure_a_clause();
    /// Repeats the last literal of each short clause. No clause may be empty.
    void fill_to_three();
    void drop_repeated_literals();
    /// (l) becomes (l z)(l -z), and () all four clauses on z and z', for new existential z, z'.
    void widen_to_two();
    void copy_last_clause_until(std::size_t clauses);
    /// Adds (x x -x) for each variable that lacks one of its literals.
    void ensure_every_literal();

    /// An even, alternating prefix of at least `least` variables over at least one clause, each of
    /// exactly three literals.
    void make_alternating_3cnf(int least = 2);

private:
    /// Returns its level.
    int add_innermost(bool universal);

    LevelledFormula& formula_;
    std::vector<std::string>& notes_;
    int highest_variable_ = 0;
};

/// "x3" or "-x3", for a signed level.
std::string literal_text(const LevelledFormula& formula, int literal);

/// "clause 2 (x1 -x3)", for a clause counted from 1.
std::string clause_text(const LevelledFormula& formula, int clause);

}  // namespace lastmove::reducing
