// A connected graph as bytes from which it could be built again, in an order of its vertices that
// depends little on their numbers. Equal bytes thus mean isomorphic graphs whatever the order is;
// a good order only makes more isomorphic graphs get equal bytes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lastmove::proof {

/// Neighbour lists of a simple graph, and the room to encode it. One object serves many graphs.
class ShapeCoder {
public:
    using Index = std::uint16_t;

    /// Begins a graph. Its vertices are then given in order, each by its neighbours.
    void clear() {
        first_.assign(1, 0);
        neighbours_.clear();
    }
    void add_neighbour(Index vertex) { neighbours_.push_back(vertex); }
    void end_vertex() { first_.push_back(neighbours_.size()); }

    /// The graph must be connected, and have a vertex.
    void append_code(std::string& bytes);

private:
    void colour();
    void encode_from(Index root, std::string& code);

    std::vector<std::uint32_t> first_;
    std::vector<Index> neighbours_;
    std::vector<std::uint32_t> colours_;
    std::vector<std::uint32_t> next_colours_;
    std::vector<Index> order_;
    std::vector<Index> ranks_;
    std::string best_;
    std::string code_;
};

}  // namespace lastmove::proof
