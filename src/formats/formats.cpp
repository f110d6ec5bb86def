#include "formats/formats.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "core/graph.hpp"
#include "formats/documents/documents.hpp"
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
    enum Trait : std::uint8_t { by_line = 1, many = 2, names = 4, attributes = 8 };
    std::vector<Format> list;
    const auto add = [&](std::string_view name, std::vector<std::string_view> extensions,
                         decltype(Format::open) open, decltype(Format::write) write, int traits,
                         std::string_view summary) {
        const auto has = [&](int trait) { return (traits & trait) != 0; };
        list.push_back({name, summary, true, write != nullptr, std::move(extensions), has(by_line),
                        has(by_line | many), has(names), has(attributes), open, write});
    };
    add("json", {"json", "jsonl", "ndjson"}, open_json, write_json, by_line | names | attributes,
        "a position of any game, or a bare graph; one a line");
    add("graph6", {"g6"}, open_graph6, write_graph6, by_line, "nauty's simple graphs, one a line");
    add("sparse6", {"s6"}, open_graph6, write_sparse6, by_line,
        "nauty's graphs with loops and parallel edges, one a line");
    add("digraph6", {"d6"}, open_digraph6, write_digraph6, by_line,
        "nauty's directed graphs, one a line");
    add("dimacs", {"col", "clq", "dimacs"}, open_dimacs, write_dimacs, many,
        "a graph as 'p edge' and 'e' lines");
    add("pace", {"gr"}, open_dimacs, nullptr, many,
        "a graph as a 'p tw' line and pairs of numbers");
    add("matrix-market", {"mtx"}, open_matrix_market, nullptr, 0,
        "a sparse adjacency matrix, as in SuiteSparse and Network Repository");
    add("edgelist", {"edgelist", "edges"}, open_edge_list, write_edge_list, names,
        "two names a line, as NetworkX writes them");
    add("csv", {"csv"}, open_edge_list, write_csv, names,
        "an edge list for a spreadsheet, with commas or semicolons");
    add("tsv", {"tsv"}, open_edge_list, write_tsv, names,
        "an edge list for a spreadsheet, with tabs");
    add("matrix", {"mat"}, open_matrix, write_matrix, many, "an adjacency matrix, a row a line");
    add("adjlist", {"adjlist"}, open_adjacency_list, write_adjacency_list, names,
        "a vertex and its neighbours a line, as NetworkX writes them");
    add("hog-list", {"lst"}, open_adjacency_list, write_colon_list, many,
        "House of Graphs' adjacency list, with rows such as '1: 2 3'");
    add("graphml", {"graphml"}, open_graphml, write_graphml, names | attributes,
        "the XML of Gephi, yEd, igraph and NetworkX");
    add("dot", {"dot", "gv"}, open_dot, write_dot, many | names | attributes,
        "Graphviz's language");
    add("node-link", {}, open_json, write_node_link, by_line | names | attributes,
        "the JSON of D3 and NetworkX");
    add("cnf", {"cnf"}, open_qdimacs, write_cnf, many, "a formula in DIMACS CNF");
    add("qdimacs", {"qdimacs", "qcnf"}, open_qdimacs, write_qdimacs, many,
        "a quantified formula in prenex CNF");
    add("qcir", {"qcir"}, open_qcir, write_qcir, many, "a quantified circuit, prenex or not");
    add("hands", {}, open_hands, write_hands_line, by_line,
        "a durak deal a line, such as '6S 9H / 7S AH'");
    add("words", {}, open_words, nullptr, 0, "a word a line, for the word game");
    add("families", {}, open_literals, nullptr, by_line,
        "a named family or a literal graph a line");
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
