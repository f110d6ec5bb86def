#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graph6.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

bool is_sextet(char byte) { return byte >= 63 && byte <= 126; }

std::string_view without_header(std::string_view line) {
    for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
        if (line.starts_with(header)) return trimmed(line.substr(header.size()));
    }
    return line;
}

void check_sextets(std::string_view data, std::string_view format) {
    const std::size_t at = std::find_if_not(data.begin(), data.end(), is_sextet) - data.begin();
    if (at == data.size()) return;
    throw InputError(fmt::format("{} is not {}, whose characters run from '?' to '~': it has {}",
                                 in_quotes(data), format, in_quotes(data.substr(at, 1))));
}

/// Takes the vertex count off the front; none if it is cut short.
std::optional<std::uint64_t> take_order(std::string_view& data) {
    const std::size_t marks = data.starts_with("~~") ? 2 : data.starts_with('~') ? 1 : 0;
    const std::size_t end = marks == 0 ? 1 : 4 * marks;
    if (data.size() < end) return std::nullopt;
    std::uint64_t order = 0;
    for (std::size_t at = marks; at < end; ++at) order = order << 6 | (data[at] - 63);
    data.remove_prefix(end);
    return order;
}

Vertex take_checked_order(std::string_view& data, std::string_view format) {
    check_sextets(data, format);
    const auto order = take_order(data);
    if (!order) throw InputError(fmt::format("the {} line ends within its vertex count", format));
    vertex_limit.check(*order);
    return static_cast<Vertex>(*order);
}

std::uint64_t matrix_bits(std::uint64_t order, bool directed) {
    return directed ? order * order : order * (order - 1) / 2;
}

bool has_zero_padding(std::string_view data, std::uint64_t bits) {
    return data.empty() || ((data.back() - 63) & ((1 << (6 * data.size() - bits)) - 1)) == 0;
}

Graph read_bit_matrix(std::string_view data, bool directed) {
    const std::string_view format = directed ? "digraph6" : "graph6";
    Graph graph{.vertices = take_checked_order(data, format), .directed = directed};
    const std::uint64_t bits = matrix_bits(graph.vertices, directed);
    const std::uint64_t bytes = (bits + 5) / 6;
    const bool sage = !directed && data.size() == (matrix_bits(graph.vertices, true) + 5) / 6;
    const std::string_view hint = sage ? "; for Sage's digraph6, use --format digraph6" : "";
    if (data.size() != bytes) {
        throw InputError(
            fmt::format("a {} line for {} vertices has {} data bytes, but this has {}{}", format,
                        graph.vertices, bytes, data.size(), hint));
    }
    if (!has_zero_padding(data, bits)) {
        throw InputError(
            fmt::format("the padding bits that end a {} line must be 0{}", format, hint));
    }
    std::uint64_t edges = 0;
    for (const char byte : data) edges += std::popcount(static_cast<unsigned>(byte - 63));
    edge_limit.check(edges);
    graph.edges.reserve(edges);
    // A run is a row of digraph6, or a column of graph6.
    Vertex run = 0;
    std::uint64_t run_start = 0;
    for (std::uint64_t at = 0; at < bytes; ++at) {
        for (unsigned value = data[at] - 63; value != 0; value -= std::bit_floor(value)) {
            const std::uint64_t bit = 6 * at + 6 - std::bit_width(value);
            while (bit - run_start >= (directed ? graph.vertices : run)) {
                run_start += directed ? graph.vertices : run;
                ++run;
            }
            const auto other = static_cast<Vertex>(bit - run_start);
            graph.edges.push_back(directed ? Edge{run, other} : Edge{other, run});
        }
    }
    return graph;
}

std::vector<Edge> read_sparse_edges(std::string_view data, Vertex vertices) {
    const int width = vertices == 0 ? 0 : static_cast<int>(std::bit_width(vertices - 1));
    std::vector<Edge> edges;
    std::uint64_t bits = 0;
    int held = 0;
    Vertex current = 0;
    for (const char byte : data) {
        bits = bits << 6 | (byte - 63);
        for (held += 6; held > width;) {
            held -= width + 1;
            current += bits >> (held + width) & 1;
            if (current >= vertices) return edges;
            const Vertex other = bits >> held & ((1U << width) - 1);
            if (other > current) {
                current = other;
            } else {
                edges.push_back({other, current});
            }
        }
        edge_limit.check(edges.size());
    }
    return edges;
}

