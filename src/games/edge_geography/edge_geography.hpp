// Edge geography. A slide takes a token along an unused edge, tail to head if the graph is
// directed, and uses that edge up. A player with no move loses, or in misere play wins.
//
// - Impartial: both players slide one token (Schaefer, "On the complexity of some two-person
//   perfect-information games"; Fraenkel, Scheinerman and Ullman, "Undirected edge geography").
// - Partizan: each slides their own. Under the distinct rule no turn may end on the other token
//   (Fraenkel and Simonson, "Geography"; Okada, "The Complexity of Undirected Partizan Edge
//   Geography").
// - Unrooted: the tokens begin off the board, and placing one takes a turn.
// - Trail Trap: partizan, and a token is placed and slid in one turn (Buchanan et al., "Trail Trap:
//   a variant of Partizan Edge Geography"). A word game opens the same way, with any word.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "games/edge_geography/board.hpp"
#include "lastmove/state.hpp"

namespace lastmove::edges {

struct EdgeRules {
    bool partizan = false;
    bool directed = false;
    bool distinct = false;
    bool misere = false;
    /// A token enters the board by any slide, and not by being placed.
    bool opens_by_sliding = false;
};

/// Of `edge-geography`, `partizan-edge-geography` or `trail-trap`.
EdgeRules rules_of(const Position& position);

/// The steps from `begin` up to, and without, `end`.
struct Run {
    Step begin = 0;
    Step end = 0;
};

class EdgeGeographyState final : public State {
public:
    /// Takes a prepared position, and leaves out its `after` moves.
    explicit EdgeGeographyState(const Position& position);

    std::unique_ptr<State> clone() const override;
    Player to_move() const override { return to_move_; }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override;
    std::unique_ptr<State> with_turn_passed() const override;
    std::string key() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;
    /// See geography/token_graph.hpp.
    proof::Inference check_step(std::string_view name, std::string_view witness) const override;
    std::string transcript(const std::vector<Move>& line) const override;

    const EdgeBoard& board() const { return *board_; }
    const EdgeRules& rules() const { return rules_; }
    /// Where the token that this player slides stands, or `off_board`.
    Place token(Player player) const {
        return tokens_[rules_.partizan && player == Player::second];
    }
    bool is_used(Step step) const;
    /// In order; no two touch.
    const std::vector<Run>& used() const { return used_; }

private:
    bool must_place() const { return token(to_move_) == off_board && !rules_.opens_by_sliding; }
    bool is_blocked(Place place) const {
        return rules_.distinct && place == token(other(to_move_));
    }
    Move play_placement(std::string_view move);
    Move play_slide(std::string_view move);
    void use(Step step);
    void end_turn_at(Place place);

    std::shared_ptr<const EdgeBoard> board_;
    EdgeRules rules_;
    std::vector<Run> used_;
    std::array<Place, 2> tokens_{off_board, off_board};
    Player to_move_ = Player::first;
};

std::unique_ptr<State> start_edge_geography(const Position& position);

/// The moves of a typed line. In a word game commas part them, but not those inside a word.
std::vector<Move> split_edge_moves(const Position& position, std::string_view line);

}  // namespace lastmove::edges
