// What the first rows of a table say about the rest.
#pragma once

#include <string_view>

#include "formats/tables/table.hpp"

namespace lastmove::io {

struct MatrixLayout {
    /// The first row holds just the number of rows.
    bool size = false;
    /// The first row names the vertices, after a corner cell if there is one.
    bool column_names = false;
    bool corner = false;
    bool row_names = false;
};

MatrixLayout matrix_layout(SampleRows rows);

/// Whether the row is "0110": a row of a matrix with nothing between its entries.
inline bool is_packed_row(std::string_view cell) {
    return cell.find_first_not_of("01") == cell.npos;
}

/// "edgelist", "matrix" or "adjlist". Throws an InputError that names both if two fit. What has no
/// sign of the others is taken for an edge list, whose parser refuses all that is not one.
std::string_view table_format(const Table& table);

}  // namespace lastmove::io
