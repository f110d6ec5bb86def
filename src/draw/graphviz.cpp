#include "draw/graphviz.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"
#include "platform/process.hpp"

namespace lastmove::drawing {
namespace {

constexpr double points_per_inch = 72;

std::string dot_text(const BoxGraph& graph, const std::string& settings) {
    std::string out = "digraph {\n" + settings +
                      "\nnode [label=\"\", shape=box, fixedsize=true];\n"
                      "edge [dir=none, headclip=false, tailclip=false];\n";
    for (std::size_t box = 0; box < graph.sizes.size(); ++box) {
        const auto [width, height] = graph.sizes[box];
        out += fmt::format("{} [width={:.3f}, height={:.3f}];\n", box, width / points_per_inch,
                           height / points_per_inch);
    }
    for (std::size_t index = 0; index < graph.arcs.size(); ++index) {
        const auto [from, to, text_width] = graph.arcs[index];
        // The plain output names an arc only by its colour.
        out += fmt::format("{} -> {} [color=\"#{:06x}\"", from, to, index);
        if (text_width > 0) {
            out += fmt::format(R"(, label=<<table border="0" cellpadding="0" cellspacing="0"><tr>)"
                               R"(<td width="{:.0f}" height="12"></td></tr></table>>)",
                               text_width);
        }
        out += "];\n";
    }
    return out + "}\n";
}

/// A line of Graphviz's "plain" output.
class PlainLine {
public:
    explicit PlainLine(std::string_view line) : words_(split_outside_quotes(line, " ")) {}

    bool is(std::string_view kind) const { return words_[0] == kind; }
    std::size_t size() const { return words_.size(); }
    std::string_view word(std::size_t index) const {
        if (index >= words_.size()) throw SystemError("Graphviz's output is cut short");
        return words_[index];
    }
    std::size_t index(std::size_t at, std::size_t count) const {
        const auto value = parse_natural(word(at));
        if (!value || *value >= count) throw SystemError("Graphviz's output is not understood");
        return *value;
    }
    Point point(std::size_t at) const {
        return Point{number(at), -number(at + 1)} * points_per_inch;
    }

private:
    double number(std::size_t at) const {
        double value = 0;
        read_decimal(word(at), value);
        return value;
    }

    std::vector<std::string_view> words_;
};

void read_route(const PlainLine& line, Placed& placed) {
    std::size_t arc = 0;
    const std::string_view colour = line.word(line.size() - 1);
    std::from_chars(colour.data() + 1, colour.data() + colour.size(), arc, 16);
    std::vector<Point>& route = placed.routes.at(arc);
    route.resize(line.index(3, line.size()));
    for (std::size_t i = 0; i < route.size(); ++i) route[i] = line.point(4 + 2 * i);
    if (line.size() > 2 * route.size() + 6) placed.texts[arc] = line.point(line.size() - 4);
}

Placed run_graphviz(const std::string& engine, const std::string& settings, const BoxGraph& graph,
                    const std::function<bool()>& cancelled) {
    const std::string input = dot_text(graph, settings);
    const ProcessResult run = run_program(
        {"dot", "-K" + engine, "-Tplain"},
        {.input = input, .seconds = 120, .cancelled = cancelled, .package = "graphviz"});
    // Its status is also a failure where it has only fallen back on a plainer route.
    if (run.end != ProcessResult::End::exited || !run.output.ends_with("stop\n")) {
        throw SystemError(fmt::format("Graphviz {}: {}", run.ending(), trimmed(run.errors)));
    }
    const std::size_t routes = engine == "dot" ? graph.arcs.size() : 0;
    Placed placed{std::vector<Point>(graph.sizes.size()), std::vector<std::vector<Point>>(routes),
                  std::vector<Point>(routes)};
    for (std::string_view rest = run.output; !rest.empty();) {
        const Line text = first_line(rest);
        rest.remove_prefix(text.bytes);
        const PlainLine line(text.text);
        if (line.is("node")) placed.nodes[line.index(1, graph.sizes.size())] = line.point(2);
        if (line.is("edge") && routes > 0) read_route(line, placed);
    }
    return placed;
}

}  // namespace

Placed place_in_ranks(const BoxGraph& graph, bool upward, const std::function<bool()>& cancelled) {
    const std::string settings =
        fmt::format("rankdir={}; ranksep=0.26; nodesep=0.2;", upward ? "BT" : "LR");
    return run_graphviz("dot", settings, graph, cancelled);
}

Placed place_by_forces(const BoxGraph& graph, double length,
                       const std::function<bool()>& cancelled) {
    const std::string settings = fmt::format(
        R"(overlap=prism; overlap_scaling=0; sep="+8"; splines=false; start=1; pack=24; edge [len={:.2f}];)",
        length / points_per_inch);
    constexpr std::size_t most_for_neato = 600;
    return run_graphviz(graph.sizes.size() > most_for_neato ? "sfdp" : "neato", settings, graph,
                        cancelled);
}

}  // namespace lastmove::drawing
