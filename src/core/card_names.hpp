// How cards are spelt: playing cards as "10H", abstract ones as "a5" or "q0.1:7".
#pragma once

#include <climits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

inline constexpr int ace = 14;

/// The labels that make a deal one of playing cards, if its ranks are 2 to `ace` too.
inline std::vector<std::string> playing_suits() { return {"S", "H", "D", "C"}; }

/// The attacker's cards, the defender's and then the stock: the order of `Deal::roles` and
/// `Element::card`.
std::vector<Card> all_cards(const Deal& deal);

inline std::size_t count_cards(const Deal& deal) {
    return deal.attacker.size() + deal.defender.size() + deal.stock.size();
}

/// A card that is typed as "?" has this suit. Its rank is the lowest of the pack, or 0 if no pack
/// is named. A deal with such a card cannot be played until it is filled in.
inline constexpr int unseen_suit = INT_MIN;

inline bool is_unseen(Card card) { return card.suit == unseen_suit; }
bool has_unseen_cards(const Deal& deal);

bool has_playing_cards(const Deal& deal);

/// A suit of `playing_suits`: a letter, a symbol, or its English or Russian name.
std::optional<int> read_playing_suit(std::string_view text);
std::optional<Card> read_playing_card(std::string_view text);

struct AbstractCard {
    std::string suit;
    int rank = 0;
};

std::optional<AbstractCard> read_abstract_card(std::string_view text);

/// Says that the text is no card, and what may have been meant.
std::string unknown_card(std::string_view text);

/// The words of a text, between its commas and spaces.
std::vector<std::string> split_words(std::string_view text);

/// The spellings for one deal. Suits with no labels go by their numbers.
class CardNames {
public:
    /// Throws InputError if two suits share a label.
    explicit CardNames(const Deal& deal);

    bool playing() const { return playing_; }
    /// The suit must be a valid one for the deal.
    std::string suit(int suit) const;
    std::string rank(int rank) const;
    std::string spell(Card card) const;

    std::optional<int> find_suit(std::string_view name) const;
    /// Throws InputError if the text is no card of these suits. It need not be in the deal.
    Card read(std::string_view text) const;

private:
    bool playing_;
    std::vector<std::string> labels_;
    std::map<std::string, int, std::less<>> by_label_;
};

}  // namespace lastmove
