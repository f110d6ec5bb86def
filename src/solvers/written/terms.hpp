// The expressions of a written game as terms: each distinct one is kept once, in a simple form,
// with what it depends on. Effects become terms too, so nothing is ever overwritten.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "games/written/rules.hpp"

namespace lastmove::written {

using TermId = std::int32_t;
inline constexpr TermId no_term = -1;

/// `numbers` is a number on each vertex.
enum class Sort : std::uint8_t { number, truth, vertices, edges, numbers };

/// The functions of a set that are the union of their values on its members. Each stands beside
/// its transpose: y is in f(x) just when x is in the other's image of y.
enum class Map : std::uint8_t { neighbours, before, at, tails, ends, incident };
inline constexpr int map_count = 6;
constexpr Map transposed(Map map) { return static_cast<Map>(static_cast<int>(map) ^ 1); }

/// What a map takes.
constexpr Sort source_of(Map map) {
    return map == Map::tails || map == Map::ends ? Sort::edges : Sort::vertices;
}

enum class BoardSet : std::uint8_t { none, vertices, edges, horizontal, vertical };

enum class Form : std::uint8_t {
    /// Leaves. `value` is the number or truth, a `BoardSet`, a place in the state, or a level.
    constant,
    board_set,
    state,
    pick,

    plus,
    minus,
    times,
    remainder,
    size,
    /// (numbers, set)
    total,
    /// (from, to, through)
    distance,

    less,
    equal,
    is_empty,
    logical_not,
    logical_and,
    choice,

    unite,
    subtract,
    intersect,
    /// `value` is a `Map`.
    image,
    /// (set, edges): N(X, F).
    along,
    ball,
    interval,
    reach,
    reach_along,
    /// (pick, through): the vertices to which keeping to `through` makes the way no longer.
    visible,
    /// (numbers, bound): the vertices whose number is less.
    below,

    /// (amount), (numbers, set, amount) and the same.
    fill,
    assign_at,
    add_at,

    /// (domain, body). `value` is the level of the pick: how many picks lie around it.
    any,
    sum,
    union_of,
    /// The members for which the body holds.
    filter,
    range,
};

struct Term {
    Form form;
    Sort sort;
    std::int32_t value;
    std::array<TermId, 3> operands;
    /// A bit for each level of a free pick, and `state_bit`.
    std::uint64_t uses = 0;
    /// Whether working it out may be an error. Such a term is worked out just where the rules say.
    bool may_fail = false;
    /// Bounds on a number.
    std::int64_t least = 0;
    std::int64_t most = 0;

    TermId operator[](int index) const { return operands[index]; }
};

inline constexpr int most_levels = 63;
inline constexpr std::uint64_t state_bit = std::uint64_t{1} << most_levels;
/// No board that is searched on terms has more vertices, or more edges if the rules use them.
inline constexpr int most_members = 256;

/// Thrown for rules that are too large or too deep to compile. The plain rules serve instead.
struct TooComplex {};

/// The members of a pick's domain that meet its condition are those of `domain` that meet `rest`.
struct Selection {
    TermId domain;
    TermId rest;
};

class Terms {
public:
    /// A copy, as making a term may move the others.
    Term operator[](TermId id) const { return terms_[id]; }

    /// May return a simpler term of the same value.
    TermId make(Form form, Sort sort, std::int32_t value, TermId a = no_term, TermId b = no_term,
                TermId c = no_term);

    TermId number(std::int32_t value) { return make(Form::constant, Sort::number, value); }
    TermId truth(bool value) { return make(Form::constant, Sort::truth, value ? 1 : 0); }
    TermId board_set(BoardSet set, Sort sort) {
        return make(Form::board_set, sort, static_cast<int>(set));
    }
    TermId none(Sort sort) { return board_set(BoardSet::none, sort); }
    TermId all(Sort sort) {
        return board_set(sort == Sort::edges ? BoardSet::edges : BoardSet::vertices, sort);
    }

    /// For an operation whose result is of the sort of its first operand.
    TermId binary(Form form, TermId a, TermId b) { return make(form, terms_[a].sort, 0, a, b); }
    TermId negated(TermId a) { return make(Form::logical_not, Sort::truth, 0, a); }
    TermId is_empty(TermId set) { return make(Form::is_empty, Sort::truth, 0, set); }
    TermId choice(TermId test, TermId yes, TermId no) {
        return make(Form::choice, terms_[yes].sort, 0, test, yes, no);
    }
    TermId image(Map map, TermId set);

    bool is_true(TermId id) const {
        return terms_[id].form == Form::constant && terms_[id].value != 0;
    }
    bool uses_pick(TermId id, int level) const { return (terms_[id].uses >> level & 1) != 0; }

private:
    using Shape = std::tuple<Form, Sort, std::int32_t, TermId, TermId, TermId>;

    std::optional<TermId> simplified(const Term& term);
    std::optional<TermId> simplified_set(const Term& term);
    void find_bounds(Term& term) const;
    bool is_board_set(TermId id, BoardSet set) const {
        return terms_[id].form == Form::board_set && terms_[id].value == static_cast<int>(set);
    }
    bool is_all(TermId id) const {
        return is_board_set(id, BoardSet::vertices) || is_board_set(id, BoardSet::edges);
    }

    std::vector<Term> terms_;
    std::map<Shape, TermId> ids_;
};

/// Takes into the domain all of the condition that can be worked out for every member at once, by
/// operations on whole sets.
Selection select(Terms& terms, int level, TermId domain, TermId condition);

/// Turns the rules' expressions into terms, for a state whose variables are given as terms.
class Translator {
public:
    Translator(Terms& terms, const Rules& rules) : terms_(terms), picks_(rules.slots, no_term) {}

    /// `level` is the number of picks that are open.
    TermId translate(const Expr& expr, const std::vector<TermId>& state, int level);

    /// Opens a pick at this level, for the expressions that follow.
    Selection open(std::int32_t slot, const Expr& domain, const Expr& condition,
                   const std::vector<TermId>& state, int level);

private:
    TermId translate_fold(const Expr& fold, const std::vector<TermId>& state, int level);

    Terms& terms_;
    std::vector<TermId> picks_;
};

}  // namespace lastmove::written
