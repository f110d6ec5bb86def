#include "lastmove/unseen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/durak/house_rules.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "solvers/durak/solver.hpp"
#include "solvers/measure.hpp"

namespace lastmove {
namespace {

using durak::DurakState;

std::vector<Card> read_cards(const CardNames& names, std::string_view text) {
    std::vector<Card> cards;
    for (const std::string& word : split_words(text)) {
        if (!read_playing_card(word)) throw InputError(unknown_card(word));
        cards.push_back(names.read(word));
    }
    return cards;
}

/// What a "?" of the deal may be.
std::vector<Card> candidates(const Deal& deal, const UnseenCards& unseen) {
    const CardNames names(deal);
    if (!names.playing()) throw InputError("unseen cards (?) go with playing cards, such as 10H");
    std::vector<Card> named = all_cards(deal);
    const auto first_unseen = std::ranges::find_if(named, is_unseen);
    if (first_unseen == named.end()) throw InputError("the deal has no unseen card: type it as ?");
    int lowest = first_unseen->rank;
    std::erase_if(named, is_unseen);
    std::vector<Card> cards = read_cards(names, unseen.among);
    for (const std::vector<Card>& more : {cards, read_cards(names, unseen.discarded)}) {
        for (const Card card : more) {
            if (std::ranges::count(named, card) > 0) {
                throw InputError("the card " + names.spell(card) + " is given twice");
            }
            if (card.rank < lowest) throw InputError(names.spell(card) + " is not in the pack");
            named.push_back(card);
        }
    }
    if (!cards.empty()) return cards;
    if (lowest == 0) {
        const auto is_low = [](Card card) { return card.rank < lowest_rank(36); };
        lowest = lowest_rank(std::ranges::any_of(named, is_low) ? 52 : 36);
    }
    for (int suit = 0; suit < 4; ++suit) {
        for (Card card{suit, lowest}; card.rank <= ace; ++card.rank) {
            if (std::ranges::count(named, card) == 0) cards.push_back(card);
        }
    }
    return cards;
}

/// Each further card in play makes an arrangement some times dearer, so fewer are allowed.
double most_arrangements(const Deal& deal) {
    const int excess = std::max(static_cast<int>(count_cards(deal)) - 14, 0);
    return std::max(std::floor(1'000'000 / std::pow(2.0, excess)), 1.0);
}

/// The ways to fill in the unseen cards of a position.
class Filler {
public:
    Filler(Position position, std::vector<Card> cards)
        : position_(std::move(position)), cards_(std::move(cards)), used_(cards_.size()) {
        Deal& deal = position_.deal;
        // The bottom of the stock changes least often, so that late states are met again soon.
        add_places(deal.stock, false);
        add_places(deal.attacker, true);
        add_places(deal.defender, true);
        if (places_.size() > cards_.size()) {
            throw InputError(fmt::format("{} cards are unseen, but only {} are left to be them",
                                         places_.size(), cards_.size()));
        }
        for (const Card card : all_cards(deal)) hidden_.push_back(is_unseen(card));
    }
    Filler(const Filler&) = delete;
    Filler& operator=(const Filler&) = delete;

    /// Exact up to 2^47.
    double count() const {
        double ways = 1;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            ways = ways * static_cast<double>(cards_.size() - i) / (places_[i].earlier_in_hand + 1);
        }
        return ways;
    }

    /// Calls `visit` with the state of each arrangement in which the `after` moves are legal.
    void each(FunctionRef<void(const DurakState&)> visit) {
        any_agrees_ = false;
        fill(0, 0, visit);
        if (!any_agrees_) throw InputError("no arrangement of the unseen cards allows " + fault_);
    }

private:
    struct Place {
        Card* card;
        /// 0 in the stock.
        int earlier_in_hand;
    };

    void add_places(std::vector<Card>& cards, bool is_hand) {
        int earlier = 0;
        for (auto card = cards.rbegin(); card != cards.rend(); ++card) {
            if (is_unseen(*card)) places_.push_back({&*card, is_hand ? earlier++ : 0});
        }
    }

