// What the constructions from a formula share. As in the papers, i is a level from 1 to n and j a
// clause from 1 to m. Labels and roles name a variable by the number that it has in the source.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>
#include <string_view>

#include "lastmove/gadgets.hpp"
#include "reductions/intended_play.hpp"

namespace lastmove::reducing {

inline constexpr std::string_view fox_geissler =
    "Fox and Geissler, On the Computational Complexities of Various Geography Variants";

inline bool is_odd(int literal) { return literal % 2 != 0; }

/// A geography move that lowers another vertex than the one it leaves.
inline Move enter_deleting(std::string_view entered, std::string_view deleted) {
    return fmt::format("{}/{}", entered, deleted);
}

class Naming {
public:
    explicit Naming(const LevelledFormula& formula)
        : n(formula.levels()), m(static_cast<int>(formula.clauses.size())), formula_(formula) {}

    const std::vector<int>& literals(int j) const { return formula_.clauses[j - 1]; }

    /// "a7", if level i is variable 7.
    std::string of(std::string_view stem, int i) const {
        return fmt::format("{}{}", stem, formula_.named(i));
    }
    /// Deleting the side T of a variable sets it true, and deleting the side F sets it false.
    std::string side(int i, bool value) const { return of(value ? "T" : "F", i); }
    /// The side that is left exactly when the literal is true.
    std::string survivor(int literal) const { return side(std::abs(literal), literal < 0); }
    static std::string clause(int j) { return fmt::format("c{}", j); }
    /// The stem of the vertices between a clause and the literal in one of its slots.
    static std::string slot(int j, std::size_t slot) { return fmt::format("l{}.{}.", j, slot + 1); }

    std::string variable_role(int i) const { return of("variable ", i); }
    static std::string clause_role(int j) { return fmt::format("clause {}", j); }
    std::string literal_role(int j, int literal) const {
        return fmt::format("clause {}: literal {}", j, literal_text(formula_, literal));
    }

    /// How many occurrences of literals there are at odd levels.
    std::uint64_t odd_literals() const {
        std::uint64_t count = 0;
        for (const auto& clause : formula_.clauses) {
            for (const int literal : clause) count += is_odd(literal) ? 1 : 0;
        }
        return count;
    }
    /// Whether an earlier slot of clause j has the same literal.
    bool repeats(int j, std::size_t slot) const {
        const auto& clause = literals(j);
        return std::find(clause.begin(), clause.begin() + slot, clause[slot]) !=
               clause.begin() + slot;
    }
    /// The meaning of a move onto the side that a literal leaves.
    Step reaching(int literal) const {
        return {survivor(literal), fmt::format("reaches the side that is left since {} is true",
                                               literal_text(formula_, literal))};
    }

    const int n;
    const int m;

private:
    const LevelledFormula& formula_;
};

/// A vertex geography graph with two sides for each variable and a vertex for each clause.
class SidedBuilder : public GadgetBuilder {
public:
    SidedBuilder(const Naming& names, bool directed, const Promise& promise)
        : GadgetBuilder(directed), names_(names) {
        reserve(promise.vertices.value(), promise.edges.value());
    }

    /// Makes T and F of the next variable.
    Vertices add_sides() {
        const int i = static_cast<int>(sides_.size() / 2) + 1;
        for (const bool value : {true, false}) sides_.push_back(vertex(names_.side(i, value)));
        return {sides_.end() - 2, sides_.end()};
    }
    Vertex survivor(int literal) const {
        return sides_[2 * (std::abs(literal) - 1) + (literal > 0 ? 1 : 0)];
    }

    Vertices add_clauses() {
        Vertices clauses;
        for (int j = 1; j <= names_.m; ++j) {
            role(Naming::clause_role(j));
            clauses.push_back(vertex(Naming::clause(j)));
        }
        return clauses;
    }

    /// Calls `wire(clause's vertex, literal, stem)` for each slot, under that slot's role.
    template <class Wire>
    void for_each_slot(const Vertices& clauses, Wire wire) {
        for (int j = 1; j <= names_.m; ++j) {
            for (std::size_t slot = 0; slot < 3; ++slot) {
                role(names_.literal_role(j, names_.literals(j)[slot]));
                wire(clauses[j - 1], names_.literals(j)[slot], Naming::slot(j, slot));
            }
        }
    }

    /// Two parallel branches, labelled `stem` and a or b, so that one deletion cannot cut the way.
    void double_link(Vertex from, const std::string& stem, Vertex to) {
        for (const char* branch : {"a", "b"}) chain({from, vertex(stem + branch), to});
    }

    /// The two tokens' chains a(i) > {T, F} > a(i+2). Returns a(1) to a(n+2).
    Vertices add_two_chains() {
        Vertices joints;
        for (int i = 1; i <= names_.n + 2; ++i) {
            role(i <= names_.n ? names_.variable_role(i) : "end of the variables");
            joints.push_back(vertex(joint(names_, i)));
        }
        for (int i = 1; i <= names_.n; ++i) {
            role(names_.variable_role(i));
            for (const Vertex side : add_sides()) chain({joints[i - 1], side, joints[i + 1]});
        }
        return joints;
    }
    static std::string joint(const Naming& names, int i) {
        return i <= names.n ? names.of("a", i) : i == names.n + 1 ? "aL" : "aR";
    }

private:
    const Naming& names_;
    Vertices sides_;
};

/// From the side that was entered, the move onto `exit` that deletes T or F and so sets x(i).
inline void set_by_deletion(IntendedPlay& intended, const Naming& names, int i, bool on_true_side,
                            const std::string& exit) {
    intended.set_variable(on_true_side ? exit : enter_deleting(exit, names.side(i, true)),
                          on_true_side ? enter_deleting(exit, names.side(i, false)) : exit);
}

/// The clauses that Right has not yet ruled out, where he picks one by ruling out all others.
class StandingClauses {
public:
    /// Made once every variable is set, since he would keep a false clause.
    StandingClauses(IntendedPlay& intended, int clauses) : scene_(intended), standing_(clauses) {
        std::iota(standing_.begin(), standing_.end(), 1);
        std::rotate(standing_.begin(), standing_.begin() + intended.weakest_clause(),
                    standing_.end());
    }

    void rule_out(const std::function<Move(int)>& move_for) {
        std::vector<Step> options;
        for (const int j : standing_) {
            options.push_back({.move = move_for(j),
                               .meaning = fmt::format("rules out clause {}", j),
                               .clause = j});
            if (scene_.made() == nullptr) break;
        }
        standing_.erase(standing_.begin() + scene_.choose(std::move(options)));
    }

    int last_one() const { return standing_.front(); }

private:
    IntendedPlay& scene_;
    std::vector<int> standing_;
};

/// Plays one of two moves that are as good as each other. Returns whether it was the first.
inline bool either(IntendedPlay& intended, Move first, Move second, const std::string& meaning) {
    return intended.choose({{std::move(first), meaning}, {std::move(second), meaning}}) == 0;
}

}  // namespace lastmove::reducing
