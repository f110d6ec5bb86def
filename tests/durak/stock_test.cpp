// Games with a stock: the plain rules, and the solver and the count of arrangements against them.
#include <set>

#include "durak/deals.hpp"
#include "lastmove/unseen.hpp"
#include "solvers/durak/engine.hpp"
#include "support/resume.hpp"

namespace lastmove::test {
namespace {

std::string hand_text(const Position& position, Player player) {
    const durak::DurakState state = static_cast<const durak::DurakState&>(*start(position));
    std::string text;
    for (const int card : state.hand(player)) text += state.board().spell(card) + " ";
    return text;
}

/// Small hands, which are filled to 1, 2 or 3 cards.
Position random_with_stock(Random& random, int cards, int suits, int rule_set) {
    const int ranks = (cards + suits - 1) / suits + random.between(0, 1);
    Position position = random_hands(random, cards, suits, ranks);
    const std::vector<Card> pack = all_cards(position.deal);
    position = with_rules(position, rule_set);
    Deal& deal = position.deal;
    const auto stock = pack.begin() + random.between(2, std::min(cards - 1, 6));
    const auto defenders = pack.begin() + random.between(1, int(stock - pack.begin()) - 1);
    deal.attacker = {pack.begin(), defenders};
    deal.defender = {defenders, stock};
    deal.stock = {stock, pack.end()};
    deal.hand = random.between(1, 3);
    if (deal.trump) deal.trump = pack.back().suit;
    return position;
}

TEST(DurakStock, TheLastAttackerDrawsFirst) {
    const std::string deal = "6H 9H / 7H 6D / 10H JH QH 6S hand=2 transfer=on";
    EXPECT_EQ(hand_text(hands_after(deal, "6H 7H, done"), Player::first), "9H 10H ");
    EXPECT_EQ(hand_text(hands_after(deal, "6H 7H, done"), Player::second), "6D JH ");
    EXPECT_EQ(hand_text(hands_after(deal, "6H take;"), Player::second), "6H 7H 6D ");
    EXPECT_EQ(hand_text(hands_after("6H 9H 7D / 7H 6D / 10H JH 6S hand=3 transfer=on",
                                    "6H pass 6D 9H@6H 7D, done"),
                        Player::second),
              "7H 10H JH ");
}

TEST(DurakStock, TheGameEndsOnlyOnceTheStockIsEmpty) {
    EXPECT_EQ(plain_winner(hands("6H 9H / 7H 8H / 10H 6S hand=2")), Winner::first);
    // The attacker draws the last card, and leaves the other player out.
    EXPECT_EQ(plain_winner(hands("6H / 7H / 6S hand=1")), Winner::second);
}

TEST(DurakStock, FiveCardsFitUntilTheFirstDiscard) {
    const std::string deal = "a1 b1 c1 d1 e1 f1 g2 / a3 b3 c3 d3 e3 f3 g3 h3 first_five=on";
    const std::string five = "a1 take b1 c1 d1 e1";
    EXPECT_EQ(start(hands_after(deal, five))->moves(), std::vector<Move>{"done"});
    EXPECT_EQ(start(hands_after(deal, "g2 take; " + five))->moves(), std::vector<Move>{"done"});
    EXPECT_EQ(start(hands_after(deal, "g2 g3, done; a3 take b3 c3 d3 e3"))->moves(),
              (std::vector<Move>{"f3", "h3", "done"}));
}

TEST(DurakStock, TheSolverMatchesTheRulesInEveryState) {
    Random random(1);
    std::vector<Variant> variants = engine_variants();
    for (const Variant& variant : rule_variants(durak::rule::all)) variants.push_back(variant);
    std::set<Winner> winners;
    for (int round = 0; round < 192; ++round) {
        const bool transfer = round % rule_sets >= 16;
        Position position = random_with_stock(random, (transfer ? 5 : 6) + round % 3 / 2,
                                              1 + round % 5, round % rule_sets);
        if (round % 7 == 0) position.game = round % 3 == 0 ? "durak-defence" : "durak-attack-only";
        Variant variant = variants[random.below(variants.size())];
        if (random.chance(0.5)) variant.tuning.disabled_rules |= durak::rule::cheap_leaves;
        Session session(position, variant.options, variant.tuning);
        const GameGraph graph(session.root());
        for (const GameGraph::Entry& entry : graph.entries()) {
            ASSERT_EQ(session.solver().solve(*entry.state, {}).winner, entry.winner)
                << "round " << round << " at " << entry.state->key();
        }
        const Result result = session.solve(session.root(), {.line = true});
        const auto state = start(position);
        for (const Move& move : *result.line) {
            state->play(move);
            ASSERT_EQ(graph.at(*state).winner, result.winner) << "round " << round;
        }
        EXPECT_TRUE(result.winner == Winner::draw || state->moves().empty());
        winners.insert(result.winner);
    }
    EXPECT_EQ(winners.size(), 3);
}

TEST(DurakStock, MovesAndLinesMatchTheRules) {
    Random random(2);
    for (int round = 0; round < 64; ++round) {
        const Position position = random_with_stock(random, 8, 2 + round % 3, round % 16);
        ASSERT_TRUE(matches_rules(with_random_moves(position, random, random.between(0, 6))));
    }
}

TEST(DurakStock, PruningAndKeysChangeNoValueOfLargerDeals) {
    Random random(3);
    for (int round = 0; round < 128; ++round) {
        const int rules = round % rule_sets;
        const Position position = random_with_stock(random, rules < 16 ? 12 : 8, 4, rules);
        ASSERT_EQ(solved(position), solve(position, {.theory = false, .threads = 1},
                                          {.disabled_rules = durak::rule::all})
                                        .winner)
            << write_hands(position);
    }
}

TEST(DurakStock, TheSolverKeepsToTheLimitOfFive) {
    // The defender beats five cards, and goes out with his sixth trump.
    const std::string deal = "a1 b1 c1 d1 e1 f1 / g2 g3 g4 g5 g6 g7 trump=g";
    EXPECT_EQ(solved(hands(deal)), Winner::draw);
    EXPECT_EQ(solved(hands(deal + " first_five=on")), Winner::second);
    for (const char* rest : {"/ g2 g3 g4 g5 g6 trump=g", "/ g2 g3 g4 g5 g6 trump=g transfer=on"}) {
        Position round = hands(std::string("a1 b1 c1 d1 e1 f1 ") + rest, "durak-defence");
        EXPECT_EQ(solved(round), Winner::first);
        round.deal.first_five = true;
        EXPECT_EQ(solved(round), Winner::second);
    }
    // After a discard the sixth card fits again.
    EXPECT_EQ(
        solved(hands_after("h1 g3 g4 g5 g6 g7 g8 / a2 b2 c2 d2 e2 f2 h3 trump=g first_five=on",
                           "h1 h3, done")),
        Winner::draw);
}

TEST(DurakStock, ResumesFromKeptEntries) {
    EXPECT_TRUE(resumes_soundly(hands("7S 9S 8H / 8S 6H 9D / 6D JC JD 7C 6S hand=3")));
}

TEST(DurakUnseen, CountsMatchThePlainRulesOfEachArrangement) {
    Random random(4);
    for (int round = 0; round < 24; ++round) {
        std::vector<Card> pack;
        for (int card = 0; card < 12; ++card) pack.push_back({card % 4, 6 + card / 4});
        random.shuffle(pack);
        Position position{.game = "durak", .deal = table_rules()};
        Deal& deal = position.deal;
        deal.attacker = {pack[0], pack[1]};
        deal.defender = {{unseen_suit}, {unseen_suit}};
        if (round % 3 != 0) deal.stock = {{unseen_suit}, pack[2]};
        deal.trump = pack[2].suit;
        deal.hand = 2;
        deal.transfer = round % 4 == 0;
        std::string among;
        for (int i = 3; i < 7; ++i) among += CardNames(deal).spell(pack[i]) + " ";
        const Arrangements found = count_arrangements(position, {.among = among}, {.threads = 1});

        std::map<Move, std::map<Winner, std::uint64_t>> counts;
        for (int choice = 0; choice < (deal.stock.empty() ? 16 : 64); ++choice) {
            const int first = choice % 4;
            const int second = choice / 4 % 4;
            const int top = choice / 16;
            if (first >= second || (!deal.stock.empty() && (top == first || top == second)))
                continue;
            deal.defender = {pack[3 + first], pack[3 + second]};
            if (!deal.stock.empty()) deal.stock[0] = pack[3 + top];
            const auto state = start(position);
            const GameGraph graph(*state);
            for (const Move& move : state->moves()) {
                const auto next = state->clone();
                next->play(move);
                ++counts[move][graph.at(*next).winner];
            }
        }
        EXPECT_EQ(found.total, deal.stock.empty() ? 6 : 12);
        ASSERT_EQ(found.moves.size(), counts.size());
        for (const auto& [move, won, drawn, lost] : found.moves) {
            EXPECT_EQ(won, counts[move][Winner::first]) << round;
            EXPECT_EQ(drawn, counts[move][Winner::draw]) << round;
            EXPECT_EQ(lost, counts[move][Winner::second]) << round;
        }
    }
}

}  // namespace
}  // namespace lastmove::test
