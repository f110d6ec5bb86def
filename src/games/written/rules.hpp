// A game that a user has written in the rule language, as a tree of typed expressions.
// docs/rule-language.md defines the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/error.hpp"

namespace lastmove::written {

/// A stretch of the text, in bytes.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// `empty` is the type of `{}`, which stands for a set of either kind.
enum class Type : std::uint8_t { number, truth, vertices, edges, empty };

enum class Op : std::uint8_t {
    /// A number or a truth, which is `value`.
    constant,
    empty_set,
    all_vertices,
    all_edges,
    horizontal,
    vertical,
    /// Only in a start: the vertices at an even distance from the first of their component.
    even,
    /// `value` is the index of the variable, or the slot of the pick.
    variable,
    pick,

    plus,
    minus,
    times,
    remainder,
    less,
    equal,
    logical_not,
    logical_and,
    logical_or,
    /// The condition and the two branches.
    choice,

    unite,
    subtract,
    intersect,
    size,
    subset,
    /// The sum over a set of the variable `value`, which has a number on each vertex.
    total,

    /// N(X) or N(X, F).
    neighbours,
    before,
    /// dist(X, Y) or dist(X, Y, W).
    distance,
    ball,
    interval,
    /// reach(X, W) or reach(X, F).
    reach,
    ends,
    at,

    /// The folds bind the slot `value`. Their operands are a domain, a condition and a body.
    all,
    some,
    sum,
    union_of,
    /// The domain a..b.
    range,

    /// These last only until the types are checked: a name alone, with (...), and with [...].
    name,
    call,
    index,
};

struct Expr {
    Op op = Op::constant;
    Type type = Type::truth;
    std::int32_t value = 1;
    Span span{};
    std::vector<Expr> operands{};
    /// Of a name, a call, an index, or the pick of a fold.
    std::string name{};
    /// The height and the size of this tree.
    std::uint32_t depth = 1;
    std::uint32_t nodes = 1;

    const Expr& operator[](std::size_t index) const { return operands[index]; }
    bool is_true() const { return op == Op::constant && value != 0; }
};

struct Variable {
    enum class Kind : std::uint8_t { set, edges, token, number, numbers, parameter };

    std::string name;
    Kind kind;
    Span span;
    Expr start;

    /// For `numbers`, that of each entry.
    Type type() const {
        if (kind == Kind::set || kind == Kind::token) return Type::vertices;
        return kind == Kind::edges ? Type::edges : Type::number;
    }
};

/// `mover` is either player: on a move line both have the move, and in an ending it is the one who
/// has just moved.
enum class Side : std::uint8_t { left, right, mover };

struct Pick {
    std::string name;
    /// Where its value is kept while what follows it is worked out.
    std::int32_t slot = 0;
    Expr domain{};
    Expr condition{};

    Type type() const { return domain.type; }
};

struct Effect {
    enum class Kind : std::uint8_t {
        /// `variable` becomes `value`. This is also what `+=` and `-=` become.
        assign,
        /// The numbers of `variable` on the vertices `where` become `value`, or grow by it.
        assign_at,
        add_at,
        add_to_score,
    };

    Kind kind = Kind::assign;
    std::int32_t variable = 0;
    Expr value{};
    Expr where{};
    Span span{};
};

struct MoveLine {
    Side side = Side::mover;
    std::string label{};
    /// Tested before any pick.
    Expr condition{};
    std::vector<Pick> picks{};
    std::vector<Effect> effects{};
    Span span{};

    bool is_open_to(Side player) const { return side == Side::mover || side == player; }
};

struct Ending {
    Side side = Side::mover;
    bool wins = true;
    Expr condition{};
    Span span{};
};

/// What happens when the player to move has no move.
enum class Finish : std::uint8_t {
    /// That player loses, or in misere play wins.
    last_move,
    left_wins,
    right_wins,
    draw,
    left_maximises,
    left_minimises,
};

struct Rules {
    std::string text;
    /// For messages. Empty if the text came from no file.
    std::string file;

    std::string name{};
    bool directed = false;
    std::vector<Variable> variables{};
    std::vector<MoveLine> moves{};
    std::vector<Ending> endings{};
    Finish finish = Finish::last_move;
    /// The number of slots that picks use.
    std::int32_t slots = 0;
    /// Whether any expression is an edge set, and whether one is `horizontal` or `vertical`.
    bool uses_edges = false;
    bool uses_columns = false;
    bool uses_even = false;

    bool is_for_score() const {
        return finish == Finish::left_maximises || finish == Finish::left_minimises;
    }
    /// Whether it has no ending, `otherwise` or score.
    bool is_plain() const { return endings.empty() && finish == Finish::last_move; }
    /// Whether it is plain, and both players have every move.
    bool is_impartial() const;

    /// An error that shows the line of the span, with a mark under it.
    InputError error(Span span, const std::string& cause) const;
};

/// Limits on a file: its bytes, and the nesting and size of its expressions with `let` written out.
inline constexpr std::size_t most_bytes = 100'000;
inline constexpr std::uint32_t most_depth = 200;
inline constexpr std::uint32_t most_nodes = 20'000;

/// Reads and checks a rule file. Throws InputError.
Rules read_rules(std::string text, std::string file = {});

}  // namespace lastmove::written
