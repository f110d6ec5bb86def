#include "games/durak/explain.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "games/durak/lemmas.hpp"
#include "lastmove/analysis.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

HandFacts facts_of(const durak::DurakState& state, Player player) {
    const durak::DurakBoard& board = state.board();
    const durak::HandSummary summary = durak::summarise(state, player);
    HandFacts facts;
    for (const durak::CardId card : state.hand(player)) facts.cards.push_back(board.spell(card));
    for (const int rank : summary.weaknesses) facts.weaknesses.push_back(board.names.rank(rank));
    for (const int rank : summary.well_covered) {
        facts.well_covered.push_back(board.names.rank(rank));
    }
    for (const int suit : summary.strong_suits) {
        facts.strong_suits.push_back(board.names.suit(suit));
    }
    return facts;
}

HandAnalysis analyse_hands(const durak::DurakState& state) {
    const durak::LemmaOne lemma = durak::apply_lemma_one(state);
    return {facts_of(state, Player::first), facts_of(state, Player::second), lemma.winner,
            lemma.reason};
}

std::string list_text(const std::vector<std::string>& items) {
    return items.empty() ? "none" : printable(joined(items, " "));
}

std::string hand_text(Player player, const HandFacts& hand) {
    return fmt::format(
        "  {} player: {}\n    weaknesses: {}\n    well covered: {}\n    strong suits: {}\n",
        to_string(player), list_text(hand.cards), list_text(hand.weaknesses),
        list_text(hand.well_covered), list_text(hand.strong_suits));
}

std::string list_json(std::vector<std::string> items) {
    for (std::string& item : items) item = json_string(item);
    return "[" + joined(items, ",") + "]";
}

std::string hand_json(const HandFacts& hand) {
    return fmt::format(R"({{"cards":{},"weaknesses":{},"well_covered":{},"strong_suits":{}}})",
                       list_json(hand.cards), list_json(hand.weaknesses),
                       list_json(hand.well_covered), list_json(hand.strong_suits));
}

}  // namespace

Commentary durak::comment_on_hands(const State& state) {
    const auto [first, second, winner, reason] =
        analyse_hands(static_cast<const DurakState&>(state));
    std::string decision = fmt::format("decides: {} player wins, as", to_string(winner));
    if (winner == Winner::draw) decision = "decides: draw, as";
    if (winner == Winner::unknown) decision = "does not decide:";
    return {
        hand_text(Player::first, first) + hand_text(Player::second, second) +
            fmt::format("  Lemma 1 {} {}\n", decision, printable(reason)),
        fmt::format(R"({{"first":{},"second":{},"lemma_1":"{}","reason":{}}})", hand_json(first),
                    hand_json(second), to_string(winner), json_string(reason))};
}

HandAnalysis explain(const Position& position) {
    const std::unique_ptr<State> state = start(position);
    const auto* const hands = dynamic_cast<const durak::DurakState*>(state.get());
    if (hands == nullptr) {
        throw InputError("only durak has hands to explain, and this is " + position.game);
    }
    return analyse_hands(*hands);
}

}  // namespace lastmove
