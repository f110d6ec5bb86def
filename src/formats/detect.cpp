#include "formats/detect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/dimacs_syntax.hpp"
#include "formats/documents/documents.hpp"
#include "formats/foreign.hpp"
#include "formats/graph6.hpp"
#include "formats/literals.hpp"
#include "formats/tables/layout.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

using SampleLines = std::vector<std::string_view>;

/// The first lines that are neither blank nor comments.
SampleLines data_lines(std::string_view text) {
    SampleLines lines;
    while (!text.empty() && lines.size() < 200) {
        const std::string_view line = without_cell_marks(stripped(take_line(text)));
        if (!is_remark(line)) lines.push_back(line);
    }
    return lines;
}

/// The start of the input, well past the comments that open it, of which DIMACS files have many.
std::string_view text_past_comments(Lines& lines) {
    for (std::size_t bytes = 1 << 16;; bytes *= 2) {
        const std::string_view text = lines.ahead(bytes);
        if (text.size() < bytes || bytes >= 1 << 26) return text;
        for (std::string_view rest = text; rest.size() > bytes / 2;) {
            std::string_view line = stripped(take_line(rest));
            if (!is_remark(line) && take_word(line) != "c") return text;
        }
    }
}

/// A name such as {1,2} may start an edge list, and '{' or '[' a line of graph6.
bool starts_json(std::string_view line) {
    const std::string_view rest = stripped(line.substr(1));
    if (line[0] == '[') return rest.empty() || rest[0] == '{' || rest[0] == '[' || rest == "]";
    if (line[0] != '{') return false;
    const std::size_t close = rest.find('}');
    return rest.empty() || rest == "}" || rest.find_first_of("\":") < close ||
           (close == rest.npos && !has_only_sextets(rest));
}

/// The format that a line stands for when each line is a position of its own; or "".
std::string_view format_of_whole_line(std::string_view line) {
    if (starts_json(line) && !is_graph6(line)) return "json";
    if (is_named_literal(line) && line.find(": ") == line.npos) return "families";
    return is_deal(line) ? "hands" : "";
}

/// The format of which the line is a sure sign; or "".
std::string_view format_with_line(std::string_view line) {
    const std::string start = in_lower_case(with_plain_marks(line.substr(0, 100)));
    if (start.starts_with('%') && start.find("matrixmarket") <= 3) return "matrix-market";
    if (start.starts_with("#qcir")) return "qcir";
    if (start.starts_with("output(") && start.find(')') == start.size() - 1) return "qcir";
    for (const std::string_view tag :
         {"<?xml", "<!--", "<!doctype", "<graphml", "<graph ", "<graph>"}) {
        if (start.starts_with(tag)) return "graphml";
    }
    std::string_view rest = start;
    if (take_dimacs_field(rest) != "p") return "";
    const std::string_view kind = take_dimacs_field(rest);
    if (kind == "cnf") return "qdimacs";
    const bool counted = kind.size() > 1 && !is_number(kind) && is_number(take_dimacs_field(rest));
    return counted && (kind == "edge" || !take_dimacs_field(rest).empty()) ? "dimacs" : "";
}

std::string_view format_by_signs(std::string_view text) {
    constexpr int most_titles = 20;
    std::string_view rest = text;
    for (int seen = 0; seen < most_titles && !rest.empty();) {
        const std::string_view from_here = rest;
        const std::string_view line = stripped(take_line(rest));
        if (line.empty()) continue;
        if (const auto name = format_with_line(line); !name.empty()) return name;
        if (std::string_view words = line; is_remark(line) || take_dimacs_field(words) == "c") {
            continue;
        }
        if (is_dot(from_here)) return "dot";
        if (const auto name = format_of_whole_line(line); !name.empty()) return name;
        ++seen;
    }
    return "";
}

