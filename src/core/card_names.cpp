#include "core/card_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "base/text.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

struct Spellings {
    int value;
    std::vector<std::string_view> texts;
};

// Latin T is the ten and Cyrillic Т the ace, so letters that look alike are never folded.
const std::vector<Spellings>& rank_spellings() {
    static const std::vector<Spellings> ranks{{2, {"2"}},
                                              {3, {"3"}},
                                              {4, {"4"}},
                                              {5, {"5"}},
                                              {6, {"6"}},
                                              {7, {"7"}},
                                              {8, {"8"}},
                                              {9, {"9"}},
                                              {10, {"10", "T", "t"}},
                                              {11, {"J", "j", "В", "в"}},
                                              {12, {"Q", "q", "Д", "д"}},
                                              {13, {"K", "k", "К", "к"}},
                                              {ace, {"A", "a", "Т", "т"}}};
    return ranks;
}

const std::vector<Spellings>& suit_spellings() {
    static const std::vector<Spellings> suits{
        {0, {"s", "♠", "♤", "п", "spades", "spade", "пики", "пика", "пик", "вини"}},
        {1, {"h", "♥", "♡", "ч", "hearts", "heart", "черви", "червы", "черва", "червей"}},
        {2, {"d", "♦", "♢", "б", "diamonds", "diamond", "бубны", "буби", "бубна", "бубен"}},
        {3, {"c", "♣", "♧", "т", "к", "clubs", "club", "трефы", "трефа", "треф", "крести"}}};
    return suits;
}

/// In lower case, and without the variation selector that phones add to a suit symbol.
std::string folded(std::string_view text) {
    if (text.size() == 1 && std::isupper(static_cast<unsigned char>(text[0])) != 0) {
        return {static_cast<char>(text[0] - 'A' + 'a')};
    }
    utf8proc_uint8_t* made = nullptr;
    const auto length = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
        static_cast<utf8proc_ssize_t>(text.size()), &made,
        static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(made, std::free);
    return length < 0 ? std::string() : std::string(made, made + length);
}

bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

std::optional<int> read_integer(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace

std::vector<Card> all_cards(const Deal& deal) {
    std::vector<Card> cards = deal.attacker;
    cards.insert(cards.end(), deal.defender.begin(), deal.defender.end());
    cards.insert(cards.end(), deal.stock.begin(), deal.stock.end());
    return cards;
}

bool has_unseen_cards(const Deal& deal) { return std::ranges::any_of(all_cards(deal), is_unseen); }

bool has_playing_cards(const Deal& deal) {
    const std::vector<std::string> suits = playing_suits();
    if (deal.labels.size() < suits.size()) return false;
    const auto in_pack = [](Card card) {
        return is_unseen(card) || (card.suit < 4 && card.rank >= 2 && card.rank <= ace);
    };
    return std::equal(suits.begin(), suits.end(), deal.labels.begin()) &&
           std::ranges::all_of(all_cards(deal), in_pack);
}

std::optional<int> read_playing_suit(std::string_view text) {
    const std::string name = folded(text);
    for (const Spellings& suit : suit_spellings()) {
        if (std::count(suit.texts.begin(), suit.texts.end(), name) != 0) return suit.value;
    }
    return std::nullopt;
}

std::optional<Card> read_playing_card(std::string_view text) {
    for (const Spellings& rank : rank_spellings()) {
        for (const std::string_view prefix : rank.texts) {
            if (!text.starts_with(prefix)) continue;
            if (const auto suit = read_playing_suit(text.substr(prefix.size()))) {
                return Card{*suit, rank.value};
            }
        }
    }
    return std::nullopt;
}

std::optional<AbstractCard> read_abstract_card(std::string_view text) {
    const std::vector<std::string_view> parts = split_outside_quotes(text, ":");
    if (parts.size() == 2 && !parts[0].empty()) {
        if (const auto rank = read_integer(parts[1])) return {{read_label(parts[0]), *rank}};
    } else if (text.size() > 1 && is_letter(text[0]) && text[1] != '-') {
        if (const auto rank = read_integer(text.substr(1)))
            return {{std::string(1, text[0]), *rank}};
    }
    return std::nullopt;
}

std::string unknown_card(std::string_view text) {
    const std::string start = in_quotes(text) + " is not a card: ";
    for (const std::string_view twin : {"А", "а", "С", "с", "Н", "н"}) {
        if (text.find(twin) == std::string_view::npos) continue;
        return start + "its " + in_quotes(twin) +
               " is Cyrillic, where the ranks are В Д К Т and the suits п ч б т";
    }
    return start + "write rank and suit, as in 10H or Q♠, or suit and rank, as in a5 or name:5";
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (std::string_view word : split_outside_quotes(text, ", \t\r\n")) {
        // Text that is copied from a web page often has no-break spaces.
        constexpr std::string_view no_break = "\u00A0";
        while (!word.empty()) {
            const bool quoted = word.find('"') != std::string_view::npos;
            const std::size_t end =
                std::min(word.size(), quoted ? word.size() : word.find(no_break));
            if (end > 0) words.emplace_back(word.substr(0, end));
            word.remove_prefix(std::min(word.size(), end + no_break.size()));
        }
    }
    return words;
}

CardNames::CardNames(const Deal& deal) : playing_(has_playing_cards(deal)), labels_(deal.labels) {
    for (const std::string& label : labels_) {
        if (!by_label_.emplace(label, by_label_.size()).second) {
            throw InputError("two suits have the label " + in_quotes(label));
        }
    }
}

std::string CardNames::suit(int suit) const {
    if (labels_.empty()) return std::to_string(suit);
    const std::string& label = labels_[suit];
    const bool has_sign = label.find_first_of(":;+=[") != std::string::npos ||
                          label.find("\u00A0") != std::string::npos;
    return has_sign ? json_string(label) : spell_label(label);
}

std::string CardNames::rank(int rank) const {
    return playing_ ? std::string(rank_spellings()[rank - 2].texts[0]) : std::to_string(rank);
}

std::string CardNames::spell(Card card) const {
    if (is_unseen(card)) return "?";
    const std::string name = suit(card.suit);
    if (playing_) return rank(card.rank) + name;
    const bool is_short = name.size() == 1 && is_letter(name[0]) && card.rank >= 0;
    return name + (is_short ? "" : ":") + rank(card.rank);
}

std::optional<int> CardNames::find_suit(std::string_view name) const {
    if (const auto found = by_label_.find(name); found != by_label_.end()) return found->second;
    if (playing_) return read_playing_suit(name);
    const auto number = read_integer(name);
    return labels_.empty() && number >= 0 ? number : std::nullopt;
}

Card CardNames::read(std::string_view text) const {
    const auto playing = read_playing_card(text);
    if (playing && playing_) return *playing;
    const auto abstract = read_abstract_card(text);
    if (!abstract && !playing) throw InputError(unknown_card(text));
    if (!abstract) {
        throw InputError(in_quotes(text) + " is a playing card, but this deal's are suit:rank");
    }
    const auto suit = find_suit(abstract->suit);
    if (!suit) throw InputError("the deal has no suit " + in_quotes(abstract->suit));
    return {*suit, abstract->rank};
}

}  // namespace lastmove
