// What the formats with named vertices do alike.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/graphs/name_table.hpp"
#include "formats/reading.hpp"

namespace lastmove::io {

/// Turns pairs of names into edges, a batch at a time, so that the waits for memory overlap.
class EdgeCollector {
public:
    void add(std::string_view from, std::string_view to, std::uint64_t length = 1);

    /// These first catch up with the edges that were added.
    NameTable& names();
    std::vector<Edge>& edges();

private:
    void flush();

    NameTable names_;
    std::vector<Edge> edges_;
    std::array<std::string, 64> pending_;
    std::size_t waiting_ = 0;
};

/// Gives the graph its vertices. Names that are just 0 to n-1, in any order, become the numbers of
/// the vertices, and others their labels.
void name_vertices(Position& position, std::vector<std::string> names);

void renumber(std::vector<Edge>& edges, const std::vector<Vertex>& numbers);

/// Makes one vertex of names with the same spelling. In a `sheet`, names that only look alike, and
/// marks for a missing value, are refused unless the options settle them.
void merge_names(std::vector<std::string>& names, std::vector<Edge>& edges, const Reading& reading,
                 bool sheet);

/// Settles whether a-b and b-a in an undirected graph are one edge, as they are if it is `simple`.
void settle_reversed(Graph& graph, Reading& reading, bool simple);

/// How many edges a weight stands for.
std::uint64_t edges_for(std::string_view weight, Reading& reading);

/// The length of an edge from its attribute "slides", which may be empty.
std::uint64_t parse_slides(std::string_view text);

/// The attributes of the vertices that the options ask for.
class VertexAttributes {
public:
    explicit VertexAttributes(const Reading& reading);

    /// Unless the options name another, the one that our writers use, if the game may have heights.
    const std::string& heights_attribute() const { return heights_attribute_; }
    bool wanted(std::string_view attribute) const;
    void set(Vertex vertex, std::string_view attribute, std::string_view value);

    /// As `name_vertices`, with the heights and names from the attributes.
    void apply(Position& position, std::vector<std::string> names);

private:
    const ReadOptions& options_;
    std::string heights_attribute_;
    std::vector<std::optional<std::string>> heights_;
    std::vector<std::optional<std::string>> names_;
};

/// Makes one graph of arcs and undirected edges. Throws InputError where the reading may change the
/// game.
void mix_edges(Graph& graph, const std::vector<bool>& is_arc, Reading& reading);

}  // namespace lastmove::io
