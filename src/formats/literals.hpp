// Positions that are typed in place of a file's name: families, literal graphs and hands.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace lastmove::io {

/// Whether the text starts with the name of a family, or with "g6:", "s6:" or "d6:".
bool is_named_literal(std::string_view text);

/// Reads a literal a line.
std::unique_ptr<Parser> open_literals(Reading& reading);

/// Whether the line is two hands of cards with a '/' between them, perhaps with a slip.
bool is_deal(std::string_view line);
/// Whether the line is the header of a table of deals.
bool heads_hands(std::string_view line);

std::unique_ptr<Parser> open_hands(Reading& reading);
std::string write_hands_line(const Position& position);

/// Whether it is a typed value, such as "value:{1|-1}".
bool is_value_literal(std::string_view text);

}  // namespace lastmove::io
