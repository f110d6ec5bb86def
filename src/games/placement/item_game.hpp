// A placement game with its board forgotten: items 0, 1, 2, ... and the pairs and triples of them
// that may not all be taken. Equal shapes are equal states here, wherever they lay on the board.
// The proof step `items` goes from a board to this form, in which the other steps are checked.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/placement/placement.hpp"
#include "games/proof_steps.hpp"

namespace lastmove::proof {

class ItemGame final : public State {
public:
    static constexpr Item none = UINT32_MAX;
    /// In increasing order; a pair ends with `none`.
    using Set = std::array<Item, 3>;

    /// These bound what one short step can cost. Listing triples takes cubic time.
    static constexpr Item most_items = 1 << 20;
    static constexpr std::size_t most_sets = 1 << 23;
    static constexpr Item most_with_triples = 1024;

    /// The playable items, numbered in increasing order.
    explicit ItemGame(const PlacementState& state);

    Item size() const { return origins_.size(); }
    bool misere() const { return misere_; }
    /// In increasing order. No triple holds a forbidden pair.
    const std::vector<Set>& forbidden() const { return forbidden_; }

    ItemGame after(Item item) const;
    /// The components, from the smallest; of two as large, the one with the lowest item is first.
    std::vector<ItemGame> parts() const;
    /// The game in which item i is this one's `order[i]`. Throws unless that is a permutation.
    ItemGame renumbered(const Numbers& order) const;
    /// Whether each item i and `partners[i]` are a couple, which no forbidden set holds.
    bool is_coupled(const Numbers& partners) const;
    /// Throws unless the second player wins by answering each item i with `partners[i]`.
    void check_pairing(const Numbers& partners) const;

    /// For the writer alone: where the items lie and, in general position, what was taken.
    const std::vector<Item>& origins() const { return origins_; }
    const std::vector<Item>& taken() const { return taken_.value(); }

    std::unique_ptr<State> clone() const override { return std::make_unique<ItemGame>(*this); }
    /// The game is impartial, so the player to move is always called the first.
    Player to_move() const override { return Player::first; }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override { return misere_ ? Winner::first : Winner::second; }
    std::string key() const override;
    /// One proof speaks of boards and of item games, so the last byte tells them apart.
    std::string proof_key() const override { return key() + 'i'; }
    /// The steps `sum`, `same` and `pairing`.
    Inference check_step(std::string_view name, std::string_view witness) const override;

private:
    ItemGame() = default;

    void forbid(Item a, Item b, Item c = none);
    void list_pairs(const PlacementState& state);
    void list_lines(const PlacementState& state);
    /// Sorts the sets, and drops repeats and the triples that hold a forbidden pair.
    void tidy();

    bool misere_ = false;
    std::vector<Set> forbidden_;
    std::vector<Item> origins_;
    std::optional<std::vector<Item>> taken_;
};

}  // namespace lastmove::proof
