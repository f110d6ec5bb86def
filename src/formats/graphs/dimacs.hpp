// Graphs that declare their size and number their vertices from 1.
#pragma once

#include <memory>
#include <string>

#include "formats/reading.hpp"

namespace lastmove::io {

/// The formats of the DIMACS and PACE challenges.
std::unique_ptr<Parser> open_dimacs(Reading& reading);
std::unique_ptr<Parser> open_matrix_market(Reading& reading);
std::string write_dimacs(const Position& position);

}  // namespace lastmove::io
