#pragma once

#include <vector>

#include "solvers/written/program.hpp"

namespace lastmove::written {

/// A term for each variable of the rules.
using Variables = std::vector<TermId>;

/// A move line, as terms of the state before the move.
struct LineTerms {
    TermId condition;
    std::vector<Selection> picks{};
    Variables after{};
    std::vector<TermId> points{};
    /// What may fail among the effects, even if a later one replaces it.
    std::vector<TermId> checked{};
    /// The first picks that may still be legal, if the line keeps them in the state.
    TermId candidates = no_term;
};

/// If tokens walk on a set that each move uses up, and nothing else looks at that set, then only
/// the part that they can reach matters. This makes every move drop the rest, so that more states
/// meet. `endings` are the conditions of the endings in `state`. Returns whether the game is such a
/// walk.
bool drop_what_is_out_of_reach(Terms& terms, const Variables& state,
                               const std::vector<TermId>& endings, std::vector<LineTerms>& lines);

std::optional<MakerBreaker> find_maker_breaker(Terms& terms, const Rules& rules,
                                               const std::vector<Slot>& slots,
                                               const Variables& state,
                                               const std::vector<TermId>& endings,
                                               const std::vector<LineTerms>& lines);

}  // namespace lastmove::written
