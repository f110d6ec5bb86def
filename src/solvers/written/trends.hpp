// Which terms can only grow, or only shrink, as play goes on. Sets are ordered by inclusion,
// numbers by size, and false comes before true. Picks are held fixed.
#pragma once

#include <cstdint>
#include <map>

#include "solvers/written/terms.hpp"

namespace lastmove::written {

/// A bit for each way in which a value may change.
enum Trend : std::uint8_t { fixed = 0, grows = 1, shrinks = 2, any_way = 3 };

class Trends {
public:
    explicit Trends(const Terms& terms) : terms_(terms) {}

    /// Notes that some move takes a variable from `before`, its term in the state, to `after`. All
    /// moves must be noted before `of` is called.
    void note_move(TermId before, TermId after);

    Trend of(TermId id);

private:
    Trend change(TermId before, TermId after) const;
    Trend find(const Term& term);

    const Terms& terms_;
    std::map<TermId, Trend> known_;
};

}  // namespace lastmove::written
