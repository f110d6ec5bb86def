#include "batch/tally.hpp"

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

Filter::Filter(const std::string& only) : score_(parse_integer(only)) {
    if (score_) winner_ = Winner::none;
    for (const Winner winner : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
        if (only == to_string(winner)) winner_ = winner;
    }
    if (winner_ || only.empty()) return;
    throw InputError("--only takes first, second, draw, unknown or a score, not " +
                     in_quotes(only));
}

void Filter::check(bool for_score) const {
    if (!winner_ || winner_ == Winner::unknown || score_.has_value() == for_score) return;
    throw InputError(for_score ? "this game has scores, and no winner to filter by"
                               : "this game has winners, and no score to filter by");
}

}  // namespace lastmove
