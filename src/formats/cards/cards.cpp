#include "formats/cards/cards.hpp"

#include <fmt/core.h>

#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/names.hpp"
#include "formats/text/encoding.hpp"
#include "games/durak/durak.hpp"
#include "games/durak/house_rules.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

/// One "?" for each card.
bool is_question_marks(std::string_view word) { return word.find_first_not_of('?') == word.npos; }

bool is_card(std::string_view word) {
    try {
        return is_question_marks(word) || read_playing_card(word) || read_abstract_card(word);
    } catch (const InputError&) {
        return false;
    }
}

/// A deal with no cards yet, whose suits and rules fit these words.
Deal empty_deal_for(std::vector<std::string> cards) {
    std::erase_if(cards, [](const std::string& word) { return is_question_marks(word); });
    std::set<std::string> suits;
    const bool playing = !cards.empty() && read_playing_card(cards[0]);
    for (const std::string& word : cards) {
        if (!is_card(word)) throw InputError(unknown_card(word));
        if (read_playing_card(word).has_value() != playing) {
            throw InputError(fmt::format("{} and {} mix playing cards with abstract ones",
                                         in_quotes(cards[0]), in_quotes(word)));
        }
        if (!playing) suits.insert(read_abstract_card(word)->suit);
    }
    if (playing) return table_rules();
    Deal deal;
    deal.labels.assign(suits.begin(), suits.end());
    return deal;
}

}  // namespace

Deal table_rules() { return {.threshold = 6, .cap = true, .labels = playing_suits()}; }

bool looks_like_hands(std::string_view text) {
    if (text.starts_with('{') || text.starts_with('[')) return false;
    const std::vector<std::string_view> hands = split_outside_quotes(text, "/");
    std::size_t cards = 0;
    std::size_t others = 0;
    for (const std::string_view hand : hands) {
        for (const std::string& word : split_words(hand)) {
            if (word.find('=') == std::string::npos) ++(is_card(word) ? cards : others);
        }
    }
    if ((hands.size() == 2 || hands.size() == 3) && cards > 0 && others == 0) return true;
    if (hands.size() == 1) return cards > 1 && others == 0;
    return text.find(" / ") != std::string_view::npos ? cards > 0 || hands.size() == 2
                                                      : cards > others && cards > 1;
}

Position read_hands(std::string_view text) {
    if (!io::is_utf8(text)) throw InputError(in_quotes(text) + " is not UTF-8");
    const std::vector<std::string_view> groups = split_outside_quotes(text, "/");
    if (groups.size() != 2 && groups.size() != 3) {
        throw InputError(
            "write two hands with one / between them, as in '6S 9H / 7S AH', and any stock after "
            "a second /");
    }
    std::vector<std::string> cards;
    std::vector<std::size_t> group_of;
    std::vector<std::string> rules;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (std::string& word : split_words(groups[group])) {
            if (group > 0 && split_outside_quotes(word, "=").size() == 2) {
                rules.push_back(std::move(word));
                continue;
            }
            const std::size_t count = cards.size() + (is_question_marks(word) ? word.size() : 1);
            card_limit.check(count);
            cards.resize(count, is_question_marks(word) ? "?" : word);
            group_of.resize(count, group);
        }
    }

    Position position{.game = default_game(Board::cards).name, .deal = empty_deal_for(cards)};
    Deal& deal = position.deal;
    const CardNames names(deal);
    std::vector<Card>* const places[] = {&deal.attacker, &deal.defender, &deal.stock};
    for (std::size_t i = 0; i < cards.size(); ++i) {
        places[group_of[i]]->push_back(is_question_marks(cards[i]) ? Card{unseen_suit}
                                                                   : names.read(cards[i]));
    }
    if (!deal.stock.empty() && !is_question_marks(cards.back()))
        deal.trump = deal.stock.back().suit;
    for (const std::string& rule : rules) {
        const std::vector<std::string_view> parts = split_outside_quotes(rule, "=");
        set_house_rule(position, parts[0], parts[1]);
    }
    durak::validate(deal);
    return position;
}

std::string write_hands(const Position& position) {
    if (find_game_of(position) != &default_game(Board::cards) || !position.after.empty()) {
        throw InputError("two hands can hold only a game of durak before its first move");
    }
    const Deal& deal = position.deal;
    durak::validate(deal);
    const CardNames names(deal);
    std::vector<std::string> words;
    bool trump_is_held = false;
    int lowest_unseen = 0;
    for (const auto* group : {&deal.attacker, &deal.defender, &deal.stock}) {
        if (group == &deal.defender || (group == &deal.stock && !group->empty())) {
            words.emplace_back("/");
        }
        for (const Card& card : *group) {
            words.push_back(names.spell(card));
            trump_is_held = trump_is_held || card.suit == deal.trump;
            if (is_unseen(card)) lowest_unseen = card.rank;
        }
    }
    const bool playing = names.playing() && words.size() > 1;
    const Deal usual = playing ? table_rules() : Deal{};
    if (deal.trump && (playing || trump_is_held)) {
        words.push_back("trump=" + (playing && *deal.trump > 3 ? "none" : names.suit(*deal.trump)));
    } else if (!deal.stock.empty()) {
        words.emplace_back("trump=none");
    }
    if (deal.threshold != usual.threshold) {
        words.push_back("threshold=" + (deal.threshold ? std::to_string(*deal.threshold) : "none"));
    }
    if (deal.cap != usual.cap) words.emplace_back(deal.cap ? "cap=on" : "cap=off");
    if (deal.transfer) words.emplace_back("transfer=on");
    if (deal.hand != usual.hand) words.push_back(fmt::format("hand={}", deal.hand));
    if (deal.first_five) words.emplace_back("first_five=on");
    if (lowest_unseen > 0) words.push_back(fmt::format("pack={}", 4 * (ace + 1 - lowest_unseen)));
    return joined(words, " ");
}

}  // namespace lastmove
