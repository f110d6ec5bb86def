#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

struct ReviewedMove {
    Move move{};
    Player player = Player::first;
    /// Who wins after this move, with best play.
    Winner winner = Winner::unknown;
    /// Set if the move changed the result: one that would have held it.
    std::optional<Move> better{};
    /// In a game for a score: that of best play after this move.
    std::optional<Score> score{};
};

struct Review {
    /// Who wins before the first move of the line.
    Winner winner = Winner::unknown;
    std::optional<Score> score{};
    std::vector<ReviewedMove> moves{};
    /// As in `Result`. The line is solved from its end, so a limit leaves its start `unknown`.
    std::string limit{};
    std::uint64_t nodes = 0;
    double seconds = 0;
};

/// Replays a line of any game, which follows the position's `after` moves, and finds each move that
/// changed the result. The line is typed in the game's notation, or is a JSON array. Of `options`
/// only `theory` and the limits count. Throws an InputError that points at an illegal move.
Review review(const Position& position, std::string_view line, const Options& options = {});

/// A durak hand against the other, in the terms of Bonnet, "The Complexity of Playing Durak".
/// Ranks and suits are spelt as in moves, and are in increasing order.
struct HandFacts {
    std::vector<std::string> cards{};
    /// The ranks held, all of whose cards the other hand can beat.
    std::vector<std::string> weaknesses{};
    /// The weaknesses whose cards can each be beaten by a card of a rank that is not held.
    std::vector<std::string> well_covered{};
    /// The suits held that the other hand lacks.
    std::vector<std::string> strong_suits{};
};

struct HandAnalysis {
    HandFacts first{};
    HandFacts second{};
    /// Who wins by the repaired Lemma 1; `unknown` if it does not decide the game.
    Winner lemma_1 = Winner::unknown;
    /// Why it decides, or why not.
    std::string reason{};
};

/// Describes the hands after the position's `after` moves, with no search.
/// Throws InputError unless it is a valid position of durak.
HandAnalysis explain(const Position& position);

}  // namespace lastmove
