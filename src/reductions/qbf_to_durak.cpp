// Bonnet, Theorem 2. In the first round P, the leader, climbs through the ranks with two attack
// cards for each variable. At an existential one P chooses the card, at a universal one O chooses
// the cover, and the rank that O spends makes its literal true. The round ends exactly at the
// threshold. O must then get rid of his 5s, one in each clause's suit, and P covers each with a
// literal. Only if that literal is false does O still hold a card of its rank to go on with.
// A universal dummy x0, in both signs in each clause, keeps O from giving cards away beforehand.
#include <map>

#include "games/durak/lemmas.hpp"
#include "reductions/deal_builder.hpp"
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

constexpr int clause_lead = 5;

/// The rank that opens the gadget of level i; the dummy is level 0.
int gadget_rank(int i) { return 3 * i + 7; }
int value_rank(int i, bool value) { return gadget_rank(i) + (value ? 1 : 2); }
int literal_rank(int literal) { return value_rank(std::abs(literal), literal > 0); }

std::string gadget_suit(const Naming& names, int i, int k) {
    return fmt::format("{}.{}", i == 0 ? "q0" : names.of("q", i), k);
}
std::string gadget_role(const Naming& names, int i) {
    return i == 0 ? "dummy variable" : names.variable_role(i);
}
/// Each clause has a suit with x0 and one with -x0.
std::string clause_suit(int j, bool dummy) { return fmt::format("c{}.{}", j, dummy ? 1 : 2); }

Promise durak_promise(const Input& input) {
    const Count n = input.formula.levels();
    const Count m = input.formula.clauses.size();
    Count missing;
    for (const auto& clause : input.formula.clauses) missing = missing + 2 * (3 - clause.size());
    return {.cards = 26 * m + 35 * n / 2 + 26 - missing,
            .attacker_cards = 12 * m + 17 * n / 2 + 14 - missing,
            .suits = 6 * m + 11 * n / 2 + 8,
            .ranks = 3 * n + 16};
}

void add_variable_suits(const Naming& names, DealBuilder& builder, int i) {
    const int o = gadget_rank(i);
    int made = 0;
    const auto suit = [&](const DealBuilder::Ranks& p, const DealBuilder::Ranks& opponent) {
        builder.suit(gadget_suit(names, i, ++made), gadget_role(names, i), p, opponent);
    };
    if (is_odd(i)) {
        suit({o}, {o + 1});
        suit({o}, {o + 2});
    } else {
        suit(i == 0 ? DealBuilder::Ranks{o, 3 * names.n + 12} : DealBuilder::Ranks{o},
             {o + 1, o + 2});
    }
    suit({o + 1}, {o + 3});
    suit({o + 2}, {o + 3});
}

Position build_durak(const Input& input) {
    const Naming names(input.formula);
    const int n = names.n;
    const auto with_top = [&](DealBuilder::Ranks ranks) {
        return DealBuilder::with_run(std::move(ranks), 3 * n + 13, 3 * n + 16);
    };
    DealBuilder builder;
    for (int i = 0; i <= n; ++i) add_variable_suits(names, builder, i);
    for (int j = 1; j <= names.m; ++j) {
        for (const bool dummy : {true, false}) {
            DealBuilder::Ranks covers{value_rank(0, dummy)};
            for (const int literal : names.literals(j)) covers.push_back(literal_rank(literal));
            builder.suit(clause_suit(j, dummy), Naming::clause_role(j), covers,
                         with_top({clause_lead}));
        }
    }
    builder.suit("sO", "strong suit of O", {}, with_top(DealBuilder::with_run({}, 8, 3 * n + 9)));
    builder.suit("sP", "strong suit of P", with_top(DealBuilder::with_run({1}, 8, 3 * n + 9)), {});
    for (int k = 1; k <= 2 * (n + names.m); ++k) {
        builder.suit(fmt::format("d1.{}", k), "dummy suits", {1}, {2});
    }
    builder.suit("d2", "dummy suits", {3}, {4});
    builder.suit("d3", "dummy suits", {6}, {1});
    builder.suit("d4", "dummy suits", {clause_lead}, {});
    for (int k = 1; k <= 2 * names.m; ++k) {
        builder.suit(fmt::format("w{}", k), "end of the round", {3 * n + 10}, {3 * n + 11});
    }
    Position result{.deal = std::move(builder).deal()};
    result.deal.threshold = 2 * (n + names.m + 1);
    return result;
}

