// The part of a board that can matter from some state on, with its vertices numbered afresh.
#pragma once

#include <cstdint>
#include <vector>

#include "games/geography/geography.hpp"
#include "search/context.hpp"

namespace lastmove::geography {

inline constexpr Vertex no_vertex = UINT32_MAX;

/// A state in an arena's numbers. With one token, `theirs` equals `mine`.
struct ArenaState {
    Heights heights;
    Vertex mine = 0;
    Vertex theirs = 0;
};

/// The sources, and then all that they reach through live vertices, in breadth-first order.
std::vector<Vertex> reach(const Adjacency& graph, const Heights& heights,
                          std::vector<Vertex> sources);

/// Holds the zones of the tokens: the vertices that they can reach and, under free deletion, the
/// live vertices with an arc to those. No move reads or changes any other vertex.
class Arena {
public:
    Arena(const Board& board, const Heights& heights, const std::vector<Vertex>& tokens,
          Context& context);

    Vertex size() const { return out_.size(); }
    const Adjacency& out() const { return out_; }
    const Adjacency& in() const { return undirected_ ? out_ : in_; }
    /// Whether every arc has an opposite, which makes a directed game the undirected one.
    bool undirected() const { return undirected_; }
    bool partizan() const { return variant_.partizan; }
    bool free() const { return variant_.free; }
    bool misere() const { return misere_; }
    /// Those that it was made with, which later states never exceed.
    const Heights& heights() const { return heights_; }
    int tallest() const { return tallest_; }

    Vertex on_board(Vertex vertex) const { return on_board_[vertex]; }
    Step on_board(Step step) const { return {on_board(step.to), on_board(step.lowered)}; }
    Vertex from_board(Vertex vertex) const { return from_board_[vertex]; }
    ArenaState state_of(const GeographyState& state) const;

    /// A side, 0 or 1, for each vertex so that every arc changes sides; empty if there is no way.
    std::vector<std::uint8_t> sides() const;

private:
    Variant variant_;
    bool misere_;
    bool undirected_ = true;
    int tallest_ = 0;
    Adjacency out_;
    Adjacency in_;
    Heights heights_;
    std::vector<Vertex> on_board_;
    std::vector<Vertex> from_board_;
};

}  // namespace lastmove::geography
