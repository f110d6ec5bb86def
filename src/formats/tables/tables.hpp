// The formats that are rows of cells.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/reading.hpp"

namespace lastmove::io {

/// With spaces or with a spreadsheet's separators.
std::unique_ptr<Parser> open_edge_list(Reading& reading);
std::unique_ptr<Parser> open_matrix(Reading& reading);
/// NetworkX's "a b c", or with a colon after the first name, House of Graphs' "1: 2 3".
std::unique_ptr<Parser> open_adjacency_list(Reading& reading);
std::unique_ptr<Parser> open_words(Reading& reading);

/// Throws InputError if what stands for a name is NetworkX's {...}.
void refuse_edge_data(std::string_view name);

/// Whether the first lines of a text are like "1: 2 3", below any title.
bool is_colon_list(std::string_view text);

/// A name as a cell of CSV. One that a spreadsheet would take for a formula gets the apostrophe
/// that marks text.
std::string sheet_cell(std::string name);

std::string write_edge_list(const Position& position);
std::string write_csv(const Position& position);
std::string write_tsv(const Position& position);
std::string write_matrix(const Position& position);
std::string write_adjacency_list(const Position& position);
std::string write_colon_list(const Position& position);

}  // namespace lastmove::io
