// What the page needs to draw a position: all that play does not change.
#pragma once

#include "api/questions.hpp"

namespace lastmove::api {

/// Throws LimitError for a position, or an unbuilt family, that is too large for a browser to show.
void check_fits_page(const Position& position);

/// Takes a prepared position. Its `after` moves are given apart from it, as "moves".
Json position_json(Position position, bool with_layout, std::vector<std::string> notes);

Json formula_json(const Formula& formula);

}  // namespace lastmove::api
