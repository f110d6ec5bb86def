// Whether the first player wins from some start, or from every start, from the results of each.
#pragma once

#include "batch/stream.hpp"
#include "search/context.hpp"

namespace lastmove {

class WinnerOverStarts {
public:
    WinnerOverStarts(const Position& position, Starts starts)
        : decisive_(starts == Starts::some ? Winner::first : Winner::second),
          whole_{.name = position.name,
                 .game = position.game,
                 .winner = starts == Starts::some ? Winner::second : Winner::first} {}

    /// Returns whether further starts can still matter.
    bool add(const Result& start) {
        if (start.score) throw InputError(start.game + " has scores, and no winner from a start");
        whole_.nodes += start.nodes;
        whole_.seconds += start.seconds;
        if (start.winner == decisive_ || start.winner == Winner::unknown) {
            whole_.winner = start.winner;
            whole_.limit = start.limit;
        }
        return start.winner != decisive_;
    }

    double seconds() const { return whole_.seconds; }

    /// `cut_short`: some starts may not have been added.
    Result result(bool cut_short) const {
        Result result = whole_;
        if (cut_short && result.winner != decisive_) {
            result.winner = Winner::unknown;
            result.limit = Stopped(Stopped::Reason::interrupt).what();
        }
        return result;
    }

private:
    Winner decisive_;
    Result whole_;
};

}  // namespace lastmove
