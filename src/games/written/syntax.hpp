// The stages by which a text becomes `Rules`: words, then trees, then types.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/written/rules.hpp"

namespace lastmove::written {

struct Lexeme {
    enum class Kind : std::uint8_t { name, number, keyword_or_sign, end };

    Kind kind;
    std::string_view text;
    Span span;
};

/// Each statement is followed by a lexeme of the kind `end`.
std::vector<Lexeme> split_into_lexemes(const Rules& rules);

struct Let {
    std::string name;
    Span span;
    std::vector<std::string> arguments;
    Expr body;
};

/// Fills in the rules from their text. The expressions have no types yet. The `where` of each
/// effect is its whole left side, and its `variable` is its sign: 0 for `=`, 1 for `+=` and -1 for
/// `-=`.
std::vector<Let> parse(Rules& rules);

/// Resolves the names, writes out each `let`, and gives every expression its type.
void check_types(Rules& rules, const std::vector<Let>& lets);

/// A node above these operands. Throws if the tree is too deep.
Expr make_expr(const Rules& rules, Op op, Type type, Span span, std::vector<Expr> operands);

/// A list of trees that are moved into it, which an initialiser list would copy.
template <class... Trees>
std::vector<Expr> list_of(Trees... trees) {
    std::vector<Expr> list;
    list.reserve(sizeof...(trees));
    (list.push_back(std::move(trees)), ...);
    return list;
}

}  // namespace lastmove::written
