#include "games/durak/durak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/names.hpp"
#include "games/durak/words.hpp"
#include "lastmove/error.hpp"

namespace lastmove::durak {
namespace {

/// With transfer any cards of one rank may be led together, which many suits make a long list.
constexpr Limit lead_limit{1'000'000, "ways to lead"};

std::set<int> table_ranks(const DurakState& state) {
    std::set<int> ranks;
    for (const Attack& attack : state.table()) {
        ranks.insert(state.board().cards[attack.card].rank);
        if (attack.cover != no_card) ranks.insert(state.board().cards[attack.cover].rank);
    }
    return ranks;
}

std::string spell_all(const DurakBoard& board, const std::vector<CardId>& cards,
                      std::string_view separator) {
    std::vector<std::string> texts;
    texts.reserve(cards.size());
    for (const CardId card : cards) texts.push_back(board.spell(card));
    return joined(texts, separator);
}

}  // namespace

DurakState::DurakState(Goal goal, const Deal& deal)
    : board_(std::make_shared<DurakBoard>(goal, deal)),
      opening_(deal.first_five),
      stock_left_(static_cast<int>(deal.stock.size())) {
    for (CardId card = 0; card < stock_top(); ++card) {
        hands_[static_cast<std::size_t>(card) < deal.attacker.size() ? 0 : 1].push_back(card);
    }
}

std::unique_ptr<State> DurakState::clone() const { return std::make_unique<DurakState>(*this); }

std::vector<CardId> DurakState::unbeaten() const {
    std::vector<CardId> cards;
    for (const Attack& attack : table_) {
        if (attack.cover == no_card) cards.push_back(attack.card);
    }
    std::sort(cards.begin(), cards.end());
    return cards;
}

int DurakState::threshold() const {
    const int usual = board_->deal.threshold.value_or(INT_MAX);
    return opening_ ? std::min(usual, opening_threshold) : usual;
}

int DurakState::room_against(Player player) const {
    const int room = threshold() - static_cast<int>(table_.size());
    if (!board_->deal.cap) return room;
    return std::min(room, static_cast<int>(hand(player).size() - unbeaten().size()));
}

Winner DurakState::result() const {
    if (board_->goal == Goal::force_take) {
        if (phase_ == Phase::taken) return win_for(attacker_);
        const bool no_attack = phase_ == Phase::lead && (played_round_ || hand(attacker_).empty());
        return no_attack ? Winner::second : Winner::unknown;
    }
    if (phase_ != Phase::lead) return Winner::unknown;
    const bool first_out = hand(Player::first).empty();
    const bool second_out = hand(Player::second).empty();
    if (first_out && !second_out) return Winner::first;
    if (board_->goal == Goal::attack_only) {
        return second_out || attacker_ == Player::second ? Winner::second : Winner::unknown;
    }
    if (second_out) return first_out ? Winner::draw : Winner::second;
    return Winner::unknown;
}

std::string DurakState::key() const {
    std::string places(board_->size(), '-');
    std::fill(places.begin() + stock_top(), places.end(), 's');
    for (const CardId card : hands_[0]) places[card] = '1';
    for (const CardId card : hands_[1]) places[card] = '2';
    for (const Attack& attack : table_) {
        places[attack.card] = attack.cover == no_card ? 'u' : 'b';
        if (attack.cover != no_card) places[attack.cover] = 'b';
    }
    places += "ldat"[static_cast<int>(phase_)];
    places += attacker_ == Player::first ? '1' : '2';
    return places;
}

std::vector<Move> DurakState::moves() const {
    if (over()) return {};
    if (phase_ == Phase::lead) return leads();
    return phase_ == Phase::defend ? defences() : additions();
}

std::vector<Move> DurakState::leads() const {
    const int most = board_->deal.transfer ? room_against(defender()) : 1;
    std::vector<Move> found;
    // By rank, the leads so far that one more card may join, with their sizes.
    std::map<int, std::vector<std::pair<Move, int>>> open;
    for (const CardId card : hand(attacker_)) {
        auto& groups = open[board_->cards[card].rank];
        const std::size_t earlier = groups.size();
        const auto offer = [&](const Move& lead, int size) {
            found.push_back(lead);
            if (size < most) groups.emplace_back(lead, size);
        };
        offer(board_->spell(card), 1);
        for (std::size_t i = 0; i < earlier; ++i) {
            offer(groups[i].first + "+" + board_->spell(card), groups[i].second + 1);
        }
        lead_limit.check(found.size());
    }
    return found;
}

bool DurakState::may_pass() const {
    return board_->deal.transfer && unbeaten().size() == table_.size() &&
           room_against(attacker_) > 0;
}

std::vector<Move> DurakState::defences() const {
    std::vector<Move> found;
    const std::vector<CardId> waiting = unbeaten();
    for (const CardId attack : waiting) {
        const std::string target = waiting.size() > 1 ? "@" + board_->spell(attack) : "";
        for (const CardId card : hand(defender())) {
            if (board_->beats(card, attack)) found.push_back(board_->spell(card) + target);
        }
    }
    if (may_pass()) {
        for (const CardId card : hand(defender())) {
            if (board_->cards[card].rank != board_->cards[waiting[0]].rank) continue;
            found.push_back("pass " + board_->spell(card));
        }
    }
    found.emplace_back("take");
    return found;
}

std::vector<Move> DurakState::additions() const {
    std::vector<Move> found;
    if (room_against(defender()) > 0) {
        const std::set<int> ranks = table_ranks(*this);
        for (const CardId card : hand(attacker_)) {
            if (ranks.contains(board_->cards[card].rank)) found.push_back(board_->spell(card));
        }
    }
    found.emplace_back("done");
    return found;
}

Move DurakState::play(std::string_view move) {
    if (over()) throw InputError("the game is over");
    const std::vector<std::string> words = split_words(move);
    if (words.empty()) throw InputError("no move is given");
    const std::string_view keyword = read_keyword(words[0]);
    if (keyword == "pass" && words.size() != 2) {
        throw InputError("a pass names its card, as in 'pass 7H'");
    }
    if (keyword != "pass" && words.size() != 1) {
        throw InputError(in_quotes(move) + " is more than one move");
    }
    if (keyword == "done") {
        if (phase_ == Phase::lead) throw InputError("the round has not begun: lead a card");
        if (phase_ == Phase::defend) {
            throw InputError("the round is not over: the defender must beat " +
                             spell_all(*board_, unbeaten(), " and ") + " or take");
        }
        finish_round();
        return "done";
    }
    if (phase_ != Phase::defend) {
        if (keyword.empty()) return attack(words[0]);
        throw InputError(fmt::format("there is nothing to {}: it is the attacker's turn", keyword));
    }
    if (keyword.empty()) return beat(words[0]);
    if (keyword == "pass") return pass(words[1]);
    phase_ = Phase::taken;
    return "take";
}

CardId DurakState::held(std::string_view text) const {
    const CardId card = board_->find(text);
    const auto holds = [&](Player player) {
        return std::binary_search(hand(player).begin(), hand(player).end(), card);
    };
    if (holds(to_move())) return card;
    if (card >= stock_top()) throw InputError(board_->spell(card) + " is still in the stock");
    if (!holds(other(to_move()))) throw InputError(board_->spell(card) + " has been played");
    const bool defending = phase_ == Phase::defend;
    throw InputError(fmt::format("{} is the {}'s card, and it is the {}'s turn",
                                 board_->spell(card), defending ? "attacker" : "defender",
                                 defending ? "defender" : "attacker"));
}

void DurakState::remove_from_hand(CardId card) {
    std::erase(hands_[static_cast<int>(to_move())], card);
}

std::string DurakState::no_room(Player against) const {
    if (board_->deal.cap && room_against(against) + unbeaten().size() == hand(against).size()) {
        return fmt::format("unbeaten cards may not outnumber the {} that the other player holds",
                           hand(against).size());
    }
    if (threshold() != board_->deal.threshold) {
        return "until the first discard a round has only five attack cards";
    }
    return fmt::format("the threshold lets a round have only {} attack card{}",
                       *board_->deal.threshold, board_->deal.threshold == 1 ? "" : "s");
}

Move DurakState::attack(std::string_view text) {
    std::vector<CardId> cards;
    for (const std::string_view part : split_outside_quotes(text, "+")) cards.push_back(held(part));
    std::sort(cards.begin(), cards.end());
    const int rank = board_->cards[cards[0]].rank;
    if (cards.size() > 1 && (phase_ != Phase::lead || !board_->deal.transfer)) {
        throw InputError("cards are played one at a time, except in a lead with transfer");
    }
    for (std::size_t i = 1; i < cards.size(); ++i) {
        if (cards[i] == cards[i - 1]) throw InputError(board_->spell(cards[i]) + " is led twice");
        if (board_->cards[cards[i]].rank != rank) {
            throw InputError("cards that are led together must be of one rank");
        }
    }
    if (phase_ != Phase::lead && !table_ranks(*this).contains(rank)) {
        throw InputError(fmt::format("{} cannot be added: no {} is on the table",
                                     board_->spell(cards[0]), board_->names.rank(rank)));
    }
    const bool single_lead = phase_ == Phase::lead && cards.size() == 1;
    if (!single_lead && static_cast<int>(cards.size()) > room_against(defender())) {
        throw InputError(no_room(defender()));
    }
    for (const CardId card : cards) {
        remove_from_hand(card);
        table_.push_back({card});
    }
    if (phase_ != Phase::taken) phase_ = Phase::defend;
    return spell_all(*board_, cards, "+");
}

Move DurakState::beat(std::string_view text) {
    const std::vector<std::string_view> parts = split_outside_quotes(text, "@");
    if (parts.size() > 2) throw InputError("a card beats only one other");
    const CardId card = held(parts[0]);
    const std::vector<CardId> waiting = unbeaten();
    std::vector<CardId> meant = waiting;
    if (parts.size() == 2) {
        meant = {board_->find(parts[1])};
        if (std::count(waiting.begin(), waiting.end(), meant[0]) == 0) {
            throw InputError(board_->spell(meant[0]) + " is not waiting to be beaten");
        }
    }
    std::vector<CardId> beaten = meant;
    std::erase_if(beaten, [&](CardId attack) { return !board_->beats(card, attack); });
    const std::string name = board_->spell(card);
    if (beaten.empty()) {
        throw InputError(name + " does not beat " + spell_all(*board_, meant, " or "));
    }
    const std::string in_full = name + "@" + board_->spell(beaten[0]);
    if (beaten.size() > 1) throw InputError("say which card it beats, as in " + in_full);
    remove_from_hand(card);
    for (Attack& attack : table_) {
        if (attack.card == beaten[0]) attack.cover = card;
    }
    if (waiting.size() == 1) phase_ = Phase::add;
    return waiting.size() == 1 ? name : in_full;
}

Move DurakState::pass(std::string_view text) {
    if (!board_->deal.transfer) throw InputError("passing needs the transfer rule");
    if (unbeaten().size() != table_.size()) {
        throw InputError("it is too late to pass: a card has been beaten");
    }
    const CardId card = held(text);
    if (board_->cards[card].rank != board_->cards[table_[0].card].rank) {
        throw InputError(board_->spell(card) + " is not of the rank that was led");
    }
    if (!may_pass()) throw InputError(no_room(attacker_));
    remove_from_hand(card);
    table_.push_back({card});
    attacker_ = defender();
    return "pass " + board_->spell(card);
}

void DurakState::finish_round() {
    if (phase_ == Phase::taken) {
        std::vector<CardId>& taker = hands_[static_cast<int>(defender())];
        for (const Attack& attack : table_) {
            taker.push_back(attack.card);
            if (attack.cover != no_card) taker.push_back(attack.cover);
        }
        std::sort(taker.begin(), taker.end());
    }
    draw(attacker_);
    draw(defender());
    if (phase_ != Phase::taken) {
        attacker_ = defender();
        opening_ = false;
    }
    table_.clear();
    phase_ = Phase::lead;
    played_round_ = true;
}

void DurakState::draw(Player player) {
    // The stock has the highest numbers, so the hand stays in order.
    std::vector<CardId>& cards = hands_[static_cast<int>(player)];
    for (; stock_left_ > 0 && std::ssize(cards) < board_->deal.hand; --stock_left_) {
        cards.push_back(stock_top());
    }
}

}  // namespace lastmove::durak
