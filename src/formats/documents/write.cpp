#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/graphs/writable.hpp"
#include "games/prepare.hpp"

namespace lastmove::io {
namespace {

std::string xml_text(std::string_view text) {
    check_characters(text, "graphml");
    std::string out;
    for (const char byte : text) {
        switch (byte) {
            case '&': out += "&amp;"; break;
            case '<': out += "&lt;"; break;
            case '>': out += "&gt;"; break;
            case '"': out += "&quot;"; break;
            case '\t': out += "&#9;"; break;
            case '\n': out += "&#10;"; break;
            default: out += byte;
        }
    }
    return out;
}

/// For an attribute that Graphviz shows, in which backslashes and entities have meanings.
std::string dot_label(std::string_view text) {
    check_characters(text, "dot");
    std::string out = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') out += '\\';
        out += byte == '&' ? "&amp;" : byte == '\n' ? "\\n" : std::string(1, byte);
    }
    return out + '"';
}

/// Within quotes only \" is an escape, and a backslash has none. So a name in which one would
/// escape a quote or a line end goes between angle brackets.
std::string dot_name(const std::string& name) {
    check_characters(name, "dot");
    std::string quoted = "\"";
    bool escaping = false;
    bool fits =
        name != "\n" && (name.find('\n') == name.npos || name.find_first_of("\"\\") == name.npos);
    for (const char byte : name) {
        fits = fits && !(escaping && byte == '"');
        escaping = byte == '\\' && !escaping;
        quoted += byte == '"' ? "\\\"" : std::string(1, byte);
    }
    if (fits && !escaping) return quoted + '"';
    if (name.find_first_of("<>") != name.npos) cannot_hold("dot", "the name " + in_quotes(name));
    return '<' + name + '>';
}

}  // namespace

std::string write_graphml(const Position& position) {
    const Graph& graph = graph_to_write(position, "graphml", {true, true, true, true});
    std::string out =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    constexpr std::string_view key =
        "  <key id=\"{0}\" for=\"{1}\" attr.name=\"{0}\" attr.type=\"{2}\"/>\n";
    const auto numbers = vertex_numbers_of(position);
    for (const auto& [setting, values] : numbers)
        out += fmt::format(key, xml_text(setting), "node", "int");
    if (!graph.roles.empty()) out += fmt::format(key, "role", "node", "string");
    if (std::ranges::any_of(graph.edges, [](const Edge& edge) { return edge.length > 1; }))
        out += fmt::format(key, "slides", "edge", "long");
    out += fmt::format("  <graph edgedefault=\"{}directed\">\n", graph.directed ? "" : "un");
    std::vector<std::string> ids;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        ids.push_back(xml_text(name_of(graph, vertex)));
        std::string data;
        for (const auto& [setting, values] : numbers)
            data += fmt::format("<data key=\"{}\">{}</data>", xml_text(setting), values[vertex]);
        if (!graph.roles.empty())
            data += fmt::format("<data key=\"role\">{}</data>", xml_text(graph.roles[vertex]));
        out += fmt::format("    <node id=\"{}\"{}\n", ids.back(),
                           data.empty() ? "/>" : '>' + data + "</node>");
    }
    for (const Edge& edge : graph.edges) {
        out.append("    <edge source=\"").append(ids[edge.from]);
        out.append("\" target=\"").append(ids[edge.to]);
        out += edge.length == 1
                   ? "\"/>\n"
                   : fmt::format("\"><data key=\"slides\">{}</data></edge>\n", edge.length);
    }
    return out + "  </graph>\n</graphml>\n";
}

std::string write_dot(const Position& position) {
    const Graph& graph = graph_to_write(position, "dot", {true, true, true, true});
    std::string out = graph.directed ? "digraph {\n" : "graph {\n";
    const auto numbers = vertex_numbers_of(position);
    std::vector<std::string> ids;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const std::string name = name_of(graph, vertex);
        ids.push_back(graph.labels.empty() ? name : dot_name(name));
        std::vector<std::string> attributes;
        if (ids.back()[0] == '<' || name.find_first_of("\\&%") != name.npos)
            attributes.push_back("label=" + dot_label(name));
        for (const auto& [setting, values] : numbers)
            attributes.push_back(fmt::format("{}={}", setting, values[vertex]));
        if (!graph.roles.empty()) attributes.push_back("role=" + dot_label(graph.roles[vertex]));
        out.append("  ").append(ids.back());
        out += attributes.empty() ? ";\n" : " [" + joined(attributes, ", ") + "];\n";
    }
    for (const Edge& edge : graph.edges) {
        out.append("  ").append(ids[edge.from]).append(graph.directed ? " -> " : " -- ");
        out.append(ids[edge.to]);
        out += edge.length == 1 ? ";\n" : fmt::format(" [slides={}];\n", edge.length);
    }
    return out + "}\n";
}

}  // namespace lastmove::io