/// Lines of graph6, bad ones among them, as against names or words.
bool resembles_graph6(const SampleLines& lines) {
    const std::size_t valid = std::count_if(lines.begin(), lines.end(), is_graph6);
    const auto is_one_field = [](std::string_view line) {
        return line.find_first_of(" \t,;|") == line.npos && !is_packed_row(line);
    };
    const auto is_word = [](std::string_view line) {
        return line.size() > 1 && std::all_of(line.begin() + 1, line.end(), [](unsigned char byte) {
                   return byte >= 0x80 || (byte >= 'a' && byte <= 'z');
               });
    };
    if (2 * valid >= lines.size()) return true;
    if (lines.size() > 1 && std::all_of(lines.begin(), lines.end(), is_word)) return false;
    return valid > 0
               ? std::all_of(lines.begin(), lines.end(), is_one_field) || 4 * valid >= lines.size()
           : lines.size() == 1 ? is_one_field(lines[0])
                               : std::all_of(lines.begin(), lines.end(), has_only_sextets);
}

/// Rows that each start alike are seldom the edges that they would be read as.
std::string_view format_by_first_fields(const SampleLines& lines) {
    std::set<std::string_view> graphs;
    std::size_t dimacs_edges = 0;
    for (std::string_view line : lines) {
        const std::string_view first = take_dimacs_field(line);
        const std::string_view second = take_dimacs_field(line);
        if (first.size() > 1 && is_graph6(first) && !is_graph6(second)) graphs.insert(first);
        const bool pair = parse_natural(second) && parse_natural(take_dimacs_field(line));
        dimacs_edges += first == "e" && pair ? 1 : 0;
    }
    if (graphs.size() > 1 && graphs.size() + (lines.size() > 3 ? 1 : 0) >= lines.size()) {
        throw InputError(
            "this could be an edge list, or graph6 with more columns beside it: choose --format "
            "edgelist, or keep only the first column");
    }
    return 2 * dimacs_edges > lines.size() ? "dimacs" : "";
}

bool is_table_format(const Format& format) {
    return format.open == open_edge_list || format.open == open_matrix ||
           format.open == open_adjacency_list;
}

std::string_view detected_name(Reading& reading) {
    const Format* const named = format_of_file(reading.name);
    const bool named_table = named != nullptr && is_table_format(*named);
    const std::string_view nauty =
        named != nullptr && named->name == "digraph6" ? "digraph6" : "graph6";
    std::string_view first;
    if (!reading.lines.next_filled(first)) return named != nullptr ? named->name : nauty;
    reading.lines.unread();
    if (first.ends_with(plain_rows_mark) && first[0] == '#') {
        if (const auto name = read_preamble(first).format; !name.empty()) return name;
    }
    if (is_graph6(first) && !named_table) {
        // A title such as "Graphs" can be valid graph6 by chance.
        const SampleLines lines = data_lines(reading.lines.ahead());
        if (lines.size() < 4 || std::any_of(lines.begin() + 1, lines.end(), has_only_sextets) ||
            first.find_first_of("?@[\\]^_`{|}~:&>") != first.npos) {
            return nauty;
        }
    } else if (first[0] != '#') {
        if (const auto name = format_of_whole_line(first); !name.empty()) return name;
    }

    const std::string_view text = text_past_comments(reading.lines);
    refuse_foreign(text, reading.name);
    if (const auto name = format_by_signs(text); !name.empty()) return name;
    const bool sheet = named != nullptr && (named->name == "csv" || named->name == "tsv");
    if (named != nullptr && !sheet) return named->name;
    const Board board = reading.game != nullptr ? reading.game->board : Board::graph;
    if (board != Board::graph) return board == Board::cards ? "hands" : "qdimacs";
    const SampleLines lines = data_lines(text);
    if (std::any_of(lines.begin(), lines.end(), heads_hands)) return "hands";
    if (const auto name = read_preamble(text).format; !name.empty()) return name;
    if (!reading.options.columns.empty()) return "edgelist";
    if (lines.size() == 1 && lines[0] == "1:") return "hog-list";
    if (resembles_graph6(lines) && (!sheet || std::any_of(lines.begin(), lines.end(), is_graph6))) {
        return nauty;
    }
    if (const auto name = format_by_first_fields(lines); !name.empty()) return name;
    return is_colon_list(text) ? "hog-list" : table_format(Table(reading));
}

}  // namespace

const Format& detect_format(Reading& reading) { return format_named(detected_name(reading)); }

}  // namespace lastmove::io
