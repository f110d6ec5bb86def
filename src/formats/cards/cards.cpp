#include "formats/cards/cards.hpp"

#include <fmt/core.h>

#include <climits>
#include <set>

#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/text/encoding.hpp"
#include "lastmove/error.hpp"
#include "rules/durak/durak.hpp"

namespace lastmove {
namespace {

bool is_card(std::string_view word) {
    try {
        return read_playing_card(word) || read_abstract_card(word);
    } catch (const InputError&) {
        return false;
    }
}

bool read_switch(std::string_view rule, std::string_view value) {
    if (value == "on" || value == "true") return true;
    if (value == "off" || value == "false") return false;
    throw InputError(fmt::format("{} is on or off, not {}", rule, in_quotes(value)));
}

void set_trump(Deal& deal, std::string_view value) {
    const CardNames names(deal);
    const std::string label = read_label(value);
    deal.trump = names.find_suit(label);
    if (deal.trump || (value == "none" && !names.playing())) return;
    // A suit that nobody holds may be trump. Among playing cards that is how "none" is told apart
    // from a trump that the user forgot to name.
    const bool is_letter = label.size() == 1 && read_abstract_card(label + "1");
    if (names.playing() ? value == "none" : is_letter && !deal.labels.empty()) {
        deal.trump = static_cast<int>(deal.labels.size());
        deal.labels.push_back(label);
        return;
    }
    std::string suits = "a suit's number";
    if (names.playing()) {
        suits = "S, H, D, C";
    } else if (!deal.labels.empty()) {
        suits = "a suit of the deal, such as " + names.suit(0) + ",";
    }
    throw InputError(fmt::format("the trump is {} or none, not {}", suits, in_quotes(value)));
}

void set_threshold(Deal& deal, std::string_view value) {
    const auto number = parse_natural(value);
    if (value == "none" || value == "inf" || value == "∞") {
        deal.threshold.reset();
    } else if (number && *number >= 1 && *number <= INT_MAX) {
        deal.threshold = static_cast<int>(*number);
    } else {
        throw InputError("the threshold is a number from 1, or none, not " + in_quotes(value));
    }
}

void check_pack(const Deal& deal, std::string_view value) {
    const int lowest = lowest_rank(parse_natural(value).value_or(0));
    const CardNames names(deal);
    if (!names.playing()) throw InputError("a pack is for playing cards, such as 10H");
    for (const auto* hand : {&deal.attacker, &deal.defender}) {
        for (const Card& card : *hand) {
            if (card.rank >= lowest) continue;
            throw InputError(fmt::format("{} is not in the pack of {}, which starts at {}",
                                         names.spell(card), value, lowest));
        }
    }
}

/// A deal with no cards yet, whose suits and rules fit these words.
Deal empty_deal_for(const std::vector<std::string>& cards) {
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

int lowest_rank(std::uint64_t pack) {
    if (pack != 24 && pack != 36 && pack != 52) throw InputError("a pack has 24, 36 or 52 cards");
    return ace + 1 - static_cast<int>(pack) / 4;
}

void set_house_rule(Deal& deal, std::string_view rule, std::string_view value) {
    if (rule == "trump") {
        set_trump(deal, value);
    } else if (rule == "threshold") {
        set_threshold(deal, value);
    } else if (rule == "cap") {
        deal.cap = read_switch(rule, value);
    } else if (rule == "transfer") {
        deal.transfer = read_switch(rule, value);
    } else if (rule == "pack") {
        check_pack(deal, value);
    } else {
        throw InputError("there is no rule " + in_quotes(rule) +
                         ": the rules are trump, threshold, cap, transfer and pack");
    }
}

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
    if (hands.size() == 2 && cards > 0 && others == 0) return true;
    if (hands.size() == 1) return cards > 1 && others == 0;
    return text.find(" / ") != std::string_view::npos ? cards > 0 || hands.size() == 2
                                                      : cards > others && cards > 1;
}

Position read_hands(std::string_view text) {
    if (!io::is_utf8(text)) throw InputError(in_quotes(text) + " is not UTF-8");
    const std::vector<std::string_view> hands = split_outside_quotes(text, "/");
    if (hands.size() != 2) {
        throw InputError("write two hands with one / between them, as in '6S 9H / 7S AH'");
    }
    std::vector<std::string> cards = split_words(hands[0]);
    const std::size_t leaders = cards.size();
    std::vector<std::string> rules;
    for (std::string& word : split_words(hands[1])) {
        (split_outside_quotes(word, "=").size() == 2 ? rules : cards).push_back(std::move(word));
    }
    card_limit.check(cards.size());

    Position position{.game = "durak", .deal = empty_deal_for(cards)};
    Deal& deal = position.deal;
    const CardNames names(deal);
    for (std::size_t i = 0; i < cards.size(); ++i) {
        (i < leaders ? deal.attacker : deal.defender).push_back(names.read(cards[i]));
    }
    for (const std::string& rule : rules) {
        const std::vector<std::string_view> parts = split_outside_quotes(rule, "=");
        set_house_rule(deal, parts[0], parts[1]);
    }
    durak::validate(deal);
    return position;
}

std::string write_hands(const Position& position) {
    if (position.game != "durak" || !position.after.empty()) {
        throw InputError("two hands can hold only a game of durak before its first move");
    }
    const Deal& deal = position.deal;
    durak::validate(deal);
    const CardNames names(deal);
    std::vector<std::string> words;
    bool trump_is_held = false;
    for (const auto* hand : {&deal.attacker, &deal.defender}) {
        if (hand == &deal.defender) words.emplace_back("/");
        for (const Card& card : *hand) {
            words.push_back(names.spell(card));
            trump_is_held = trump_is_held || card.suit == deal.trump;
        }
    }
    const bool playing = names.playing() && words.size() > 1;
    const Deal usual = playing ? table_rules() : Deal{};
    if (deal.trump && (playing || trump_is_held)) {
        words.push_back("trump=" + (playing && *deal.trump > 3 ? "none" : names.suit(*deal.trump)));
    }
    if (deal.threshold != usual.threshold) {
        words.push_back("threshold=" + (deal.threshold ? std::to_string(*deal.threshold) : "none"));
    }
    if (deal.cap != usual.cap) words.emplace_back(deal.cap ? "cap=on" : "cap=off");
    if (deal.transfer) words.emplace_back("transfer=on");
    return joined(words, " ");
}

}  // namespace lastmove
