// Vertex geography in its eight variants (Fox and Geissler, "On the Computational Complexities of
// Various Geography Variants"). Each vertex has a height, and is live while that is above 0. The
// players share one token (impartial) or have one each (partizan). A move takes the token along an
// arc to a live vertex that holds no token and is at most 1 lower, and then lowers a vertex by 1:
//
//   restricted deletion  the vertex that the token left
//   free deletion        any live vertex with an arc to the one entered, but not the opponent's
//
// A player with no move loses, or in misère play wins. Loops and repeated arcs are ignored.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/graph.hpp"
#include "core/names.hpp"
#include "games/setting.hpp"
#include "lastmove/state.hpp"

namespace lastmove::geography {

struct Variant {
    bool directed = false;
    bool partizan = false;
    bool free = false;
};

/// From a game's three letters, such as "upr"; none for any other name.
std::optional<Variant> variant_named(std::string_view game);

using Heights = std::vector<std::uint8_t>;

/// A height for each vertex of the position. Throws InputError if it gives too few or too many.
Heights heights_of(const Position& position);

Setting heights_setting();

/// For `Game::allows_start`: tokens stand on distinct vertices that are not deleted.
bool allows_start(const Position& position, const std::vector<Vertex>& tokens);

struct Step {
    Vertex to = 0;
    Vertex lowered = 0;
};

/// All that play does not change.
class Board {
public:
    explicit Board(const Position& position);

    const Adjacency& out() const { return out_; }
    const Adjacency& in() const { return variant.directed ? in_ : out_; }
    Move spell(Vertex from, Step step) const;

    Variant variant;
    bool misere;
    /// Whether some vertex starts above height 1.
    bool stacked;
    VertexNames names;

private:
    Adjacency out_;
    Adjacency in_;
};

class GeographyState final : public State {
public:
    /// The position is a prepared one; its `after` moves are not played.
    explicit GeographyState(const Position& position);

    const Board& board() const { return *board_; }
    const Heights& heights() const { return heights_; }
    /// In the order of the setting "tokens".
    const std::vector<Vertex>& tokens() const { return tokens_; }
    /// The index of the token that moves next.
    int mover() const { return mover_; }
    /// Where the mover's token stands.
    Vertex mine() const { return tokens_[mover_]; }
    /// Where the opponent's stands: in an impartial game, the same vertex.
    Vertex theirs() const { return tokens_[tokens_.size() - 1 - mover_]; }

    /// The legal moves, in the order of `moves`.
    std::vector<Step> steps() const;
    bool can_enter(Vertex to) const;
    Move spell(Step step) const { return board_->spell(mine(), step); }
    /// `play`, by vertices.
    void take(Step step);

    std::unique_ptr<State> clone() const override;
    Player to_move() const override { return to_move_; }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override;
    std::unique_ptr<State> with_turn_passed() const override;
    std::string key() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;
    std::string proof_key() const override;
    /// See token_graph.hpp.
    proof::Inference check_step(std::string_view name, std::string_view witness) const override;

private:
    void end_turn();
    Step read_step(std::string_view move) const;
    bool can_lower(Step step) const;
    std::string why_not_enter(Vertex to) const;
    std::string why_not_lower(Step step) const;

    std::shared_ptr<const Board> board_;
    Heights heights_;
    std::vector<Vertex> tokens_;
    int mover_;
    Player to_move_ = Player::first;
};

/// For `Game::board_view`.
View board_view(const Position& position);

/// For `Game::start`.
std::unique_ptr<State> start_geography(const Position& position);

}  // namespace lastmove::geography
