// Three bytes choose the format to read, the options and the format to write. The rest is the file.
#include "formats/formats.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "core/graph.hpp"
#include "core/names.hpp"
#include "formats/source.hpp"
#include "formats/text/packer.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

/// The edges by name, or by number, in a fixed order.
std::vector<std::pair<std::string, std::string>> edge_names(const Graph& graph, bool named) {
    std::vector<std::pair<std::string, std::string>> edges;
    const auto name = [&](Vertex vertex) {
        return named && !graph.labels.empty() ? graph.labels[vertex] : std::to_string(vertex);
    };
    for (const Edge& edge : graph.edges) {
        auto& [from, to] = edges.emplace_back(name(edge.from), name(edge.to));
        if (!graph.directed && to < from) std::swap(from, to);
    }
    std::sort(edges.begin(), edges.end());
    return edges;
}

void check_round_trip(const Position& position, const Format& format) {
    std::string text;
    if (!accepts([&] { text = write(position, format.name); })) return;
    std::optional<Position> back;
    accepts([&] { back = text_source(text, "", {.format = std::string(format.name)})->next(); });
    demand(back.has_value(), "what is written can be read", text);
    if (format.name == "json") return demand(write(*back) == text, "JSON is kept whole", text);
    demand(back->formula.clauses == position.formula.clauses, "the clauses are kept", text);
    if (format.name == "digraph6" && !position.graph.directed) return;
    demand(back->graph.vertices == position.graph.vertices &&
               edge_names(back->graph, format.names) == edge_names(position.graph, format.names),
           "the graph is kept", text);
}

void check_position(const Position& position, const Format& format) {
    validate(position.graph);
    if (position.graph.vertices > 300 || !position.family.empty()) return;
    const VertexNames names(position.graph);
    for (Vertex vertex = 0; vertex < position.graph.vertices; ++vertex) {
        demand(names.find(names.spell(vertex)) == vertex, "every vertex can be named");
    }
    check_round_trip(position, format);
}

bool run_formats(std::string_view input) {
    static const ReadOptions choices[] = {
        {},
        {.game = "edge-geography"},
        {.game = "node-kayles"},
        {.directed = true, .keep_accents = true},
        {.header = true,
         .merge_reversed = true,
         .merge_names = true,
         .count_weights = true,
         .split_edges = true,
         .ignore_counts = true},
        {.heights_attribute = "heights", .names_attribute = "label"}};
    const std::size_t format = take_choice(input, 2 * formats().size());
    ReadOptions options = choices[take_choice(input, std::size(choices))];
    const Format& target = formats()[take_choice(input, formats().size())];
    if (has_large_number(input)) return false;
    if (format < formats().size()) options.format = formats()[format].name;
    options.defer_families = true;
    options.warn = [](const std::string& text) {
        demand(printable(text) == text, "a warning cannot steer a terminal", text);
    };
    const auto source = text_source(std::string(input), "", options);
    bool any = false;
    for (int count = 0; count < 20; ++count) {
        std::optional<Position> position;
        if (!accepts([&] { position = source->next(); })) continue;
        if (!position) break;
        check_position(*position, target);
        any = true;
    }
    return any;
}

std::vector<std::string> format_seeds() {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files are wrapped.
    std::vector<std::string> files = {
        "Lines\n\nSource;Target;Type\r\n\"a;b\";Köln;Directed\r\n;;\r\nb;a;Directed\r\n",
        "(0, 0) (0, 1) {'weight': 2}\n(0, 1) a {} # b\n",
        ",a,b,c\na,0,1,\nb,1,0,2.5\nc,,2.5,0\n",
        "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 0.5\n2 1 0.5\n",
        "% bip positive\n% 2 2 3\n1 1 1\n2 1 1\n",
        "p tw 3 1\n1 2\n",
        "1: 2\n2: 1\n3:\n\nGirth: 3\n",
        ">>sparse6<<:Cdv\n;w\n",
        "c a\np col 3 3\nn 1 2\ne 1 2\ne 2 1 5\ne 3 3\n",
        "p cnf 2 2\n1\n2 0 -1 0\n%\n0\n",
        "#QCIR-G14\nfree(a)\nforall(b)\noutput(-q)\ng = ite(a,b,x)\nh = xor(g,x)\nq = exists(x; "
        "h)\n",
        "<?xml version='1.0' encoding='latin1'?><graphml><key id='k' attr.name='label'><default>d"
        "</default></key><graph edgedefault='directed'><node id='a&amp;'><data "
        "key='heights'>2</data>"
        "<graph/></node><edge source='a&amp;' target='a&amp;' directed='0'/></graph></graphml>",
        "strict digraph g { /* a */ a:p -> {b, <<i>>} -> subgraph s {\"%c\" + \"d\"} [x=1]; }",
        R"([{"nodes":[{"name":"a"},{"name":[1]}],)"
        "\n"
        R"("edges":[{"source":0,"target":1}],"multigraph":false}])",
        "Name,Attacker,Defender,Trump\nx,\"6S, 7H\",8S,S\n",
        "grid:2x3\ng6:Ch\ndeal:2,2,1\n",
        std::string("\xFF\xFE"
                    "a\0 \0b\0\n\0",
                    10)};
    // NOLINTEND(bugprone-suspicious-missing-comma)
    io::Packer packer(".gz");
    files.push_back(packer.pack("a b\nb c\n"));
    files.back() += packer.finish();
    std::vector<std::string> seeds;
    const auto add = [&](std::size_t format, std::size_t target, const std::string& file) {
        seeds.push_back(std::string{static_cast<char>(format), 0, static_cast<char>(target)} +
                        file);
    };
    for (std::size_t index = 0; index < files.size(); ++index) {
        add(formats().size(), index, files[index]);
    }
    add(&format_named("words") - formats().data(), 0, "No,Word\n1,Åbo\n2,Oslo\n");
    for (const Position& position : sample_positions()) add(formats().size(), 0, write(position));
    for (std::size_t index = 0; index < formats().size(); ++index) {
        for (const Position& position : sample_positions()) {
            if (accepts([&] { add(index, index, write(position, formats()[index].name)); })) break;
        }
    }
    return seeds;
}

}  // namespace

Target formats_target() { return {"formats", run_formats, format_seeds}; }

}  // namespace lastmove::fuzz
