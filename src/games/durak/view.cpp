// How a state of durak shows itself: two hands, the table, the stock and, between the rounds of an
// ending, the weaknesses.
#include <algorithm>

#include "core/names.hpp"
#include "games/durak/durak.hpp"
#include "games/durak/lemmas.hpp"

namespace lastmove::durak {
namespace {

MarkedSet weak_cards(const DurakState& state, Player player) {
    const std::vector<int> ranks = summarise(state, player).weaknesses;
    MarkedSet weak{"weakness", Style::framed, player};
    for (const CardId card : state.hand(player)) {
        if (std::ranges::binary_search(ranks, state.board().cards[card].rank)) {
            weak.members.push_back(Element::card(card));
        }
    }
    return weak;
}

}  // namespace

View DurakState::view() const {
    constexpr const char* turns[] = {"leads", "defends", "may add cards",
                                     "may add to what is taken"};
    View view{.turn = turns[static_cast<int>(phase_)]};
    for (const Player player : {Player::first, Player::second}) {
        MarkedSet held{player == attacker_ ? "attacks" : "defends", Style::filled, player};
        for (const CardId card : hand(player)) held.members.push_back(Element::card(card));
        view.sets.push_back(std::move(held));
    }
    MarkedSet table{phase_ == Phase::taken ? "being taken" : "table", Style::played, attacker_};
    for (const auto [card, cover] : table_) {
        table.members.push_back(cover == no_card ? Element::card(card)
                                                 : Element::edge(card, cover));
    }
    view.sets.push_back(std::move(table));
    if (!board_->deal.stock.empty()) {
        MarkedSet stock{"stock", Style::blocked};
        for (CardId card = stock_top(); card < board_->size(); ++card) {
            stock.members.push_back(Element::card(card));
        }
        view.sets.push_back(std::move(stock));
    }
    if (phase_ == Phase::lead && !over() && stock_left_ == 0) {
        for (const Player player : {Player::first, Player::second}) {
            view.sets.push_back(weak_cards(*this, player));
        }
    }
    return view;
}

Touch DurakState::touch(std::string_view move) const {
    if (move == "take" || move == "done") return {};
    if (constexpr std::string_view pass = "pass "; move.starts_with(pass)) {
        move.remove_prefix(pass.size());
    }
    const std::vector<std::string_view> parts = split_outside_quotes(move, "@");
    Touch touch;
    for (const std::string_view card : split_outside_quotes(parts[0], "+")) {
        touch.played.push_back(Element::card(board_->find(card)));
    }
    if (parts.size() > 1) touch.then = {Element::card(board_->find(parts[1]))};
    return touch;
}

}  // namespace lastmove::durak
