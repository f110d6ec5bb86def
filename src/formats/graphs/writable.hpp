// What a writer checks before it writes a graph.
#pragma once

#include <string>
#include <string_view>

#include "lastmove/position.hpp"

namespace lastmove::io {

/// What a format can hold besides a simple undirected graph.
struct Holds {
    bool arcs = false;
    bool loops = false;
    bool repeats = false;
    /// An edge that stands for a path, with the attribute "slides".
    bool paths = false;
};

/// The graph of the position. Throws InputError if it has none, or one that the format cannot hold.
const Graph& graph_to_write(const Position& position, std::string_view format, Holds holds);

/// Throws an InputError that says that the format cannot hold `what`.
[[noreturn]] void cannot_hold(std::string_view format, std::string_view what);

/// Refuses a name that could steer a terminal, which only JSON can spell out. Tabs and line breaks
/// pass.
void check_characters(std::string_view name, std::string_view format);

/// The label of the vertex, or its number.
std::string name_of(const Graph& graph, Vertex vertex);

}  // namespace lastmove::io
