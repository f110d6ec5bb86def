#include "formats/graphs/dimacs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/dimacs_syntax.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/graphs/writable.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

Vertex numbered_vertex(std::string_view field, Graph& graph, const Reading& reading) {
    const std::uint64_t number = parse_natural(field).value_or(0);
    if (number > graph.vertices && reading.options.ignore_counts) {
        vertex_limit.check(number);
        graph.vertices = static_cast<Vertex>(number);
    }
    if (number >= 1 && number <= graph.vertices) return static_cast<Vertex>(number - 1);
    throw InputError(fmt::format("expected a vertex from 1 to {}, but found {}{}", graph.vertices,
                                 field.empty() ? "the end of the line" : in_quotes(field),
                                 number > 0 ? ignore_counts_hint : ""));
}

void label_from_one(Graph& graph) {
    graph.labels.reserve(graph.vertices);
    while (graph.labels.size() < graph.vertices) {
        graph.labels.push_back(std::to_string(graph.labels.size() + 1));
    }
}

class DimacsParser final : public Parser {
public:
    explicit DimacsParser(Reading& reading) : reading_(reading), lines_(reading) {}

    std::optional<Position> next() override {
        const auto header = lines_.header("p edge VERTICES EDGES");
        if (!header) return std::nullopt;
        const auto is_among = [&](std::string_view kinds) {
            return kinds.find(' ' + header->kind + ' ') != kinds.npos;
        };
        const bool arcs = is_among(" sp arc ");
        const bool pace = is_among(" tw td tdp tww cep ds vc ");
        if (!arcs && !pace && !is_among(" edge edges col clq band ")) {
            throw InputError(in_quotes("p " + header->kind) +
                             " starts no graph that is read; 'p edge' does");
        }
        vertex_limit.check(header->first);
        if (!reading_.options.ignore_counts) edge_limit.check(header->second);
        Position position;
        Graph& graph = position.graph;
        graph.vertices = static_cast<Vertex>(header->first);
        graph.directed = arcs || reading_.options.directed;
        if (!graph.directed && reading_.directed()) {
            reading_.warn("direction",
                          "each line is an edge both ways; --directed reads it as an arc");
        }
        read_edges(graph, arcs ? 'a' : 'e');
        label_from_one(graph);

        // Files count their lines, their distinct edges, or each edge from both ends.
        const std::uint64_t listed = graph.edges.size();
        const std::size_t merged = pace ? 0 : merge_repeats(graph);
        const std::uint64_t declared = header->second;
        // In a short file, it is as likely that half of the lines are missing.
        const bool doubled = !pace && declared == 2 * listed && listed >= 10;
        if (declared != listed - merged && !doubled && (2 * declared != listed || !graph.directed))
            reading_.check_count(declared, listed, "edges");
        if (pace) settle_reversed(graph, reading_, false);
        if (merged > 0) {
            reading_.warn("repeats", fmt::format("repeated edges are merged: {} lines are {} edges",
                                                 listed, graph.edges.size()));
        }
        return position;
    }

private:
    void read_edges(Graph& graph, char mark) {
        std::string_view first;
        std::string_view rest;
        while (lines_.next(first, rest)) {
            const int letter = first.size() == 1 ? first[0] | 0x20 : 0;
            // PACE has no letter before an edge.
            if (letter == mark || is_digit(first[0])) {
                const std::string_view from = letter == mark ? take_dimacs_field(rest) : first;
                graph.edges.push_back({numbered_vertex(from, graph, reading_),
                                       numbered_vertex(take_dimacs_field(rest), graph, reading_)});
                edge_limit.check(graph.edges.size());
                const std::string_view more = take_dimacs_field(rest);
                if (more.empty() || more == "c" || more[0] == '#') continue;
                if (more == "e" || letter != mark)
                    throw InputError("each edge needs a line of its own");
                reading_.warn_of_weights();
            } else if (std::string_view("nfvdx").find(static_cast<char>(letter)) != first.npos) {
                reading_.warn("vertex data",
                              "the weights, colours and places of vertices are ignored");
            } else {
                throw InputError(fmt::format("expected a line '{} FROM TO', but it starts with {}",
                                             mark, in_quotes(first)));
            }
        }
    }

    Reading& reading_;
    DimacsLines lines_;
};

class MatrixMarketParser final : public Parser {
public:
    explicit MatrixMarketParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        std::string banner;
        while (!banner.starts_with('%') || banner.find("matrixmarket") == banner.npos) {
            if (!reading_.lines.next_filled(rest_)) {
                if (banner.empty()) return std::nullopt;
                throw InputError("the line '%%MatrixMarket matrix coordinate' is missing", {}, 1);
            }
            banner = in_lower_case(rest_);
        }
        const auto says = [&](std::string_view word) { return banner.find(word) != banner.npos; };
        if (!says("coordinate") || says("complex") || says("skew")) {
            throw InputError(
                "Matrix Market's arrays and its complex or skew matrices are not read");
        }
        const bool sized = next_row();
        reading_.line = reading_.lines.number();
        const auto rows = parse_natural(take());
        const auto columns = parse_natural(take());
        const auto declared = parse_natural(take());
        if (!sized || !rows || !declared || rows != columns)
            throw InputError("expected the line 'ROWS COLUMNS ENTRIES' of a square matrix");
        vertex_limit.check(*rows);
        Position position{.graph = {.vertices = static_cast<Vertex>(*rows)}};
        Graph& graph = position.graph;
        std::uint64_t entries = 0;
        for (; next_row(); ++entries) {
            const Edge edge{numbered_vertex(take(), graph, reading_),
                            numbered_vertex(take(), graph, reading_)};
            const std::uint64_t count = says("pattern") ? 1 : edges_for(take(), reading_);
            edge_limit.check(graph.edges.size() + count);
            graph.edges.insert(graph.edges.end(), count, edge);
        }
        reading_.check_count(*declared, entries, "entries");
        label_from_one(graph);
        graph.directed = says("general") && reading_.directed();
        const auto links = std::ranges::count_if(
            graph.edges, [](const Edge& edge) { return edge.from != edge.to; });
        if (graph.directed || 2 * std::ptrdiff_t(merge_mirrors(graph)) == links || !says("general"))
            return position;
        throw InputError(
            "the matrix is not symmetric; --directed reads a row as the arcs from its vertex", {},
            reading_.line);
    }

private:
    bool next_row() {
        while (reading_.lines.next_filled(rest_)) {
            rest_ = without_cell_marks(rest_);
            if (!is_remark(rest_) && rest_[0] != '%') return true;
        }
        return false;
    }

    std::string_view take() { return take_dimacs_field(rest_); }

    Reading& reading_;
    std::string_view rest_;
};

}  // namespace

std::unique_ptr<Parser> open_dimacs(Reading& reading) {
    return std::make_unique<DimacsParser>(reading);
}

std::unique_ptr<Parser> open_matrix_market(Reading& reading) {
    return std::make_unique<MatrixMarketParser>(reading);
}

std::string write_dimacs(const Position& position) {
    const Graph& graph = graph_to_write(position, "dimacs", {.loops = true});
    std::string out = fmt::format("p edge {} {}\n", graph.vertices, graph.edges.size());
    for (const Edge& edge : graph.edges) {
        append_number(out += "e ", edge.from + 1);
        append_number(out += ' ', edge.to + 1);
        out += '\n';
    }
    return out;
}

}  // namespace lastmove::io
