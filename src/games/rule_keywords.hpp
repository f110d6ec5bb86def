#pragma once

#include <string_view>

namespace lastmove::written {

/// The words of the rule language, which cannot be names.
inline constexpr std::string_view keywords[] = {
    "V",     "E",         "horizontal", "vertical",  "N",         "before", "dist",
    "ball",  "I",         "reach",      "ends",      "at",        "and",    "or",
    "not",   "in",        "if",         "then",      "else",      "all",    "some",
    "sum",   "union",     "set",        "edges",     "token",     "number", "numbers",
    "let",   "parameter", "move",       "left",      "right",     "do",     "wins",
    "loses", "mover",     "otherwise",  "maximises", "minimises", "draw",   "score"};

}  // namespace lastmove::written