    void fill(std::size_t next, std::size_t last_choice,
              FunctionRef<void(const DurakState&)> visit) {
        if (next == places_.size()) return replay(visit);
        const Place& place = places_[next];
        // A hand takes its cards in one order only.
        for (std::size_t i = place.earlier_in_hand > 0 ? last_choice : 0; i < cards_.size(); ++i) {
            if (used_[i]) continue;
            used_[i] = true;
            *place.card = cards_[i];
            fill(next + 1, i, visit);
            used_[i] = false;
        }
    }

    void replay(FunctionRef<void(const DurakState&)> visit) {
        count_work(1024);
        DurakState state(durak::Goal::whole_game, position_.deal);
        std::vector<bool> hidden = hidden_;
        for (std::size_t i = 0; i < position_.after.size(); ++i) {
            try {
                state.play(position_.after[i]);
            } catch (const InputError& error) {
                if (i < longest_legal_) return;
                longest_legal_ = i;
                fault_ = fmt::format("move {}, {}: {}", i + 1, in_quotes(position_.after[i]),
                                     error.cause());
                return;
            }
            for (const auto [card, cover] : state.table()) {
                hidden[card] = false;
                if (cover != durak::no_card) hidden[cover] = false;
            }
        }
        if (std::ranges::any_of(state.hand(state.to_move()), [&](int id) { return hidden[id]; })) {
            throw InputError(fmt::format(
                "the {} player is to move, and sees his own hand: name its cards in place of ?",
                to_string(state.to_move())));
        }
        any_agrees_ = true;
        visit(state);
    }

    Position position_;
    std::vector<Card> cards_;
    std::vector<bool> used_;
    std::vector<Place> places_;
    /// By CardId.
    std::vector<bool> hidden_;
    bool any_agrees_ = false;
    /// Why the arrangement that allows most of the `after` moves fails.
    std::string fault_;
    std::size_t longest_legal_ = 0;
};

void check_question(const Position& position) {
    if (&game_of(position) != &default_game(Board::cards)) {
        throw InputError("unseen cards (?) are for durak, and this is " + position.game);
    }
    const Deal& deal = position.deal;
    durak::validate(deal);
    if (!deal.stock.empty() && is_unseen(deal.stock.back()) && deal.trump.value_or(0) < 4) {
        throw InputError("the last card of the stock lies face up: name it in place of ?");
    }
}

void check_count(const Deal& deal, double count) {
    const double most = most_arrangements(deal);
    if (count <= most) return;
    throw LimitError(fmt::format(
        "the unseen cards have {} arrangements, and with {} cards in play at most {} can be "
        "solved: name more cards, or those that are discarded",
        count < 0x1p47 ? with_commas(static_cast<std::uint64_t>(count))
                       : fmt::format("about {:.1e}", count),
        count_cards(deal), with_commas(static_cast<std::uint64_t>(most))));
}

}  // namespace

Arrangements count_arrangements(const Position& position, const UnseenCards& unseen,
                                const Options& options) {
    check_question(prepared(position));
    const std::vector<Card> cards = candidates(position.deal, unseen);
    Filler filler(position, cards);
    check_count(position.deal, filler.count());
    Arrangements found;
    const CardNames names(position.deal);
    for (const Card card : cards) found.cards.push_back(names.spell(card));

    Context context(options);
    const Result cost = measured(position, context, [&](Result& /*result*/) {
        std::uint64_t agreeing = 0;
        if (!position.after.empty()) filler.each([&](const DurakState&) { ++agreeing; });
        found.total = agreeing > 0 ? agreeing : static_cast<std::uint64_t>(filler.count());

        Table<2>& table = context.table<2>(0.55);
        std::vector<MoveValue> values;
        filler.each([&](const DurakState& state) {
            if (found.solved == 0) {
                // The mover sees his hand and the table, so his moves are the same in all.
                found.to_move = state.to_move();
                for (const Move& move : state.moves()) {
                    values.push_back({move});
                    found.moves.push_back({move});
                }
            }
            durak::make_sharing_solver(state, context, table)->value_moves(state, false, values);
            for (std::size_t i = 0; i < values.size(); ++i) {
                MoveCounts& counts = found.moves[i];
                ++(values[i].winner == Winner::draw             ? counts.drawn
                   : values[i].winner == win_for(found.to_move) ? counts.won
                                                                : counts.lost);
            }
            ++found.solved;
        });
    });
    found.limit = cost.limit;
    found.nodes = cost.nodes;
    found.seconds = cost.seconds;
    return found;
}

}  // namespace lastmove
