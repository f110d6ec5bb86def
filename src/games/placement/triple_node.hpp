// The packed form of general position. A move is a vertex of the board.
#pragma once

#include <memory>
#include <vector>

#include "games/placement/placement.hpp"
#include "games/placement/play_out.hpp"
#include "games/proof_node.hpp"

namespace lastmove::proof {

inline constexpr Vertex most_packed_for_triples = 2048;

class TripleNode final : public CopiedNode<TripleNode> {
public:
    /// All that play does not change.
    struct Board {
        Adjacency graph;
        bool misere;
        /// Row by row, with `SmallTriples::far` where there is no path.
        std::vector<std::int32_t> distances{};
    };

    TripleNode(const Board& board, Numbers taken, Numbers playable)
        : board_(&board), taken_(std::move(taken)), playable_(std::move(playable)) {}

    /// In the order of play.
    const Numbers& taken() const { return taken_; }
    /// In increasing order. In a part of a sum, only those of the part.
    const Numbers& playable() const { return playable_; }

    /// False once it has been a part of a sum of several.
    bool is_whole() const { return whole_; }

    /// Those that no forbidden pair or triple ties together, by size and then by lowest vertex.
    std::vector<TripleNode> parts() const;
    /// The same game, on the images of its vertices. Throws unless `map` is an automorphism.
    TripleNode image(const Numbers& map) const;
    /// For at most `most_played_out` playable vertices.
    SmallTriples small() const;

    Player to_move() const override { return Player::first; }
    Numbers moves() const override { return playable_; }
    void after(std::uint32_t move, Visit visit) const override;
    Winner result() const override { return board_->misere ? Winner::first : Winner::second; }
    void append_key(std::string& key) const override;
    /// The steps `small`, `sum`, `image` and `replies`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    const std::int32_t* from(Vertex vertex) const {
        return &board_->distances[std::size_t{vertex} * board_->graph.size()];
    }
    /// Whether the two are not in line with a vertex that is taken.
    bool go_together(Vertex one, Vertex other) const;

    const Board* board_;
    Numbers taken_;
    Numbers playable_;
    bool whole_ = true;
};

/// A `TripleNode`, which keeps its board alive.
std::shared_ptr<const Node> pack_triples(const PlacementState& state);

}  // namespace lastmove::proof