/// Applies a line of incremental sparse6, without its ';'.
void toggle_edges(Graph& graph, std::string_view data) {
    check_sextets(data, "sparse6");
    if (graph.directed) throw InputError("a ';' line cannot follow a directed graph");
    const auto before = [](const Edge& a, const Edge& b) {
        return std::tie(a.to, a.from) < std::tie(b.to, b.from);
    };
    std::vector<Edge> all = read_sparse_edges(data, graph.vertices);
    all.insert(all.end(), graph.edges.begin(), graph.edges.end());
    std::sort(graph.edges.begin(), graph.edges.end(), before);
    if (std::adjacent_find(graph.edges.begin(), graph.edges.end()) != graph.edges.end()) {
        throw InputError("a ';' line cannot follow a graph with parallel edges");
    }
    std::sort(all.begin(), all.end(), before);
    graph.edges.clear();
    for (const Edge& edge : all) {
        if (!graph.edges.empty() && graph.edges.back() == edge) {
            graph.edges.pop_back();
        } else {
            graph.edges.push_back(edge);
        }
    }
}

/// Some programs pad a sparse6 line well past its last vertex. Nothing can then be missing, since
/// no more data would add an edge.
bool is_padded_out(std::string_view line) {
    if (line[0] != ':' || !line.ends_with("~~")) return false;
    const std::string start(line.substr(0, line.size() - 1));
    return parse_graph6(start).edges.size() == parse_graph6(start + "??????????").edges.size();
}

class Graph6Parser final : public Parser {
public:
    Graph6Parser(Reading& reading, bool directed) : reading_(reading), directed_(directed) {}

    std::optional<Position> next() override {
        std::string_view line;
        do {
            if (!reading_.lines.next_filled(line)) return std::nullopt;
            line = without_header(without_cell_marks(line));
        } while (line.empty() || line[0] == '#' || skips_title(line));
        reading_.line = reading_.lines.number();
        if (line.find_first_of(":;") == 0 && reading_.lines.cut_short() && !is_padded_out(line)) {
            throw InputError(
                "this sparse6 line has no line end, so it may be cut short; if it is whole, add "
                "one");
        }
        Position position;
        const std::string previous = std::exchange(previous_, {});
        if (line.starts_with(';')) {
            if (previous.empty()) throw InputError("a ';' line needs a good graph before it");
            position.graph = parse_graph6(previous);
            toggle_edges(position.graph, line.substr(1));
            reading_.text = trimmed(write_sparse6(position));
        } else {
            reading_.text = directed_ && is_sextet(line[0]) ? "&" : "";
            reading_.text += line;
            position.graph = parse_graph6(reading_.text);
        }
        previous_ = reading_.text;
        constexpr std::size_t longest_name = 80;
        if (reading_.text.size() <= longest_name) position.name = reading_.text;
        return position;
    }

    void skipped(std::string_view line) override { previous_ = line; }

private:
    /// Any other text is a bad line, so a title needs an empty line below it.
    bool skips_title(std::string_view line) {
        if (line == "```") return true;
        const bool title = reading_.line == 0 && previous_.empty() && line.find(' ') != line.npos &&
                           reading_.lines.peek().starts_with('\n');
        if (title) reading_.warn_of_title(line);
        return title;
    }

    Reading& reading_;
    bool directed_;
    std::string previous_;
};

}  // namespace

Graph parse_graph6(std::string_view line) {
    line = without_header(line);
    if (line.starts_with('&')) return read_bit_matrix(line.substr(1), true);
    if (line.starts_with('+')) {
        throw InputError(
            "a line that starts with '+' is in GAP's old encoding, not in digraph6: "
            "write it again with a newer Digraphs package");
    }
    if (!line.starts_with(':')) return read_bit_matrix(line, false);
    line.remove_prefix(1);
    const Vertex vertices = take_checked_order(line, "sparse6");
    return {.vertices = vertices, .edges = read_sparse_edges(line, vertices)};
}

bool is_graph6(std::string_view line) {
    if (without_header(line).size() != line.size()) return true;
    const bool sparse = line.starts_with(':');
    const bool directed = line.starts_with('&');
    if (sparse || directed) line.remove_prefix(1);
    if (!std::all_of(line.begin(), line.end(), is_sextet)) return false;
    const auto order = take_order(line);
    if (!order || sparse) return order.has_value();
    const std::uint64_t bits = matrix_bits(*order, directed);
    return line.size() == (bits + 5) / 6 && has_zero_padding(line, bits);
}

bool has_only_sextets(std::string_view line) {
    if (line.find_first_of(":&;+") == 0) line.remove_prefix(1);
    return std::all_of(line.begin(), line.end(), is_sextet);
}

std::unique_ptr<Parser> open_graph6(Reading& reading) {
    return std::make_unique<Graph6Parser>(reading, false);
}

std::unique_ptr<Parser> open_digraph6(Reading& reading) {
    return std::make_unique<Graph6Parser>(reading, true);
}

}  // namespace lastmove::io
