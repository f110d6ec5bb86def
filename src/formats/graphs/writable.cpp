#include "formats/graphs/writable.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/text/encoding.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {

const Graph& graph_to_write(const Position& position, std::string_view format, Holds holds) {
    const Game* const game = find_game_of(position);
    if ((game != nullptr && game->board != Board::graph) || position.deal != Deal{} ||
        position.formula != Formula{}) {
        cannot_hold(format, "a position that is not played on a graph");
    }
    const Graph& graph = position.graph;
    if (graph.directed && !holds.arcs) cannot_hold(format, "a directed graph");
    for (const Edge& edge : graph.edges) {
        if (edge.length > 1 && !holds.paths)
            cannot_hold(format, "a path that is given as one edge");
        if (edge.from == edge.to && !holds.loops) cannot_hold(format, "loops");
    }
    if (!holds.repeats && has_repeats(graph)) cannot_hold(format, "parallel edges");
    return graph;
}

void cannot_hold(std::string_view format, std::string_view what) {
    throw InputError(fmt::format("the format {} cannot hold {}; json can", format, what));
}

void check_characters(std::string_view name, std::string_view format) {
    if (std::all_of(name.begin(), name.end(), [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return;
    std::string plain(name);
    std::erase_if(plain, [](char byte) { return byte == '\t' || byte == '\n'; });
    const auto has = [&](std::string_view mark) { return name.find(mark) != name.npos; };
    if (printable(plain) != plain || !is_utf8(name) || has("\uFEFF") || has("\uFFFE") ||
        has("\uFFFF")) {
        cannot_hold(format, "the control characters in " + in_quotes(name));
    }
}

std::string name_of(const Graph& graph, Vertex vertex) {
    return graph.labels.empty() ? std::to_string(vertex) : graph.labels[vertex];
}

}  // namespace lastmove::io
