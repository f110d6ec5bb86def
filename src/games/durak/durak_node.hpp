// The packed form of whole games of durak with up to 64 cards, which are numbered by suit, the
// trumps last, and then by rank. It has the values of the plain rules, with fewer moves:
//
// - A move that is the only one is made at once.
// - Cards that are led together, or added after a take, are chosen in increasing order, and several
//   unbeaten cards are beaten in that order. The other player has no say in between, and to beat
//   some cards and then take would only give the attacker more ranks to add.
// - Of two neighbours in a suit that have no rank mates, only the lower is led or used to beat. The
//   two beat and are beaten by the same other cards and open no rank, so whoever plays the lower
//   can copy the other game with the two exchanged.
#pragma once

#include <memory>
#include <vector>

#include "base/bits.hpp"
#include "games/durak/durak.hpp"
#include "games/proof_node.hpp"

namespace lastmove::proof {

class DurakNode final : public CopiedNode<DurakNode> {
public:
    static constexpr int most_cards = 64;
    /// Moves: a card's number, `stop` to take or to be done, or `pass` plus a card's number.
    static constexpr std::uint32_t stop = most_cards;
    static constexpr std::uint32_t pass = stop + 1;

    /// Those of the rules, and `gather`, in which further cards may join a lead.
    enum class Phase : std::uint8_t { lead, defend, add, taken, gather };

    /// All that play does not change.
    struct Board {
        durak::DurakState root;
        /// Per card: its number in the plain rules, the cards that beat it, and those of its rank.
        std::vector<durak::CardId> ids{};
        std::vector<Word> covers{};
        std::vector<Word> mates{};
        /// The cards of each suit but the trumps, and of each rank from the lowest.
        std::vector<Word> suits{};
        std::vector<Word> ranks{};
        Word trumps = 0;
        /// The root's stock, bottom first.
        std::vector<int> stock{};
    };

    struct Cards {
        Word attacker = 0;
        Word defender = 0;
        /// Beaten or not. After a take these cards are the defender's at once.
        Word table = 0;
        /// In `defend` the unbeaten cards; in `taken` and `gather` those that may still be added.
        Word pending = 0;
        /// How many more attack cards fit.
        int room = 0;
        int stock_left = 0;
        Phase phase = Phase::lead;
        Player attacking = Player::first;
        bool opening = false;
    };

    static bool can_pack(const durak::DurakState& state);
    explicit DurakNode(const Board& board);

    const Board& board() const { return *board_; }
    const Cards& cards() const { return now_; }
    /// For the writer: the rounds since a card was last drawn or discarded.
    int idle_rounds() const { return idle_rounds_; }
    bool is_over() const { return result() != Winner::unknown; }
    /// Whether the step `give` shows the claim.
    bool gives_away(const Claim& claim) const;

    Player to_move() const override;
    Numbers moves() const override;
    void after(std::uint32_t move, Visit visit) const override;
    /// `unknown` while the game goes on.
    Winner result() const override;
    void append_key(std::string& key) const override;
    /// The step `give`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    struct Choices {
        Word cards = 0;
        Word passes = 0;
        bool may_stop = false;
    };

    const Deal& deal() const { return board_->root.board().deal; }
    Choices choices() const;
    Word live() const;
    Word of_ranks(Word cards) const;
    Word without_upper_neighbours(Word cards) const;
    int room_against(Word hand) const;
    void play(std::uint32_t move);
    void play_card(int card);
    void end_round(bool discarded);

    const Board* board_;
    Cards now_;
    int idle_rounds_ = 0;
};

/// A `DurakNode`, which keeps its board alive.
std::shared_ptr<const Node> pack_durak(const durak::DurakState& state);

}  // namespace lastmove::proof
