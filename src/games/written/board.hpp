// The graph of a written game, with the language's functions of it, each as it is defined.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/bits.hpp"
#include "core/names.hpp"
#include "lastmove/position.hpp"

namespace lastmove::written {

/// Of vertices or of edges. All sets of one board have the same room.
using Set = Bits<any_width>;

class GraphBoard {
public:
    /// A step along an edge, from a vertex or to it.
    struct Step {
        Vertex other;
        std::uint32_t edge;
    };

    /// `columns` is 0 if the graph has no rows. Sets have room for edges only `with_edges`.
    GraphBoard(const Graph& graph, Vertex columns, bool with_edges);

    const Graph& graph() const { return graph_; }
    Vertex vertices() const { return graph_.vertices; }
    Vertex columns() const { return columns_; }

    const Set& none() const { return none_; }
    const Set& all_vertices() const { return all_vertices_; }
    const Set& all_edges() const { return all_edges_; }
    const Set& horizontal() const { return horizontal_; }
    const Set& vertical() const { return vertical_; }

    /// The vertices at an even distance from the first of their component, along edges either way.
    Set even() const;

    /// The vertices one step from the set; if `along` is given, by one of those edges.
    Set neighbours(const Set& from, const Set* along = nullptr) const;
    Set before(const Set& to) const;
    Set ends(const Set& edges) const;
    Set at(const Set& from) const;
    Set ball(Set from, std::int32_t radius) const;
    /// The set, and what it reaches by steps into `through` along any edge or those given.
    Set reach(Set from, const Set& through, const Set* along = nullptr) const;
    /// The fewest steps whose inner vertices are in `through`, or the number of vertices.
    std::int32_t distance(const Set& from, const Set& to, const Set& through) const;
    Set interval(const Set& members) const;

    const VertexNames& names() const { return names_; }
    /// As `u-v`, or `u-v#3` with its index if another edge is parallel to it.
    std::string spell_edge(std::uint32_t edge) const;
    /// The edges that a spelling may mean. Throws InputError if there is none.
    std::vector<std::uint32_t> find_edges(std::string_view spelt) const;

private:
    Graph graph_;
    Vertex columns_;
    VertexNames names_;
    std::vector<std::vector<Step>> out_;
    std::vector<std::vector<Step>> in_;
    Set none_;
    Set all_vertices_;
    Set all_edges_;
    Set horizontal_;
    Set vertical_;
};

}  // namespace lastmove::written