/// Returns the value that O's cover gives the dummy.
bool climb_dummy(IntendedPlay& intended) {
    intended.move({card_move("q0.1", gadget_rank(0)), "opens the climb at the dummy x0"});
    const bool value = either(intended, card_move("q0.1", value_rank(0, true)),
                              card_move("q0.1", value_rank(0, false)), "sets the dummy x0");
    const std::string suit = value ? "q0.2" : "q0.3";
    intended.move({card_move(suit, value_rank(0, value)), "goes on with the rank of that value"});
    intended.move({card_move(suit, gadget_rank(1)), "covers, which opens the next gadget"});
    return value;
}

void climb_variable(const Naming& names, IntendedPlay& intended, int i) {
    const auto card = [&](int k, int rank) { return card_move(gadget_suit(names, i, k), rank); };
    bool value = false;
    if (is_odd(i)) {
        value = intended.set_variable(card(1, gadget_rank(i)), card(2, gadget_rank(i)));
        intended.move({card(value ? 1 : 2, value_rank(i, value)), "spends the card of that value"});
    } else {
        intended.move({card(1, gadget_rank(i)), names.of("asks for the value of x", i)});
        value = intended.set_variable(card(1, value_rank(i, true)), card(1, value_rank(i, false)));
    }
    const int k = (is_odd(i) ? 3 : 2) + (value ? 0 : 1);
    intended.move({card(k, value_rank(i, value)), "goes on with the rank of that value"});
    intended.move({card(k, gadget_rank(i + 1)), "covers, which opens the next gadget"});
}

/// The card that O still holds if the literal is false, and that P cannot beat.
Move unspent_card(const Naming& names, int literal) {
    const int i = std::abs(literal);
    return card_move(gadget_suit(names, i, is_odd(i) && literal < 0 ? 2 : 1),
                     literal_rank(literal));
}

/// O leads his 5s, that of a false clause first, until P takes or he is done.
void test_clauses(const Input& input, IntendedPlay& intended, bool dummy_value) {
    const Naming names(input.formula);
    std::map<Move, std::pair<int, bool>> fives;
    for (int j = 1; j <= names.m; ++j) {
        for (const bool dummy : {true, false}) {
            fives[card_move(clause_suit(j, dummy), clause_lead)] = {j, dummy};
        }
    }
    const Move first_choice = card_move(clause_suit(intended.weakest_clause(), true), clause_lead);
    std::vector<Move> extras;
    while (true) {
        const Move* made = intended.made();
        auto five = fives.find(made != nullptr ? *made : first_choice);
        if (five == fives.end() && made == nullptr) five = fives.begin();
        if (five == fives.end() || intended.over())
            return intended.move({"done", "ends the attack"});
        const int j = five->second.first;
        const bool dummy = five->second.second;
        intended.move(
            {.move = five->first,
             .meaning = fmt::format("attacks {}, which is {}", clause_text(input.formula, j),
                                    intended.clause_holds(j)),
             .clause = j});
        fives.erase(five);

        const Move reply = intended.made() != nullptr ? *intended.made() : Move();
        if (reply == "take") break;
        const int lowest = value_rank(0, true);
        if (reply == card_move(clause_suit(j, true), lowest)) {
            intended.move({.move = reply, .meaning = "covers with the dummy x0", .clause = j});
            intended.move({card_move("sO", lowest), "goes on with the bottom of the strong suit"});
            if (!dummy_value) extras.push_back(card_move("q0.1", lowest));
            break;
        }
        const auto& literals = names.literals(j);
        const int literal = literals[intended.pick_literal(j, [&](std::size_t slot) {
            return card_move(clause_suit(j, dummy), literal_rank(literals[slot]));
        })];
        if (intended.holds(literal)) continue;
        intended.move(
            {unspent_card(names, literal), "goes on with the card of that false literal"});
        break;
    }
    intended.move({"take", "must take"});
    for (const auto& five : fives) extras.push_back(five.first);
    for (Move& card : extras) intended.move({std::move(card), "unloads a weak card"});
    intended.move({"done", "ends the attack with one weakness left"});
}

