// Reviews, counts of arrangements and explanations as text for people, and as members of a JSON
// object.
#pragma once

#include <string>

#include "games/game.hpp"
#include "lastmove/analysis.hpp"
#include "lastmove/unseen.hpp"

namespace lastmove {

/// The result at the start, and a line for each move.
std::string review_text(const Position& position, const Review& review);
/// One object, with its line end.
std::string review_json(const Position& position, const Review& review);

/// A row of counts for each move.
std::string arrangements_text(const Position& position, const Arrangements& found);
std::string arrangements_json(const Position& position, const Arrangements& found);

/// The game's own remarks on the position. Throws InputError if it offers none.
Commentary commentary_on(const Position& position);

}  // namespace lastmove
