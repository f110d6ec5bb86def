// Two-player durak with open cards (Bonnet, "The Complexity of Playing Durak").
//
// A card beats a lower one of its suit, and a trump beats any other suit. A round has these phases:
//
//   lead    The game ends here and only here: an empty hand wins, and two are a draw. Otherwise the
//           attacker plays a card or, with transfer, several of one rank.
//   defend  The defender beats a card, takes or, with transfer and nothing beaten yet, passes: he
//           adds a card of the rank led, and the roles swap.
//   add     All is beaten. The attacker plays a card of a rank on the table, or is done: the table
//           is discarded and the roles swap.
//   taken   The attacker adds cards of the ranks on the table until he is done. The table then
//           joins the defender's hand, and the roles stay.
//
// A round has at most `threshold` attack cards and, with the cap, never more unbeaten cards than
// the defender holds. With `first_five` it has at most five until a table has been discarded. With
// transfer play can go on for ever, which is a draw.
//
// After each round its last attacker draws from the stock until he holds `hand` cards, and then
// the other player does. Nobody draws before the first round.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/card_names.hpp"
#include "lastmove/state.hpp"

namespace lastmove::durak {

/// What the first player is after. Only the whole game has draws.
enum class Goal : std::uint8_t {
    /// To go out first.
    whole_game,
    /// To make the other take in the first round: `durak-defence`.
    force_take,
    /// To go out first, without the other ever starting a round: `durak-attack-only`.
    attack_only
};

enum class Phase : std::uint8_t { lead, defend, add, taken };

/// An index into `DurakBoard::cards`.
using CardId = int;

inline constexpr CardId no_card = -1;

/// The most attack cards in a round before the first discard, under `Deal::first_five`.
inline constexpr int opening_threshold = 5;

/// Throws InputError unless the deal is within the limits and agrees with itself. It may have
/// unseen cards.
void validate(const Deal& deal);

/// All that play does not change.
struct DurakBoard {
    DurakBoard(Goal goal, const Deal& deal);

    CardId size() const { return static_cast<CardId>(cards.size()); }
    bool is_trump(CardId card) const { return cards[card].suit == deal.trump; }
    bool beats(CardId cover, CardId attack) const;
    std::string spell(CardId card) const { return names.spell(cards[card]); }
    /// Throws InputError if the text names no card of the deal.
    CardId find(std::string_view text) const;

    Goal goal;
    Deal deal;
    CardNames names;
    /// As `all_cards` lists them.
    std::vector<Card> cards;
    std::map<std::pair<int, int>, CardId> by_suit_and_rank;
};

/// An attack card on the table.
struct Attack {
    CardId card = no_card;
    CardId cover = no_card;
};

class DurakState final : public State {
public:
    DurakState(Goal goal, const Deal& deal);

    const DurakBoard& board() const { return *board_; }
    Phase phase() const { return phase_; }
    Player attacker() const { return attacker_; }
    Player defender() const { return other(attacker_); }
    /// In increasing order.
    const std::vector<CardId>& hand(Player player) const {
        return hands_[static_cast<int>(player)];
    }
    /// In the order of play.
    const std::vector<Attack>& table() const { return table_; }
    std::vector<CardId> unbeaten() const;
    /// How many cards are left in the stock. They are the last of the board's, top first.
    int stock_left() const { return stock_left_; }
    CardId stock_top() const { return board_->size() - stock_left_; }
    /// Whether the limit of `Deal::first_five` still holds.
    bool is_opening() const { return opening_; }
    /// The most attack cards in this round; INT_MAX if there is no limit.
    int threshold() const;
    /// How many more attack cards fit against this player's hand.
    int room_against(Player player) const;
    bool over() const { return result() != Winner::unknown; }

    std::unique_ptr<State> clone() const override;
    Player to_move() const override { return phase_ == Phase::defend ? defender() : attacker_; }
    /// A card, "a1+b1", "c4@c1", "pass c1", "take" or "done". Cards are added one at a time, and
    /// every round ends with "done", also after a take.
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    /// `unknown` while the game goes on.
    Winner result() const override;
    std::string key() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;
    /// See durak_node.hpp.
    proof::Inference check_step(std::string_view name, std::string_view witness) const override;
    std::string transcript(const std::vector<Move>& line) const override;

private:
    std::vector<Move> leads() const;
    std::vector<Move> defences() const;
    std::vector<Move> additions() const;

    Move attack(std::string_view text);
    Move beat(std::string_view text);
    Move pass(std::string_view text);
    void finish_round();
    void draw(Player player);

    bool may_pass() const;
    std::string no_room(Player against) const;
    /// The card, if the player to move holds it.
    CardId held(std::string_view text) const;
    void remove_from_hand(CardId card);

    std::shared_ptr<const DurakBoard> board_;
    std::vector<CardId> hands_[2];
    std::vector<Attack> table_;
    Phase phase_ = Phase::lead;
    Player attacker_ = Player::first;
    /// The first round is over.
    bool played_round_ = false;
    bool opening_;
    int stock_left_;
};

/// For `Game::start`.
template <Goal Aim>
std::unique_ptr<State> start_durak(const Position& position) {
    return std::make_unique<DurakState>(Aim, position.deal);
}

/// The moves of a line such as "a1 a2, b2 take c1; c3 c4, done", or of a JSON array, which follows
/// the position's `after` moves. A "done" that is the only legal move may be left out.
std::vector<Move> split_line(const Position& position, std::string_view line);

}  // namespace lastmove::durak
