#include "formats/tables/layout.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

bool is_bit(const std::string& cell) {
    // NumPy writes 1.000000000000000000e+00.
    const bool whole =
        cell.size() < 2 || (cell[1] == '.' && cell.find_first_not_of("0e+", 2) == cell.npos);
    return whole && (cell.starts_with('0') || cell.starts_with('1'));
}

bool is_bit_row(const SampleRow& row) { return std::ranges::all_of(row.cells, is_bit); }

/// "0 1 2" or "1 2 3", as a program numbers the columns of a matrix.
bool counts_columns(const std::vector<std::string>& cells) {
    const std::size_t first = cells[0] == "0" ? 0 : 1;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at] != std::to_string(first + at)) return false;
    }
    return cells.size() > 2;
}

/// Whether the rows below the first are entries, and most start with a name of the first.
bool has_row_names(SampleRows rows) {
    const std::vector<std::string>& head = rows[0].cells;
    if (head.size() < 3 || rows.size() < 3) return false;
    const std::set<std::string> names(head.begin(), head.end());
    std::size_t named = 0;
    std::size_t bits = 0;
    for (const SampleRow& row : rows.subspan(1)) {
        const auto is_entry = [](const std::string& cell) {
            return cell.empty() || is_number(cell);
        };
        const auto entries = std::span(row.cells).subspan(1);
        if (entries.empty() && !head[0].empty()) continue;
        named += names.contains(row.cells[0]) && std::ranges::all_of(entries, is_entry) ? 1 : 0;
        bits += entries.size() > 2 && std::ranges::all_of(entries, is_bit) ? 1 : 0;
    }
    // "a b 1" is an edge with its weight, whatever follows it.
    const bool edge = !head[0].empty() && !is_number(head[1]) && is_number(head.back());
    return !edge && 2 * std::max(named, bits) >= rows.size();
}

bool is_matrix(const Table& table) {
    const MatrixLayout layout = matrix_layout(table.sample());
    if (layout.row_names) return has_row_names(table.sample());
    SampleRows rows = table.sample().subspan(layout.size || layout.column_names ? 1 : 0);
    // House of Graphs puts invariants below a matrix, and an empty line between matrices.
    const std::size_t width = rows[0].cells.size();
    if (rows.size() > width && rows[width].after_blank && width > 1) rows = rows.first(width);
    const auto count = [&](auto test) -> std::size_t { return std::ranges::count_if(rows, test); };
    if (width == 1) return is_packed_row(rows[0].cells[0]) && rows.back().cells.size() == 1;

    const bool square = rows.size() == width || (!table.sample_is_all() && width > rows.size());
    const bool even = square && count([&](const SampleRow& row) {
                                    return row.cells.size() == width && all_numbers(row.cells);
                                }) == rows.size();
    bool symmetric = even;
    bool hollow = even;
    for (std::size_t row = 0; row < rows.size() && even; ++row) {
        hollow = hollow && rows[row].cells[row].find_first_not_of("0.") == std::string::npos;
        for (std::size_t column = 0; column < row; ++column)
            symmetric = symmetric && rows[row].cells[column] == rows[column].cells[row];
    }
    const std::size_t bit_rows = count(is_bit_row);
    // A matrix with a slip in it must not pass for edges with weights, all on two vertices.
    if (width > 2 && rows.size() > 1 && is_bit_row(rows[0]) && 2 * bit_rows > rows.size())
        return true;
    if (width > 3) return symmetric || hollow;
    const bool both =
        width == 3 ? symmetric || hollow : even && bit_rows == 2 && (symmetric || table.directed());
    if (!both) return false;
    throw InputError(
        "this could be an edge list or an adjacency matrix: choose with --format edgelist or "
        "--format matrix",
        {}, rows[0].line);
}

/// Whether the rows are three whole numbers, of which the first counts the rows.
bool is_indexed(SampleRows rows) {
    const std::uint64_t first = rows[0].cells[0] == "0" ? 0 : 1;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::vector<std::string>& cells = rows[at].cells;
        if (cells.size() != 3 || parse_natural(cells[0]) != first + at || !parse_natural(cells[2]))
            return false;
    }
    return rows.size() > 1;
}

/// As NetworkX writes one: each vertex starts one row, and the last has no neighbour left.
bool is_adjacency_list(const Table& table) {
    const SampleRows rows = table.sample();
    // METIS and others start with a count.
    if (!table.by_spaces() || parse_natural(rows[0].cells[0]) > 1U) return false;
    std::set<std::string_view> heads;
    std::set<std::size_t> widths;
    for (const SampleRow& row : rows) {
        const std::vector<std::string>& cells = row.cells;
        const bool weighted = is_number(cells.back()) && !is_number(cells[0]);
        if (!heads.insert(cells[0]).second || weighted || cells.back().starts_with('{'))
            return false;
        widths.insert(cells.size());
    }
    const auto has_row = [&](const SampleRow& row) { return heads.contains(row.cells.back()); };
    return widths.contains(1) && (*widths.rbegin() > 2 || std::ranges::all_of(rows, has_row));
}

}  // namespace

MatrixLayout matrix_layout(SampleRows rows) {
    if (rows.size() < 2) return {};
    const std::vector<std::string>& head = rows[0].cells;
    const std::vector<std::string>& next = rows[1].cells;
    if (head.size() == 1 && head[0][0] != '0' && next.size() > 1 &&
        parse_natural(head[0]) == next.size())
        return {.size = true};
    const bool numbered =
        counts_columns(head) &&
        (next.size() > head.size() || std::ranges::all_of(rows.subspan(1), is_bit_row));
    if (!numbered && is_number(head[0])) return {};
    const bool corner =
        head[0].empty() || (next.size() <= head.size() && !is_number(next[0])) ||
        (!numbered && rows.size() == head.size() && head.size() > 2 && next[0] == head[1]);
    return {
        .column_names = true, .corner = corner, .row_names = corner || next.size() > head.size()};
}

std::string_view table_format(const Table& table) {
    const SampleRows rows = table.sample();
    if (rows.empty() || usual_header(rows)) return "edgelist";
    if (is_matrix(table)) return "matrix";
    if (!table.by_spaces() && is_indexed(rows)) {
        throw InputError(
            "the first column could be an end of each edge, or the number of its row: choose with "
            "--columns 1,2 or --columns 2,3",
            {}, rows[0].line);
    }
    if (std::ranges::all_of(rows, [](const SampleRow& row) { return row.cells.size() == 1; })) {
        throw InputError(
            "with one name a row, this could be words or vertices with no edge: choose with "
            "--format words or --format adjlist; an edge is two names with a space between them",
            {}, rows[0].line);
    }
    return is_adjacency_list(table) ? "adjlist" : "edgelist";
}

}  // namespace lastmove::io
