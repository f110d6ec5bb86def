// Typed durak positions: "6S 9H KH / 7S AH 10D", the leader's hand first. A third group is the
// stock, top first, and "?" is an unseen card. Rules may follow, as in
// "trump=S threshold=none cap=off transfer=on pack=36".
#pragma once

#include <string>
#include <string_view>

#include "lastmove/position.hpp"

namespace lastmove {

/// Whether the text is more likely two hands, perhaps mistyped, than the name of a file.
bool looks_like_hands(std::string_view text);

/// A `durak` position. Playing cards get table rules, and abstract cards the paper's. The last
/// card of a stock names the trump.
Position read_hands(std::string_view text);

/// One line, with no line end, that `read_hands` reads as the same game.
/// Throws InputError for another game than `durak`, or a position with `after` moves.
std::string write_hands(const Position& position);

/// Playing cards' suits, threshold 6 and the cap; no cards and no trump yet.
Deal table_rules();

}  // namespace lastmove
