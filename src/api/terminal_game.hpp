// A game against perfect play, as a conversation in lines of text.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>

#include "lastmove/solve.hpp"

namespace lastmove::api {

struct Terminal {
    std::istream& input;
    std::ostream& output;
    /// If set, it is called after each search, so that a line of progress can be taken away.
    std::function<void()> after_search{};
};

/// Plays until the person quits or the input ends. By default the person has the side to move.
/// Returns false if it was cancelled, or if a reply met a limit and so may not have been best.
bool play_in_terminal(const Position& position, const Options& limits, const Terminal& terminal,
                      std::optional<Player> person = {});

}  // namespace lastmove::api
