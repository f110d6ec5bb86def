#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graphs/name_table.hpp"
#include "formats/graphs/writable.hpp"
#include "formats/tables/cells.hpp"
#include "formats/tables/preamble.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"

namespace lastmove::io {
namespace {

constexpr Holds any_edges{.arcs = true, .loops = true, .repeats = true};

/// Outside a sheet there are no quotes, since NetworkX knows none.
std::vector<std::string> vertex_cells(const Graph& graph, std::string_view format, bool sheet) {
    std::vector<std::string> cells;
    NameTable looks;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const std::string name = name_of(graph, vertex);
        check_characters(name, format);
        const bool fits = graph.labels.empty() ||
                          (sheet ? name.find('\n') == name.npos && !is_missing_value(name) &&
                                       looks.add(look_of(name)) == vertex
                                 : with_plain_spaces(name).find_first_of(" \t\n#") == name.npos);
        if (name.empty() || !fits) cannot_hold(format, "the name " + in_quotes(name));
        cells.push_back(sheet ? sheet_cell(name) : name);
    }
    return cells;
}

std::string edge_rows(const Graph& graph, std::string_view format, char separator,
                      std::string_view end) {
    if (graph.vertices == 0) cannot_hold(format, "a graph with no vertex");
    const std::vector<std::string> cells = vertex_cells(graph, format, separator != ' ');
    std::vector<bool> touched(graph.vertices);
    std::string out;
    for (const Edge& edge : graph.edges) {
        touched[edge.from] = touched[edge.to] = true;
        // Parallel edges all point one way, or they would read as one edge seen from both ends.
        const bool turn = !graph.directed && edge.from > edge.to;
        out.append(cells[turn ? edge.to : edge.from]).append(1, separator);
        out.append(cells[turn ? edge.from : edge.to]).append(end);
    }
    if (std::count(touched.begin(), touched.end(), false) > 0)
        cannot_hold(format, "isolated vertices");
    return out;
}

std::string direction_comment(const Graph& graph) { return graph.directed ? "# directed\n" : ""; }

/// Without it, a directed game would read edges as arcs, and a name might pass for a header.
std::string list_comment(const Graph& graph, std::string_view kind) {
    return fmt::format("# {}directed {} list{}\n", graph.directed ? "" : "un", kind,
                       plain_rows_mark);
}

std::vector<std::vector<Vertex>> neighbour_rows(const Graph& graph, std::string_view format,
                                                bool both_ends) {
    if (graph.vertices == 0) cannot_hold(format, "a graph with no vertex");
    std::vector<std::vector<Vertex>> rows(graph.vertices);
    for (auto [from, to, length] : graph.edges) {
        if (!graph.directed && from > to) std::swap(from, to);
        rows[from].push_back(to);
        if (both_ends && !graph.directed && from != to) rows[to].push_back(from);
    }
    for (auto& row : rows) std::sort(row.begin(), row.end());
    return rows;
}

std::string sheet_text(const Position& position, std::string_view format, const std::string& mark) {
    const Graph& graph = graph_to_write(position, format, any_edges);
    std::string from = "Source";
    std::string to = "Target";
    for (std::string* heading : {&from, &to}) {
        while (std::count(graph.labels.begin(), graph.labels.end(), *heading) > 0) *heading += '_';
    }
    return from + mark + to + mark + "Type\n" +
           edge_rows(graph, format, mark[0],
                     mark + (graph.directed ? "Directed\n" : "Undirected\n"));
}

}  // namespace

std::string sheet_cell(std::string name) {
    if (is_formula_like(name) && !is_number(name)) name.insert(0, 1, '\'');
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte >= 0x80;
    };
    if (std::all_of(name.begin(), name.end(), is_plain) && with_plain_spaces(name) == name)
        return name;
    std::string cell = "\"";
    for (const char byte : name) cell.append(byte == '"' ? 2 : 1, byte);
    return cell + '"';
}

std::string write_edge_list(const Position& position) {
    const Graph& graph = graph_to_write(position, "edgelist", any_edges);
    return list_comment(graph, "edge") + edge_rows(graph, "edgelist", ' ', "\n");
}

std::string write_csv(const Position& position) { return sheet_text(position, "csv", ","); }

std::string write_tsv(const Position& position) { return sheet_text(position, "tsv", "\t"); }

std::string write_matrix(const Position& position) {
    const Graph& graph = graph_to_write(position, "matrix", {.arcs = true, .loops = true});
    Limit{30'000, "vertices in a matrix"}.check(graph.vertices);
    std::string out = direction_comment(graph);
    if (graph.vertices == 2) out += "# adjacency matrix\n";
    for (const auto& row : neighbour_rows(graph, "matrix", true)) {
        const std::size_t start = out.size();
        for (Vertex column = 0; column < graph.vertices; ++column) out += "0 ";
        for (const Vertex column : row) out[start + 2 * column] = '1';
        out.back() = '\n';
    }
    return out + '\n';
}

std::string write_adjacency_list(const Position& position) {
    const Graph& graph = graph_to_write(position, "adjlist", any_edges);
    const std::vector<std::string> cells = vertex_cells(graph, "adjlist", false);
    const auto rows = neighbour_rows(graph, "adjlist", false);
    std::string out = list_comment(graph, "adjacency");
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        out += cells[vertex];
        for (const Vertex neighbour : rows[vertex]) out.append(" ").append(cells[neighbour]);
        out += '\n';
    }
    return out;
}

std::string write_colon_list(const Position& position) {
    const Graph& graph = graph_to_write(position, "hog-list", any_edges);
    const auto rows = neighbour_rows(graph, "hog-list", true);
    std::string out = direction_comment(graph);
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        append_number(out, vertex + 1);
        out += ':';
        for (const Vertex neighbour : rows[vertex]) append_number(out += ' ', neighbour + 1);
        out += '\n';
    }
    return out + '\n';
}

}  // namespace lastmove::io
