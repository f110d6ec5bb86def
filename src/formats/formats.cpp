#include "formats/formats.hpp"

#include <algorithm>

#include "core/graph.hpp"
#include "core/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/families.hpp"
#include "formats/formulas/formulas.hpp"
#include "formats/graph6.hpp"
#include "formats/graphs/dimacs.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/json/json.hpp"
#include "formats/literals.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/typography.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"

namespace lastmove {
namespace {

std::vector<Format> all_formats() {
    using namespace io;
    std::vector<Format> list = {
        {.name = "json",
         .summary = "a position of any game, or a bare graph; one a line",
         .extensions = {"json", "jsonl", "ndjson"},
         .by_line = true,
         .names = true,
         .attributes = true,
         .open = open_json,
         .write = write_json},
        {.name = "graph6",
         .summary = "nauty's simple graphs, one a line",
         .extensions = {"g6"},
         .by_line = true,
         .open = open_graph6,
         .write = write_graph6},
        {.name = "sparse6",
         .summary = "nauty's graphs with loops and parallel edges, one a line",
         .extensions = {"s6"},
         .by_line = true,
         .open = open_graph6,
         .write = write_sparse6},
        {.name = "digraph6",
         .summary = "nauty's directed graphs, one a line",
         .extensions = {"d6"},
         .by_line = true,
         .open = open_digraph6,
         .write = write_digraph6},
        {.name = "dimacs",
         .summary = "a graph as 'p edge' and 'e' lines",
         .extensions = {"col", "clq", "dimacs"},
         .many = true,
         .open = open_dimacs,
         .write = write_dimacs},
        {.name = "pace",
         .summary = "a graph as a 'p tw' line and pairs of numbers",
         .extensions = {"gr"},
         .many = true,
         .open = open_dimacs},
        {.name = "matrix-market",
         .summary = "a sparse adjacency matrix, as in SuiteSparse and Network Repository",
         .extensions = {"mtx"},
         .open = open_matrix_market},
        {.name = "edgelist",
         .summary = "two names a line, as NetworkX writes them",
         .extensions = {"edgelist", "edges"},
         .names = true,
         .open = open_edge_list,
         .write = write_edge_list},
        {.name = "csv",
         .summary = "an edge list for a spreadsheet, with commas or semicolons",
         .extensions = {"csv"},
         .names = true,
         .open = open_edge_list,
         .write = write_csv},
        {.name = "tsv",
         .summary = "an edge list for a spreadsheet, with tabs",
         .extensions = {"tsv"},
         .names = true,
         .open = open_edge_list,
         .write = write_tsv},
        {.name = "matrix",
         .summary = "an adjacency matrix, a row a line",
         .extensions = {"mat"},
         .many = true,
         .open = open_matrix,
         .write = write_matrix},
        {.name = "adjlist",
         .summary = "a vertex and its neighbours a line, as NetworkX writes them",
         .extensions = {"adjlist"},
         .names = true,
         .open = open_adjacency_list,
         .write = write_adjacency_list},
        {.name = "hog-list",
         .summary = "House of Graphs' adjacency list, with rows such as '1: 2 3'",
         .extensions = {"lst"},
         .many = true,
         .open = open_adjacency_list,
         .write = write_colon_list},
        {.name = "graphml",
         .summary = "the XML of Gephi, yEd, igraph and NetworkX",
         .extensions = {"graphml"},
         .names = true,
         .attributes = true,
         .open = open_graphml,
         .write = write_graphml},
        {.name = "dot",
         .summary = "Graphviz's language",
         .extensions = {"dot", "gv"},
         .many = true,
         .names = true,
         .attributes = true,
         .open = open_dot,
         .write = write_dot},
        {.name = "node-link",
         .summary = "the JSON of D3 and NetworkX",
         .by_line = true,
         .names = true,
         .attributes = true,
         .open = open_json,
         .write = write_node_link},
        {.name = "cnf",
         .summary = "a formula in DIMACS CNF",
         .extensions = {"cnf"},
         .many = true,
         .open = open_qdimacs,
         .write = write_cnf},
        {.name = "qdimacs",
         .summary = "a quantified formula in prenex CNF",
         .extensions = {"qdimacs", "qcnf"},
         .many = true,
         .open = open_qdimacs,
         .write = write_qdimacs},
        {.name = "qcir",
         .summary = "a quantified circuit, prenex or not",
         .extensions = {"qcir"},
         .many = true,
         .open = open_qcir,
         .write = write_qcir},
        {.name = "hands",
         .summary = "a durak deal a line, such as '6S 9H / 7S AH'",
         .by_line = true,
         .open = open_hands,
         .write = write_hands_line},
        {.name = "words", .summary = "a word a line, for the word game", .open = open_words},
        {.name = "families",
         .summary = "a named family or a literal graph a line",
         .by_line = true,
         .open = open_literals},
    };
    for (Format& format : list) {
        format.readable = format.open != nullptr;
        format.writable = format.write != nullptr;
        format.many = format.many || format.by_line;
    }
    return list;
}

const Format* with_extension(std::string_view extension) {
    for (const Format& format : formats()) {
        const auto& known = format.extensions;
        if (std::find(known.begin(), known.end(), extension) != known.end()) return &format;
    }
    return nullptr;
}

}  // namespace

const std::vector<Format>& formats() {
    static const std::vector<Format> registry = all_formats();
    return registry;
}

const Format& format_named(std::string_view name) {
    const std::string lower = io::in_lower_case(name);
    std::vector<std::string_view> names;
    for (const Format& format : formats()) {
        if (format.name == lower) return format;
        names.push_back(format.name);
    }
    if (const Format* const format = with_extension(lower)) return *format;
    const std::string hint = suggestion(name, names);
    throw InputError("there is no format " + in_quotes(name) +
                     (hint.empty() ? " (see 'lastmove list formats')" : hint));
}

const Format* format_of_file(std::string_view file) {
    std::string lower = io::in_lower_case(file);
    if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
    const auto dot = lower.rfind('.');
    return dot == std::string::npos ? nullptr : with_extension(lower.substr(dot + 1));
}

std::string write(const Position& position, std::string_view format) {
    const Format& chosen = format_named(format);
    if (!chosen.writable) throw InputError(in_quotes(chosen.name) + " is read, but not written");
    if (!position.family.empty()) {
        Position built = position;
        build_family(built);
        return write(built, format);
    }
    validate(position.graph);
    check_setting_values(position);
    return chosen.write(position);
}

}  // namespace lastmove
