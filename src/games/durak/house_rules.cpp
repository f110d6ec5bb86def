#include "games/durak/house_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "base/text.hpp"
#include "core/card_names.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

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

void set_hand(Deal& deal, std::string_view value) {
    const auto number = parse_natural(value);
    if (!number || *number < 1 || *number > INT_MAX) {
        throw InputError("the size of a hand is a number from 1, not " + in_quotes(value));
    }
    deal.hand = static_cast<int>(*number);
}

void set_pack(Deal& deal, std::string_view value) {
    const int lowest = lowest_rank(parse_natural(value).value_or(0));
    const CardNames names(deal);
    if (!names.playing()) throw InputError("a pack is for playing cards, such as 10H");
    for (auto* cards : {&deal.attacker, &deal.defender, &deal.stock}) {
        for (Card& card : *cards) {
            if (is_unseen(card)) card.rank = lowest;
            if (card.rank >= lowest) continue;
            throw InputError(fmt::format("{} is not in the pack of {}, which starts at {}",
                                         names.spell(card), value, lowest));
        }
    }
}

Setting typed_rule(const std::string& name, const char* value_name, const char* help,
                   void (*set)(Deal&, std::string_view)) {
    return {.name = name,
            .kind = Setting::Kind::text,
            .help = help,
            .option = "--" + name,
            .value_name = value_name,
            .change_board = [set](Position& position, std::string_view value) {
                set(position.deal, value);
            }};
}

Setting switched_rule(const std::string& name, const char* help, bool Deal::*rule) {
    std::string option = name;
    std::ranges::replace(option, '_', '-');
    return {.name = name,
            .help = help,
            .option = fmt::format("--{0},!--no-{0}", option),
            .change_board = [name, rule](Position& position, std::string_view value) {
                position.deal.*rule = parse_flag(name, value);
            }};
}

}  // namespace

const std::vector<Setting>& house_rules() {
    static const std::vector<Setting> rules{
        typed_rule("trump", "SUIT", "The trump suit, or none", set_trump),
        typed_rule("threshold", "N", "The most attack cards in a round, or none", set_threshold),
        switched_rule("cap", "No more unbeaten cards than the defender holds", &Deal::cap),
        switched_rule("transfer", "The defender may pass the attack on (perevodnoy)",
                      &Deal::transfer),
        typed_rule("hand", "N", "Draw from the stock up to this many cards (default: 6)", set_hand),
        switched_rule("first_five", "At most five attack cards until the first discard",
                      &Deal::first_five),
        typed_rule("pack", "24|36|52", "Refuse cards that are not in this pack", set_pack)};
    return rules;
}

const Setting* find_house_rule(std::string_view name) {
    std::string key(name);
    std::ranges::replace_if(
        key, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    const auto found = std::ranges::find(house_rules(), key, &Setting::name);
    return found == house_rules().end() ? nullptr : &*found;
}

void set_house_rule(Position& position, std::string_view rule, std::string_view value) {
    if (const Setting* const setting = find_house_rule(rule)) {
        return setting->change_board(position, value);
    }
    throw InputError("there is no rule " + in_quotes(rule) +
                     ": the rules are trump, threshold, cap, transfer, hand, first_five and pack");
}

int lowest_rank(std::uint64_t pack) {
    if (pack != 24 && pack != 36 && pack != 52) throw InputError("a pack has 24, 36 or 52 cards");
    return ace + 1 - static_cast<int>(pack) / 4;
}

}  // namespace lastmove
