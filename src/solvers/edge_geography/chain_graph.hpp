// An undirected graph whose edges are chains of many unit edges, and the questions that a search
// asks about the chains that are still unused.
#pragma once

#include <cstdint>
#include <vector>

#include "core/key.hpp"
#include "solvers/edge_geography/remaining_graph.hpp"

namespace lastmove::edges {

using ChainSet = Bits<any_width>;
using Length = std::uint64_t;

inline constexpr Length too_far = UINT64_MAX;

struct Region {
    /// The chains that can be reached.
    ChainSet chains;
    /// No trail from the vertex is longer.
    Length longest = 0;
};

/// What a token can get to before its rival.
struct Outlook {
    /// The way to the most ground first.
    std::vector<Exit> exits;
    Length ground = 0;
    /// The chains that it cannot enter first.
    ChainSet beyond;
};

class ChainGraph {
public:
    /// Takes a contracted remaining graph.
    explicit ChainGraph(RemainingGraph remaining);

    const RemainingGraph& remaining() const { return remaining_; }
    /// Shortest chain first, and a loop only once.
    std::vector<Exit> exits(const ChainSet& unused, Vertex vertex) const;
    Length length(Exit exit) const { return remaining_.pieces[exit.piece].length; }
    bool touches(const ChainSet& chains, Vertex vertex) const;

    /// Without `tight`, the bound is the total length.
    Region region(const ChainSet& unused, Vertex start, bool tight) const;
    /// Per vertex, `head_start` plus its distance, or `too_far`.
    std::vector<Length> arrivals(const ChainSet& unused, Vertex start, Length head_start) const;

    /// For a token that is at `start` at time `now`, against the arrivals of its rival.
    Outlook outlook(const ChainSet& unused, Vertex start, Length now,
                    const std::vector<Length>& rival) const;

    /// Goes by the chains' ends and lengths, so it does not depend on how they are numbered.
    Fingerprint fingerprint(const ChainSet& chains) const;

private:
    RemainingGraph remaining_;
    Exits exits_;
    std::vector<Key<2>> marks_;
};

}  // namespace lastmove::edges