/// Lemma 1: a leader with at most one weakness gives away the other ranks in rising order, each by
/// leading a card that cannot be beaten, and then plays out the weak one.
void win_by_lemma_one(IntendedPlay& intended) {
    const auto& state = static_cast<const durak::DurakState&>(intended.state());
    if (intended.over() || durak::apply_lemma_one(state).winner != win_for(state.attacker()))
        return;
    const durak::DurakBoard& board = state.board();
    std::map<int, int> top_of_suit;
    for (const durak::CardId card : state.hand(state.defender())) {
        int& top = top_of_suit[board.cards[card].suit];
        top = std::max(top, board.cards[card].rank);
    }
    // Each rank's cards, with one that cannot be beaten in front.
    std::map<int, std::vector<Move>> strong;
    std::map<int, std::vector<Move>> weak;
    for (const bool beatable : {false, true}) {
        for (const durak::CardId card : state.hand(state.attacker())) {
            const auto [suit, rank] = board.cards[card];
            if ((top_of_suit[suit] > rank) != beatable) continue;
            (beatable && !strong.contains(rank) ? weak : strong)[rank].push_back(board.spell(card));
        }
    }
    for (const auto* ranks : {&strong, &weak}) {
        const std::string meaning =
            ranks == &strong ? "gives away a strong rank" : "plays out the last weakness";
        for (const auto& [rank, cards] : *ranks) {
            for (const Move& card : cards) {
                intended.move({card, meaning});
                if (state.phase() == durak::Phase::defend)
                    intended.anything({"take", "has no hope"});
            }
            intended.move({"done", meaning});
        }
    }
}

void play_durak(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    const bool dummy_value = climb_dummy(intended);
    for (int i = 1; i <= names.n; ++i) climb_variable(names, intended, i);
    for (int k = 1; k <= 2 * names.m; ++k) {
        const std::string suit = fmt::format("w{}", k);
        intended.move({card_move(suit, gadget_rank(names.n + 1)), "gets rid of a weak card"});
        intended.move({card_move(suit, gadget_rank(names.n + 1) + 1), "covers it"});
    }
    intended.move({"done", "ends the round at the threshold, with one weakness left"});
    if (!intended.over()) test_clauses(input, intended, dummy_value);
    win_by_lemma_one(intended);
}

}  // namespace

Reduction qbf_to_durak() {
    return {.info = {.name = "qbf-to-durak",
                     .from = {"qbf"},
                     .to = {"durak"},
                     .status = "tested",
                     .source = "Bonnet, The Complexity of Playing Durak, Theorem 2, whose proof "
                               "leans on a false lemma",
                     .promises = "6m+11n/2+8 suits; 3n+16 ranks; 26m+35n/2+26 cards, two fewer for "
                                 "each literal short of three",
                     .off_script = "search"},
            .checked = {.variables = 2, .clauses = 1, .all = true},
            .shape =
                [](Shaper& shaper) {
                    shaper.split_long_clauses();
                    shaper.replace_empty_clauses();
                    shaper.alternate(true);
                    shaper.ensure_a_clause();
                    shaper.drop_repeated_literals();
                },
            .promise = durak_promise,
            .build = build_durak,
            .play = play_durak};
}

}  // namespace lastmove::reducing
