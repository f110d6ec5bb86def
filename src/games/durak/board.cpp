#include <fmt/core.h>

#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/durak/durak.hpp"
#include "lastmove/error.hpp"

namespace lastmove::durak {
namespace {

void check_suit(const Deal& deal, int suit) {
    if (suit < 0) throw InputError(fmt::format("suits count from 0, so there is no suit {}", suit));
    if (!deal.labels.empty() && static_cast<std::size_t>(suit) >= deal.labels.size()) {
        throw InputError(
            fmt::format("suit {} has no label: there are only {}", suit, deal.labels.size()));
    }
}

constexpr Limit stock_limit{10'000, "cards in the stock"};

void check_stock(const Deal& deal, const CardNames& names) {
    stock_limit.check(deal.stock.size());
    if (deal.attacker.empty() || deal.defender.empty()) {
        throw InputError("a hand can be empty only once the stock is");
    }
    const Card last = deal.stock.back();
    // Among playing cards, a fifth suit as trump says that there is none.
    if (!deal.trump || is_unseen(last) || (names.playing() && *deal.trump > 3)) return;
    if (last.suit == deal.trump) return;
    throw InputError(fmt::format("the trump is {}, but the stock's last card, {}, makes it {}",
                                 names.suit(*deal.trump), names.spell(last),
                                 names.suit(last.suit)));
}

Deal playable(Deal deal) {
    validate(deal);
    if (has_unseen_cards(deal)) {
        throw InputError(
            "a deal with unseen cards (?) has no one result: name them, or count their "
            "arrangements with solve --moves");
    }
    if (has_playing_cards(deal) && deal.cap && deal.threshold && !deal.trump &&
        deal.stock.empty()) {
        throw InputError(
            "table rules need a trump: name it with --trump S, or with trump=S after the hands "
            "(S, H, D, C or none)");
    }
    return deal;
}

}  // namespace

void validate(const Deal& deal) {
    const std::size_t count = count_cards(deal);
    card_limit.check(count);
    if (deal.threshold.value_or(1) < 1) {
        throw InputError(fmt::format("the threshold is at least 1, not {}", *deal.threshold));
    }
    if (deal.hand < 1) {
        throw InputError(fmt::format("a hand is filled to at least 1 card, not {}", deal.hand));
    }
    if (!deal.roles.empty() && deal.roles.size() != count) {
        throw InputError(fmt::format("there are {} roles for {} cards", deal.roles.size(), count));
    }
    if (deal.trump) check_suit(deal, *deal.trump);
    const CardNames names(deal);
    std::set<std::pair<int, int>> seen;
    for (const Card card : all_cards(deal)) {
        if (is_unseen(card)) continue;
        check_suit(deal, card.suit);
        if (seen.emplace(card.suit, card.rank).second) continue;
        throw InputError("the card " + names.spell(card) + " is given twice");
    }
    if (!deal.stock.empty()) check_stock(deal, names);
}

DurakBoard::DurakBoard(Goal goal, const Deal& deal)
    : goal(goal), deal(playable(deal)), names(deal), cards(all_cards(deal)) {
    for (CardId card = 0; card < size(); ++card) {
        by_suit_and_rank[{cards[card].suit, cards[card].rank}] = card;
    }
}

bool DurakBoard::beats(CardId cover, CardId attack) const {
    if (cards[cover].suit != cards[attack].suit) return is_trump(cover);
    return cards[cover].rank > cards[attack].rank;
}

CardId DurakBoard::find(std::string_view text) const {
    const Card card = names.read(text);
    const auto found = by_suit_and_rank.find({card.suit, card.rank});
    if (found != by_suit_and_rank.end()) return found->second;
    throw InputError(in_quotes(text) + " is in neither hand" +
                     (deal.stock.empty() ? "" : ", nor in the stock"));
}

}  // namespace lastmove::durak
