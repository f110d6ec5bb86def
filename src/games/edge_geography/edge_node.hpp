// The packed form of edge geography, for a board with no long paths. Sliding along edge e is the
// move 2e from its first end and 2e + 1 from its second, and placing a token on v is 256 + v.
#pragma once

#include <memory>

#include "base/bits.hpp"
#include "games/edge_geography/edge_geography.hpp"
#include "games/geography/token_graph.hpp"
#include "games/proof_node.hpp"

namespace lastmove::proof {

class EdgeNode final : public CopiedNode<EdgeNode> {
public:
    using Set = Bits<2>;
    /// Of edges, and of vertices.
    static constexpr std::uint32_t most_packed = 128;
    static constexpr std::uint32_t first_placement = 2 * most_packed;
    static constexpr Vertex off_board = most_packed;
    static constexpr Vertex most_shaped = 16;
    static constexpr int most_played_out = 16;

    /// All that play does not change.
    struct Board {
        edges::EdgeRules rules;
        std::vector<Edge> edges;
        /// Per vertex, the edges by which it can be left, and entered.
        std::vector<Set> exits{};
        std::vector<Set> entries{};
        Set loops{};
        /// Whether states are known by their shapes: for a small, simple, undirected graph.
        bool shaped = false;
    };

    static bool can_pack(const edges::EdgeGeographyState& state);
    EdgeNode(const Board& board, const edges::EdgeGeographyState& state);

    const Board& board() const { return *board_; }
    Vertex mine() const { return mine_; }
    /// In the impartial game, the same vertex.
    Vertex theirs() const { return theirs_; }
    bool is_alone() const { return alone_; }
    bool is_placed() const { return mine_ != off_board && theirs_ != off_board; }
    /// The unused edges that a token can reach.
    const Set& zone() const { return zone_; }
    Vertex target(std::uint32_t move) const;

    bool are_apart() const;
    /// The game of one token alone; see `add_race`.
    EdgeNode alone(Vertex token) const;
    /// A bound on the moves in such a game.
    int most_moves() const;
    /// Without the vertices that it always loses to enter; none if there are none.
    std::optional<EdgeNode> trimmed() const;
    /// The images of the edges of the zone, if the map of vertices takes it to itself.
    std::optional<Numbers> edge_images(const Numbers& map) const;
    /// Whether the player who is not to move wins by copying each move under this map.
    bool is_mirrored_by(const Numbers& map) const;
    std::optional<TokenGraph> token_graph() const;

    Player to_move() const override { return to_move_; }
    Numbers moves() const override;
    void after(std::uint32_t move, Visit visit) const override;
    Winner result() const override;
    Score points() const override { return made_; }
    void append_key(std::string& key) const override;
    /// The steps `small`, `race`, `count`, `mirror`, `trim`, `symmetry`, `kernel` and `acyclic`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    bool has_two_tokens() const { return board_->rules.partizan && !alone_; }
    bool is_legal(std::uint32_t move) const;
    Set reach(Vertex token) const;
    void confine();
    bool plays_out_to_win(const Set& unused, Vertex mover, Vertex waiter) const;
    void append_shape(std::string& key) const;
    void infer_by_symmetry(std::string_view witness, const Claim& claim, Goals& goals) const;

    const Board* board_;
    Set zone_;
    Vertex mine_;
    Vertex theirs_;
    Player to_move_;
    bool alone_ = false;
    int made_ = 0;
};

/// An `EdgeNode`, which keeps its board alive.
std::shared_ptr<const Node> pack_edges(const edges::EdgeGeographyState& state, bool shaped);

}  // namespace lastmove::proof
