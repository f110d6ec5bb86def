// The packed form of vertex geography. The move that enters w and lowers u is 128w + u.
#pragma once

#include <array>
#include <memory>

#include "base/bits.hpp"
#include "games/geography/token_graph.hpp"
#include "games/proof_node.hpp"

namespace lastmove::proof {

class GeographyNode final : public CopiedNode<GeographyNode> {
public:
    using Set = Bits<2>;
    static constexpr Vertex most_vertices = 128;

    /// All that play does not change.
    struct Board {
        geography::GeographyState root;
        std::vector<Set> out{};
        std::vector<Set> in{};
        /// Some vertices, if every arc between live ones joins one of them to one of the others.
        std::optional<Set> side{};
    };

    explicit GeographyNode(const Board& board);

    static std::uint32_t move_of(geography::Step step) {
        return most_vertices * step.to + step.lowered;
    }

    const Board& board() const { return *board_; }
    const geography::Board& rules() const { return board_->root.board(); }
    int height(Vertex vertex) const { return heights_[vertex]; }
    Vertex mine() const { return mine_; }
    Vertex theirs() const { return theirs_; }
    bool is_alone() const { return alone_; }
    /// The vertices that a token may yet enter, and that the mover can enter now.
    Set open() const;
    Set exits() const;
    /// Those that it can get to, were heights no hindrance.
    Set reach(Vertex token) const;

    /// Whether no move of one token can read or change what the other's can.
    bool are_apart() const;
    /// The game of one token alone; see `add_race`.
    GeographyNode alone(Vertex token) const;
    /// A bound on the moves in such a game.
    int most_moves() const;
    /// With the vertices barred that it always loses to enter; none if there are no more of those.
    std::optional<GeographyNode> trimmed() const;
    /// Whether the mover, or else the other player, wins by walking on whatever the other does.
    /// `next(from, safe)` gives each vertex of the walk, or one that is not `safe` to give up.
    bool outruns(bool mover, FunctionRef<Vertex(Vertex, const Set&)> next) const;
    bool is_kept_by(const Numbers& map) const;
    std::optional<TokenGraph> token_graph() const;

    Player to_move() const override { return to_move_; }
    Numbers moves() const override;
    void after(std::uint32_t move, Visit visit) const override;
    Winner result() const override;
    Score points() const override { return made_; }
    void append_key(std::string& key) const override;
    /// The steps `race`, `count`, `outrun`, `trim`, `symmetry`, `answers`, `matching` and
    /// `acyclic`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    void check_answers(const Numbers& triples) const;
    Set lowerable(Vertex to) const;
    /// With the token's own vertex, and those that can be lowered on the way.
    Set zone(Vertex token, const Set& reached) const;
    int most_moves(Vertex token, const Set& zone) const;

    const Board* board_;
    std::array<std::uint8_t, most_vertices> heights_{};
    Set live_;
    /// Live vertices that nobody may enter.
    Set barred_;
    Vertex mine_;
    /// With one token, the same vertex.
    Vertex theirs_;
    Player to_move_;
    bool alone_ = false;
    int made_ = 0;
};

/// A `GeographyNode`, which keeps its board alive.
std::shared_ptr<const Node> pack_geography(const geography::GeographyState& state);

}  // namespace lastmove::proof
