#include "proof/verification_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "core/card_names.hpp"
#include "games/game.hpp"

namespace lastmove::proof {
namespace {

using Phrases = std::vector<std::string>;

std::string counted(std::uint64_t count, const std::string& one, const std::string& many = {}) {
    return with_commas(count) + " " + (count == 1 ? one : many.empty() ? one + "s" : many);
}

Phrases graph_phrases(const Position& position) {
    const Graph& graph = position.graph;
    Phrases phrases{position.misere ? "misere play" : "normal play",
                    counted(graph.vertices, "vertex", "vertices"),
                    counted(graph.edges.size(), graph.directed ? "arc" : "edge")};
    for (const Setting& setting : game_of(position).settings) {
        const SettingValue& value = position.settings.value(setting.name);
        if (!position.settings.contains(setting.name) || !value.texts.empty()) continue;
        std::string shown = setting.spell(value, graph);
        if (setting.kind == Setting::Kind::number_per_vertex && !value.empty()) {
            const auto [low, high] = std::ranges::minmax(value.numbers);
            shown = low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
        }
        std::string phrase =
            setting.option.empty() ? setting.name : setting.option_name().substr(2);
        if (setting.kind != Setting::Kind::flag || value == 0) phrase += " " + shown;
        phrases.push_back(phrase);
    }
    return phrases;
}

Phrases deal_phrases(const Deal& deal) {
    constexpr std::size_t most_shown = 52;
    const CardNames names(deal);
    const auto hand = [&](const std::vector<Card>& cards) {
        if (cards.empty() || cards.size() > most_shown) return counted(cards.size(), "card");
        Phrases spelt;
        for (const Card card : cards) spelt.push_back(names.spell(card));
        return joined(spelt, " ");
    };
    Phrases phrases{
        hand(deal.attacker) + " / " + hand(deal.defender),
        deal.trump ? "trump " + names.suit(*deal.trump) : "no trump",
        deal.threshold ? "threshold " + std::to_string(*deal.threshold) : "no threshold",
        deal.cap ? "cap" : "no cap", deal.transfer ? "transfer" : "no transfer"};
    if (!deal.stock.empty()) {
        phrases[0] += " / " + hand(deal.stock);
        phrases.push_back("hands of " + std::to_string(deal.hand));
    }
    if (deal.first_five) phrases.emplace_back("five cards until the first discard");
    return phrases;
}

std::string position_text(const Position& position) {
    const Board board = game_of(position).board;
    Phrases phrases{counted(position.formula.prefix.size(), "quantifier"),
                    counted(position.formula.clauses.size(), "clause")};
    if (board == Board::graph) phrases = graph_phrases(position);
    if (board == Board::cards) phrases = deal_phrases(position.deal);
    if (!position.after.empty()) phrases.push_back("after " + joined(position.after, " "));
    return printable(position.game + ", " + joined(phrases, ", "));
}

}  // namespace

std::string verification_text(const Verification& found) {
    if (found.limit == "interrupt") return "unknown: interrupted\n";
    if (!found.limit.empty()) return "unknown: stopped at the " + found.limit + " limit\n";
    if (!found.valid) return "rejected: " + found.error + "\n";
    std::string claim(to_string(found.winner));
    if (found.winner != Winner::draw) claim += " player wins";
    if (found.score) claim = fmt::format("score {}", *found.score);
    if (found.nimber) claim += fmt::format(", nimber {}", *found.nimber);
    std::string cost = counted(found.steps, "step");
    if (found.seconds >= 0.005) cost += fmt::format(", {:.2f} s", found.seconds);
    std::string out =
        fmt::format("valid: {} ({})\n  position: {}\n", claim, cost, position_text(found.position));
    // The name of a written game is its author's word too, so the claim needs the rules.
    const std::string& rules = game_of(found.position).rules;
    if (!rules.empty()) out += "  rules:\n";
    for (std::string_view rest = rules; !rest.empty(); rest.remove_prefix(first_line(rest).bytes))
        out += "    " + printable(first_line(rest).text) + "\n";
    if (found.position.name.empty()) return out;
    return out + "  its author calls it: " + printable(found.position.name) + "\n";
}

}  // namespace lastmove::proof
