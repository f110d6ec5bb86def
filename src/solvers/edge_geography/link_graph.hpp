// A graph of unit edges in the form that the bit-set searches are built on, and what they are
// asked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "search/context.hpp"
#include "solvers/edge_geography/remaining_graph.hpp"

namespace lastmove::edges {

/// In an undirected graph `from` is the lower end.
struct Link {
    Vertex from = 0;
    Vertex to = 0;

    bool operator==(const Link&) const = default;
    bool operator<(const Link& other) const {
        return from != other.from ? from < other.from : to < other.to;
    }
};

struct Automorphism {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> links;
};

struct LinkGraph {
    EdgeRules rules{};
    Vertex vertices = 0;
    /// Sorted, so parallel links are neighbours.
    std::vector<Link> links{};
    /// Some of the automorphisms other than the identity.
    std::vector<Automorphism> symmetries{};
    /// Whether positions are worth relabelling before they are looked up; see `ShapeKeys`.
    bool keyed_by_shape = false;
};

/// A position on a link graph.
struct Query {
    /// The unused links. Of parallel links, the first ones.
    std::vector<std::uint32_t> links{};
    /// Where a token may be placed.
    std::vector<Vertex> vertices{};
    Vertex mover = no_vertex;
    Vertex waiter = no_vertex;
    /// Past this many nodes the search stops as at a time limit.
    std::uint64_t most_nodes = UINT64_MAX;
    /// Whether the symmetries of the position are worth looking for.
    bool seeks_orbits = true;
};

inline constexpr std::uint32_t no_link = UINT32_MAX;

/// A move. A placement has no link.
struct Option {
    std::uint32_t link;
    Vertex to;
};

struct Finding {
    bool wins = false;
    std::optional<Option> option{};
};

/// A search of one link graph. Any number of them may share a table.
class EdgeSearch {
public:
    virtual ~EdgeSearch() = default;

    virtual Finding solve(Worker& worker, const Query& query) = 0;
    /// For a token that is on the board, in impartial normal play.
    virtual Nimber nimber(Worker& worker, const Query& query) = 0;
};

/// The arguments outlive the engine. Throws Stopped if it does not fit the memory.
std::unique_ptr<EdgeSearch> make_engine(const LinkGraph& layout, Context& context, Table<2>& table);

/// Takes an expanded remaining graph, and keeps its vertex numbers.
LinkGraph link_graph_of(const RemainingGraph& remaining, const Context& context);

/// The query for an expanded remaining graph, piece by piece and vertex by vertex, if it is part of
/// the link graph. `places` are those of the remaining graph that the link graph was made from.
std::optional<Query> embed(const RemainingGraph& remaining, const LinkGraph& layout,
                           const std::vector<Place>& places);

/// The legal moves, without those that a parallel link or a symmetry makes needless.
std::vector<Option> distinct_options(const LinkGraph& layout, const Query& query, bool use_orbits);

/// Some links of a link graph, for the polynomial cases. Its slides mean nothing.
RemainingGraph remaining_graph_of(const LinkGraph& layout, const Query& query);

}  // namespace lastmove::edges
